' A game of Life in VBA alone: for worksheet functions, which cannot use the sheet's formulas, and
' for runs and jumps that those are too slow for.
'
' A row is a few words of 20 cells, the leftmost cell highest, so a word is four digits of the
' board's code. The neighbours of all its cells are counted at once, as in xlife/life/rules/bitboard.py.
Option Explicit
Option Private Module

Private Const WORD_CELLS As Long = 20
Private Const FIRST_CELL As Long = 524288
Private Const ALL_CELLS As Long = 1048575
Private Const HALF_WORD As Long = 1024

Private words() As Long
Private across As Long
Private halfDigits(0 To 1023) As String
Private halfPopulations(0 To 1023) As Long
Private wraps As Boolean
Private born As String
Private survives As String
Private neighbourhood As String

' Takes a board and its laws. False, with the reason in "complaint", if one of them is wrong.
Public Function TakeGame(ByVal block As Variant, ByVal rule As Variant, ByVal torus As Variant, ByRef complaint As Variant) As Boolean
    Dim r As Long, c As Long
    ClearBoard UBound(block, 1) + 1, UBound(block, 2) + 1
    For r = 0 To UBound(block, 1)
        For c = 0 To UBound(block, 2)
            If IsErrorText(block(r, c)) Then
                complaint = Replace(Replace(Replace(TextFor("udf_bad_cell"), "{row}", CStr(r + 1)), "{column}", CStr(c + 1)), "{error}", block(r, c))
                Exit Function
            End If
            If IsAlive(block(r, c)) Then words(r, c \ WORD_CELLS) = words(r, c \ WORD_CELLS) Or BitFor(c)
        Next c
    Next r
    ' LibreOffice passes 0 for an argument that is skipped.
    If Not TookRule(IIf(CStr(rule) = "" Or CStr(rule) = "0", "B3/S23", CStr(rule))) Then
        complaint = TextFor("bad_rule")
    ElseIf VarType(torus) = vbString And InStr("||TRUE|FALSE|", "|" & UCase(CStr(torus)) & "|") = 0 Then
        complaint = TextFor("bad_torus")
    Else
        wraps = (CStr(torus) = "" Or IsAlive(torus))
        TakeGame = True
    End If
End Function

' Takes the game that is on the sheet, which must have no Problem.
Public Sub TakeArena()
    Dim code As String, digits As String, rowDigits As Long, r As Long, d As Long
    ClearBoard Named("Alive").Rows.Count, Named("Alive").Columns.Count
    code = ValueOf("BoardCode")
    rowDigits = (across + 4) \ 5
    ' LibreOffice takes long to find a public constant.
    digits = CODE_DIGITS
    For r = 0 To UBound(words, 1)
        For d = 0 To rowDigits - 1
            words(r, d \ 4) = words(r, d \ 4) + (InStr(1, digits, Mid(code, 2 + r * rowDigits + d, 1), vbBinaryCompare) - 1) * 32 ^ (3 - d Mod 4)
        Next d
    Next r
    born = ValueOf("RuleBorn")
    survives = ValueOf("RuleSurvives")
    neighbourhood = ValueOf("RuleShape")
    wraps = IsOn("TorusOn")
End Sub

' The first time, this also lists each half of a word's two digits and its count of live cells.
Private Sub ClearBoard(ByVal rowCount As Long, ByVal columnCount As Long)
    Dim half As Long
    across = columnCount
    ReDim words(0 To rowCount - 1, 0 To (across - 1) \ WORD_CELLS)
    If halfDigits(0) <> "" Then Exit Sub
    For half = 0 To HALF_WORD - 1
        halfDigits(half) = Mid(CODE_DIGITS, half \ 32 + 1, 1) & Mid(CODE_DIGITS, half Mod 32 + 1, 1)
        halfPopulations(half) = halfPopulations(half \ 2) + half Mod 2
    Next half
End Sub

Private Function BitFor(ByVal c As Long) As Long
    BitFor = 2 ^ (WORD_CELLS - 1 - c Mod WORD_CELLS)
End Function

Private Function IsAlive(ByVal held As Variant) As Boolean
    If VarType(held) = vbString Then
        IsAlive = (held <> "" And held <> "." And held <> "0" And UCase(held) <> "FALSE")
    Else
        IsAlive = (held <> 0)
    End If
End Function

