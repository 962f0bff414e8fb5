' What the common modules ask of a game.
Option Explicit
Option Private Module

Public Function GameName() As String
    GameName = "life"
End Function

Public Function BoardName() As String
    BoardName = "Arena"
End Function

Public Function RunButtonName() As String
    RunButtonName = "LifeStartStopButton"
End Function

Public Sub PlayOnSheet(ByVal action As String)
    Select Case action
        Case "life_step": If ValueOf("Problem") = "" Then StepForward
        Case "life_back": StepBack
        Case "life_reset": ReturnToStart
        Case "life_clear": BeginWithRandomCells 0#
        Case "life_random": BeginWithRandomCells ValueOf("RandomCount")
        Case "life_load": LoadPattern
        Case Else: Notify "needs_python"
    End Select
End Sub

' One step of a run; False when the run should end.
' An oscillator ends a run once, and may then be resumed.
Public Function Tick() As Boolean
    Dim known As Double
    known = KnownPeriod()
    If known = 1 Then Exit Function
    StepForward
    Tick = (KnownPeriod() = known)
End Function

Public Function BoardValuesName() As String
    BoardValuesName = "Alive"
End Function

Public Sub GameInFront(ByVal inFront As Boolean)
    ' In a file that Excel saved, LibreOffice passes on no change of an array formula until it is read.
    If inFront Then ValueOf "Alive"
End Sub
