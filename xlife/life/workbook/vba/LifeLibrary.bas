' The pattern that the box beside Load names or holds, and Load. xlife/life/starts.py is its twin.
Option Explicit
Option Private Module

Private Const MAX_SIDE As Long = 200

' Columns of Library. OwnPatterns has the first two.
Private Const NAME_COLUMN As Long = 1
Private Const RLE_COLUMN As Long = 2
Private Const KEYS_COLUMN As Long = 3
Private Const EDGES_COLUMN As Long = 4
Private Const REPEATS_COLUMN As Long = 5
Private Const COUNTS_COLUMN As Long = 6
Private Const ABOUT_COLUMN As Long = 7

' What the last call of ChosenRows has found out besides the rows.
Private entry(1 To 7) As String
Private header As String
Private topMargin As Long
Private leftMargin As Long

Public Function TypedPattern() As String
    If Not IsError(ValueOf("Pattern")) Then TypedPattern = CStr(ValueOf("Pattern"))
End Function

' The chosen pattern in its smallest box, or Empty.
Public Function ChosenRows() As Variant
    Dim pattern As Variant
    ChosenRows = Empty
    If Not IsKnownName(TypedPattern()) Then
        entry(NAME_COLUMN) = "RLE"
        entry(RLE_COLUMN) = TypedPattern()
    End If
    pattern = RowsOfRle(entry(RLE_COLUMN), header)
    If Not IsEmpty(pattern) Then pattern = InItsArena(pattern)
    If Not IsEmpty(pattern) Then pattern = Cropped(pattern, topMargin, leftMargin)
    If IsEmpty(pattern) Then Exit Function
    If UBound(pattern) < MAX_SIDE And Len(pattern(0)) <= MAX_SIDE Then ChosenRows = pattern
End Function

' An RLE's rows, turned back if Golly holds them inverted. The header then names the whole arena.
Private Function InItsArena(ByVal pattern As Variant) As Variant
    Dim laws As Variant, sides As Variant, across As Long, down As Long, whole() As String, r As Long, above As Long
    InItsArena = pattern
    laws = Split(InHeader("RULE="), ":")
    If UBound(laws) <> 1 Then Exit Function
    If Not IsHeldInverted(CStr(laws(0))) Then Exit Function
    sides = Split(Mid(header, InStr(header, ":") + 2) & ",", ",")
    across = Val(sides(0))
    down = IIf(Val(sides(1)) > 0, Val(sides(1)), across)
    above = down \ 2 - Larger(Val(InHeader("Y=")), UBound(pattern) + 1) \ 2
    If above < 0 Or down < 1 Or down > MAX_SIDE Or across > MAX_SIDE Or Val(InHeader("X=")) > across Then Exit Function
    ReDim whole(0 To down - 1)
    For r = 0 To down - 1
        If r >= above And r - above <= UBound(pattern) Then whole(r) = String(across \ 2 - Val(InHeader("X=")) \ 2, "b") & pattern(r - above)
        whole(r) = Left(whole(r) & String(across, "b"), across)
    Next r
    header = "X=" & across & ",Y=" & down & "," & Mid(header, InStr(header, "RULE="))
    InItsArena = Inverted(whole)
End Function

' Looks for a name in the library, and then among the user's own patterns.
Public Function IsKnownName(ByVal typed As String) As Boolean
    Dim listed As Variant, key As String, r As Long, c As Long
    For c = 1 To UBound(entry)
        entry(c) = ""
    Next c
    key = KeyOf(typed)
    If key = "" Then Exit Function
    IsKnownName = True
    listed = Named("Library").Value
    For r = 1 To UBound(listed, 1)
        If InStr(listed(r, KEYS_COLUMN), "|" & key & "|") > 0 Then
            TakeEntry listed, r, ABOUT_COLUMN
            Exit Function
        End If
    Next r
    listed = Named("OwnPatterns").Value
    For r = 1 To UBound(listed, 1)
        If KeyOf(CStr(listed(r, NAME_COLUMN))) = key Then
            TakeEntry listed, r, RLE_COLUMN
            Exit Function
        End If
    Next r
    IsKnownName = False
End Function

Private Sub TakeEntry(ByVal listed As Variant, ByVal r As Long, ByVal lastColumn As Long)
    Dim c As Long
    For c = 1 To lastColumn
        entry(c) = CStr(listed(r, c))
    Next c
End Sub

Public Function KeyOf(ByVal typed As String) As String
    Dim key As String, mark As Variant
    ' Russian is often typed with its letter "ye" for "yo".
    key = Replace(LCase(typed), ChrW(1105), ChrW(1077))
    For Each mark In Array(" ", "_", "'", ChrW(8217), "|", "-")
        key = Replace(key, mark, "")
    Next mark
    KeyOf = key
End Function

