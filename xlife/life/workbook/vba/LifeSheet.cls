' The first sheet's events. An event that fails does nothing, rather than show an error box.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    Paint Target
    Exit Sub
failed:
    HoldPainting False
End Sub

Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = IsSecondClick(Target, "DrawingOn")
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    AfterTyping Target
End Sub
