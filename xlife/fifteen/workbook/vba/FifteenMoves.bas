' The Sheet engine's moves. Places count from 0 in reading order, and the gap is tile 0.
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
    If Left(ValueOf("Undone"), Len(moves)) = moves Then
        SetText "Undone", Mid(ValueOf("Undone"), Len(moves) + 1)
    Else
        SetText "Undone", ""
        If NumberIn("GameLast") <> NumberIn("GameAt") Then Named("GameLast").Value = NumberIn("GameAt")
    End If
    Keep tiles, ValueOf("Played") & moves
    If IsOn("Solved") Then NoteWin
    Play = True
End Function

Private Sub NoteWin()
    Dim moves As Double, best As Double
    If Not IsOn("Counts") Or NumberIn("Helped") = 1 Then Exit Sub
    moves = ValueOf("Moves")
    best = ValueOf("BestMoves")
    If best = 0 Or moves < best Or (moves = best And ValueOf("SecondsNow") < ValueOf("BestSeconds")) Then
        PutRow Named("Bests").Rows(CLng(ValueOf("Level")) + 1), Array(moves, ValueOf("SecondsNow"))
    End If
End Sub

Public Sub UndoMove()
    If ValueOf("Moves") > 0 Then
        TakeBack 1
    ElseIf Not SwitchedGame(-1) Then
        Notify "no_earlier"
    End If
End Sub

Public Sub RedoMove()
    If IsOn("Recorded") And ValueOf("Undone") <> "" Then
        Play Left(ValueOf("Undone"), 1)
    ElseIf Not SwitchedGame(1) Then
        Notify "no_later"
    End If
End Sub

Public Sub TakeBack(ByVal howMany As Long)
    Dim tiles As Variant, played As String
    If howMany = 0 Then Exit Sub
    played = ValueOf("Played")
    tiles = ReadTiles()
    If Not Slide(tiles, Undoing(Right(played, howMany))) Then Exit Sub
    SetText "Undone", Right(played, howMany) & ValueOf("Undone")
    Keep tiles, Left(played, Len(played) - howMany)
End Sub

Public Function Undoing(ByVal moves As String) As String
    Dim opposites As String, i As Long
    For i = Len(moves) To 1 Step -1
        opposites = opposites & Opposite(Mid(moves, i, 1))
    Next i
    Undoing = opposites
End Function

' Stores the moves that lead from here to the goal.
Public Sub PutPlan(ByVal moves As String, ByVal shortest As Boolean)
    If Not IsOn("Recorded") Then
        ForgetGame
        Keep ReadTiles(), ""
    End If
    PutRow Named("Plans").Rows(IIf(ValueOf("Moves") = 0, 1, 2)), Array(ValueOf("Moves"), CDbl(Abs(shortest)), ValueOf("Played") & moves)
    Recalculate
End Sub

' The shortest way that goes back to a known plan and follows it; empty if none is known.
' It is "proven" if tiles were only slid out and back again, from a deal's shortest plan.
Public Function WayBack(ByRef proven As Boolean) As String
    Dim plans As Variant, way As String, best As String, r As Long
    If Not IsOn("Recorded") Then Exit Function
    plans = Named("Plans").Value
    For r = 2 To 1 Step -1
        way = ""
        If CStr(plans(r, 3)) <> "" Then way = WithoutReturns(Undoing(CStr(ValueOf("Played"))) & plans(r, 3))
        If way <> "" And (best = "" Or Len(way) <= Len(best)) Then
            best = way
            proven = (r = 1 And CBool(plans(r, 2)) And Len(WithoutReturns(CStr(ValueOf("Played")))) + Len(way) = Len(plans(r, 3)))
        End If
    Next r
    WayBack = best
End Function

Public Function WithoutReturns(ByVal moves As String) As String
    Dim net As String, letter As String, i As Long
    For i = 1 To Len(moves)
        letter = Mid(moves, i, 1)
        If Right(net, 1) = Opposite(letter) Then net = Left(net, Len(net) - 1) Else net = net & letter
    Next i
    WithoutReturns = net
End Function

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

Public Function ReadTiles() As Variant
    Dim listed As Variant, tiles() As Long, i As Long
    listed = Named("Tiles").Value
    ReDim tiles(0 To CLng(ValueOf("LastTile")))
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

' False at the first move that has no tile to slide.
Public Function Slide(ByRef tiles As Variant, ByVal moves As String) As Boolean
    Dim across As Long, gap As Long, place As Long, i As Long
    across = ValueOf("Across")
    Do While tiles(gap) <> 0
        gap = gap + 1
    Loop
    For i = 1 To Len(moves)
        place = Mover(Mid(moves, i, 1), gap, across, UBound(tiles))
        If place < 0 Then Exit Function
        tiles(gap) = tiles(place)
        tiles(place) = 0
        gap = place
    Next i
    Slide = True
End Function

' The place of the tile that would make that move, or -1.
Public Function Mover(ByVal letter As String, ByVal gap As Long, ByVal across As Long, ByVal lastPlace As Long) As Long
    Mover = -1
    Select Case letter
        Case "L": If gap Mod across < across - 1 Then Mover = gap + 1
        Case "R": If gap Mod across > 0 Then Mover = gap - 1
        Case "U": If gap + across <= lastPlace Then Mover = gap + across
        Case "D": If gap >= across Then Mover = gap - across
    End Select
End Function

Public Sub Keep(ByVal tiles As Variant, ByVal played As String)
    ShowTiles tiles
    SetText "Played", played
    SetText "HintFor", ""
    Recalculate
    SetText "PlayedTo", ValueOf("BoardCode")
    Recalculate
End Sub

Public Sub ForgetGame()
    SetText "Played", ""
    SetText "Undone", ""
    Named("Seconds").Value = 0
    Named("Helped").Value = 0
    Named("Level").ClearContents
    Named("Plans").ClearContents
End Sub
