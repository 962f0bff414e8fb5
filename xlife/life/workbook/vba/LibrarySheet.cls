' The gallery's events.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    ClickInGallery Target.Cells(1, 1)
failed:
End Sub
