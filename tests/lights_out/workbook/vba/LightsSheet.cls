Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim place As Long
    If Not Overlaps(Target, Named("Board")) Then Exit Sub
    place = (Target.Row - ValueOf("RowsAbove") - 1) * 5 + Target.Column - ValueOf("ColumnsBefore") - 1
    ParkSelection
    Press "lights_click:" & place
End Sub