Public Sub LoadPattern()
    Dim pattern As Variant, former As Variant, news As String
    Dim down As Long, across As Long, boxDown As Long, boxAcross As Long, tall As Long, wide As Long
    pattern = ChosenRows()
    If IsEmpty(pattern) Then
        Notify "bad_pattern"
        Exit Sub
    End If
    down = Named("Arena").Rows.Count
    across = Named("Arena").Columns.Count
    tall = UBound(pattern) + 1
    wide = Len(pattern(0))
    If tall > down Or wide > across Then
        Tell Replace(TextFor("too_big"), "{size}", Larger(wide, across) & "x" & Larger(tall, down)), "", "refused"
        Exit Sub
    End If

    former = Array("", "", "")
    news = Replace(TextFor("loaded"), "{name}", entry(NAME_COLUMN))
    If Not TakeRule(former, news) Then Exit Sub
    TakeSwitches former, news
    RememberChange True, former
    ' The box that its header names goes in the middle, or else the pattern itself.
    boxDown = Larger(Val(InHeader("Y=")), topMargin + tall)
    boxAcross = Larger(Val(InHeader("X=")), leftMargin + wide)
    If header = "" Or boxDown > down Or boxAcross > across Then
        ShowRows pattern, (down - tall) \ 2, (across - wide) \ 2
    Else
        ShowRows pattern, (down - boxDown) \ 2 + topMargin, (across - boxAcross) \ 2 + leftMargin
    End If
    ForgetHistory
    NoteLoad IIf(entry(NAME_COLUMN) = "RLE", entry(RLE_COLUMN), entry(NAME_COLUMN))
    Tell news, entry(ABOUT_COLUMN), "told"
End Sub

Private Sub NoteLoad(ByVal typed As String)
    Recalculate
    PutRow Named("Loads").Rows((CLng(NumberIn("UndoCount")) - 1) Mod Named("Loads").Rows.Count + 1), Array(typed, ValueOf("BoardCode"))
End Sub

' The box beside Load names what is on the board, unless it holds the stamp or a choice to come.
Public Sub AfterChange()
    Dim loaded As String, former As String
    loaded = CStr(ValueOf("Loaded"))
    former = CStr(ValueOf("Followed"))
    If loaded = former Or ValueOf("ToolNumber") = STAMP_TOOL Then Exit Sub
    PutRow Named("Followed"), Array(loaded)
    If loaded <> "" Or TypedPattern() = former Then PutInLoadBox loaded
End Sub

' Sets the rule that the pattern names or needs. False if that is no rule.
Private Function TakeRule(ByRef former As Variant, ByRef news As String) As Boolean
    Dim wanted As String, typed As Variant, before As String
    TakeRule = True
    wanted = Split(InHeader("RULE=") & ":", ":")(0)
    If entry(COUNTS_COLUMN) <> "" Then
        If Not (RuleSpelled() Like entry(COUNTS_COLUMN)) Then wanted = "B3/S23"
    End If
    If wanted = "" Then Exit Function
    typed = ValueOf("Rule")
    before = RuleNow()
    Named("Rule").Value = wanted
    Recalculate
    wanted = RuleNow()
    If wanted = "" Or wanted = before Then
        Named("Rule").Value = typed
        If wanted = "" Then Notify "bad_pattern"
        TakeRule = (wanted <> "")
    Else
        Named("Rule").Value = wanted
        former(0) = before
        news = news & " " & Replace(TextFor("now_rule"), "{rule}", wanted)
    End If
End Function

Private Sub TakeSwitches(ByRef former As Variant, ByRef news As String)
    Dim edges As String, wraps As Boolean
    edges = entry(EDGES_COLUMN)
    If InStr(header, ":T") > 0 Then edges = "torus"
    If InStr(header, ":P") > 0 Then edges = "bounded"
    wraps = IsOn("TorusOn")
    If edges <> "" And (wraps <> (edges = "torus") Or Not IsOn("TorusValid")) Then
        If IsOn("TorusValid") Then former(1) = CDbl(Abs(wraps))
        Named("Torus").Value = (edges = "torus")
        news = news & " " & TextFor("now_" & edges)
    End If
    If entry(REPEATS_COLUMN) = "1" And IsOn("StopsOnRepeat") Then
        former(2) = 1#
        Named("StopOnRepeat").Value = False
        news = news & " " & TextFor("now_repeating")
    End If
End Sub

' Empty while the rule is mistyped.
Private Function RuleNow() As String
    If IsOn("RuleValid") Then RuleNow = Split(ValueOf("Laws"), " ")(0)
End Function

' As "spelled" in xlife/life/rules/library.py.
Private Function RuleSpelled() As String
    Dim table As Variant, digits As String, i As Long
    table = Named("RuleTable").Value
    For i = 0 To 17
        digits = digits & table(i \ 9 + 1, i Mod 9 + 1)
    Next i
    If IsOn("RuleValid") Then RuleSpelled = digits & ValueOf("RuleShape")
End Function

' What follows a word in the header, up to the next comma.
Private Function InHeader(ByVal word As String) As String
    If InStr(header, word) > 0 Then InHeader = Split(Mid(header, InStr(header, word) + Len(word)) & ",", ",")(0)
End Function

Public Function Larger(ByVal one As Double, ByVal other As Double) As Double
    Larger = IIf(one > other, one, other)
End Function
