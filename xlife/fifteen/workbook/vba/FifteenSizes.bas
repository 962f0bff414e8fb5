' Changing between the square boards. BoardRoom has the cells of the largest, and hides those that
' are not in use. Each size has its own games and best results, which wait in a block of Parked.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private Const SMALLEST As Long = 3

Public Sub ChangeSize(ByVal side As Long)
    If Not IsDefined("BoardRoom") Or side = ValueOf("Across") Then Exit Sub
    If Not DepthIsValid() Then Exit Sub
    ShowRunning False
    Notify ""
    HoldPainting True
    KeepGame
    Park ValueOf("Across"), True
    Named("BoardRoom").ClearContents
    Redefine "SpareBoard", Named("SpareBoard").Resize(side, side)
    Redefine "BoardFrame", Frame().Resize(side + 2, side + 2)
    Redefine "Board", Named("BoardRoom").Resize(side, side)
    Recalculate
    Park side, False
    If SwitchedGame(0) Then
        ' That has left only the deal's plan.
        Park side, False
    Else
        Shuffle
    End If
    HoldPainting False
    FitTiles side
End Sub

' Copies a size's games to its block, or else back from there.
Private Sub Park(ByVal side As Long, ByVal away As Boolean)
    Dim rangeName As Variant, own As Range, block As Range, topRow As Long
    topRow = 1
    For Each rangeName In Array("Games", "Bests", "GameAt", "GameLast", "Plans")
        Set own = Named(CStr(rangeName))
        Set block = Named("Parked").Cells(topRow, 1 + (side - SMALLEST) * Named("Games").Columns.Count).Resize(own.Rows.Count, own.Columns.Count)
        If away Then
            block.ClearContents
            CopyValues own, block
        Else
            own.ClearContents
            CopyValues block, own
        End If
        topRow = topRow + own.Rows.Count
    Next rangeName
End Sub

' Shares the room among so many rows and columns. What floats beside them stays where it is.
Private Sub FitTiles(ByVal side As Long)
    Dim room As Range, places As Collection, high As Double, wide As Double, i As Long
    Set room = Named("BoardRoom")
    Set places = ShapePlaces(room.Worksheet)
    For i = 1 To room.Rows.Count
        If Not room.Rows(i).EntireRow.Hidden Then high = high + room.Rows(i).RowHeight
        If Not room.Columns(i).EntireColumn.Hidden Then wide = wide + room.Cells(1, i).Width
    Next i
    room.EntireRow.Hidden = False
    room.EntireColumn.Hidden = False
    For i = 1 To side
        ' Each takes its share of what is left, so that rounding adds up to nothing.
        room.Rows(i).RowHeight = high / (side + 1 - i)
        high = high - room.Rows(i).RowHeight
        SetWidth room.Cells(1, i), wide / (side + 1 - i)
        wide = wide - room.Cells(1, i).Width
    Next i
    For i = side + 1 To room.Rows.Count
        room.Rows(i).EntireRow.Hidden = True
        room.Columns(i).EntireColumn.Hidden = True
    Next i
    PutShapesBack places
    Repaint
End Sub

' ColumnWidth counts in letters, with a margin, so it takes a few tries.
Private Sub SetWidth(ByVal cell As Range, ByVal points As Double)
    Dim attempt As Long
    For attempt = 1 To 4
        cell.ColumnWidth = cell.ColumnWidth * points / cell.Width
    Next attempt
End Sub

Private Function ShapePlaces(ByVal page As Object) As Collection
    Dim places As New Collection, shape As Object, i As Long
    Set ShapePlaces = places
#If LibreOffice Then
    For i = 0 To ThisComponent.Sheets.getByName(page.Name).DrawPage.Count - 1
        Set shape = ThisComponent.Sheets.getByName(page.Name).DrawPage.getByIndex(i)
        places.Add Array(shape, shape.Position, shape.Size)
    Next i
    Exit Function
#End If
    For Each shape In page.Shapes
        places.Add Array(shape, shape.Top, shape.Height)
    Next shape
End Function

Private Sub PutShapesBack(ByVal places As Collection)
    Dim place As Variant
    For Each place In places
        PutShapeBack place(0), place
    Next place
End Sub

Private Sub PutShapeBack(ByVal shape As Object, ByVal place As Variant)
#If LibreOffice Then
    shape.Visible = True
    shape.Position = place(1)
    shape.Size = place(2)
    Exit Sub
#End If
    shape.Top = place(1)
    shape.Height = place(2)
End Sub
