' In LibreOffice a click on a button only ends the typing in a cell, and selects the cell under the
' button. This presses the button after all.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private typedIn As String
Private typedOn As String

Public Sub NoteTyping(ByVal changed As Range)
    typedIn = changed.Cells(1, 1).MergeArea.Address
    typedOn = changed.Worksheet.Name
End Sub

Public Sub PressButtonOver(ByVal selected As Range)
#If LibreOffice Then
    Dim field As Range, shapes As Object, cell As Object, over As New Collection, x As Long, y As Long, reach As Long, i As Long
    If typedIn = "" Or typedOn <> selected.Worksheet.Name Then Exit Sub
    Set field = selected.Worksheet.Range(typedIn)
    typedIn = ""
    ' These are where Enter, Tab and the up arrow lead.
    If selected.Column = field.Column And Overlaps(selected, field.Offset(-1).Resize(field.Rows.Count + 2)) Then Exit Sub
    If selected.Row = field.Row And selected.Column = field.Column + field.Columns.Count Then Exit Sub

    Set cell = selected.CellRange
    x = cell.Position.X + cell.Size.Width / 2
    y = cell.Position.Y + cell.Size.Height / 2
    Set shapes = cell.Spreadsheet.DrawPage
    For i = 0 To shapes.Count - 1
        With shapes.getByIndex(i)
            ' A row may be taller than a button. The taller of the two must hold the other's middle.
            reach = IIf(cell.Size.Height > .Size.Height, cell.Size.Height, .Size.Height) / 2
            If Right(.Name, 6) = "Button" And x > .Position.X And x < .Position.X + .Size.Width And Abs(y - .Position.Y - .Size.Height / 2) < reach Then over.Add .Name
        End With
    Next i
    If over.Count <> 1 Then Exit Sub
    ParkSelection
    Application.Run Left(over(1), Len(over(1)) - 6)
#End If
End Sub
