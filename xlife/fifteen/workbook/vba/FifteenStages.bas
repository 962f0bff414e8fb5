' A shorter way than by rows: a beam search for each line in turn, and then for the last 3x3.
' xlife/fifteen/rules/stages.py explains it. Here a board is a text, with a letter for each place.
Option Explicit
Option Private Module

Private Const MAX_PLACES As Long = 36
Private Const CORE_PLACES As Long = 9
Private Const BEAM As Long = 30
Private Const LETTER_OF_GAP As Long = 48
Private Const MAX_COST As Long = 20000
Private Const SEEN_SLOTS As Long = 32749

Private across As Long
Private lastPlace As Long
' By tile and place. A mark is a random number for a tile of the stage, and for the gap.
Private costs() As Long
Private marks() As Long
Private beside() As Long

' Empty if the board is too large, or no way of at most so many moves turns up.
Public Function SolutionByStages(ByVal tiles As Variant, ByVal columnCount As Long, ByVal longest As Long) As String
    Dim board As String, moves As String, topRow As Long, leftColumn As Long, rowsLeft As Long, place As Long
    Dim isLast As Boolean, byRow As Boolean, goal As Long
    across = columnCount
    lastPlace = UBound(tiles)
    If lastPlace >= MAX_PLACES Then Exit Function
    For place = 0 To lastPlace
        board = board & Chr(LETTER_OF_GAP + tiles(place))
    Next place
    Do Until isLast
        rowsLeft = (lastPlace + 1) \ across - topRow
        isLast = (rowsLeft * (across - leftColumn) <= CORE_PLACES)
        byRow = (rowsLeft >= across - leftColumn)
        ListNeighbours topRow, leftColumn
        topRow = topRow + IIf(byRow, 1, 0)
        leftColumn = leftColumn + IIf(byRow, 0, 1)
        goal = PrepareStage(IIf(isLast, lastPlace, topRow), leftColumn)
        If Not FinishedStage(board, moves, goal, longest) Then Exit Function
    Loop
    ' Two boards may have the same marks.
    For place = 1 To lastPlace
        If Asc(Mid(board, place, 1)) <> LETTER_OF_GAP + place Then Exit Function
    Next place
    SolutionByStages = WithoutReturns(moves)
End Function

Private Sub ListNeighbours(ByVal topRow As Long, ByVal leftColumn As Long)
    Dim place As Long, way As Long, other As Long
    ReDim beside(0 To lastPlace, 1 To 4)
    For place = 0 To lastPlace
        For way = 1 To 4
            other = Mover(Mid("LRUD", way, 1), place, across, lastPlace)
            If other \ across < topRow Or other Mod across < leftColumn Then other = -1
            beside(place, way) = other
        Next way
    Next place
End Sub

' The stage is to bring home all tiles above that row or left of that column. Gives their marks then.
Private Function PrepareStage(ByVal topRow As Long, ByVal leftColumn As Long) As Long
    Dim tile As Long, place As Long, down As Long, along As Long, counts As Boolean, chance As Double, goal As Long
    ReDim costs(0 To lastPlace, 0 To lastPlace)
    ReDim marks(0 To lastPlace, 0 To lastPlace)
    chance = 1
    For tile = 0 To lastPlace
        counts = (tile = 0 Or (tile - 1) \ across < topRow Or (tile - 1) Mod across < leftColumn)
        For place = 0 To lastPlace
            down = Abs(place \ across - (tile - 1) \ across)
            along = Abs(place Mod across - (tile - 1) Mod across)
            If tile > 0 Then costs(tile, place) = (down * (down + 1) + along * (along + 1)) * IIf(counts, 2, 1)
            chance = chance * 48271 - Int(chance * 48271 / 2147483647) * 2147483647
            If counts Then marks(tile, place) = CLng(chance)
        Next place
        If tile > 0 Then goal = goal Xor marks(tile, tile - 1)
    Next tile
    PrepareStage = goal
End Function

' Takes the board on to the stage's goal, and adds to the moves. False if the beam loses its way.
Private Function FinishedStage(ByRef board As String, ByRef moves As String, ByVal goal As Long, ByVal longest As Long) As Boolean
    ' The boards of this depth are on one side, and those of the next on the other.
    Dim boards(1, BEAM) As String, paths(1, BEAM) As String, gaps(1, BEAM) As Long, cost(1, BEAM) As Long, mark(1, BEAM) As Long
    ' A move is 4 * its board + its way. Those of one cost are linked in a list.
    Dim firstAt(MAX_COST) As Long, nextOf(4 * BEAM + 4) As Long, markAfter(4 * BEAM + 4) As Long, seen(SEEN_SLOTS) As Long
    Dim side As Long, held As Long, i As Long, way As Long, gap As Long, place As Long, tile As Long, move As Long
    Dim price As Long, lowest As Long, highest As Long, key As Long, following As String
    boards(0, 0) = board
    paths(0, 0) = moves
    gaps(0, 0) = InStr(1, board, Chr(LETTER_OF_GAP), vbBinaryCompare) - 1
    For place = 0 To lastPlace
        tile = Asc(Mid(board, place + 1, 1)) - LETTER_OF_GAP
        cost(0, 0) = cost(0, 0) + costs(tile, place)
        If tile > 0 Then mark(0, 0) = mark(0, 0) Xor marks(tile, place)
    Next place
    FinishedStage = True
    If mark(0, 0) = goal Then Exit Function

    held = 1
    Do While held > 0 And Len(paths(side, 0)) < longest
        lowest = MAX_COST
        highest = 0
        For i = 0 To held - 1
            gap = gaps(side, i)
            For way = 1 To 4
                place = beside(gap, way)
                If place >= 0 Then
                    tile = Asc(Mid(boards(side, i), place + 1, 1)) - LETTER_OF_GAP
                    move = 4 * i + way
                    markAfter(move) = mark(side, i) Xor marks(tile, place) Xor marks(tile, gap)
                    price = cost(side, i) + costs(tile, gap) - costs(tile, place)
                    nextOf(move) = firstAt(price)
                    firstAt(price) = move
                    If price < lowest Then lowest = price
                    If price > highest Then highest = price
                End If
            Next way
        Next i

        held = 0
        For price = lowest To highest
            move = firstAt(price)
            firstAt(price) = 0
            Do While move > 0 And held < BEAM
                i = (move - 1) \ 4
                gap = gaps(side, i)
                place = beside(gap, move - 4 * i)
                key = markAfter(move) Xor marks(0, place)
                If seen(key Mod SEEN_SLOTS) <> key Then
                    seen(key Mod SEEN_SLOTS) = key
                    following = Replace(boards(side, i), Mid(boards(side, i), place + 1, 1), Chr(LETTER_OF_GAP), 1, 1, vbBinaryCompare)
                    board = Left(following, gap) & Mid(boards(side, i), place + 1, 1) & Mid(following, gap + 2)
                    moves = paths(side, i) & Mid("LRUD", move - 4 * i, 1)
                    If markAfter(move) = goal Then Exit Function
                    boards(1 - side, held) = board
                    paths(1 - side, held) = moves
                    gaps(1 - side, held) = place
                    cost(1 - side, held) = price
                    mark(1 - side, held) = markAfter(move)
                    held = held + 1
                End If
                move = nextOf(move)
            Loop
        Next price
        side = 1 - side
    Loop
    FinishedStage = False
End Function
