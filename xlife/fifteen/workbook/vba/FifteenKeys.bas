' The mouse, and who has the keys.
Option Explicit
Option Private Module

Private lastRow As Long
Private lastColumn As Long

Public Sub ReleaseKeys()
    If IsOn("Running") Then ShowRunning False
    HoldKeys False
End Sub

Public Sub TakeKeys()
    TakeFocusFromControls
    GameInFront True
    If IsOn("SlidingOn") Then ParkSelection
End Sub

' A click on the board takes the keys, unless the player is typing a board.
Public Sub ClickOn(ByVal clicked As Range)
    Dim board As Range, place As Long, walked As Boolean
    Set board = Named("Board")
    ' After Esc, a selection that has moved by one cell was moved by an arrow key.
    walked = Not KeysAreHeld() And Abs(clicked.Row - lastRow) + Abs(clicked.Column - lastColumn) = 1
    lastRow = clicked.Row
    lastColumn = clicked.Column
    If walked Or Not Overlaps(clicked, board) Then Exit Sub
    HoldKeys IsOn("SlidingOn")
    If Not IsOn("SlidingOn") Then Exit Sub
    place = (clicked.Row - board.Row) * board.Columns.Count + clicked.Column - board.Column
    ParkSelection
    Press "fifteen_click:" & place
End Sub
