' Solving as people do: row by row, and the last two rows column by column.
' xlife/fifteen/rules/peeling.py does the same, down to 3x3.
Option Explicit
Option Private Module

Private tileAt() As Long
Private locked() As Boolean
Private beside() As Long
Private gap As Long
Private solution As String

' The board must be solvable.
Public Function SolutionByRows(ByVal tiles As Variant, ByVal across As Long) As String
    Dim lastPlace As Long, corner As Long, place As Long, way As Long
    lastPlace = UBound(tiles)
    ReDim tileAt(0 To lastPlace)
    ReDim locked(0 To lastPlace)
    ReDim beside(0 To lastPlace, 1 To 4)
    For place = 0 To lastPlace
        tileAt(place) = tiles(place)
        If tiles(place) = 0 Then gap = place
        For way = 1 To 4
            beside(place, way) = Mover(Mid("LRUD", way, 1), place, across, lastPlace)
        Next way
    Next place
    solution = ""

    Do While corner + 2 * across <= lastPlace
        FinishLine corner, 1, across, across
        corner = corner + across
    Loop
    Do While corner + across + 1 < lastPlace
        FinishLine corner, across, 1, 2
        corner = corner + 1
    Loop
    TurnIn Array(corner, corner + 1, corner + across, lastPlace)
    If gap <> lastPlace Then SlideFrom lastPlace
    SolutionByRows = WithoutReturns(solution)
End Function

' Brings home and locks so many tiles, "along" apart. "inward" leads to the next line.
Private Sub FinishLine(ByVal first As Long, ByVal along As Long, ByVal inward As Long, ByVal howMany As Long)
    Dim place As Long, last As Long, places As Variant
    last = first + (howMany - 1) * along
    For place = first To last - along Step along
        Bring place + 1, place
        locked(place) = True
    Next place
    If tileAt(last) <> last + 1 Then
        ' The last tile gets in only by turning its neighbour out and back, in a window of 3x2.
        Bring last + 1, last + inward
        If gap <> last Then LeadGap last + 2 * inward, last + inward
        places = Array(last - along, last, last - along + inward, last + inward, last - along + 2 * inward, last + 2 * inward)
        TurnIn places
    End If
    locked(last) = True
End Sub

Private Sub Bring(ByVal tile As Long, ByVal target As Long)
    Dim here As Long, onward As Variant
    here = PlaceOf(tile)
    onward = WaysTo(target, here)
    Do While here <> target
        LeadGap onward(here), here
        SlideFrom here
        here = onward(here)
    Loop
End Sub

Private Sub LeadGap(ByVal target As Long, ByVal around As Long)
    Dim onward As Variant
    locked(around) = True
    onward = WaysTo(target, gap)
    locked(around) = False
    Do While gap <> target
        SlideFrom onward(gap)
    Loop
End Sub

' For each place on a shortest way from the start to the target, the next one.
Private Function WaysTo(ByVal target As Long, ByVal start As Long) As Variant
    Dim onward() As Long, seen() As Boolean, queue() As Long, head As Long, tail As Long, way As Long, other As Long
    ReDim onward(0 To UBound(tileAt))
    ReDim seen(0 To UBound(tileAt))
    ReDim queue(0 To UBound(tileAt))
    queue(0) = target
    seen(target) = True
    Do Until seen(start)
        If head > tail Then Err.Raise 5
        For way = 1 To 4
            other = beside(queue(head), way)
            If other >= 0 Then
                If Not seen(other) And Not locked(other) Then
                    seen(other) = True
                    onward(other) = queue(head)
                    tail = tail + 1
                    queue(tail) = other
                End If
            End If
        Next way
        head = head + 1
    Loop
    WaysTo = onward
End Function

' Brings home the tiles of a window's first two places, by the fewest moves inside it.
' The window lists its places in pairs, line by line. A state is where in that list the gap and
' those two tiles are, as three digits in base 6.
Private Sub TurnIn(ByVal places As Variant)
    Dim cameFrom(0 To 215) As Long, queue(0 To 215) As Long, head As Long, tail As Long
    Dim state As Long, following As Long, hole As Long, other As Variant, trail As String, i As Long
    queue(0) = 36 * IndexIn(places, gap) + 6 * IndexIn(places, PlaceOf(places(0) + 1)) + IndexIn(places, PlaceOf(places(1) + 1))
    cameFrom(queue(0)) = -1
    Do Until queue(head) Mod 36 = 1
        state = queue(head)
        hole = state \ 36
        For Each other In Array(hole Xor 1, hole - 2, hole + 2)
            If other >= 0 And other <= UBound(places) Then
                following = 36 * other + 6 * IIf((state \ 6) Mod 6 = other, hole, (state \ 6) Mod 6) + IIf(state Mod 6 = other, hole, state Mod 6)
                If cameFrom(following) = 0 Then
                    cameFrom(following) = state
                    tail = tail + 1
                    queue(tail) = following
                End If
            End If
        Next other
        head = head + 1
        If head > tail Then Err.Raise 5
    Loop
    state = queue(head)
    Do While cameFrom(state) > 0
        trail = CStr(state \ 36) & trail
        state = cameFrom(state)
    Loop
    For i = 1 To Len(trail)
        SlideFrom places(CLng(Mid(trail, i, 1)))
    Next i
End Sub

Private Function IndexIn(ByVal places As Variant, ByVal place As Long) As Long
    Dim i As Long
    Do While places(i) <> place
        i = i + 1
    Loop
    IndexIn = i
End Function

Private Function PlaceOf(ByVal tile As Long) As Long
    Dim place As Long
    Do While tileAt(place) <> tile
        place = place + 1
    Loop
    PlaceOf = place
End Function

Private Sub SlideFrom(ByVal place As Long)
    Dim way As Long
    For way = 1 To 4
        If beside(gap, way) = place Then solution = solution & Mid("LRUD", way, 1)
    Next way
    tileAt(gap) = tileAt(place)
    tileAt(place) = 0
    gap = place
End Sub
