' The first sheet's events. An event that fails does nothing, rather than show an error box.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If OpenedList(Target) Then Exit Sub
    If Not ChoosesTool(Target.Cells(1, 1)) Then
        Paint Target, "Arena"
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
    Cancel = IsSecondClick(Target, "DrawingOn") Or Overlaps(Target, Named("ToolCells")) Or Overlaps(Target, Named("StateCells"))
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    If MacroIsWriting() Then Exit Sub
    AfterTyping Target
    If Overlaps(Target, Frame()) Then Exit Sub
    CatchUpWith Target
    ' A choice from the list leaves its field selected, where Space would replace it.
    If Not Overlaps(Target, Named("Model")) Or Not BoardIsInFront() Then Exit Sub
    ParkSelection
    TakeKeys True
failed:
End Sub
