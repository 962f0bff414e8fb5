' The macros behind the puzzle's buttons and keys.
Option Explicit

Public Sub FifteenLeft()
    Press "fifteen_move:L"
End Sub

Public Sub FifteenRight()
    Press "fifteen_move:R"
End Sub

Public Sub FifteenUp()
    Press "fifteen_move:U"
End Sub

Public Sub FifteenDown()
    Press "fifteen_move:D"
End Sub

Public Sub FifteenUndo()
    Press "fifteen_undo"
End Sub

Public Sub FifteenRestart()
    Press "fifteen_restart"
End Sub

Public Sub FifteenShuffle()
    Press "fifteen_shuffle"
End Sub

Public Sub FifteenNearlySolved()
    Press "fifteen_nearly"
End Sub

Public Sub FifteenHint()
    Press "fifteen_hint"
End Sub

Public Sub FifteenSolve()
    Press "fifteen_run"
End Sub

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
