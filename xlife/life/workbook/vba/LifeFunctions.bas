' The worksheet functions with no Python. xlife/life/functions.py is their twin.
' Each argument is a block, as RowsIn in Calling.bas makes it.
Option Explicit
Option Private Module

Private Const MAX_SECONDS As Double = 5
Private Const MAX_POPULATIONS As Double = 10000
Private Const MAX_CELL_TEXT As Long = 32767
Private Const MAX_SIDE As Long = 1000

Public Sub CalculateInVba(ByVal functionName As String, ByVal given As Variant, ByRef answer As Variant)
    Select Case functionName
        Case "life_next"
            If TakeGame(given(0), OneOf(given(1)), OneOf(given(2)), answer) Then GiveBoardAfter 1#, answer
        Case "life_after"
            If TakeGame(given(0), OneOf(given(2)), OneOf(given(3)), answer) Then GiveBoardAfter OneOf(given(1)), answer
        Case "life_populations"
            If TakeGame(given(0), OneOf(given(2)), OneOf(given(3)), answer) Then GivePopulations OneOf(given(1)), answer
        Case "life_rle"
            If TakeGame(given(0), OneOf(given(1)), "", answer) Then answer = RleText()
        Case "life_pattern"
            answer = PatternBlock(CStr(OneOf(given(0))))
    End Select
End Sub

' Leaps over whole cycles, which it finds by Brent's method. Out of time, it leaves the answer be.
Private Sub GiveBoardAfter(ByVal steps As Variant, ByRef answer As Variant)
    Dim began As Double, remaining As Double, milestone As String, stay As Double, since As Double, population As Double
    If Not IsWholeNumber(steps) Then
        answer = TextFor("udf_bad_steps")
        Exit Sub
    End If
    began = ClockSeconds()
    remaining = steps
    milestone = GameCode(population)
    stay = 1
    Do While remaining > 0
        If Abs(ClockSeconds() - began) > MAX_SECONDS Then Exit Sub
        AdvanceGame
        remaining = remaining - 1
        since = since + 1
        If GameCode(population) = milestone Then remaining = remaining - Int(remaining / since) * since
        If since = stay Then
            milestone = GameCode(population)
            stay = 2 * stay
            since = 0
        End If
    Loop
    answer = BlockOf(GameRows(), 0, 0)
End Sub

Private Sub GivePopulations(ByVal steps As Variant, ByRef answer As Variant)
    Dim began As Double, counts() As Variant, i As Long, isValid As Boolean, population As Double
    If IsWholeNumber(steps) Then isValid = (steps <= MAX_POPULATIONS)
    If Not isValid Then
        answer = TextFor("udf_bad_count")
        Exit Sub
    End If
    began = ClockSeconds()
    ReDim counts(0 To CLng(steps), 0 To 0)
    For i = 0 To UBound(counts, 1)
        If Abs(ClockSeconds() - began) > MAX_SECONDS Then Exit Sub
        If i > 0 Then AdvanceGame
        GameCode population
        counts(i, 0) = population
    Next i
    answer = counts
End Sub

Private Function RleText() As String
    Dim pattern As Variant, written As String
    pattern = GameRows()
    written = "x = " & Len(pattern(0)) & ", y = " & (UBound(pattern) + 1) & ", rule = " & GameRule() & vbLf & RleOfRows(pattern)
    RleText = IIf(Len(written) > MAX_CELL_TEXT, TextFor("udf_too_big"), written)
End Function

Private Function PatternBlock(ByVal typed As String) As Variant
    Dim listed As Variant, key As String, r As Long
    If InStr(typed, "!") > 0 Or InStr(typed, "$") > 0 Then
        PatternBlock = RleBlock(typed & "!")
        Exit Function
    End If
    listed = Named("Library").Value
    key = "|" & KeyOf(typed) & "|"
    For r = 1 To UBound(listed, 1)
        If InStr(listed(r, 3), key) > 0 Then
            PatternBlock = RleBlock(CStr(listed(r, 2)))
            Exit Function
        End If
    Next r
    PatternBlock = Replace(TextFor("udf_bad_name"), "{names}", listed(1, 1) & ", " & listed(2, 1) & ", " & listed(3, 1))
End Function

' The pattern in the box that its header names, or else in its smallest.
Private Function RleBlock(ByVal rle As String) As Variant
    Dim pattern As Variant, header As String, sizes As Variant, margin As Long, otherMargin As Long
    pattern = RowsOfRle(rle, header)
    If Not IsEmpty(pattern) And header = "" Then pattern = Cropped(pattern, margin, otherMargin)
    sizes = Split(Replace(Replace(header, "X=", ""), "Y=", "") & ",,", ",")
    If IsEmpty(pattern) Then
        RleBlock = TextFor("udf_bad_rle")
    ElseIf Larger(Val(sizes(0)), Val(sizes(1))) > MAX_SIDE Then
        RleBlock = TextFor("udf_too_big")
    Else
        RleBlock = BlockOf(pattern, Val(sizes(1)), Val(sizes(0)))
    End If
End Function

' Rows of "o" and "b" as a block of 1 and 0, of at least that size.
Private Function BlockOf(ByVal pattern As Variant, ByVal down As Long, ByVal across As Long) As Variant
    Dim block() As Variant, r As Long, c As Long
    For r = 0 To UBound(pattern)
        If InStr(pattern(r), "o") > 0 Or down = 0 Then across = Larger(across, Len(pattern(r)))
    Next r
    ReDim block(0 To Larger(down, UBound(pattern) + 1) - 1, 0 To Larger(across, 1) - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            block(r, c) = 0#
            If r <= UBound(pattern) Then
                If Mid(pattern(r), c + 1, 1) = "o" Then block(r, c) = 1#
            End If
        Next c
    Next r
    BlockOf = block
End Function
