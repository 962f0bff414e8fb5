' The bridge to Python.
'
' A click joins the queue in the cell Requests. A Python that is attached ("xlife open", or the one
' behind a run) sees it there; otherwise the xlwings add-in calls one. Python reads the game through
' XlifeLook, lays its changes out in Staging and calls XlifeCommit.
Option Explicit
Option Private Module

Private Const SILENCE_SECONDS As Double = 5
Private Const WORKING_SECONDS As Double = 40
Private Const STARTUP_SECONDS As Double = 30

Private lastHeardAt As Double
Private working As Boolean
Private askedAt As Double
Private takenAt As Double
Private serverIsAlive As Boolean
Private callIsOpen As Boolean

' Bring PythonReady up to date, and drop the clicks that a dead Python left behind.
Public Sub CheckPython()
    If Not PythonAttached() Then
        ' After an error inside the add-in its call never returns, and VBA may forget its variables.
        If callIsOpen Then askedAt = 0
        callIsOpen = False
        If askedAt = 0 And ValueOf("Requests") <> "" Then Notify "python_failed"
        If AddinTrouble() <> "" Or SecondsSince(askedAt) > STARTUP_SECONDS Then SetText "Requests", ""
    End If
    SetSwitch "PythonReady", PythonIsReady()
    Recalculate
End Sub

' Auto takes no Python that has yet to start, unless an earlier click is with it.
Private Function PythonIsReady() As Boolean
    PythonIsReady = True
    If PythonAttached() Then Exit Function
    PythonIsReady = False
    If AddinTrouble() <> "" Then Exit Function
    PythonIsReady = (serverIsAlive Or ValueOf("EngineChosen") = "python" Or ValueOf("Requests") <> "" _
        Or SecondsSince(takenAt) <= WORKING_SECONDS)
End Function

' Where the Sheet engine has given up and the add-in can start a Python, makes that the engine.
Public Function FallBackOnPython() As Boolean
    If ValueOf("Notice") <> "needs_python" Then Exit Function
    If ValueOf("EngineChosen") = "sheet" Or AddinTrouble() <> "" Then Exit Function
    Notify ""
    SetSwitch "PythonReady", True
    Recalculate
    FallBackOnPython = True
End Function

Public Function UsePython() As Boolean
    UsePython = (ValueOf("EngineAtWork") = "Python")
End Function

' Returns False, and says why in the sheet, if there is no Python to ask.
Public Function AskPython(ByVal request As String) As Boolean
    Dim attached As Boolean, outcome As Variant
    attached = PythonAttached()
    If Not attached Then
        Notify AddinTrouble()
        If ValueOf("Notice") <> "" Then Exit Function
    End If
    If ValueOf("Requests") = "" Then askedAt = CDbl(Now)
    SetText "Requests", Trim(ValueOf("Requests") & " " & request)
    AskPython = True
    If attached Then Exit Function

    On Error GoTo failed
    ' RunPython hands Python the active workbook.
    If ActiveWorkbook.Name <> Application.ThisWorkbook.Name Then Application.ThisWorkbook.Activate
    callIsOpen = True
    outcome = Application.Run("xlwings.xlam!RunPython", "from xlife.live import macros; macros.answer()")
    callIsOpen = False
    If outcome <> -1 Then Exit Function
failed:
    callIsOpen = False
    serverIsAlive = False
    SetText "Requests", ""
    Notify "python_failed"
    AskPython = False
End Function

' Python calls the rest.

' Hands over the waiting requests.
Public Function XlifeTake() As String
    HoldClicks
    Recalculate
    XlifeTake = ValueOf("Requests")
    If ValueOf("Requests") <> "" And Not PythonAttached() Then takenAt = CDbl(Now)
    SetText "Requests", ""
End Function

' A Python that the add-in started has played the clicks that it took.
Public Function XlifeDone() As Boolean
    HoldClicks
    takenAt = 0
    EndWorking
    ShowPythonReady PythonIsReady()
    XlifeDone = True
End Function

' The Python in the add-in's UDF server calls this: it will be there for the next click.
Public Function XlifeStaysAlive() As Boolean
    HoldClicks
    serverIsAlive = True
    XlifeStaysAlive = True
End Function

' An attached Python calls this every second.
Public Function XlifeHeartbeat() As Boolean
    HoldClicks
    lastHeardAt = CDbl(Now)
    EndWorking
    If Not IsOn("PythonReady") Then ShowPythonReady True
    XlifeHeartbeat = True
End Function

' Python is about to be silent for longer than usual.
Public Function XlifeWorking() As Boolean
    HoldClicks
    working = PythonAttached()
    If ValueOf("Problem") = "" Then Notify "working"
    XlifeWorking = True
End Function

Private Sub EndWorking()
    working = False
    If ValueOf("Notice") = "working" Then Notify ""
End Sub

Public Function XlifeDetach() As Boolean
    HoldClicks
    EndWorking
    lastHeardAt = 0
    takenAt = 0
    ' A waiting request may be a new Start, which the next Python will take up.
    If UsePython() And ValueOf("Requests") = "" Then ShowRunning False
    ShowPythonReady PythonIsReady()
    XlifeDetach = True
End Function

' Makes the staged changes, unless the game has changed since Python read it. The first row of
' Staging holds the Stamp that Python saw, and "name,first row,rows,columns" for each block below.
' Returns "done", "overtaken", or what went wrong.
Public Function XlifeCommit() As String
    Dim wasRunning As Boolean
    HoldClicks
    On Error GoTo failed
    If PythonAttached() Then lastHeardAt = CDbl(Now)
    Recalculate
    ' A call that timed out on a Mac is made again, though it may have run.
    XlifeCommit = "done"
    If CStr(Named("Staging").Cells(1, 1).Value) = "done" Then Exit Function
    XlifeCommit = "overtaken"
    If CStr(Named("Staging").Cells(1, 1).Value) <> CStr(ValueOf("Stamp")) Then Exit Function
    wasRunning = IsOn("Running")
    HoldPainting True
    EndWorking
    CopyStaged Named("Staging").Cells(1, 2).Value
    Named("Staging").Cells(1, 1).Value = "done"
    Recalculate
    AfterCommit
    AfterChange
    If wasRunning And Not IsOn("Running") Then ShowRunning False
    HoldPainting False
    XlifeCommit = "done"
    Exit Function
failed:
    XlifeCommit = "error " & Err.Number & " " & Err.Description
    HoldPainting False
End Function

Private Sub CopyStaged(ByVal plan As String)
    Dim entry As Variant, fields As Variant, staged As Long, rowCount As Long, columnCount As Long
    For Each entry In Split(plan, " ")
        fields = Split(entry, ",")
        rowCount = CLng(fields(2))
        columnCount = CLng(fields(3))
        CopyValues Named("Staging").Cells(staged + 2, 1).Resize(rowCount, columnCount), _
            Named(fields(0)).Cells(CLng(fields(1)) + 1, 1).Resize(rowCount, columnCount)
        staged = staged + rowCount
    Next entry
End Sub

Private Sub ShowPythonReady(ByVal ready As Boolean)
    Dim wasSaved As Boolean
    wasSaved = Application.ThisWorkbook.Saved
    SetSwitch "PythonReady", ready
    Recalculate
    If wasSaved Then MarkSaved
End Sub

Public Function PythonAttached() As Boolean
    PythonAttached = (SecondsSince(lastHeardAt) <= IIf(working, WORKING_SECONDS, SILENCE_SECONDS))
End Function

Private Function SecondsSince(ByVal moment As Double) As Double
    SecondsSince = Abs(CDbl(Now) - moment) * 86400
End Function
