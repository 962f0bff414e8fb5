' Patterns in and out: the gallery's cards, the user's own patterns, and the clipboard.
Option Explicit
Option Private Module

Public Const MAX_CELL_TEXT As Long = 32767

Private lastClicked As String
Private boxHoldsOldStamp As Boolean

' A card's button holds what to do and a row of LibraryNames, such as "stamp 7". One of the
' index holds "show" and a row of the sheet.
Public Sub ClickInGallery(ByVal clicked As Range)
    Dim words As Variant, chosen As Range
    If WasWalkedTo(clicked) Then Exit Sub
    ' As its Value, LibreOffice would give the caption that its format shows.
    words = Split(clicked.Formula, " ")
    If UBound(words) <> 1 Then Exit Sub
    If Not IsNumeric(words(1)) Or InStr(" load stamp remove show ", " " & words(0) & " ") = 0 Then Exit Sub
    ParkSelection
    lastClicked = ""
    If words(0) = "show" Then
        ActiveWindow.ScrollRow = CLng(words(1))
        Exit Sub
    End If
    Set chosen = Named("LibraryNames").Cells(CLng(words(1)), 1)
    If CStr(chosen.Value) = "" Then Exit Sub

    ' A pattern that is removed stays in the box as RLE, so that a slip loses nothing.
    PutInLoadBox CStr(chosen.Offset(0, IIf(words(0) = "remove", 1, 0)).Value)
    ShowSheetOf "ArenaFrame"
    If words(0) = "load" Then
        Press "life_load"
    ElseIf words(0) = "stamp" Then
        ChooseTool STAMP_TOOL
    Else
        Tell Replace(TextFor("removed"), "{name}", CStr(chosen.Value)), "", "told"
        chosen.Resize(1, 3).ClearContents
    End If
End Sub

' A selection that has moved to the next cell was moved by an arrow key.
Private Function WasWalkedTo(ByVal clicked As Range) As Boolean
    Dim around As Range
    If lastClicked <> "" And clicked.Row > 1 And clicked.Column > 1 Then
        Set around = clicked.MergeArea
        Set around = around.Cells(1, 1).Offset(-1, -1).Resize(around.Rows.Count + 2, around.Columns.Count + 2)
        WasWalkedTo = Overlaps(around, clicked.Worksheet.Range(lastClicked))
    End If
    lastClicked = clicked.MergeArea.Address
End Function

' Adds the board to the gallery: under the name in the box beside Load, if that is a new one.
Public Sub KeepBoard()
    Dim own As Range, pattern As Variant, rle As String, title As String, slot As Long, margin As Long, otherMargin As Long
    Set own = Named("OwnPatterns")
    For slot = 1 To own.Rows.Count
        If CStr(own.Cells(slot, 1).Value) = "" Then Exit For
    Next slot
    pattern = Cropped(BoardRows(), margin, otherMargin)
    If Not IsEmpty(pattern) Then rle = Replace(RleOfRows(pattern), vbLf, "")
    If slot > own.Rows.Count Then
        Notify "gallery_full"
    ElseIf rle = "" Or Len(rle) > MAX_CELL_TEXT Then
        Notify "nothing_to_keep"
    Else
        title = NewName()
        PutRow own.Rows(slot), Array(title, rle, Thumbnail(pattern))
        PutInLoadBox title
        Tell Replace(TextFor("kept"), "{name}", title), "", "told"
    End If
End Sub

Private Function NewName() As String
    Dim title As String, number As Long
    title = Trim(TypedPattern())
    Do While title = "" Or InStr(title, "!") > 0 Or IsKnownName(title)
        number = number + 1
        title = TextFor("own_name") & " " & number
    Loop
    NewName = title
End Function

' As "to_rle" in xlife/life/rules/rle.py.
Public Sub CopyBoard()
    Dim across As Long, down As Long, header As String, pattern As Variant
    across = Named("Arena").Columns.Count
    down = Named("Arena").Rows.Count
    header = "x = " & across & ", y = " & down & ", rule = " & Split(ValueOf("Laws"), " ")(0) _
        & IIf(IsOn("TorusOn"), ":T", ":P") & across & "," & down
    ' In Excel the run's next step would empty the clipboard.
    ShowRunning False
    Tell TextFor("copied"), "", "told"
    pattern = BoardRows()
    If IsHeldInverted(CStr(Split(ValueOf("Laws"), " ")(0))) Then pattern = Inverted(pattern)
    CopyLines Split(header & vbLf & RleOfRows(pattern), vbLf)
End Sub

' Ctrl+V in the box beside Load. Left to itself, it would spread the lines over the panel.
Public Sub PastePattern()
    Dim pasted As String
    pasted = PastedText()
    If Right(pasted, 1) = vbLf Then pasted = Left(pasted, Len(pasted) - 1)
    If pasted = "" Or Len(pasted) > MAX_CELL_TEXT Then
        Notify "bad_paste"
        Exit Sub
    End If
    PutInLoadBox pasted
    ParkSelection
    If ValueOf("ToolNumber") = STAMP_TOOL Then
        ChooseTool STAMP_TOOL
    Else
        Press "life_load"
    End If
End Sub

Public Sub NoteStamp(ByVal isPutAway As Boolean)
    boxHoldsOldStamp = isPutAway
End Sub

' A stamp that was put away stays in the box until the next button. Then the box follows the board again.
Public Sub ForgetStamp()
    If Not boxHoldsOldStamp Or ValueOf("ToolNumber") = STAMP_TOOL Then Exit Sub
    boxHoldsOldStamp = False
    PutRow Named("Followed"), Array(TypedPattern())
End Sub

' As a block, so that the text stays text in LibreOffice too.
Public Sub PutInLoadBox(ByVal typed As String)
    PutRow Named("Pattern"), Array(typed)
    ShowNewStamp
End Sub
