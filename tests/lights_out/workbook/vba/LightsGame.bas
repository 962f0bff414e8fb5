Option Explicit
Option Private Module

Public Function Tick() As Boolean
    Notify "needs_python"
    Tick = False
End Function

Public Function BoardValuesName() As String
    BoardValuesName = "Board"
End Function

Public Sub FillBoard()
    Named("Board").Value = 1
End Sub

Public Sub SwitchAt(ByVal place As Long)
    Dim i As Long, light As Range
    For i = 0 To 24
        Set light = Named("Board").Cells(i \ 5 + 1, i Mod 5 + 1)
        If Abs(i \ 5 - place \ 5) + Abs(i Mod 5 - place Mod 5) <= 1 Then light.Value = 1 - light.Value
    Next i
End Sub
