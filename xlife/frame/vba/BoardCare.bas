' The board as a range: where a selection leaves it, and mending it after Cut.
Option Explicit
Option Private Module

' The ring of cells around the board.
Public Function Frame() As Range
    Set Frame = Named(BoardName() & "Frame")
End Function

Public Function Overlaps(ByVal one As Range, ByVal other As Range) As Boolean
    If one.Worksheet.Name <> other.Worksheet.Name Then Exit Function
    Overlaps = Not (Application.Intersect(one, other) Is Nothing)
End Function

' The cell where a click or a drag began, which LibreOffice may not have made active yet.
Public Function FirstOf(ByVal selected As Range) As Range
    Set FirstOf = ActiveCell
    If Not Overlaps(ActiveCell, selected) Then Set FirstOf = selected.Cells(1, 1)
End Function

' A second click on a cell that is still selected would raise no event.
Public Sub ParkSelection()
    Dim topRow As Long, leftColumn As Long
    topRow = ActiveWindow.ScrollRow
    leftColumn = ActiveWindow.ScrollColumn
    ActiveSheet.Range("A1").Select
    If topRow > 1 Then ActiveWindow.ScrollRow = topRow
    If leftColumn > 1 Then ActiveWindow.ScrollColumn = leftColumn
End Sub

' Two quick clicks on the board must not open a cell for typing.
Public Function IsSecondClick(ByVal clicked As Range, ByVal switchName As String) As Boolean
    On Error GoTo failed
    If IsOn(switchName) Then IsSecondClick = Overlaps(clicked, Frame()) Or clicked.Address = "$A$1"
failed:
End Function

' Cut takes the formatting with it, and drags the board's name along if it takes a whole side.
' The frame is out of its reach, and shows where the board belongs.
Public Sub MendBoard()
    Dim ring As Range, spare As Range, home As Range, strayed As Range, moved As Boolean
    Set ring = Frame()
    Set spare = Named("Spare" & BoardName())
    If ring.Rows.Count <> spare.Rows.Count + 2 Or ring.Columns.Count <> spare.Columns.Count + 2 Then Exit Sub
    Set home = ring.Cells(2, 2).Resize(spare.Rows.Count, spare.Columns.Count)
    Set strayed = BoardOn(home.Worksheet)
    moved = True
    If Not strayed Is Nothing Then moved = (strayed.Address <> home.Address)
    If Not moved Then
        If SameFormat(home, spare.Cells(1, 1)) Then Exit Sub
    End If

    On Error GoTo finished
    HoldPainting True
    If moved Then Redefine BoardName(), home
    Recalculate
    CopyValues Named(BoardValuesName()), spare
    ' A board pasted a little off centre must leave nothing of itself beyond the edge.
    If moved And Not strayed Is Nothing Then
        If Overlaps(strayed, home) Then strayed.Clear
    End If
    spare.Copy home
finished:
    HoldPainting False
End Sub

' Where the cells' formats differ, NumberFormat is Null, which fails to convert.
Private Function SameFormat(ByVal home As Range, ByVal model As Range) As Boolean
    On Error GoTo mixed
    SameFormat = (CStr(home.NumberFormat) = CStr(model.NumberFormat))
mixed:
End Function

' Nothing if the name is broken, or has gone to another sheet.
Private Function BoardOn(ByVal front As Worksheet) As Range
    Set BoardOn = Nothing
    On Error GoTo broken
    If Named(BoardName()).Worksheet.Name = front.Name Then Set BoardOn = Named(BoardName())
broken:
End Function
