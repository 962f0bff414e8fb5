' Putting cells into the arena: by mouse, at random, from history; and mending it after Cut.
Option Explicit
Option Private Module

Private Const CODE_DIGITS As String = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
Private Const SHOW_NOTHING As String = ";;;"

' Fills the selected part of the arena, or clears it if the selection began on a live cell.
Public Sub Paint(ByVal selected As Range)
    Dim arena As Range, first As Range, piece As Range, state As Long
    If Not IsOn("DrawingOn") Then Exit Sub
    Set arena = Named("Arena")
    Set first = ActiveCell
    If Not Overlaps(first, selected) Then Set first = selected.Cells(1, 1)
    If Not Overlaps(first, arena) Then Exit Sub

    Recalculate
    state = 1 - Named("Alive").Cells(first.Row - arena.Row + 1, first.Column - arena.Column + 1).Value
    HoldPainting True
    For Each piece In Application.Intersect(selected, arena).Areas
        piece.Value = state
    Next piece
    Notify ""
    Recalculate
    HoldPainting False
    ParkSelection arena.Worksheet
End Sub

Public Function Overlaps(ByVal one As Range, ByVal other As Range) As Boolean
    Overlaps = Not (Application.Intersect(one, other) Is Nothing)
End Function

' A second click on a cell that is still selected would raise no event.
Private Sub ParkSelection(ByVal board As Worksheet)
    Dim topRow As Long, leftColumn As Long
    topRow = ActiveWindow.ScrollRow
    leftColumn = ActiveWindow.ScrollColumn
    board.Range("A1").Select
    If topRow > 1 Then ActiveWindow.ScrollRow = topRow
    If leftColumn > 1 Then ActiveWindow.ScrollColumn = leftColumn
End Sub

Public Sub BeginWithRandomCells(ByVal wanted As Variant)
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

' Puts a stored board into the arena. xlife/life/code.py describes the code.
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

' Cut takes the formatting with it, and drags the name Arena along if it takes a whole side.
' The frame around the arena is out of its reach, and shows where the arena belongs.
Public Sub MendArena()
    Dim frame As Range, spare As Range, home As Range, strayed As Range, moved As Boolean
    Set frame = Named("ArenaFrame")
    Set spare = Named("SpareArena")
    If frame.Rows.Count <> spare.Rows.Count + 2 Or frame.Columns.Count <> spare.Columns.Count + 2 Then Exit Sub
    Set home = frame.Cells(2, 2).Resize(spare.Rows.Count, spare.Columns.Count)

    Set strayed = ArenaOn(home.Worksheet)
    moved = True
    If Not strayed Is Nothing Then moved = (strayed.Address <> home.Address)
    If Not moved Then
        If IsDressed(home) Then Exit Sub
    End If

    On Error GoTo finished
    HoldPainting True
    If moved Then Redefine "Arena", home
    Recalculate
    CopyValues Named("Alive"), spare
    ' A board pasted a little off centre must not leave squared paper beyond the edge.
    If moved And Not strayed Is Nothing Then
        If Overlaps(strayed, home) Then strayed.Clear
    End If
    spare.Copy home
finished:
    HoldPainting False
End Sub

' Where the cells' formats differ, NumberFormat is Null, which fails to convert.
Private Function IsDressed(ByVal home As Range) As Boolean
    On Error GoTo mixed
    IsDressed = (CStr(home.NumberFormat) = SHOW_NOTHING)
mixed:
End Function

' Nothing if the name is broken, or has gone to another sheet.
Private Function ArenaOn(ByVal board As Worksheet) As Range
    Set ArenaOn = Nothing
    On Error GoTo broken
    If Named("Arena").Worksheet.Name = board.Name Then Set ArenaOn = Named("Arena")
broken:
End Function
