' Filling the whole arena: at random, with a pattern, or from history.
Option Explicit
Option Private Module

Public Const CODE_DIGITS As String = "0123456789ABCDEFGHIJKLMNOPQRSTUV"

Public Sub FillAtRandom()
    BeginWithRandomCells ValueOf("RandomCount")
End Sub

Public Sub ClearArena()
    BeginWithRandomCells 0#
End Sub

Private Sub BeginWithRandomCells(ByVal wanted As Variant)
    Dim arena As Range, block() As Variant
    Dim r As Long, c As Long, unvisited As Long, unplaced As Long
    Set arena = Named("Arena")
    unvisited = arena.Rows.Count * arena.Columns.Count
    unplaced = -1
    If IsWholeNumber(wanted) Then
        If wanted <= unvisited Then unplaced = wanted
    End If
    If unplaced < 0 Then
        Notify "bad_count"
        Exit Sub
    End If

    ' Each cell lives with the chance unplaced / unvisited, which places exactly the wanted number.
    Randomize
    ReDim block(0 To arena.Rows.Count - 1, 0 To arena.Columns.Count - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            block(r, c) = 0
            If unplaced = unvisited Or CDbl(Rnd) * unvisited < unplaced Then
                block(r, c) = 1
                unplaced = unplaced - 1
            End If
            unvisited = unvisited - 1
        Next c
    Next r
    RememberGame
    PutBlock arena, block
    ForgetHistory
End Sub

' Clears the arena, and puts in a pattern's rows with their top left there, counted from 0.
Public Sub ShowRows(ByVal pattern As Variant, ByVal topRow As Long, ByVal leftColumn As Long)
    Dim arena As Range, block() As Variant, r As Long, c As Long
    Set arena = Named("Arena")
    ReDim block(0 To arena.Rows.Count - 1, 0 To arena.Columns.Count - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            block(r, c) = 0
        Next c
    Next r
    For r = 0 To UBound(pattern)
        For c = 1 To Len(pattern(r))
            If Mid(pattern(r), c, 1) = "o" Then block(topRow + r, leftColumn + c - 1) = 1
        Next c
    Next r
    PutBlock arena, block
End Sub

' Puts a stored board into the arena. xlife/life/rules/code.py describes the code.
Public Function ShowCode(ByVal code As String) As Boolean
    Dim arena As Range, block() As Variant
    Dim r As Long, c As Long, place As Long, digit As Long, digits As String
    Set arena = Named("Arena")
    If Not IsCode(code) Then
        Notify "bad_history"
        Exit Function
    End If

    ' LibreOffice takes long to find a public constant.
    digits = CODE_DIGITS
    place = 1
    ReDim block(0 To arena.Rows.Count - 1, 0 To arena.Columns.Count - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If c Mod 5 = 0 Then
                place = place + 1
                digit = InStr(1, digits, Mid(code, place, 1), vbBinaryCompare) - 1
            End If
            block(r, c) = digit \ 16
            digit = (digit Mod 16) * 2
        Next c
    Next r
    PutBlock arena, block
    ShowCode = True
End Function

Public Function IsCode(ByVal code As String) As Boolean
    Dim rest As String, i As Long
    rest = code
    For i = 1 To Len(CODE_DIGITS)
        rest = Replace(rest, Mid(CODE_DIGITS, i, 1), "", 1, -1, vbBinaryCompare)
    Next i
    IsCode = (rest = "g" And Len(code) = Len(ValueOf("BoardCode")))
End Function
