' Zooming the first sheet so that the game fills the window.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private Const MIN_ZOOM As Double = 50
Private Const MAX_ZOOM As Double = 400
Private Const PIXELS_A_POINT As Double = 96 / 72
' Every sheet gets the game's zoom, and those of text are up to 1150 pixels wide. This has a margin.
Private Const PAGE_POINTS As Double = 900

Private zoomIsOwed As Boolean
Private gameZoom As Long

Public Function BoardIsInFront() As Boolean
    BoardIsInFront = (Application.ThisWorkbook.ActiveSheet.Name = Frame().Worksheet.Name)
End Function

' For a new size of the window. While another sheet is in front, the zoom waits.
Public Sub FitWindow()
    zoomIsOwed = True
    FitWindowIfOwed
End Sub

Public Sub FitWindowIfOwed()
    Dim room As Variant, corner As Range, percent As Double, cellPixels As Double
    On Error GoTo failed
    If Not zoomIsOwed Or Not BoardIsInFront() Then Exit Sub
    zoomIsOwed = False
    ' In LibreOffice the Height of a range would count its hidden rows.
    Set corner = Named("LastCell").Offset(1, 1)
    room = WindowRoom()
    percent = 100 * Application.WorksheetFunction.Min(room(0) / corner.Left, room(1) / corner.Top)
    If percent > 100 Then percent = Application.WorksheetFunction.Median(100, percent, 100 * room(0) / PAGE_POINTS)
    ' Cells of a whole number of pixels are all alike.
    cellPixels = Int(Frame().Cells(2, 2).Height * PIXELS_A_POINT + 0.5)
    If cellPixels > 5 Then percent = 100 * Int(cellPixels * percent / 100) / cellPixels
    percent = Application.WorksheetFunction.Median(MIN_ZOOM, -Int(-percent), MAX_ZOOM)
    gameZoom = CLng(percent)
    ZoomLikeTheGame
failed:
End Sub

' Excel keeps a zoom for each sheet. One of ours that the user has not zoomed gets the game's.
Public Sub ZoomOnce(ByVal page As Object)
    If ActiveWindow.Zoom = 100 And ControlRows("sheet", page.Name).Count > 0 And Not BoardIsInFront() Then ZoomLikeTheGame
End Sub

Private Sub ZoomLikeTheGame()
    Dim wasSaved As Boolean
    If gameZoom = 0 Or ActiveWindow.Zoom = gameZoom Then Exit Sub
    wasSaved = Application.ThisWorkbook.Saved
    SetZoom gameZoom
    If wasSaved Then MarkSaved
End Sub

Private Sub SetZoom(ByVal percent As Long)
#If LibreOffice Then
    ' Through ActiveWindow it would repaint only a part of the sheet.
    ThisComponent.CurrentController.ZoomValue = percent
    Exit Sub
#End If
    ActiveWindow.Zoom = percent
End Sub

' The width and height that the window has for cells, in points at a zoom of 100.
Private Function WindowRoom() As Variant
#If LibreOffice Then
    Dim seen As Object, toPoints As Double
    Set seen = ThisComponent.CurrentController.VisibleArea
    toPoints = 72 / 2540 * ActiveWindow.Zoom / 100
    WindowRoom = Array(seen.Width * toPoints, seen.Height * toPoints)
    Exit Function
#End If
    WindowRoom = Array(ActiveWindow.UsableWidth, ActiveWindow.UsableHeight)
End Function
