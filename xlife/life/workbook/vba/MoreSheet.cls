' The events of the sheet with the settings and the laboratory.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If Overlaps(Target, Named("MoreView")) Then
        ParkSelection
        ShowBoard
    ElseIf Not OpenedList(Target) Then
        TakeKeys True
        PressButtonOver Target
    End If
failed:
End Sub

Private Sub Worksheet_Activate()
    HoldClicks
    On Error Resume Next
    GameInFront True
End Sub

Private Sub Worksheet_Deactivate()
    HoldClicks
    On Error Resume Next
    GameInFront False
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    AfterTyping Target
    LeaveField Target
    If Overlaps(Target, Named("Rule")) Then FollowRule
failed:
End Sub
