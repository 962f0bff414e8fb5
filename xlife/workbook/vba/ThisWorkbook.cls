' MacrosOn is never saved as TRUE, so that with macros off the sheet says how to turn them on.
Option Explicit

Private Sub Workbook_Open()
    HoldClicks
    On Error Resume Next
    ' In a file that Excel saved, LibreOffice passes on no change of an array formula until it is read.
    ValueOf "Alive"
    ShowRunning False
    Notify ""
    SetText "Requests", ""
    SetSwitch "MacrosOn", True
    CheckPython
    ThisWorkbook.Saved = True
End Sub

Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    On Error Resume Next
    SetSwitch "MacrosOn", False
    Recalculate
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
    On Error Resume Next
    SetSwitch "MacrosOn", True
    Recalculate
    If Success Then ThisWorkbook.Saved = True
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    On Error Resume Next
    ShowRunning False
End Sub
