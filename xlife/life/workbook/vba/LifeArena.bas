' Putting cells into the arena: by mouse, at random, from the library or from history.
Option Explicit
Option Private Module

Private Const CODE_DIGITS As String = "0123456789ABCDEFGHIJKLMNOPQRSTUV"

' Fills the selected part of the arena, or clears it if the selection began on a live cell.
Public Sub Paint(ByVal selected As Range)
    Dim arena As Range, first As Range, piece As Range, state As Long
    If Not IsOn("DrawingOn") Then Exit Sub
    Set arena = Named("Arena")
    Set first = FirstOf(selected)
    If Not Overlaps(first, arena) Then Exit Sub

    Recalculate
    state = 1 - Named("Alive").Cells(first.Row - arena.Row + 1, first.Column - arena.Column + 1).Value
    HoldPainting True
    For Each piece In Application.Intersect(selected, arena).Areas
        piece.Value = state
    Next piece
    FinishPainting
End Sub

' The same from the honeycomb, where a cell is two columns wide.
Public Sub PaintHoneycomb(ByVal selected As Range)
    Dim arena As Range, view As Range, first As Range, piece As Range
    Dim state As Long, r As Long, fromColumn As Long, toColumn As Long
    If Not IsOn("DrawingOn") Then Exit Sub
    Set arena = Named("Arena")
    Set view = Named("Honeycomb")
    Set first = FirstOf(selected)
    If Not Overlaps(first, view) Then Exit Sub
    r = first.Row - view.Row + 1
    fromColumn = ArenaColumn(r, first.Column)
    If fromColumn < 1 Or fromColumn > arena.Columns.Count Then Exit Sub

    Recalculate
    state = 1 - Named("Alive").Cells(r, fromColumn).Value
    HoldPainting True
    For Each piece In Application.Intersect(selected, view).Areas
        For r = piece.Row - view.Row + 1 To piece.Row - view.Row + piece.Rows.Count
            fromColumn = ArenaColumn(r, piece.Column)
            toColumn = ArenaColumn(r, piece.Column + piece.Columns.Count - 1)
            If fromColumn < 1 Then fromColumn = 1
            If toColumn > arena.Columns.Count Then toColumn = arena.Columns.Count
            If toColumn >= fromColumn Then arena.Cells(r, fromColumn).Resize(1, toColumn - fromColumn + 1).Value = state
        Next r
    Next piece
    FinishPainting
End Sub

Private Function ArenaColumn(ByVal arenaRow As Long, ByVal sheetColumn As Long) As Long
    ArenaColumn = Int((sheetColumn + arenaRow - ValueOf("CombColumnsBefore")) / 2)
End Function

Private Sub FinishPainting()
    Notify ""
    Recalculate
    HoldPainting False
    ParkSelection
End Sub

' Each row of Library is a name, and the pattern's code or else why it does not fit.
Public Sub LoadPattern()
    Dim entries As Variant, wanted As String, r As Long
    entries = Named("Library").Value
    wanted = LCase(Trim(Named("Pattern").Text))
    For r = 1 To UBound(entries, 1)
        If LCase(entries(r, 1)) = wanted Then Exit For
    Next r
    If r > UBound(entries, 1) Then
        Notify "bad_pattern"
    ElseIf CStr(entries(r, 3)) <> "" Then
        SetText "Finding", entries(r, 3)
        SetText "FindingDetail", ""
        SetText "FindingLaws", ValueOf("Laws")
        Notify "finding"
    ElseIf ShowCode(CStr(entries(r, 2))) Then
        ForgetHistory
    End If
End Sub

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
    PutBlock arena, block
    ForgetHistory
End Sub

' Puts a stored board into the arena. xlife/life/rules/code.py describes the code.
Public Function ShowCode(ByVal code As String) As Boolean
    Dim arena As Range, block() As Variant
    Dim r As Long, c As Long, place As Long, digit As Long
    Set arena = Named("Arena")
    If Len(code) <> Len(ValueOf("BoardCode")) Then GoTo damaged

    place = 1
    ReDim block(0 To arena.Rows.Count - 1, 0 To arena.Columns.Count - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If c Mod 5 = 0 Then
                place = place + 1
                digit = InStr(1, CODE_DIGITS, Mid(code, place, 1), vbBinaryCompare) - 1
                If digit < 0 Then GoTo damaged
            End If
            block(r, c) = digit \ 16
            digit = (digit Mod 16) * 2
        Next c
    Next r
    PutBlock arena, block
    ShowCode = True
    Exit Function
damaged:
    Notify "bad_history"
End Function
