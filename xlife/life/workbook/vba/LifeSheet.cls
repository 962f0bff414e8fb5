' The first sheet's events. An event that fails does nothing, rather than show an error box.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If Overlaps(Target.Cells(1, 1), Named("ToolCells")) Then
        ChooseTool 1 + (Target.Column - Named("ToolCells").Column) \ 3
        ParkSelection
    ElseIf Not OpenedList(Target) Then
        If ValueOf("ToolNumber") = SELECT_TOOL And IsOn("DrawingOn") Then
            SelectOnBoard Target
        Else
            Paint Target, "Arena"
        End If
        TakeKeys True
        PressButtonOver Target
    End If
    Exit Sub
failed:
    HoldPainting False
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
    Cancel = IsSecondClick(Target, "DrawingOn") Or Overlaps(Target, Named("ToolCells"))
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If Overlaps(Target, Named("Pattern")) Then ShowNewStamp
    AfterTyping Target
    LeaveField Target
failed:
End Sub
