' The first sheet's events. An event that fails does nothing, rather than show an error box.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    HoldClicks
    On Error GoTo failed
    Paint Target
    Exit Sub
failed:
    HoldPainting False
End Sub

' Two quick clicks on a cell must not open it for typing.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    On Error GoTo failed
    If IsOn("DrawingOn") Then Cancel = Overlaps(Target, Named("Arena")) Or Target.Address = "$A$1"
failed:
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    If MacroIsWriting() Then Exit Sub
    HoldClicks
    On Error GoTo failed
    If Overlaps(Target, Named("ArenaFrame")) Then MendArena
    If Overlaps(Target, Named("Engine")) Then
        ShowRunning False
        Notify ""
        CheckPython
    End If
failed:
End Sub
