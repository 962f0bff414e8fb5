' Whether the formulas of the rule are still xlife's, and the way back to those.
' xlife/life/own_rule/stock.py spells the same ones.
Option Explicit
Option Private Module

Private isRestoring As Boolean
Private isChanged As Boolean

' Brings the cell OwnRule up to date. No short cut round the formulas is taken while it is set.
Public Sub CheckRule()
    Dim verdict As String, formulas As String
    If isRestoring Then Exit Sub
    isChanged = IsComputed("Rule") Or IsComputed("Torus")
    VisitFormulas
    If isChanged Then
        formulas = FormulasIn(Named("NextGeneration").Worksheet.UsedRange) & FormulasIn(Named("RuleTable")) & Named("Rule").Formula
        formulas = Replace(formulas, "NextGeneration", "", 1, -1, vbBinaryCompare)
        verdict = "steady"
        If InStr(1, formulas, "RAND", vbBinaryCompare) + InStr(1, formulas, "Generation", vbBinaryCompare) > 0 Then verdict = "varying"
    End If
    SetText "OwnRule", verdict
    Recalculate
End Sub

Public Function RuleIsOwn() As Boolean
    RuleIsOwn = (CStr(ValueOf("OwnRule")) <> "")
End Function

Public Function RuleToPutBack() As String
    If Not IsError(ValueOf("Rule")) Then RuleToPutBack = CStr(ValueOf("Rule"))
End Function

Public Sub PutRuleBack(ByVal former As String)
    Named("Rule").Value = former
End Sub

Public Function RuleVaries() As Boolean
    RuleVaries = (ValueOf("OwnRule") = "varying")
End Function

' Of a rule that varies, this is never certain.
Public Function IsAtRest() As Boolean
    IsAtRest = False
End Function

' Undo cannot bring the user's formulas back, so it takes a second click.
Public Sub ResetRule()
    CheckRule
    If Not RuleIsOwn() Then
        Notify "rule_is_ours"
    ElseIf ValueOf("Notice") <> "reset_rule_again" Then
        Notify "reset_rule_again"
    Else
        PutFormulasBack
        Notify ""
        CheckRule
    End If
End Sub

Private Sub PutFormulasBack()
    On Error GoTo done
    isRestoring = True
    HoldPainting True
    If IsComputed("Rule") Then Named("Rule").Value = ValueOf("Rule")
    If IsComputed("Torus") Then Named("Torus").Value = IsOn("TorusOn")
    ' A part of an array formula cannot be overwritten.
    Named("NextGeneration").ClearContents
    Named("Grid").ClearContents
    VisitFormulas
done:
    isRestoring = False
    HoldPainting False
End Sub

Private Sub VisitFormulas()
    Dim alive As Range, following As Range, own As String, block As String, down As Long, across As Long
    Dim r As Long, c As Long, lacking As String
    Set alive = Named("Alive")
    Set following = Named("NextGeneration")
    own = "=IFERROR((Arena<>0)*(Arena<>FALSE())*(Arena<>"""")*(Arena<>""."")*(Arena<>""0"")*(Arena<>""FALSE""),0)"
    If isRestoring Then alive.FormulaArray = own
    If Plainly(alive.Cells(1, 1).Formula) <> Plainly(own) Then isChanged = True
    VisitBorder alive
    For c = 0 To 8
        For r = 0 To 1
            Visit Named("RuleTable").Cells(r + 1, c + 1), "=IF(RuleValid,IF(ISNUMBER(FIND(""" & c & """," & IIf(r = 0, "RuleBorn", "RuleSurvives") & ")),1,0)," & r & ")"
        Next r
        lacking = ""
        If c = 0 Or c = 8 Then lacking = "RuleShape=""V"""
        If c = 2 Or c = 6 Then lacking = "RuleShape=""H"",RuleShape=""V"""
        Visit Named("Neighbours").Cells(c \ 3 + 1, c Mod 3 + 1), IIf(lacking <> "", "=IF(OR(" & lacking & "),0,1)", IIf(c = 4, "0", "1"))
    Next c
    down = alive.Row - following.Row
    across = alive.Column - following.Column
    own = Relative(down, across)
    block = Relative(down - 1, across - 1) & ":" & Relative(down + 1, across + 1)
    Visit following, "=INDEX(RuleTable,1+" & own & ",1+IF(RuleShape="""",SUM(" & block & ")-" & own & ",SUMPRODUCT(" & block & ",Neighbours)))"
End Sub

' Its four sides and four corners, each of which repeats the opposite one.
Private Sub VisitBorder(ByVal alive As Range)
    Dim down As Long, across As Long, high As Long, wide As Long, part As Range
    high = alive.Rows.Count
    wide = alive.Columns.Count
    For down = -1 To 1
        For across = -1 To 1
            Set part = alive.Offset(IIf(down = 1, high, down), IIf(across = 1, wide, across)).Resize(IIf(down = 0, high, 1), IIf(across = 0, wide, 1))
            If down <> 0 Or across <> 0 Then Visit part, "=IF(TorusOn," & Relative(-down * high, -across * wide) & ",0)"
        Next across
    Next down
End Sub

Private Sub Visit(ByVal target As Range, ByVal formula As String)
    If isRestoring Then
        target.FormulaR1C1 = formula
    ElseIf Not isChanged Then
        isChanged = (Plainly(target.Cells(1, 1).FormulaR1C1) <> Plainly(formula))
        If Not isChanged And target.Count > 1 Then isChanged = Not IsFilledAlike(target)
    End If
End Sub

' LibreOffice holds TRUE and FALSE as formulas.
Private Function IsComputed(ByVal setting As String) As Boolean
    If Named(setting).HasFormula Then IsComputed = (InStr("|=TRUE|=FALSE|", "|" & Plainly(Named(setting).Formula) & "|") = 0)
End Function

Private Function Relative(ByVal down As Long, ByVal across As Long) As String
    Relative = "R" & IIf(down = 0, "", "[" & down & "]") & "C" & IIf(across = 0, "", "[" & across & "]")
End Function
