' The first sheet's events. An event that fails does nothing, rather than show an error box.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If OpenedList(Target) Then Exit Sub
    ClickOn FirstOf(Target)
    PressButtonOver Target
failed:
End Sub

Private Sub Worksheet_Activate()
    HoldClicks
    On Error Resume Next
    GameInFront True
    FitWindowIfOwed
End Sub

Private Sub Worksheet_Deactivate()
    HoldClicks
    On Error Resume Next
    GameInFront False
End Sub

Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    HoldClicks
    Cancel = IsSecondClick(Target, "SlidingOn")
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    HoldClicks
    AfterTyping Target
End Sub