' As "parse_rule" in xlife/life/rules/rule.py.
Private Function TookRule(ByVal typed As String) As Boolean
    Dim tidy As String, keys As Variant, halves As Variant, i As Long
    tidy = Replace(Replace(Replace(UCase(typed), " ", ""), ChrW(1042), "B"), ChrW(1053), "H")
    keys = Named("RuleKeys").Value
    For i = 1 To UBound(keys, 1)
        If CStr(keys(i, 1)) = tidy Then tidy = Named("RuleTexts").Cells(i, 1).Value
    Next i
    neighbourhood = IIf(Right(tidy, 1) = "H" Or Right(tidy, 1) = "V", Right(tidy, 1), "")
    tidy = Left(tidy, Len(tidy) - Len(neighbourhood))
    If Left(tidy, 1) = "B" Then
        halves = Split(Replace(Mid(tidy, 2), "/S", "S"), "S")
    ElseIf Left(tidy, 1) = "S" Then
        halves = Split(Replace(Mid(tidy, 2), "/B", "B"), "B")
    Else
        halves = Split(tidy, "/")
    End If
    If UBound(halves) <> 1 Then Exit Function
    born = halves(IIf(Left(tidy, 1) = "B", 0, 1))
    survives = halves(IIf(Left(tidy, 1) = "B", 1, 0))
    tidy = born & survives
    For i = 0 To IIf(neighbourhood = "", 8, IIf(neighbourhood = "H", 6, 4))
        tidy = Replace(tidy, CStr(i), "")
    Next i
    TookRule = (tidy = "")
End Function

Public Function GameRule() As String
    Dim births As String, survivals As String, i As Long
    For i = 0 To 8
        If InStr(born, CStr(i)) > 0 Then births = births & i
        If InStr(survives, CStr(i)) > 0 Then survivals = survivals & i
    Next i
    GameRule = "B" & births & "/S" & survivals & neighbourhood
End Function

' The board as LifeRows.bas takes it.
Public Function GameRows() As Variant
    Dim pattern() As String, r As Long, c As Long
    ReDim pattern(0 To UBound(words, 1))
    For r = 0 To UBound(words, 1)
        For c = 0 To across - 1
            pattern(r) = pattern(r) & IIf((words(r, c \ WORD_CELLS) And BitFor(c)) = 0, "b", "o")
        Next c
    Next r
    GameRows = pattern
End Function

' The board's code, and with it its population.
Public Function GameCode(ByRef population As Double) As String
    Dim codes() As String, digits As String, high As Long, low As Long, r As Long, w As Long
    ReDim codes(0 To UBound(words, 1))
    population = 0
    For r = 0 To UBound(words, 1)
        digits = ""
        For w = 0 To UBound(words, 2)
            high = words(r, w) \ HALF_WORD
            low = words(r, w) Mod HALF_WORD
            digits = digits & halfDigits(high) & halfDigits(low)
            population = population + halfPopulations(high) + halfPopulations(low)
        Next w
        codes(r) = Left(digits, (across + 4) \ 5)
    Next r
    GameCode = "g" & Join(codes, "")
End Function

