' MacrosOn is never saved as TRUE, so that with macros off the sheet says how to turn them on.
' Under AutoSave each write brings on another save, so there it is switched off only on closing.
Option Explicit

Private Sub Workbook_Open()
    HoldClicks
    On Error Resume Next
    MendOpenedOds
    WatchSaves
    MarkLanguage
    OpenUpLists
    RedrawButtons
    XlifeRemoveButtons
    GameInFront True
    ShowRunning False
    Notify ""
    SetText "Requests", ""
    SetSwitch "MacrosOn", True
    CheckPython
    DescribeFunctions
    OweExamples
    FitWindow
    MarkSaved
End Sub

Private Sub Workbook_Activate()
    HoldClicks
    On Error Resume Next
    GameInFront True
    GiveOwedAnswers
End Sub

Private Sub Workbook_SheetActivate(ByVal Sh As Object)
    HoldClicks
    On Error Resume Next
    If Not InLibreOffice() Then ZoomOnce Sh
    GiveOwedAnswers
End Sub

Private Sub Workbook_Deactivate()
    HoldClicks
    On Error Resume Next
    GameInFront False
End Sub

Private Sub Workbook_WindowResize(ByVal Wn As Window)
    HoldClicks
    FitWindow
End Sub

Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    HoldClicks
    On Error Resume Next
    ' A waiting timer names the file, and would open it again under its old name.
    If SaveAsUI Then GameInFront False
    If AutoSaves() Then Exit Sub
    BeforeSaving
    SetSwitch "MacrosOn", False
    Recalculate
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
    HoldClicks
    On Error Resume Next
    ' Held keys name the file, which Save As has renamed.
    If ActiveWorkbook.Name = ThisWorkbook.Name Then GameInFront True
    If AutoSaves() Then Exit Sub
    SetSwitch "MacrosOn", True
    Recalculate
    If Success Then MarkSaved
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    HoldClicks
    On Error Resume Next
    GameInFront False
    ShowRunning False
    If AutoSaves() Then SetSwitch "MacrosOn", False
End Sub
