' What differs between Excel and LibreOffice.
'
' Excel leaves out the lines under "#If LibreOffice". LibreOffice ignores #If and runs them. Were
' it ever to honour #If, it would take Excel's paths, which work there too, only more slowly.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private Const NAP_DAYS As Double = 0.01 / 86400
Private Const LONG_NAP_DAYS As Double = 0.25 / 86400
Private Const MAX_LONG_NAPS As Long = 2
Public Const ESCAPE_PRESSED As Long = 18

Private longNaps As Long
Private excelPathsForced As Boolean
Private paintingHeld As Boolean

' For tests: make LibreOffice run the lines that Excel runs.
Public Function XlifeForceExcelPaths() As Boolean
    excelPathsForced = True
    XlifeForceExcelPaths = Not InLibreOffice()
End Function

Public Function InLibreOffice() As Boolean
    InLibreOffice = False
#If LibreOffice Then
    InLibreOffice = Not excelPathsForced
#End If
End Function

' LibreOffice handles clicks and keys in the middle of a macro unless told not to. Excel never does.
' Every release has this harmless function, so Python calls it to see whether macros are on.
Public Function HoldClicks() As Boolean
#If LibreOffice Then
    EnableReschedule False
#End If
    HoldClicks = True
End Function

Public Sub CopyValues(ByVal source As Object, ByVal target As Object)
    ' setDataArray would repaint only the corner of a merged cell.
    If InLibreOffice() And target.Count > 1 Then
        target.CellRange.setDataArray source.CellRange.getDataArray()
    Else
        target.Value = source.Value
        ' LibreOffice ignores the assignment of Empty.
        If target.Count = 1 Then If IsEmpty(source.Value) Then target.Value = ""
    End If
End Sub

' A range's Value, in which LibreOffice would give an error as an empty cell.
Public Function ValuesOrErrors(ByVal source As Object) As Variant
#If LibreOffice Then
    Dim listed As Variant, block() As Variant, r As Long, c As Long
    listed = source.CellRange.getDataArray()
    ReDim block(0 To UBound(listed), 0 To UBound(listed(0)))
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            block(r, c) = listed(r)(c)
            If IsEmpty(block(r, c)) Then block(r, c) = CVErr(2015)
        Next c
    Next r
    ValuesOrErrors = block
    Exit Function
#End If
    ValuesOrErrors = source.Value
End Function

' Whether all of a range's cells hold copies of one formula.
Public Function IsFilledAlike(ByVal source As Object) As Boolean
    Dim formulas As Variant, formula As Variant
#If LibreOffice Then
    If InLibreOffice() Then
        formulas = source.CellRange.getCellByPosition(0, 0).CellAddress
        IsFilledAlike = (source.CellRange.queryEmptyCells().Count + source.CellRange.queryRowDifferences(formulas).Count _
            + source.CellRange.queryColumnDifferences(formulas).Count = 0)
        Exit Function
    End If
#End If
    formulas = source.FormulaR1C1
    For Each formula In formulas
        If formula <> formulas(1, 1) Then Exit Function
    Next formula
    IsFilledAlike = True
End Function

' All that a range's cells hold, as one text in which to search.
Public Function FormulasIn(ByVal source As Object) As String
    Dim entry As Variant, last As String
#If LibreOffice Then
    For Each entry In source.CellRange.getFormulaArray()
        FormulasIn = FormulasIn & Join(entry, " ")
    Next entry
    Exit Function
#End If
    For Each entry In source.FormulaR1C1
        If Left(entry, 1) = "=" And entry <> last Then
            last = entry
            If InStr(1, FormulasIn, last, vbBinaryCompare) = 0 Then FormulasIn = FormulasIn & last
        End If
    Next entry
End Function

Public Sub RecalculateAll()
#If LibreOffice Then
    ThisComponent.calculateAll
    Exit Sub
#End If
    Application.CalculateFull
End Sub

' In LibreOffice a clicked check box or spinner would keep the keyboard: Space would tick it again.
Public Sub TakeFocusFromControls()
#If LibreOffice Then
    ThisComponent.CurrentController.Frame.ComponentWindow.setFocus
#End If
End Sub