' It goes down each column of words, so that each row is added up once. Each count has a mask for
' births and one for survivals: in an array they would take LibreOffice three times as long to read.
Public Sub AdvanceGame()
    Dim wide() As Long, lastWord As Long, inside As Long, r As Long, w As Long, isSquare As Boolean
    Dim falling As Long, west As Long, here As Long, east As Long, lives As Long, a As Long, b As Long, c As Long
    Dim aboveOnes As Long, aboveTwos As Long, nextOnes As Long, nextTwos As Long, belowOnes As Long, belowTwos As Long
    Dim sideOnes As Long, sideTwos As Long, middle As Long, ones As Long, twos As Long, fours As Long, moreFours As Long
    Dim born0 As Long, born1 As Long, born2 As Long, born3 As Long, born4 As Long
    Dim stays0 As Long, stays1 As Long, stays2 As Long, stays3 As Long, stays4 As Long
    Dim born5 As Long, born6 As Long, born7 As Long, born8 As Long, stays5 As Long, stays6 As Long, stays7 As Long, stays8 As Long
    Dim oddAlive As Long, oddDead As Long, evenAlive As Long, evenDead As Long
    Dim lastRow As Long, rowBefore As Long, hasFew As Boolean, hasFour As Boolean, hasMany As Boolean
    Widen wide
    lastWord = UBound(words, 2)
    isSquare = (neighbourhood = "")
    falling = IIf(neighbourhood = "H", -1, 0)
    born0 = MaskFor(born, 0): born1 = MaskFor(born, 1): born2 = MaskFor(born, 2): born3 = MaskFor(born, 3): born4 = MaskFor(born, 4)
    stays0 = MaskFor(survives, 0): stays1 = MaskFor(survives, 1): stays2 = MaskFor(survives, 2): stays3 = MaskFor(survives, 3): stays4 = MaskFor(survives, 4)
    born5 = MaskFor(born, 5): born6 = MaskFor(born, 6): born7 = MaskFor(born, 7): born8 = MaskFor(born, 8)
    stays5 = MaskFor(survives, 5): stays6 = MaskFor(survives, 6): stays7 = MaskFor(survives, 7): stays8 = MaskFor(survives, 8)
    hasFew = ((born & survives) Like "*[01]*")
    hasFour = ((born & survives) Like "*[45]*")
    hasMany = ((born & survives) Like "*[678]*")
    For w = 0 To lastWord
        inside = IIf(w = lastWord, ALL_CELLS - BitFor(across - 1) + 1, ALL_CELLS)
        For r = 0 To UBound(wide, 1)
            ' The row that comes in, added up as the row below, and for later as the row above.
            east = wide(r, w): here = east \ 2: west = east \ 4
            a = west Xor east: b = west And east
            If isSquare Then
                belowOnes = a Xor here: belowTwos = b Or (a And here)
            Else
                belowOnes = here Xor (east And falling): belowTwos = here And east And falling
            End If
            ' Nothing is born among empty rows, but under B0.
            If r > 1 And (east Or lastRow Or rowBefore Or born0) <> 0 Then
                ones = aboveOnes Xor belowOnes: c = (aboveOnes And belowOnes) Or (ones And sideOnes): ones = ones Xor sideOnes
                twos = aboveTwos Xor belowTwos: fours = (aboveTwos And belowTwos) Or (twos And sideTwos): twos = twos Xor sideTwos
                moreFours = twos And c: twos = twos Xor c
                c = fours Or moreFours
                oddAlive = ones And middle: oddDead = ones Xor oddAlive: evenAlive = middle Xor oddAlive: evenDead = Not (ones Or middle)
                lives = twos And (Not c) And ((oddAlive And stays3) Or (evenAlive And stays2) Or (oddDead And born3) Or (evenDead And born2))
                If hasFew Then lives = lives Or ((Not (twos Or c)) And ((oddAlive And stays1) Or (evenAlive And stays0) Or (oddDead And born1) Or (evenDead And born0)))
                If hasFour Then lives = lives Or ((fours Xor moreFours) And (Not twos) And ((oddAlive And stays5) Or (evenAlive And stays4) Or (oddDead And born5) Or (evenDead And born4)))
                If hasMany Then lives = lives Or (c And twos And ((oddAlive And stays7) Or (evenAlive And stays6) Or (oddDead And born7) Or (evenDead And born6))) _
                    Or (fours And moreFours And ((evenAlive And stays8) Or (evenDead And born8)))
                words(r - 2, w) = lives And inside
            End If
            aboveOnes = nextOnes: aboveTwos = nextTwos
            sideOnes = a: sideTwos = b: middle = here
            rowBefore = lastRow: lastRow = east
            If isSquare Then
                nextOnes = belowOnes: nextTwos = belowTwos
            Else
                nextOnes = here Xor (west And falling): nextTwos = here And west And falling
            End If
        Next r
    Next w
End Sub

' All ones if the count is among a rule's digits.
Private Function MaskFor(ByVal digits As String, ByVal count As Long) As Long
    MaskFor = IIf(InStr(digits, CStr(count)) > 0, -1, 0)
End Function

' The board with a row above and below, and each word with the cell on either side of it.
Private Sub Widen(ByRef wide() As Long)
    Dim lastRow As Long, lastWord As Long, lastCell As Long, west As Long, r As Long, w As Long
    lastRow = UBound(words, 1)
    lastWord = UBound(words, 2)
    lastCell = IIf(wraps, BitFor(across - 1), 0)
    ReDim wide(0 To lastRow + 2, 0 To lastWord)
    For r = 0 To lastRow
        west = Sgn(words(r, lastWord) And lastCell)
        For w = 0 To lastWord - 1
            wide(r + 1, w) = west * 4 * FIRST_CELL + words(r, w) * 2 + words(r, w + 1) \ FIRST_CELL
            west = words(r, w) And 1
        Next w
        wide(r + 1, lastWord) = west * 4 * FIRST_CELL + words(r, lastWord) * 2 + (words(r, 0) \ FIRST_CELL) * lastCell
    Next r
    For w = 0 To IIf(wraps, lastWord, -1)
        wide(0, w) = wide(lastRow + 1, w)
        wide(lastRow + 2, w) = wide(1, w)
    Next w
End Sub
