' Drawing with the mouse: Box and Line. Rows and columns of the arena count from 0.
' The game supplies ArenaColumn, StateToDraw, and UseOwnTool for a third tool.
Option Explicit
Option Private Module

Private Const LINE_TOOL As Long = 2
Public Const STAMP_TOOL As Long = 3

' Draws where the selection is, in the arena or in another view of it.
Public Sub Paint(ByVal selected As Range, ByVal viewName As String)
    Dim view As Range, first As Range, piece As Range, r As Long, c As Long, state As Long
    If Not IsOn("DrawingOn") Then Exit Sub
    Set view = Named(viewName)
    Set first = FirstOf(selected)
    If Not Overlaps(first, view) Then Exit Sub
    r = first.Row - view.Row
    c = ArenaColumn(view, r, first.Column)
    If c < 0 Or c >= Named("Arena").Columns.Count Then Exit Sub

    Recalculate
    state = StateToDraw(r, c)
    HoldPainting True
    Notify ""
    If ValueOf("ToolNumber") = STAMP_TOOL Then
        UseOwnTool r, c
    Else
        RememberEdit
        For Each piece In Application.Intersect(selected, view).Areas
            If ValueOf("ToolNumber") = LINE_TOOL Then
                DrawLine view, piece, first, state
            Else
                FillBox view, piece, state
            End If
        Next piece
    End If
    Recalculate
    AfterChange
    HoldPainting False
    ParkSelection
End Sub

Private Sub FillBox(ByVal view As Range, ByVal piece As Range, ByVal state As Long)
    Dim r As Long
    For r = piece.Row - view.Row To piece.Row - view.Row + piece.Rows.Count - 1
        FillRow r, ArenaColumn(view, r, piece.Column), ArenaColumn(view, r, piece.Column + piece.Columns.Count - 1), state
    Next r
End Sub

Private Sub FillRow(ByVal r As Long, ByVal fromColumn As Long, ByVal toColumn As Long, ByVal state As Long)
    Dim arena As Range
    Set arena = Named("Arena")
    If fromColumn < 0 Then fromColumn = 0
    If toColumn >= arena.Columns.Count Then toColumn = arena.Columns.Count - 1
    If toColumn >= fromColumn Then arena.Cells(r + 1, fromColumn + 1).Resize(1, toColumn - fromColumn + 1).Value = state
End Sub

' From the corner where the drag began to the opposite one.
Private Sub DrawLine(ByVal view As Range, ByVal piece As Range, ByVal first As Range, ByVal state As Long)
    Dim down As Long, across As Long, r As Long, c As Long, steps As Long, i As Long, onLine As Long
    If Not Overlaps(first, piece) Then Exit Sub
    r = first.Row - view.Row
    c = ArenaColumn(view, r, first.Column)
    down = IIf(first.Row = piece.Row, piece.Row + piece.Rows.Count - 1, piece.Row) - first.Row
    across = ArenaColumn(view, r + down, IIf(first.Column = piece.Column, piece.Column + piece.Columns.Count - 1, piece.Column)) - c
    steps = Application.WorksheetFunction.Max(1, Abs(down), Abs(across))
    For i = 0 To steps
        onLine = c + Int(i * across / steps + 0.5)
        FillRow r + Int(i * down / steps + 0.5), onLine, onLine, state
    Next i
End Sub