' Nothing if the sheet with that title has no such shape or control.
Public Function ShapeNamed(ByVal title As String, ByVal shapeName As String) As Object
    Set ShapeNamed = Nothing
    On Error GoTo absent
#If LibreOffice Then
    Dim shapes As Object, bearer As Object, i As Long
    Set shapes = ThisComponent.Sheets.getByName(title).DrawPage
    For i = 0 To shapes.Count - 1
        Set bearer = shapes.getByIndex(i)
        If bearer.supportsService("com.sun.star.drawing.ControlShape") Then Set bearer = bearer.Control
        If bearer.Name = shapeName Then Set ShapeNamed = shapes.getByIndex(i)
    Next i
    Exit Function
#End If
    Set ShapeNamed = Application.ThisWorkbook.Worksheets(title).Shapes(shapeName)
absent:
End Function

' Does nothing if the sheet has no shape of that name.
Public Sub ShowCaption(ByVal page As Object, ByVal shapeName As String, ByVal wanted As String)
    Dim words As Object
    On Error GoTo absent
#If LibreOffice Then
    Set words = ShapeNamed(page.Name, shapeName).createTextCursor()
    words.gotoStart False
    words.gotoEnd True
    If words.getString() <> wanted Then words.setString wanted
    Exit Sub
#End If
    Set words = page.Shapes(shapeName).TextFrame.Characters
    If words.Text <> wanted Then words.Text = wanted
absent:
End Sub

' Fill a range from a two-dimensional array.
Public Sub PutBlock(ByVal target As Object, ByVal block As Variant)
    If InLibreOffice() Then
        target.CellRange.setDataArray block
    Else
        target.Value = block
    End If
End Sub

Public Sub PutRow(ByVal target As Object, ByVal values As Variant)
    If InLibreOffice() Then
        target.CellRange.setDataArray Array(values)
    Else
        target.Value = values
    End If
End Sub

Public Sub Redefine(ByVal rangeName As String, ByVal target As Object)
#If LibreOffice Then
    ' After RefersTo, its formulas would go on using what the name meant before.
    ThisComponent.NamedRanges.getByName(rangeName).setContent target.CellRange.AbsoluteName
    ThisComponent.calculateAll
    Exit Sub
#End If
    Application.ThisWorkbook.Names(rangeName).RefersTo = "='" & Replace(target.Worksheet.Name, "'", "''") & "'!" & target.Address
End Sub

Public Function IsDefined(ByVal rangeName As String) As Boolean
#If LibreOffice Then
    IsDefined = ThisComponent.NamedRanges.hasByName(rangeName)
    Exit Function
#End If
    On Error GoTo absent
    IsDefined = (Application.ThisWorkbook.Names(rangeName).Name <> "")
absent:
End Function

Public Sub Define(ByVal rangeName As String, ByVal target As Object)
#If LibreOffice Then
    ThisComponent.NamedRanges.addNewByName rangeName, target.CellRange.AbsoluteName, target.CellRange.getCellByPosition(0, 0).CellAddress, 0
    Exit Sub
#End If
    Application.ThisWorkbook.Names.Add rangeName, "='" & Replace(target.Worksheet.Name, "'", "''") & "'!" & target.Address
End Sub

Public Sub Undefine(ByVal rangeName As String)
    If Not IsDefined(rangeName) Then Exit Sub
#If LibreOffice Then
    ThisComponent.NamedRanges.removeByName rangeName
    Exit Sub
#End If
    Application.ThisWorkbook.Names(rangeName).Delete
End Sub

' Puts a formula into a range's first cell, and copies of it into the others.
Public Sub FillFormula(ByVal target As Object, ByVal formula As String)
#If LibreOffice Then
    target.Cells(1, 1).Formula = formula
    target.Rows(1).CellRange.fillAuto com.sun.star.sheet.FillDirection.TO_RIGHT, 1
    target.CellRange.fillAuto com.sun.star.sheet.FillDirection.TO_BOTTOM, 1
    Exit Sub
#End If
    target.Formula = formula
End Sub

' For writes that belong together. LibreOffice measures rows and repaints after each, which takes
' far longer than a step. In Excel, Esc could come between two, such as the board and its count of steps.
Public Sub HoldPainting(ByVal hold As Boolean)
    If hold = paintingHeld Then Exit Sub
    paintingHeld = hold
    If Not InLibreOffice() Then Application.EnableCancelKey = IIf(hold, xlDisabled, xlErrorHandler)
