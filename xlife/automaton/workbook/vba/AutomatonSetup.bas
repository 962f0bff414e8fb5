' All that is chosen about an automaton, as one text: for the models, for Undo, and from Python.
' xlife/automaton/setup.py spells the same.
Option Explicit
Option Private Module

Private Const SEPARATOR As Long = 166
Private Const FIRST_PARAMETER As Long = 6
Private Const FIRST_LOOK As Long = 18

' To be called before the setup changes.
Public Sub RememberSetup(ByVal newGame As Boolean)
    RememberChange newGame, Array(RuleToPutBack(), "", "")
End Sub

Public Function RuleToPutBack() As String
    Dim spelled As String, looks As Variant, last As Long, i As Long
    spelled = Field(CStr(ValueOf("LoadedModel"))) & Field(Mid(ValueOf("RuleText"), 3)) & Field(Mid(ValueOf("StartText"), 3))
    spelled = spelled & Field(ValueOf("States")) & Field(NumberIn("Seed")) & Field(CDbl(Abs(IsOn("TorusOn"))))
    For i = 1 To PARAMETER_COUNT
        spelled = spelled & Field(ValueOf("ParameterName" & i)) & Field(ValueOf("ParameterValue" & i))
    Next i
    looks = Named("StateLooks").Value
    For i = 1 To UBound(looks, 1)
        If Len(Field(looks(i, 1)) & Field(looks(i, 2))) > 4 Then last = i
    Next i
    For i = 1 To last
        spelled = spelled & Field(looks(i, 1)) & Field(looks(i, 2))
    Next i
    RuleToPutBack = Mid(spelled, 2)
End Function

' A separator, a letter for the value's type, and the value.
Private Function Field(ByVal held As Variant) As String
    Field = ChrW(SEPARATOR) & "s"
    If VarType(held) = vbDouble Then Field = ChrW(SEPARATOR) & "n" & Trim(Str(held))
    If VarType(held) = vbString Then Field = Field & Replace(held, ChrW(SEPARATOR), "|")
End Function

Private Function ValueIn(ByVal spelled As String) As Variant
    ValueIn = Mid(spelled, 2)
    If Left(spelled, 1) = "n" Then ValueIn = Val(Mid(spelled, 2))
End Function

Public Sub LoadModel()
    Dim models As Variant, typed As String, i As Long
    HoldPainting True
    models = Named("Models").Value
    typed = LCase(Trim(CStr(ValueOf("Model"))))
    For i = 1 To UBound(models, 1)
        If InStr(1, models(i, 2), "|" & typed & "|", vbBinaryCompare) > 0 Then
            ShowRunning False
            RememberSetup True
            ForgetFormats
            ApplySetup CStr(models(i, 3))
            Named("Brush").Value = 1
            Plant
            Exit Sub
        End If
    Next i
    If typed <> "" And CStr(ValueOf("Model")) <> CStr(ValueOf("LoadedModel")) Then Notify "bad_model"
    SetText "Model", CStr(ValueOf("LoadedModel"))
End Sub

' After 60% has been typed in a cell, a 5 that is typed there would be 5%.
Private Sub ForgetFormats()
    Dim i As Long
    For i = 1 To PARAMETER_COUNT
        Named("ParameterValue" & i).NumberFormat = "General"
    Next i
End Sub

' For Undo, and for Python.
Public Sub PutRuleBack(ByVal former As String)
    HoldPainting True
    SetText "PendingSetup", ""
    ApplySetup former
    Sow
    CheckRule
End Sub

Private Sub ApplySetup(ByVal spelled As String)
    Dim fields As Variant, looks() As Variant, isSameRule As Boolean, i As Long
    fields = Split(spelled, ChrW(SEPARATOR))
    SetText "LoadedModel", IIf(fields(0) = "s", TextFor("own_model"), Mid(fields(0), 2))
    SetText "Model", CStr(ValueOf("LoadedModel"))
    isSameRule = (CStr(ValueOf("RuleText")) = "f=" & Mid(fields(1), 2))
    SetText "RuleText", "f=" & Mid(fields(1), 2)
    SetText "StartText", "f=" & Mid(fields(2), 2)
    PutField "States", CStr(fields(3))
    If fields(4) <> "s" Then PutField "Seed", CStr(fields(4))
    If IsOn("TorusOn") <> (ValueIn(CStr(fields(5))) = 1) Then Named("Torus").Value = Not IsOn("TorusOn")
    For i = 1 To PARAMETER_COUNT
        PutField "ParameterName" & i, CStr(fields(FIRST_PARAMETER + 2 * i - 2))
        PutField "ParameterValue" & i, CStr(fields(FIRST_PARAMETER + 2 * i - 1))
    Next i
    Named("StateLooks").ClearContents
    If UBound(fields) > FIRST_LOOK Then
        ReDim looks(0 To (UBound(fields) - FIRST_LOOK) \ 2, 0 To 1)
        For i = 0 To UBound(fields) - FIRST_LOOK
            looks(i \ 2, i Mod 2) = Mid(fields(FIRST_LOOK + i), 2)
        Next i
        PutBlock Named("StateLooks").Resize(UBound(looks, 1) + 1), looks
    End If
    Recalculate
    If DefineParameters() Then isSameRule = isSameRule And NumberIn("NeedsSheet") > 0
    WriteFormulas Not isSameRule
    Recalculate
    Repaint
End Sub

' A cell that has the value is left alone, since it may be a formula.
Private Sub PutField(ByVal cellName As String, ByVal spelled As String)
    If Mid(Field(ValueOf(cellName)), 2) = spelled Then Exit Sub
    If spelled = "s" Then
        Named(cellName).MergeArea.ClearContents
    Else
        PutRow Named(cellName), Array(ValueIn(spelled))
    End If
End Sub
