' The tool Select: moving, turning, copying and erasing a part of the board.
' An outline shows the marked part. Were it the program's own selection, a drag or Cut would take
' the cells themselves away.
Option Explicit
Option Private Module
#Const LibreOffice = False

Public Const SELECT_TOOL As Long = 4
Private Const OUTLINE As String = "SelectionOutline"

Private marked As String

' A drag marks cells, or moves the marked ones if it begins among them. A click moves them there,
' by their top left corner.
Public Sub SelectOnBoard(ByVal selected As Range)
    Dim first As Range, inside As Range, down As Long, across As Long
    If MacroIsWriting() Or selected.Address = "$A$1" Then Exit Sub
    Set first = FirstOf(selected)
    If Not Overlaps(first, Named("Arena")) Then
        Unmark
        Exit Sub
    End If
    Set inside = Application.Intersect(selected.Areas(1), Named("Arena"))
    down = (inside.Rows.Count - 1) * IIf(first.Row = inside.Row, 1, -1)
    across = (inside.Columns.Count - 1) * IIf(first.Column = inside.Column, 1, -1)
    If marked = "" Then
        If inside.Count > 1 Then Mark inside
    ElseIf inside.Count = 1 Then
        PutDown LiveValues(MarkedCells()), inside.Row, inside.Column
    ElseIf Overlaps(first, MarkedCells()) Then
        PutDown LiveValues(MarkedCells()), MarkedCells().Row + down, MarkedCells().Column + across
    Else
        Mark inside
    End If
    ParkSelection
End Sub

Public Sub Unmark()
    If marked = "" Then Exit Sub
    marked = ""
    HoldMarkKeys False
    DropOutline
    If CStr(ValueOf("Notice")) = "told" And CStr(ValueOf("Finding")) = TextFor("marked") Then Notify ""
End Sub

' AutoSave may have saved one.
Public Sub DropStaleOutline()
    If marked = "" Then DropOutline
End Sub

' A quarter turn clockwise about its middle, or else its mirror image.
Public Sub TurnMarked(ByVal mirrors As Boolean)
    Dim part As Range, arena As Range, old As Variant, block() As Variant, tall As Long, wide As Long, r As Long, c As Long
    If Not HasMarks() Then Exit Sub
    Set part = MarkedCells()
    Set arena = Named("Arena")
    old = LiveValues(part)
    tall = IIf(mirrors, part.Rows.Count, part.Columns.Count)
    wide = part.Count \ tall
    ReDim block(0 To tall - 1, 0 To wide - 1)
    For r = 0 To tall - 1
        For c = 0 To wide - 1
            If mirrors Then
                block(r, c) = old(r, wide - 1 - c)
            Else
                block(r, c) = old(wide - 1 - c, r)
            End If
        Next c
    Next r
    PutDown block, Within(part.Row + Fix((part.Rows.Count - tall) / 2), arena.Row, arena.Rows.Count - tall), _
        Within(part.Column + Fix((part.Columns.Count - wide) / 2), arena.Column, arena.Columns.Count - wide)
End Sub

' The marked cells become the stamp.
Public Sub StampMarked()
    Dim block As Variant, pattern() As String, r As Long, c As Long
    If Not HasMarks() Then Exit Sub
    block = LiveValues(MarkedCells())
    ReDim pattern(0 To UBound(block, 1))
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            pattern(r) = pattern(r) & IIf(IsEmpty(block(r, c)), "b", "o")
        Next c
    Next r
    If InStr(Join(pattern, ""), "o") = 0 Then
        Notify "nothing_to_copy"
    ElseIf Len(RleOfRows(pattern)) > MAX_CELL_TEXT Then
        Notify "too_much_to_copy"
    Else
        PutInLoadBox Replace(RleOfRows(pattern), vbLf, "")
        ChooseTool STAMP_TOOL
    End If
End Sub

Public Sub EraseMarked()
    If Not HasMarks() Then Exit Sub
    HoldPainting True
    RememberEdit
    MarkedCells().Value = 0
    Recalculate
    AfterChange
    HoldPainting False
End Sub

