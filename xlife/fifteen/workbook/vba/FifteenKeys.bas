' The macros that let go of the arrow keys, and take them again.
Option Explicit

Public Sub FifteenReleaseKeys()
    If IsOn("Running") Then ShowRunning False
    HoldKeys False
End Sub

Public Sub FifteenTakeKeys()
    On Error Resume Next
    Recalculate
    GameInFront True
    If IsOn("SlidingOn") Then ParkSelection
End Sub
