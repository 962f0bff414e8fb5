' The Sheet engine's moves and deals. Places count from 0 in reading order, and the gap is tile 0.
' A move is named by where the tile goes. xlife/fifteen/store.py keeps the same cells.
Option Explicit
Option Private Module

Private Const MAX_MOVES As Long = 25000

' Plays all of the moves or none, and says which.
Public Function Play(ByVal moves As String) As Boolean
    Dim tiles As Variant
    If moves = "" Then Exit Function
    If ValueOf("Moves") + Len(moves) > MAX_MOVES Then
        Notify "too_long"
        Exit Function
    End If
    tiles = ReadTiles()
    If Not Slide(tiles, moves) Then Exit Function
    ' A board that was typed in is a new deal.
    If Not IsOn("Recorded") Then ForgetGame
    Keep tiles, ValueOf("Played") & moves
    Play = True
End Function

Public Sub TakeBack(ByVal howMany As Long)
    Dim tiles As Variant, played As String, undoing As String, i As Long
    If howMany = 0 Then Exit Sub
    If howMany > ValueOf("Moves") Then
        Notify "no_earlier"
        Exit Sub
    End If
    played = ValueOf("Played")
    For i = Len(played) To Len(played) - howMany + 1 Step -1
        undoing = undoing & Opposite(Mid(played, i, 1))
    Next i
    tiles = ReadTiles()
    If Slide(tiles, undoing) Then Keep tiles, Left(played, Len(played) - howMany)
End Sub

' Tiles that were slid out and back again leave the board on the deal's plan.
Public Sub RejoinPlan()
    Dim played As String, net As String, plan As String, letter As String, i As Long
    If Not IsOn("Recorded") Then Exit Sub
    played = ValueOf("Played")
    plan = Named("Plans").Cells(1, 3).Value
    For i = 1 To Len(played)
        letter = Mid(played, i, 1)
        If Right(net, 1) = Opposite(letter) Then net = Left(net, Len(net) - 1) Else net = net & letter
    Next i
    If Len(net) >= Len(plan) Or Left(plan, Len(net)) <> net Then Exit Sub
    PutRow Named("Plans").Rows(2), Array(CDbl(Len(played)), CDbl(Abs(Named("Plans").Cells(1, 2).Value)), played & Mid(plan, Len(net) + 1))
    Recalculate
End Sub

Private Function Opposite(ByVal letter As String) As String
    Opposite = Mid("RLDU", InStr("LRUD", letter), 1)
End Function

Public Function MovesForClick(ByVal place As Long) As String
    Dim across As Long, gap As Long
    across = ValueOf("Across")
    gap = ValueOf("GapAt") - 1
    If place \ across = gap \ across Then
        MovesForClick = String(Abs(place - gap), IIf(place > gap, "L", "R"))
    ElseIf place Mod across = gap Mod across Then
        MovesForClick = String(Abs(place - gap) \ across, IIf(place > gap, "U", "D"))
    End If
End Function

' Shuffles until the sheet finds the board solvable and not solved, so each such board is as likely.
Public Sub DealAtRandom()
    Dim tiles As Variant, i As Long, other As Long, held As Long
    tiles = GoalTiles()
    ForgetGame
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

Public Sub DealNearlySolved()
    Dim tiles As Variant
    tiles = GoalTiles()
    Slide tiles, "R"
    ForgetGame
    PutRow Named("Plans").Rows(1), Array(0#, 1#, "L")
    Keep tiles, ""
End Sub

Public Function ReadTiles() As Variant
    Dim listed As Variant, tiles() As Long, i As Long
    listed = Named("Tiles").Value
    ReDim tiles(0 To UBound(listed, 1) - 1)
    For i = 0 To UBound(tiles)
        tiles(i) = listed(i + 1, 1)
    Next i
    ReadTiles = tiles
End Function

Public Sub ShowTiles(ByVal tiles As Variant)
    Dim target As Range, block() As Variant, across As Long, i As Long
    Set target = Named("Board")
    across = target.Columns.Count
    ReDim block(0 To target.Rows.Count - 1, 0 To across - 1)
    For i = 0 To UBound(tiles)
        block(i \ across, i Mod across) = IIf(tiles(i) = 0, "", CDbl(tiles(i)))
    Next i
    PutBlock target, block
End Sub

Private Function GoalTiles() As Variant
    Dim tiles() As Long, i As Long
    ReDim tiles(0 To CLng(ValueOf("LastTile")))
    For i = 1 To UBound(tiles)
        tiles(i - 1) = i
    Next i
    GoalTiles = tiles
End Function

' False at the first move that has no tile to slide.
Private Function Slide(ByRef tiles As Variant, ByVal moves As String) As Boolean
    Dim across As Long, gap As Long, place As Long, i As Long
    across = ValueOf("Across")
    Do While tiles(gap) <> 0
        gap = gap + 1
    Loop
    For i = 1 To Len(moves)
        Select Case Mid(moves, i, 1)
            Case "L": place = IIf(gap Mod across = across - 1, -1, gap + 1)
            Case "R": place = IIf(gap Mod across = 0, -1, gap - 1)
            Case "U": place = gap + across
            Case "D": place = gap - across
            Case Else: place = -1
        End Select
        If place < 0 Or place > UBound(tiles) Then Exit Function
        tiles(gap) = tiles(place)
        tiles(place) = 0
        gap = place
    Next i
    Slide = True
End Function

Private Sub Keep(ByVal tiles As Variant, ByVal played As String)
    ShowTiles tiles
    SetText "Played", played
    SetText "HintFor", ""
    Recalculate
    SetText "PlayedTo", ValueOf("BoardCode")
    Recalculate
End Sub

Private Sub ForgetGame()
    SetText "Played", ""
    Named("Plans").ClearContents
End Sub
