' The short cuts of a B/S rule. This follows History.bas in one module.

' From a stored generation, makes up to so many steps in VBA, at a pace unless that is 0. It stops
' short of any that the search for a period must see: a board met before, or the milestone's move.
Public Sub StepInMemory(ByVal most As Double, ByVal deadline As Double, ByVal perSecond As Double)
    Dim generation As Double, record As Variant, known As String, searching As Boolean
    Dim codes() As String, populations() As Double, population As Double, made As Long
    If RuleIsOwn() Or Not IsOn("Recorded") Then Exit Sub
    generation = ValueOf("GenerationNow")
    record = RowFor(generation).Value
    searching = Not IsWholeNumber(record(1, PERIOD_COLUMN))
    most = Application.WorksheetFunction.Min(Int(most), KeptCount() - Remainder(generation + 1, KeptCount()))
    If searching Then
        most = Application.WorksheetFunction.Min(most, MilestoneMovesAt(record(1, SEARCH_FROM_COLUMN)) - generation - 1)
        known = KnownCodes()
    End If
    If most < 1 Or ValueOf("Problem") <> "" Then Exit Sub
    ReDim codes(0 To most - 1)
    ReDim populations(0 To most - 1)
    TakeArena
    Do While made < most And (made = 0 Or ClockSeconds() <= deadline)
        If perSecond > 0 And made > 0 Then If Not StepIsDue(ClockSeconds(), perSecond) Then Exit Do
        AdvanceGame
        codes(made) = GameCode(population)
        If searching Then
            If population = 0 Or InStr(1, known, codes(made), vbBinaryCompare) > 0 Then Exit Do
            known = known & codes(made)
        End If
        populations(made) = population
        made = made + 1
    Loop
    If made > 0 Then StoreSteps record, codes, populations, made
End Sub

Private Function MilestoneMovesAt(ByVal searchFrom As Double) As Double
    Dim marked As Double
    marked = Named("Landmarks").Cells(MILESTONE_ROW, 1).Value
    MilestoneMovesAt = marked + Application.WorksheetFunction.Max(KeptCount(), marked - searchFrom)
End Function

Private Function KnownCodes() As String
    Dim stored As Variant, codes() As String, r As Long
    stored = Named("HistoryBoards").Value
    ReDim codes(0 To UBound(stored, 1))
    codes(0) = Named("Landmarks").Cells(MILESTONE_ROW, 2).Value
    For r = 1 To UBound(stored, 1)
        codes(r) = stored(r, 1)
    Next r
    KnownCodes = Join(codes, "")
End Function

' Stores so many generations after the one in "record", and shows the last.
Private Sub StoreSteps(ByVal record As Variant, ByRef codes() As String, ByRef populations() As Double, ByVal made As Long)
    Const POPULATION_COLUMN As Long = 2
    Dim block() As Variant, generation As Double, r As Long, c As Long
    generation = record(1, GENERATION_COLUMN)
    ReDim block(0 To made - 1, 0 To CODE_COLUMN - 1)
    For r = 0 To made - 1
        For c = SEARCH_FROM_COLUMN To CODE_COLUMN - 1
            block(r, c - 1) = IIf(IsEmpty(record(1, c)), "", record(1, c))
        Next c
        block(r, GENERATION_COLUMN - 1) = generation + r + 1
        block(r, POPULATION_COLUMN - 1) = populations(r)
        block(r, CODE_COLUMN - 1) = codes(r)
    Next r
    If Not ShowCode(codes(made - 1)) Then Exit Sub
    PutBlock RowFor(generation + 1).Resize(made), block
    Named("Generation").Value = generation + made
    Recalculate
End Sub

' Once History holds a whole cycle, goes to that generation by repeating the cycle's rows.
Public Function LeapedTo(ByVal target As Double) As Boolean
    Dim known As Variant, block() As Variant, present As Double, period As Double, generation As Double
    Dim slot As Long, model As Long, c As Long
    present = ValueOf("GenerationNow")
    period = NumberIn("Period")
    If period = 0 Or RuleIsOwn() Or Not IsKept(present - period + 1) Then Exit Function
    known = Named("History").Value
    ReDim block(0 To KeptCount() - 1, 0 To CODE_COLUMN - 1)
    generation = target - KeptCount() + 1
    Do While generation <= target
        slot = Remainder(generation, UBound(known, 1))
        model = slot
        If generation > present Then model = Remainder(present - Remainder(present - generation, period), UBound(known, 1))
        For c = 0 To CODE_COLUMN - 1
            block(slot, c) = IIf(IsEmpty(known(model + 1, c + 1)), "", known(model + 1, c + 1))
        Next c
        If generation > present Then
            block(slot, GENERATION_COLUMN - 1) = generation
            block(slot, PERIOD_COLUMN - 1) = period
            block(slot, SINCE_COLUMN - 1) = NumberOrBlank(known(Remainder(present, UBound(known, 1)) + 1, SINCE_COLUMN))
        End If
        generation = generation + 1
    Loop
    If Not ShowCode(CStr(block(slot, CODE_COLUMN - 1))) Then Exit Function
    PutBlock Named("History"), block
    Named("Generation").Value = target
    Recalculate
    LeapedTo = True
End Function