#If LibreOffice Then
    ThisComponent.IsAdjustHeightEnabled = Not hold
    If hold Then
        ThisComponent.addActionLock
        ThisComponent.UndoManager.lock
    Else
        ThisComponent.UndoManager.unlock
        ThisComponent.removeActionLock
        ForgetUndo
        ' It repaints only the cells that were written, and so no view of them on another sheet.
        If Application.ThisWorkbook.ActiveSheet.Name <> Frame().Worksheet.Name Then Repaint
    End If
#End If
End Sub

' The file can give a language to its shapes, but not to its cells, which LibreOffice would underline.
Public Sub MarkLanguage()
#If LibreOffice Then
    If ValueOf("XlifeLanguage") <> "en" Then ThisComponent.CharLocale = ThisComponent.DocumentProperties.Language
#End If
End Sub

Public Sub Repaint()
#If LibreOffice Then
    ThisComponent.CurrentController.ComponentWindow.invalidate 1
#End If
End Sub

' Excel empties its Undo list when a macro writes. LibreOffice would undo half a step, or crash when
' Undo selects a cell and so makes a macro write.
Public Sub ForgetUndo()
#If LibreOffice Then
    ' It refuses while it is still noting what the user has typed.
    On Error Resume Next
    If Not paintingHeld Then ThisComponent.UndoManager.clear
#End If
End Sub

' Excel greys out its New command while a cell is being typed in, and a macro's writes then fail.
Public Function CommandsAreEnabled() As Boolean
    On Error GoTo unknown
    If Not InLibreOffice() Then CommandsAreEnabled = Application.CommandBars.GetEnabledMso("FileNewDefault")
unknown:
End Function

Public Function MacroIsWriting() As Boolean
    MacroIsWriting = paintingHeld
End Function

' Seconds on a clock that may start again from 0 at midnight.
Public Function ClockSeconds() As Double
    ClockSeconds = Timer
#If LibreOffice Then
    If InLibreOffice() Then ClockSeconds = GetSystemTicks() / 1000
#End If
End Function

' Let clicks and painting through, and rest the processor for a moment.
Public Sub YieldToClicks()
    DoEvents
#If LibreOffice Then
    If InLibreOffice() Then Wait 1
#End If
    If Not InLibreOffice() Then Nap
End Sub

' Sleep would need a call into the system, for which some offices block a workbook. The sheet's NOW()
' has hundredths of a second, which VBA's Now lacks. Where Wait rounds them up, it is given up.
Private Sub Nap()
    Dim began As Double
    If longNaps >= MAX_LONG_NAPS Then Exit Sub
    On Error GoTo failed
    began = Application.Evaluate("NOW()")
    Application.Wait began + NAP_DAYS
    longNaps = IIf(Application.Evaluate("NOW()") - began > LONG_NAP_DAYS, longNaps + 1, 0)
    Exit Sub
failed:
    If Err.Number = ESCAPE_PRESSED Then Err.Raise ESCAPE_PRESSED
    longNaps = MAX_LONG_NAPS
End Sub

' Let the workbook close with no question. In LibreOffice a chart that was redrawn counts as a change.
Public Sub MarkSaved()
#If LibreOffice Then
    Dim page As Object, i As Long
    For Each page In ThisComponent.Sheets
        For i = 0 To page.Charts.Count - 1
            page.Charts.getByIndex(i).EmbeddedObject.setModified False
        Next i
    Next page
#End If
    Application.ThisWorkbook.Saved = True
End Sub

' Late-bound, since Excel 2016 and LibreOffice have no such property.
Public Function AutoSaves() As Boolean
    Dim book As Object
    On Error GoTo absent
    Set book = Application.ThisWorkbook
    AutoSaves = book.AutoSaveOn
absent:
End Function

' A formula without what each program spells in its own way.
Public Function Plainly(ByVal formula As String) As String
    Plainly = Replace(Replace(Replace(Replace(Replace(Replace(UCase(formula), "_XLFN.", ""), "={=", "="), "{", ""), "}", ""), "()", ""), " ", "")
End Function