' If nothing is marked, this takes up the tool, which says how to do that.
Private Function HasMarks() As Boolean
    HasMarks = (marked <> "")
    If Not HasMarks Then ChooseTool SELECT_TOOL
End Function

Private Function MarkedCells() As Range
    Set MarkedCells = Frame().Worksheet.Range(marked)
End Function

Private Sub Mark(ByVal part As Range)
    marked = part.Address
    HoldMarkKeys True
    DropOutline
    DrawOutline part
    Tell TextFor("marked"), "", "told"
End Sub

Private Sub DrawOutline(ByVal part As Object)
    Dim shape As Object
#If LibreOffice Then
    Set shape = ThisComponent.createInstance("com.sun.star.drawing.RectangleShape")
    part.CellRange.Spreadsheet.DrawPage.add shape
    shape.Name = OUTLINE
    shape.Position = part.CellRange.Position
    shape.Size = part.CellRange.Size
    shape.FillStyle = com.sun.star.drawing.FillStyle.NONE
    shape.LineColor = &H1E88E5
    shape.LineWidth = 55
    Exit Sub
#End If
    Set shape = part.Worksheet.Shapes.AddShape(1, part.Left, part.Top, part.Width, part.Height)
    shape.Name = OUTLINE
    shape.Fill.Visible = False
    shape.Line.ForeColor.RGB = RGB(30, 136, 229)
    shape.Line.Weight = 1.5
End Sub

Private Sub DropOutline()
    Dim shape As Object
    Set shape = ShapeNamed(Frame().Worksheet.Name, OUTLINE)
    If shape Is Nothing Then Exit Sub
#If LibreOffice Then
    ThisComponent.Sheets.getByName(Frame().Worksheet.Name).DrawPage.remove shape
    Exit Sub
#End If
    shape.Delete
End Sub

Private Sub HoldMarkKeys(ByVal hold As Boolean)
    HoldKey "^c", "LifeDuplicate", hold
    HoldKey "{DEL}", "LifeErase", hold
    HoldKey "{BACKSPACE}", "LifeErase", hold
End Sub

' What a part of the arena holds, with Empty for each dead cell.
Private Function LiveValues(ByVal part As Range) As Variant
    Dim held As Variant, alive As Variant, block() As Variant, r As Long, c As Long
    Recalculate
    held = part.Value
    alive = Named("Alive").Cells(part.Row - Named("Arena").Row + 1, part.Column - Named("Arena").Column + 1).Resize(part.Rows.Count, part.Columns.Count).Value
    ReDim block(0 To part.Rows.Count - 1, 0 To part.Columns.Count - 1)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If alive(r + 1, c + 1) = 1 Then block(r, c) = held(r + 1, c + 1)
        Next c
    Next r
    LiveValues = block
End Function

' Clears the marked cells, adds the block's live ones at that place of the sheet, and marks those.
Private Sub PutDown(ByVal block As Variant, ByVal topRow As Long, ByVal leftColumn As Long)
    Dim arena As Range, place As Range, below As Variant, r As Long, c As Long
    Set arena = Named("Arena")
    If topRow < arena.Row Or topRow + UBound(block, 1) >= arena.Row + arena.Rows.Count _
        Or leftColumn < arena.Column Or leftColumn + UBound(block, 2) >= arena.Column + arena.Columns.Count Then
        Notify "no_room"
        Exit Sub
    End If
    Set place = arena.Worksheet.Cells(topRow, leftColumn).Resize(UBound(block, 1) + 1, UBound(block, 2) + 1)
    HoldPainting True
    RememberEdit
    MarkedCells().Value = 0
    below = LiveValues(place)
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If IsEmpty(block(r, c)) Then block(r, c) = IIf(IsEmpty(below(r, c)), 0, below(r, c))
        Next c
    Next r
    PutBlock place, block
    Recalculate
    AfterChange
    Mark place
    HoldPainting False
End Sub

' A row or column from the first up to so many further.
Private Function Within(ByVal wanted As Long, ByVal first As Long, ByVal further As Long) As Long
    Within = Larger(first, Application.WorksheetFunction.Min(wanted, first + further))
End Function
