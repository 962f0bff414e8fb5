' The macros behind the buttons, and the run.
Option Explicit

Private Const MOST_STEPS_A_FRAME As Long = 5
Private Const FRAME_SECONDS As Double = 0.1
Private Const ESCAPE_PRESSED As Long = 18

Public Sub LifeStep()
    Press "life_step"
End Sub

Public Sub LifeBack()
    Press "life_back"
End Sub

Public Sub LifeReset()
    Press "life_reset"
End Sub

Public Sub LifeClear()
    Press "life_clear"
End Sub

Public Sub LifeRandom()
    Press "life_random"
End Sub

Public Sub LifeStartStop()
    Press "life_run"
End Sub

Public Sub ShowRunning(ByVal running As Boolean)
    Dim startButton As Object, wanted As String
    SetSwitch "Running", running
    Recalculate
    wanted = TextFor(IIf(running, "stop", "start"))
    ' The game goes on if someone has deleted the button.
    On Error GoTo absent
    Set startButton = Named("ArenaFrame").Worksheet.Buttons("LifeStartStopButton")
    If startButton.Caption <> wanted Then startButton.Caption = wanted
absent:
End Sub

' Every button ends a run first, which also recovers from a run whose engine has died.
Private Sub Press(ByVal action As String)
    Dim wasRunning As Boolean
    HoldClicks
    On Error GoTo failed
    wasRunning = IsOn("Running")
    If wasRunning Then ShowRunning False
    Notify ""
    MendArena
    CheckPython
    If action <> "life_run" Then
        Perform action
    ElseIf wasRunning Then
        Exit Sub
    ElseIf ValueOf("SpeedNow") = 0 Then
        Perform "life_step"
    Else
        StartRun
    End If
    Exit Sub
failed:
    GiveUp Err.Number
End Sub

Private Sub Perform(ByVal action As String)
    If ValueOf("Problem") = "bad_arena" Then Exit Sub
    If UsePython() Then
        AskPython action
        Exit Sub
    End If
    HoldPainting True
    Select Case action
        Case "life_step": If ValueOf("Problem") = "" Then StepForward
        Case "life_back": StepBack
        Case "life_reset": ReturnToStart
        Case "life_clear": BeginWithRandomCells 0#
        Case "life_random": BeginWithRandomCells ValueOf("RandomCount")
    End Select
    Recalculate
    HoldPainting False
End Sub

Private Sub StartRun()
    ShowRunning True
    If Not UsePython() Then RunOnSheet
    ' Python may also have attached in the middle of the sheet's run.
    If IsOn("Running") Then
        If Not AskPython("life_run") Then ShowRunning False
    End If
End Sub

Private Sub RunOnSheet()
    Dim due As Boolean, perSecond As Double, seesTyping As Boolean
    ' Esc stops the run, instead of offering to debug it.
    Application.EnableCancelKey = xlErrorHandler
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
        Breathe
    Loop
    ShowRunning False
End Sub

' The step that is due and, if painting has made the run late, a few more before the next paint.
' False when the run should end.
Private Function PlayFrame(ByVal perSecond As Double) As Boolean
    Dim began As Double, steps As Long, goesOn As Boolean
    began = ClockSeconds()
    HoldPainting True
    For steps = 1 To MOST_STEPS_A_FRAME
        goesOn = Tick()
        If Not goesOn Or steps = MOST_STEPS_A_FRAME Or ClockSeconds() > began + FRAME_SECONDS Then Exit For
        If Not StepIsDue(ClockSeconds(), perSecond) Then Exit For
    Next steps
    HoldPainting False
    PlayFrame = goesOn
End Function

' An oscillator ends a run once, and may then be resumed.
Private Function Tick() As Boolean
    Dim known As Double
    known = KnownPeriod()
    If known = 1 Then Exit Function
    StepForward
    Tick = (KnownPeriod() = known)
End Function

Private Sub GiveUp(ByVal errorNumber As Long)
    On Error Resume Next
    HoldPainting False
    ShowRunning False
    If errorNumber <> ESCAPE_PRESSED Then Notify "macro_failed"
End Sub
