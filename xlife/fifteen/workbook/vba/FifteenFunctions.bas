' The worksheet functions with no Python. xlife/fifteen/functions.py is their twin.
' Each argument is a block, as RowsIn in Calling.bas makes it.
Option Explicit
Option Private Module

Private Const MAX_SIDE As Long = 10

Private tiles() As Long
Private across As Long
Private gap As Long

Public Sub CalculateInVba(ByVal functionName As String, ByVal given As Variant, ByRef answer As Variant)
    If Not TakeTiles(given(0), answer) Then Exit Sub
    If functionName = "fifteen_move" Then answer = BoardAfter(CStr(OneOf(given(1))))
    If functionName = "fifteen_solvable" Then answer = CanBeSolved()
    If functionName = "fifteen_distance" Then answer = Distance()
End Sub

' False, with the reason in "complaint", if the cells make no board.
Private Function TakeTiles(ByVal block As Variant, ByRef complaint As Variant) As Boolean
    Dim seen() As Boolean, down As Long, place As Long, tile As Long, key As String
    down = UBound(block, 1) + 1
    across = UBound(block, 2) + 1
    If down < 2 Or across < 2 Or down > MAX_SIDE Or across > MAX_SIDE Then
        complaint = TextFor("udf_bad_size")
        Exit Function
    End If
    ReDim tiles(0 To down * across - 1)
    ReDim seen(0 To UBound(tiles))
    For place = 0 To UBound(tiles)
        tile = TileIn(block(place \ across, place Mod across))
        If tile < 0 Then
            key = "bad_tile"
        ElseIf seen(tile) Then
            key = IIf(tile = 0, "missing_tile", "duplicate_tile")
        End If
        If key <> "" Then
            complaint = Replace(TextFor(key), "{cell}", "R" & (place \ across + 1) & "C" & (place Mod across + 1))
            complaint = Replace(Replace(Replace(complaint, "{tile}", CStr(tile)), "{last}", CStr(UBound(tiles))), "{missing}", CStr(FirstMissing(block)))
            Exit Function
        End If
        seen(tile) = True
        tiles(place) = tile
        If tile = 0 Then gap = place
    Next place
    TakeTiles = True
End Function

' The tile in a cell: 0 for the gap, -1 for none.
Private Function TileIn(ByVal held As Variant) As Long
    TileIn = -1
    If VarType(held) = vbString Then
        If Not (Trim(held) = "" Or Trim(held) Like "#" Or Trim(held) Like "##") Then Exit Function
        held = Val(held)
    End If
    If VarType(held) = vbBoolean Then Exit Function
    If held > -0.5 And held < UBound(tiles) + 0.5 Then
        If Abs(held - Int(held + 0.5)) < 0.00001 Then TileIn = Int(held + 0.5)
    End If
End Function

Private Function FirstMissing(ByVal block As Variant) As Long
    Dim listed As String, place As Long, tile As Long
    For place = 0 To UBound(tiles)
        listed = listed & "|" & TileIn(block(place \ across, place Mod across)) & "|"
    Next place
    Do While InStr(listed, "|" & tile & "|") > 0
        tile = tile + 1
    Loop
    FirstMissing = tile
End Function

Private Function BoardAfter(ByVal typed As String) As Variant
    Dim moves As String, letters As String, block() As Variant, i As Long, known As Long, place As Long
    moves = Replace(Replace(typed, " ", ""), ",", "")
    letters = "LRUD" & ChrW(1051) & ChrW(1055) & ChrW(1042) & ChrW(1053)
    For i = 1 To Len(moves)
        If InStr(letters, UCase(Mid(moves, i, 1))) = 0 Then
            BoardAfter = AboutMove("udf_bad_letter", i, Mid(moves, i, 1))
            Exit Function
        End If
    Next i
    For i = 1 To Len(moves)
        known = (InStr(letters, UCase(Mid(moves, i, 1))) - 1) Mod 4 + 1
        place = Mover(Mid(letters, known, 1), gap, across, UBound(tiles))
        If place < 0 Then
            BoardAfter = AboutMove("udf_bad_move", i, Mid(letters, known, 1))
            Exit Function
        End If
        tiles(gap) = tiles(place)
        tiles(place) = 0
        gap = place
    Next i
    ReDim block(0 To UBound(tiles) \ across, 0 To across - 1)
    For i = 0 To UBound(tiles)
        block(i \ across, i Mod across) = IIf(tiles(i) = 0, "", CDbl(tiles(i)))
    Next i
    BoardAfter = block
End Function

Private Function AboutMove(ByVal key As String, ByVal number As Long, ByVal letter As String) As String
    AboutMove = Replace(Replace(TextFor(key), "{place}", CStr(number)), "{letter}", letter)
End Function

' As "solvable" in xlife/fifteen/rules/board.py.
Private Function CanBeSolved() As Boolean
    Dim total As Long, i As Long, later As Long
    total = (UBound(tiles) \ across - gap \ across) * (across - 1)
    For i = 0 To UBound(tiles)
        For later = i + 1 To UBound(tiles)
            If tiles(later) > 0 And tiles(later) < tiles(i) Then total = total + 1
        Next later
    Next i
    CanBeSolved = (total Mod 2 = 0)
End Function

Private Function Distance() As Double
    Dim total As Double, i As Long
    For i = 0 To UBound(tiles)
        If tiles(i) > 0 Then total = total + Apart(i, tiles(i) - 1, across)
    Next i
    Distance = total
End Function
