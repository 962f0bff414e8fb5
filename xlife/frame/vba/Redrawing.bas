' Drawing the buttons again on a sheet that has lost them all, as it does when openpyxl saves it.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private Const ROUNDED_RECTANGLE As Long = 5
Private Const CORNER_POINTS As Double = 3

Public Sub RedrawButtons()
    Dim page As Object, entries As Collection, entry As Variant, hasAny As Boolean
    For Each page In Application.ThisWorkbook.Worksheets
        Set entries = ControlRows("shape", page.Name)
        hasAny = False
        For Each entry In entries
            If Not hasAny Then hasAny = Not (ShapeNamed(page.Name, CStr(entry(0))) Is Nothing)
        Next entry
        For Each entry In entries
            If Not hasAny Then DrawShape page, entry
        Next entry
    Next page
End Sub

Public Sub DrawShape(ByVal page As Object, ByVal entry As Variant)
    Dim look As Variant, first As Variant, last As Variant
    ' The anchor's eight numbers, the ink, the size, whether it is bold, any fill, and any box.
    look = Split(entry(2), ",")
    first = PointAt(page, look, 0)
    last = PointAt(page, look, 4)
    ' Rows may change with the board's size, so a box in pixels tells the height better.
    If UBound(look) = 15 Then
        first(1) = Val(look(13)) * 0.75
        last(1) = first(1) + Val(look(15)) * 0.75
    End If
#If LibreOffice Then
    DrawInLibreOffice ThisComponent.Sheets.getByName(page.Name), entry, look, first, last
    Exit Sub
#End If
    With page.Shapes.AddShape(ROUNDED_RECTANGLE, first(0), first(1), last(0) - first(0), last(1) - first(1))
        .Name = entry(0)
        If entry(1) <> "" Then .OnAction = entry(1)
        .TextFrame.Characters.Text = entry(3)
        ' It works by now, whatever becomes of its looks.
        On Error Resume Next
        .Adjustments.Item(1) = CORNER_POINTS / .Height
        .Line.Visible = False
        If look(11) = "" Then .Fill.Visible = False Else .Fill.ForeColor.RGB = ExcelColour(look(11))
        With .TextFrame
            .HorizontalAlignment = IIf(look(11) = "", xlLeft, xlCenter)
            .VerticalAlignment = xlCenter
            .MarginLeft = 0: .MarginRight = 0: .MarginTop = 0: .MarginBottom = 0
            .Characters.Font.Name = "Arial"
            .Characters.Font.Color = ExcelColour(look(8))
            .Characters.Font.Size = Val(look(9))
            .Characters.Font.Bold = (look(10) = "1")
        End With
    End With
End Sub

Private Sub DrawInLibreOffice(ByVal page As Object, ByVal entry As Variant, ByVal look As Variant, ByVal first As Variant, ByVal last As Variant)
#If LibreOffice Then
    Const A_POINT As Double = 2540 / 72
    Dim shape As Object, place As Object, extent As Object
    Set shape = ThisComponent.createInstance("com.sun.star.drawing.RectangleShape")
    page.DrawPage.add shape
    Set place = shape.Position
    Set extent = shape.Size
    place.X = first(0) * A_POINT
    place.Y = first(1) * A_POINT
    extent.Width = last(0) * A_POINT - place.X
    extent.Height = last(1) * A_POINT - place.Y
    With shape
        .Anchor = page.getCellByPosition(CLng(look(0)), CLng(look(2)))
        .Position = place
        .Size = extent
        .Name = entry(0)
        .setString CStr(entry(3))
        .CornerRadius = CLng(CORNER_POINTS * A_POINT)
        .LineStyle = com.sun.star.drawing.LineStyle.NONE
        If look(11) = "" Then
            .FillStyle = com.sun.star.drawing.FillStyle.NONE
            .TextHorizontalAdjust = com.sun.star.drawing.TextHorizontalAdjust.LEFT
        Else
            .FillColor = CLng("&H" & look(11))
        End If
        .CharFontName = "Arial"
        .CharColor = CLng("&H" & look(8))
        .CharHeight = Val(look(9))
        .CharWeight = IIf(look(10) = "1", 150, 100)
    End With
    If entry(1) <> "" Then Bind shape.Events, "OnClick", ButtonsModule() & "." & entry(1)
#End If
End Sub

Private Function PointAt(ByVal page As Object, ByVal look As Variant, ByVal at As Long) As Variant
    With page.Cells(Val(look(at + 2)) + 1, Val(look(at)) + 1)
        PointAt = Array(.Left + Val(look(at + 1)) * 0.75, .Top + Val(look(at + 3)) * 0.75)
    End With
End Function

Private Function ExcelColour(ByVal digits As String) As Long
    ExcelColour = RGB(Val("&H" & Left(digits, 2)), Val("&H" & Mid(digits, 3, 2)), Val("&H" & Right(digits, 2)))
End Function
