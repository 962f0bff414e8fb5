' What the common modules ask of a game.
Option Explicit
Option Private Module

' Up to this speed the sheet's formulas make every generation. Above it they make only those
' that may end a run.
Private Const FORMULAS_SPEED As Double = 30

Public Sub MakeQuickSteps(ByVal perSecond As Double, ByVal deadline As Double, ByRef madeAny As Boolean)
    Dim before As Double
    If perSecond <= FORMULAS_SPEED Or KnownPeriod() = 1 Then Exit Sub
    before = ValueOf("GenerationNow")
    StepInMemory perSecond * FRAME_SECONDS, deadline, perSecond
    madeAny = (ValueOf("GenerationNow") > before)
End Sub

Public Function BoardValuesName() As String
    BoardValuesName = "Alive"
End Function

Public Function NextValuesName() As String
    NextValuesName = "NextGeneration"
End Function

Public Sub GameInFront(ByVal inFront As Boolean)
    ' In a file that Excel saved, LibreOffice passes on no change of an array formula until it is read.
    If inFront Then ValueOf "Alive"
    TakeKeys inFront
    If Not inFront Then Exit Sub
    CheckRule
    ShowHoneycomb
    DropStaleOutline
    AfterChange
    ShowPreview
End Sub

' The macro of every check box.
Public Sub TakeKeysBack()
    TakeFocusFromControls
    GameInFront True
End Sub

' A button takes the keys back from a field for text.
Public Sub BeforePress()
    CheckRule
    ShowHoneycomb
    Unmark
    ForgetStamp
    If KeysAreHeld() Or Not IsOn("DrawingOn") Or Not PanelIsInFront() Then Exit Sub
    If ActiveWorkbook.Name = Application.ThisWorkbook.Name Then ParkSelection
End Sub

Public Sub BeforeSaving()
    Unmark
End Sub

' A choice from a list leaves its field selected, where Space would replace it.
Public Sub LeaveField(ByVal changed As Range)
    If MacroIsWriting() Or KeysAreHeld() Or Not IsOn("DrawingOn") Or Not PanelIsInFront() Then Exit Sub
    If Not Overlaps(ActiveCell, changed) Then Exit Sub
    If Not (Overlaps(ActiveCell, Named("Rule")) Or Overlaps(ActiveCell, Named("Pattern"))) Then Exit Sub
    ParkSelection
    ' LibreOffice 25.2 raises no event for that.
    TakeKeys True
End Sub

' The keys are the game's while a board is in front and the mouse draws, but not in a field for text.
Public Sub TakeKeys(ByVal inFront As Boolean)
    Dim onBoard As Boolean, inLoadBox As Boolean, inField As Boolean
    onBoard = inFront And (PanelIsInFront() Or IsInFront("Honeycomb"))
    If onBoard Then
        inLoadBox = Overlaps(ActiveCell, Named("Pattern"))
        inField = inLoadBox Or Overlaps(ActiveCell, Named("Rule"))
    End If
    onBoard = onBoard And IsOn("DrawingOn") And Not inField
    If onBoard <> KeysAreHeld() Or Not InLibreOffice() Then HoldKeys onBoard
    HoldKey "^v", "LifePaste", inLoadBox
    If Not onBoard Then Unmark
End Sub

Private Function PanelIsInFront() As Boolean
    PanelIsInFront = BoardIsInFront() Or IsInFront("MoreView")
End Function

Private Function IsInFront(ByVal rangeName As String) As Boolean
    IsInFront = (Application.ThisWorkbook.ActiveSheet.Name = Named(rangeName).Worksheet.Name)
End Function

Public Sub ShowSheetOf(ByVal rangeName As String)
    Named(rangeName).Worksheet.Visible = xlSheetVisible
    Named(rangeName).Worksheet.Activate
End Sub

Public Sub ShowBoard()
    ShowSheetOf IIf(ValueOf("RuleShape") = "H", "Honeycomb", "ArenaFrame")
End Sub

' For a rule that has just been typed or chosen.
Public Sub FollowRule()
    ShowHoneycomb
    If ValueOf("RuleShape") <> "H" Or Not PanelIsInFront() Or MacroIsWriting() Then Exit Sub
    If ActiveWorkbook.Name = Application.ThisWorkbook.Name Then ShowBoard
End Sub

Public Sub ShowHoneycomb()
    Dim page As Worksheet, wanted As Boolean
    Set page = Named("Honeycomb").Worksheet
    wanted = (ValueOf("RuleShape") = "H" Or IsInFront("Honeycomb"))
    If wanted <> (page.Visible = xlSheetVisible) Then page.Visible = IIf(wanted, xlSheetVisible, xlSheetHidden)
End Sub

' Shows a text in the status bar until the next action, and more in the laboratory's box.
Public Sub Tell(ByVal headline As String, ByVal detail As String, ByVal notice As String)
    SetText "Finding", headline
    SetText "FindingDetail", detail
    Notify notice
End Sub
