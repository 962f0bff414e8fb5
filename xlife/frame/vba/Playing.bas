' What a press of any button does, and the run.
'
' The module GameActions is written from the game's table of actions. The game's own modules
' supply Tick and BoardValuesName, and any of the hooks in xlife/saved/macros.toml.
Option Explicit
Option Private Module

Private Const MAX_TICKS_A_FRAME As Long = 5
Public Const FRAME_SECONDS As Double = 0.18
Private Const SPEEDS As String = "0 1 2 3 4 5 10 15 20 30 50 100 200 500 1000"

Public Sub ShowRunning(ByVal running As Boolean)
    Dim page As Object, wanted As String
    SetSwitch "Running", running
    Recalculate
    wanted = TextFor(IIf(running, "stop", "start"))
    For Each page In Application.ThisWorkbook.Worksheets
        If page.Visible = xlSheetVisible Then ShowCaption page, RunButtonName(), wanted
    Next page
End Sub

' Every button ends a run first, which also recovers from a run whose engine has died.
Public Sub Press(ByVal request As String)
    Dim wasRunning As Boolean
    HoldClicks
    On Error GoTo failed
    ' Esc stops a run, instead of offering to debug it.
    Application.EnableCancelKey = xlErrorHandler
    wasRunning = IsOn("Running")
    If wasRunning Then ShowRunning False
    ' Closing switches it off under AutoSave, and may have been cancelled.
    SetSwitch "MacrosOn", True
    Notify ""
    MendBoard
    CheckPython
    BeforePress
    If request <> GameName() & "_run" Then
        Perform request
    ElseIf wasRunning Then
        Exit Sub
    ElseIf ValueOf("SpeedNow") = 0 Then
        Perform GameName() & "_step"
    Else
        StartRun
    End If
    Exit Sub
failed:
    GiveUp Err.Number
End Sub

' A button that leaves the game alone, and so needs no engine and ends no run.
Public Sub PressAside(ByVal request As String)
    HoldClicks
    On Error GoTo failed
    Recalculate
    PlayOnSheet request
    Exit Sub
failed:
    GiveUp Err.Number
End Sub

' The macro of Speed's spinner: goes to the next of the usual speeds.
Public Sub SpinSpeed()
    Dim way As Double, present As Double, wanted As Double, usual As Variant
    HoldClicks
    On Error GoTo failed
    way = ValueOf("SpeedSpin") - 1
    If way = 0 Then Exit Sub
    Named("SpeedSpin").Value = 1
    present = ValueOf("SpeedNow")
    wanted = present
    For Each usual In Split(SPEEDS, " ")
        If way < 0 And Val(usual) < present Then wanted = Val(usual)
        If way > 0 And wanted = present And Val(usual) > present Then wanted = Val(usual)
    Next usual
    Named("Speed").Value = wanted
    ForgetUndo
    TakeFocusFromControls
failed:
End Sub

' The body of a panel's Change event.
Public Sub AfterTyping(ByVal changed As Range)
    If MacroIsWriting() Then Exit Sub
    On Error GoTo failed
    If Overlaps(changed, Frame()) Then
        Notify ""
        MendBoard
        AfterChange
    Else
        TakeFocusFromControls
        NoteTyping changed
    End If
    If Overlaps(changed, Named("Engine")) Then
        ShowRunning False
        Notify ""
        CheckPython
    End If
failed:
End Sub

Private Sub Perform(ByVal request As String)
    If Not IsOn(BoardName() & "Valid") Then Exit Sub
    If UsePython() Then
        AskPython request
        Exit Sub
    End If
    LogsHaveChanged
    HoldPainting True
    PlayOnSheet request
    Recalculate
    AfterChange
    HoldPainting False
    If FallBackOnPython() Then AskPython request
End Sub

Private Sub StartRun()
    ShowRunning True
    If Not UsePython() Then RunOnSheet
    If FallBackOnPython() Then ShowRunning True
    ' Python may also have attached in the middle of the sheet's run.
    If IsOn("Running") Then
        If Not AskPython(GameName() & "_run") Then ShowRunning False
    End If
End Sub

Private Sub RunOnSheet()
    Dim due As Boolean, perSecond As Double, seesTyping As Boolean
    StartPace ClockSeconds()
    seesTyping = CommandsAreEnabled()
    due = True
    Do While IsOn("Running")
        perSecond = ValueOf("SpeedNow")
        If perSecond = 0 Then Exit Do
        If Not due Then due = StepIsDue(ClockSeconds(), perSecond)
        If due And seesTyping Then due = CommandsAreEnabled()
        If due Then
            Recalculate
            If UsePython() Then Exit Sub
            If ValueOf("Problem") <> "" Then Exit Do
            If Not PlayFrame(perSecond) Then Exit Do
            due = False
        End If
        YieldToClicks
    Loop
    ShowRunning False
End Sub

' The step that is due and, if painting has made the run late, a few more before the next paint.
' False when the run should end.
Private Function PlayFrame(ByVal perSecond As Double) As Boolean
    Dim began As Double, steps As Long, goesOn As Boolean
    began = ClockSeconds()
    LogsHaveChanged
    HoldPainting True
    MakeQuickSteps perSecond, began + FRAME_SECONDS, goesOn
    Do While steps > 0 Or Not goesOn
        goesOn = Tick()
        steps = steps + 1
        ' The count serves where the clock ticks in whole seconds.
        If Not goesOn Or steps = MAX_TICKS_A_FRAME Or ClockSeconds() > began + FRAME_SECONDS Then Exit Do
        If Not StepIsDue(ClockSeconds(), perSecond) Then Exit Do
    Loop
    HoldPainting False
    PlayFrame = goesOn
End Function

Private Sub GiveUp(ByVal errorNumber As Long)
    On Error Resume Next
    HoldPainting False
    ShowRunning False
    If errorNumber <> ESCAPE_PRESSED Then Notify "macro_failed"
End Sub
