' What the common modules ask of a game.
Option Explicit
Option Private Module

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
