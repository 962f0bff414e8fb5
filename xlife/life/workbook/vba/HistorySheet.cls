' Python keeps a copy of the history, which typing here outdates.
Option Explicit

Private Sub Worksheet_Change(ByVal Target As Range)
    If Not MacroIsWriting() Then LogsHaveChanged
End Sub
