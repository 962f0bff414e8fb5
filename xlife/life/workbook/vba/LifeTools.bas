' The Stamp, and drawing in the honeycomb. This follows Tools.bas in one module.

' Box and Line clear instead, if the selection began on a live cell.
Private Function StateToDraw(ByVal r As Long, ByVal c As Long) As Long
    StateToDraw = 1 - Named("Alive").Cells(r + 1, c + 1).Value
End Function

' In the honeycomb a cell is two columns wide, and each row lies half a cell further left.
Private Function ArenaColumn(ByVal view As Range, ByVal r As Long, ByVal sheetColumn As Long) As Long
    If view.Worksheet.Name = Frame().Worksheet.Name Then
        ArenaColumn = sheetColumn - view.Column
    Else
        ArenaColumn = Int((sheetColumn + r + 1 - ValueOf("CombColumnsBefore")) / 2) - 1
    End If
End Function

' As "with_pattern" in xlife/life/rules/pattern.py.
Private Sub UseOwnTool(ByVal topRow As Long, ByVal leftColumn As Long)
    Dim arena As Range, pattern As Variant, down As Long, across As Long, r As Long, c As Long
    pattern = StampRows()
    If IsEmpty(pattern) Then
        Notify "bad_pattern"
        Exit Sub
    End If
    Set arena = Named("Arena")
    down = arena.Rows.Count
    across = arena.Columns.Count
    If Not IsOn("TorusOn") Then r = topRow
    If Not IsOn("TorusOn") Then c = leftColumn
    If r + UBound(pattern) >= down Or c + Len(pattern(0)) > across Then
        Notify "off_edge"
        Exit Sub
    End If
    RememberEdit
    For r = 0 To UBound(pattern)
        For c = 0 To Len(pattern(0)) - 1
            If Mid(pattern(r), c + 1, 1) = "o" Then arena.Cells((topRow + r) Mod down + 1, (leftColumn + c) Mod across + 1).Value = 1
        Next c
    Next r
End Sub

Private Function StampRows() As Variant
    Dim pattern As Variant
    StampRows = Empty
    pattern = ChosenRows()
    If Not IsEmpty(pattern) Then StampRows = Oriented(pattern, NumberIn("StampTurn") Mod 4, NumberIn("StampFlip") = 1)
End Function

Public Sub ChooseTool(ByVal toolNumber As Long)
    Unmark
    If ValueOf("ToolNumber") = STAMP_TOOL Then NoteStamp True
    SetText "Tool", Named("ToolNames").Cells(toolNumber, 1).Value
    If Not IsOn("DrawingOn") Then Named("ClickDraws").Value = True
    Tell TextFor("use_" & LCase(ValueOf("Tool"))), "", "told"
    Recalculate
    ' LibreOffice repaints only cells that were written.
    CopyValues Named("ToolCells"), Named("ToolCells")
    GameInFront True
End Sub

Public Sub TurnChosen()
    If ValueOf("ToolNumber") = SELECT_TOOL Then
        TurnMarked False
        Exit Sub
    End If
    Named("StampTurn").Value = (NumberIn("StampTurn") + 1) Mod 4
    ChooseTool STAMP_TOOL
End Sub

' Mirrors the stamp as it now lies: that is a flip, and then its turns the other way.
Public Sub FlipChosen()
    If ValueOf("ToolNumber") = SELECT_TOOL Then
        TurnMarked True
        Exit Sub
    End If
    Named("StampTurn").Value = (4 - NumberIn("StampTurn") Mod 4) Mod 4
    Named("StampFlip").Value = IIf(NumberIn("StampFlip") = 1, 0, 1)
    ChooseTool STAMP_TOOL
End Sub

' A newly chosen pattern lies as the gallery shows it.
Public Sub ShowNewStamp()
    NoteStamp False
    If NumberIn("StampTurn") > 0 Then Named("StampTurn").Value = 0
    If NumberIn("StampFlip") > 0 Then Named("StampFlip").Value = 0
    ShowPreview
End Sub

' Draws the stamp in half blocks, two rows of its thumbnail to a line of text.
Public Sub ShowPreview()
    Dim pattern As Variant, picture As String, blocks As String, drawn As String
    Dim r As Long, c As Long, at As Long
    pattern = StampRows()
    If Not IsEmpty(pattern) Then
        picture = Thumbnail(pattern)
        blocks = ChrW(160) & ChrW(9600) & ChrW(9604) & ChrW(9608)
        For r = 0 To THUMBNAIL_SIDE - 2 Step 2
            If r > 0 Then drawn = drawn & vbLf
            For c = 1 To THUMBNAIL_SIDE
                at = r * THUMBNAIL_SIDE + c
                drawn = drawn & Mid(blocks, IIf(Mid(picture, at, 1) = "o", 2, 1) + IIf(Mid(picture, at + THUMBNAIL_SIDE, 1) = "o", 2, 0), 1)
            Next c
        Next r
    End If
    If CStr(ValueOf("Preview")) = drawn Then Exit Sub
    SetText "Preview", drawn
    ' LibreOffice would repaint only the first cell of the merged box.
    Repaint
End Sub
