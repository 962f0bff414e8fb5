' New deals, and the games that they replace. xlife/fifteen/undo.py explains the cells.
Option Explicit
Option Private Module

Private Const MAX_DEPTH As Long = 50
Private Const WALKS As Long = 10

Public Sub Shuffle()
    If Not DepthIsValid() Then Exit Sub
    BeginGame
    Named("Level").Value = NumberIn("Depth")
    If NumberIn("Depth") > 0 Then
        DealByWalk NumberIn("Depth")
    Else
        DealAtRandom
    End If
End Sub

Public Function DepthIsValid() As Boolean
    DepthIsValid = IsEmpty(ValueOf("Depth")) Or (IsWholeNumber(ValueOf("Depth")) And NumberIn("Depth") <= MAX_DEPTH)
    If Not DepthIsValid Then Notify "bad_depth"
End Function

Public Sub DealNearlySolved()
    BeginGame
    DealAfter "R", True
End Sub

' Shuffles until the sheet finds the board solvable and not solved, so each such board is as likely.
Private Sub DealAtRandom()
    Dim tiles As Variant, i As Long, other As Long, held As Long
    tiles = GoalTiles()
    ' Excel's Rnd has too few states to reach every board.
    Do
        For i = UBound(tiles) To 1 Step -1
            other = Application.WorksheetFunction.RandBetween(0, i)
            held = tiles(i)
            tiles(i) = tiles(other)
            tiles(other) = held
        Next i
        Keep tiles, ""
    Loop Until IsOn("Solvable") And Not IsOn("Solved")
End Sub

' As "walk" in xlife/fifteen/rules/board.py.
Private Sub DealByWalk(ByVal depth As Long)
    Dim moves As String, proven As Boolean, attempt As Long
    Randomize
    For attempt = 1 To WALKS
        moves = Walk(depth, proven)
        If proven Then Exit For
    Next attempt
    DealAfter moves, proven
    If IsOn("Solved") Then DealAfter Left(moves, depth - 1), False
End Sub

' "proven" tells whether every move took a tile further from home.
Private Function Walk(ByVal depth As Long, ByRef proven As Boolean) As String
    Dim tiles As Variant, letter As Variant, moves As String, ways As String, further As String
    Dim across As Long, gap As Long, place As Long
    tiles = GoalTiles()
    across = ValueOf("Across")
    gap = UBound(tiles)
    proven = True
    Do While Len(moves) < depth
        ways = ""
        further = ""
        For Each letter In Array("L", "R", "U", "D")
            place = Mover(CStr(letter), gap, across, UBound(tiles))
            If place >= 0 And letter <> Undoing(Right(moves, 1)) Then
                ways = ways & letter
                If Apart(gap, tiles(place) - 1, across) > Apart(place, tiles(place) - 1, across) Then further = further & letter
            End If
        Next letter
        If further = "" Then proven = False Else ways = further
        moves = moves & Mid(ways, Int(Rnd * Len(ways)) + 1, 1)
        place = Mover(Right(moves, 1), gap, across, UBound(tiles))
        tiles(gap) = tiles(place)
        gap = place
    Loop
    Walk = moves
End Function

Public Function Apart(ByVal one As Long, ByVal other As Long, ByVal across As Long) As Long
    Apart = Abs(one \ across - other \ across) + Abs(one Mod across - other Mod across)
End Function

Private Sub DealAfter(ByVal moves As String, ByVal shortest As Boolean)
    Dim tiles As Variant
    tiles = GoalTiles()
    Slide tiles, moves
    Keep tiles, ""
    PutPlan Undoing(moves), shortest
End Sub

Private Function GoalTiles() As Variant
    Dim tiles() As Long, i As Long
    ReDim tiles(0 To CLng(ValueOf("LastTile")))
    For i = 1 To UBound(tiles)
        tiles(i - 1) = i
    Next i
    GoalTiles = tiles
End Function

Private Sub BeginGame()
    If ValueOf("Problem") = "" Then
        KeepGame
        Named("GameAt").Value = NumberIn("GameAt") + 1
    End If
    Named("GameLast").Value = NumberIn("GameAt")
    ForgetGame
End Sub

Public Sub KeepGame()
    Dim plan As Variant, fields As Variant, i As Long
    If Not IsOn("Recorded") Then ForgetGame
    plan = Named("Plans").Rows(1).Value
    fields = Array(NumberIn("GameAt"), ValueOf("BoardCode"), ValueOf("Played"), ValueOf("Undone"), _
        ValueOf("Seconds"), ValueOf("Helped"), ValueOf("Level"), plan(1, 1), plan(1, 2), plan(1, 3))
    For i = 0 To UBound(fields)
        If IsEmpty(fields(i)) Then fields(i) = ""
        If VarType(fields(i)) = vbBoolean Then fields(i) = CDbl(Abs(fields(i)))
    Next i
    PutRow GameNumbered(NumberIn("GameAt")), fields
End Sub

' Goes to the game before (-1) or after (1) the present one, or takes up the kept one (0).
' False if there is none.
Public Function SwitchedGame(ByVal by As Long) As Boolean
    Dim wanted As Double, kept As Range, words As Variant, tiles As Variant, i As Long
    wanted = NumberIn("GameAt") + by
    If wanted < 0 Or wanted > NumberIn("GameLast") Then Exit Function
    Set kept = GameNumbered(wanted)
    words = Split(CStr(kept.Cells(1, 2).Value), " ")
    tiles = GoalTiles()
    If kept.Cells(1, 1).Value <> wanted Or UBound(words) <> UBound(tiles) + 1 Then Exit Function
    For i = 0 To UBound(tiles)
        tiles(i) = CLng(words(i + 1))
    Next i

    If by <> 0 Then KeepGame
    ForgetGame
    Named("GameAt").Value = wanted
    CopyValues kept.Cells(1, 4), Named("Undone")
    CopyValues kept.Cells(1, 5), Named("Seconds")
    CopyValues kept.Cells(1, 6), Named("Helped")
    CopyValues kept.Cells(1, 7), Named("Level")
    CopyValues kept.Cells(1, 8).Resize(1, 3), Named("Plans").Rows(1)
    Keep tiles, CStr(kept.Cells(1, 3).Value)
    SwitchedGame = True
End Function

Private Function GameNumbered(ByVal number As Double) As Range
    Set GameNumbered = Named("Games").Rows(CLng(number) Mod Named("Games").Rows.Count + 1)
End Function
