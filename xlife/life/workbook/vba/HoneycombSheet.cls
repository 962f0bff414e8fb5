' The events of the arena's view as a honeycomb.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    Paint Target, "Honeycomb"
    Exit Sub
failed:
    HoldPainting False
End Sub

Private Sub Worksheet_Activate()
    HoldClicks
    On Error Resume Next
    ' A selection is a rectangle of the square board.
    If ValueOf("ToolNumber") = SELECT_TOOL Then ChooseTool 1
    GameInFront True
End Sub

Private Sub Worksheet_Deactivate()
    HoldClicks
    On Error Resume Next
    GameInFront False
End Sub

Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    HoldClicks
    Cancel = True
End Sub
