' What the common modules ask of a game, and the mouse and keys.
Option Explicit
Option Private Module

Private keysHeld As Boolean
Private lastRow As Long
Private lastColumn As Long

' One move of the stored plan; False when the run should end.
Public Function Tick() As Boolean
    If Not HasPlan() Then Exit Function
    If Play(Left(ValueOf("Remaining"), 1)) Then Tick = (ValueOf("PlanRow") > 0)
End Function

Public Function BoardValuesName() As String
    BoardValuesName = "Board"
End Function

Public Sub GameInFront(ByVal inFront As Boolean)
    If inFront Then inFront = (Application.ThisWorkbook.ActiveSheet.Name = Frame().Worksheet.Name)
    HoldKeys inFront And IsOn("SlidingOn")
End Sub

' A click on the board takes the keys, unless the player is typing a board.
Public Sub ClickOn(ByVal clicked As Range)
    Dim board As Range, place As Long, walked As Boolean
    Set board = Named("Board")
    ' After Esc, a selection that has moved by one cell was moved by an arrow key.
    walked = Not keysHeld And Abs(clicked.Row - lastRow) + Abs(clicked.Column - lastColumn) = 1
    lastRow = clicked.Row
    lastColumn = clicked.Column
    If walked Or Not Overlaps(clicked, board) Then Exit Sub
    HoldKeys IsOn("SlidingOn")
    If Not IsOn("SlidingOn") Then Exit Sub
    place = (clicked.Row - board.Row) * board.Columns.Count + clicked.Column - board.Column
    ParkSelection
    Press "fifteen_click:" & place
End Sub

Public Sub HoldKeys(ByVal hold As Boolean)
    Dim keys As Variant, macros As Variant, owner As String, i As Long
    keysHeld = hold
    keys = Array("{LEFT}", "{RIGHT}", "{UP}", "{DOWN}", "{END}", "{ESC}")
    macros = Array("Left", "Right", "Up", "Down", "NearlySolved", "ReleaseKeys")
    ' Excel's keys belong to the whole application, LibreOffice's to one workbook.
    If Not InLibreOffice() Then owner = "'" & Replace(Application.ThisWorkbook.Name, "'", "''") & "'!"
    ' LibreOffice objects to releasing a key that is not held.
    On Error Resume Next
    For i = 0 To UBound(keys)
        If hold Then
            Application.OnKey keys(i), owner & "Fifteen" & macros(i)
        Else
            Application.OnKey keys(i)
        End If
    Next i
End Sub

Public Sub ShowHint()
    If Not HasPlan() Then Exit Sub
    SetText "HintFor", ValueOf("BoardCode")
    ' LibreOffice repaints only cells that were written.
    ShowTiles ReadTiles()
End Sub

Private Function HasPlan() As Boolean
    If ValueOf("PlanRow") = 0 Then RejoinPlan
    HasPlan = (ValueOf("PlanRow") > 0)
    If Not HasPlan And IsOn("Solvable") And Not IsOn("Solved") Then Notify "needs_python"
End Function
