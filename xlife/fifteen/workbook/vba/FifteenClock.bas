' The clock. It runs from the first move to the win, while the puzzle is in front and is played.
Option Explicit
Option Private Module

Private Const SECONDS_A_DAY As Double = 86400
Private Const IDLE_SECONDS As Double = 300
' Python makes a move a little after its click, and typing in a cell holds the timer up.
Private Const SLACK_SECONDS As Double = 3

Private dueAt As Double
Private tickedAt As Double
Private pressedAt As Double

Public Sub WindClock()
    pressedAt = CDbl(Now)
    If dueAt > 0 And SecondsAfter(dueAt) < SLACK_SECONDS Then Exit Sub
    StopClock
    AwaitTick
End Sub

' A timer that is left waiting would make Excel open the workbook again.
Public Sub StopClock()
    On Error Resume Next
    If dueAt > 0 Then Application.OnTime CDate(dueAt), OwnMacro("FifteenTick"), , False
    dueAt = 0
End Sub

Public Sub FifteenTick()
    Dim inPlay As Boolean, passed As Double
    HoldClicks
    If dueAt = 0 Then Exit Sub
    dueAt = 0
    On Error GoTo failed
    inPlay = (ValueOf("Moves") > 0 And Not IsOn("Solved") And IsOn("SlidingOn"))
    passed = Application.WorksheetFunction.Median(0, SecondsAfter(tickedAt), SLACK_SECONDS)
    If inPlay And passed > 0 Then Named("Seconds").Value = NumberIn("Seconds") + passed
    Recalculate
    If SecondsAfter(pressedAt) < IIf(inPlay, IDLE_SECONDS, SLACK_SECONDS) Then AwaitTick
failed:
End Sub

Private Sub AwaitTick()
    On Error GoTo failed
    tickedAt = CDbl(Now)
    Application.OnTime CDate(tickedAt + 1 / SECONDS_A_DAY), OwnMacro("FifteenTick")
    dueAt = tickedAt + 1 / SECONDS_A_DAY
failed:
End Sub

Private Function SecondsAfter(ByVal moment As Double) As Double
    SecondsAfter = Int((CDbl(Now) - moment) * SECONDS_A_DAY + 0.5)
End Function
