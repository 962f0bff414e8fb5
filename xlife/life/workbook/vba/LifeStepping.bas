' A game of Life in VBA alone, for worksheet functions, which cannot use the sheet's formulas.
Option Explicit
Option Private Module

Private live() As Long
Private wraps As Boolean
Private born As String
Private survives As String
Private neighbourhood As String

' Takes a board and its laws. False, with the reason in "complaint", if one of them is wrong.
Public Function TakeGame(ByVal block As Variant, ByVal rule As Variant, ByVal torus As Variant, ByRef complaint As Variant) As Boolean
    Dim r As Long, c As Long
    ReDim live(0 To UBound(block, 1), 0 To UBound(block, 2))
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If IsErrorText(block(r, c)) Then
                complaint = Replace(Replace(Replace(TextFor("udf_bad_cell"), "{row}", CStr(r + 1)), "{column}", CStr(c + 1)), "{error}", block(r, c))
                Exit Function
            End If
            live(r, c) = IIf(IsAlive(block(r, c)), 1, 0)
        Next c
    Next r
    ' LibreOffice passes 0 for an argument that is skipped.
    If Not TookRule(IIf(CStr(rule) = "" Or CStr(rule) = "0", "B3/S23", CStr(rule))) Then
        complaint = TextFor("bad_rule")
    ElseIf VarType(torus) = vbString And InStr("||TRUE|FALSE|", "|" & UCase(CStr(torus)) & "|") = 0 Then
        complaint = TextFor("bad_torus")
    Else
        wraps = (CStr(torus) = "" Or IsAlive(torus))
        TakeGame = True
    End If
End Function

Private Function IsAlive(ByVal held As Variant) As Boolean
    If VarType(held) = vbString Then
        IsAlive = (held <> "" And held <> "." And held <> "0" And UCase(held) <> "FALSE")
    Else
        IsAlive = (held <> 0)
    End If
End Function

' As "parse_rule" in xlife/life/rules/rule.py.
Private Function TookRule(ByVal typed As String) As Boolean
    Dim tidy As String, keys As Variant, halves As Variant, i As Long
    tidy = Replace(Replace(Replace(UCase(typed), " ", ""), ChrW(1042), "B"), ChrW(1053), "H")
    keys = Named("RuleKeys").Value
    For i = 1 To UBound(keys, 1)
        If CStr(keys(i, 1)) = tidy Then tidy = Named("RuleTexts").Cells(i, 1).Value
    Next i
    neighbourhood = IIf(Right(tidy, 1) = "H" Or Right(tidy, 1) = "V", Right(tidy, 1), "")
    tidy = Left(tidy, Len(tidy) - Len(neighbourhood))
    If Left(tidy, 1) = "B" Then
        halves = Split(Replace(Mid(tidy, 2), "/S", "S"), "S")
    ElseIf Left(tidy, 1) = "S" Then
        halves = Split(Replace(Mid(tidy, 2), "/B", "B"), "B")
    Else
        halves = Split(tidy, "/")
    End If
    If UBound(halves) <> 1 Then Exit Function
    born = halves(IIf(Left(tidy, 1) = "B", 0, 1))
    survives = halves(IIf(Left(tidy, 1) = "B", 1, 0))
    tidy = born & survives
    For i = 0 To IIf(neighbourhood = "", 8, IIf(neighbourhood = "H", 6, 4))
        tidy = Replace(tidy, CStr(i), "")
    Next i
    TookRule = (tidy = "")
End Function

Public Function GameRule() As String
    Dim births As String, survivals As String, i As Long
    For i = 0 To 8
        If InStr(born, CStr(i)) > 0 Then births = births & i
        If InStr(survives, CStr(i)) > 0 Then survivals = survivals & i
    Next i
    GameRule = "B" & births & "/S" & survivals & neighbourhood
End Function

' The board as LifeRows.bas takes it.
Public Function GameRows() As Variant
    Dim pattern() As String, r As Long, c As Long
    ReDim pattern(0 To UBound(live, 1))
    For r = 0 To UBound(live, 1)
        For c = 0 To UBound(live, 2)
            pattern(r) = pattern(r) & Mid("bo", live(r, c) + 1, 1)
        Next c
    Next r
    GameRows = pattern
End Function

Public Sub AdvanceGame()
    Dim counts() As Long, outcomes(0 To 1, 0 To 8) As Long, r As Long, c As Long
    ReDim counts(0 To UBound(live, 1), 0 To UBound(live, 2))
    For c = 0 To 8
        outcomes(0, c) = Sgn(InStr(born, CStr(c)))
        outcomes(1, c) = Sgn(InStr(survives, CStr(c)))
    Next c
    For r = 0 To UBound(live, 1)
        For c = 0 To UBound(live, 2)
            If live(r, c) = 1 Then CountAround counts, r, c
        Next c
    Next r
    For r = 0 To UBound(live, 1)
        For c = 0 To UBound(live, 2)
            live(r, c) = outcomes(live(r, c), counts(r, c))
        Next c
    Next r
End Sub

' Adds one to the count of each neighbour of a live cell.
Private Sub CountAround(ByRef counts() As Long, ByVal r As Long, ByVal c As Long)
    Dim down As Long, across As Long, y As Long, x As Long, counted As Boolean
    For down = -1 To 1
        For across = -1 To 1
            counted = (down <> 0 Or across <> 0)
            If neighbourhood = "H" Then counted = (down <> -across)
            If neighbourhood = "V" Then counted = (Abs(down) + Abs(across) = 1)
            y = (r + down + UBound(live, 1) + 1) Mod (UBound(live, 1) + 1)
            x = (c + across + UBound(live, 2) + 1) Mod (UBound(live, 2) + 1)
            If counted And (wraps Or (y = r + down And x = c + across)) Then counts(y, x) = counts(y, x) + 1
        Next across
    Next down
End Sub
