' Undo and Redo. xlife/grids/undo.py explains its cells, and keeps the same ones for Python.
' The game supplies RuleToPutBack and PutRuleBack.
Option Explicit
Option Private Module

' Columns of a stack
Private Const GENERATION_COLUMN As Long = 1
Private Const CODE_COLUMN As Long = 2
Private Const START_COLUMN As Long = 3
Private Const NEW_GAME_COLUMN As Long = 4
Private Const RULE_COLUMN As Long = 5
Private Const TORUS_COLUMN As Long = 6
Private Const STOP_COLUMN As Long = 7

' A way is the start of the names of its stack and count, and of its history and that one's owner.
Private Const UNDO_WAY As String = "Undo Former"
Private Const REDO_WAY As String = "Redo Later"

Public Sub RememberEdit()
    RememberChange False, Array("", "", "")
End Sub

Public Sub RememberGame()
    RememberChange True, Array("", "", "")
End Sub

' To be called before the board changes. "former" is what the rule, Torus and StopOnRepeat were.
Public Sub RememberChange(ByVal newGame As Boolean, ByVal former As Variant)
    PushGame Split(UNDO_WAY, " "), newGame, former
    If NumberIn("RedoCount") = 0 Then Exit Sub
    Named("RedoCount").ClearContents
    Named("LaterFor").ClearContents
End Sub

Public Sub UndoChange()
    If Not Travelled(Split(UNDO_WAY, " "), Split(REDO_WAY, " ")) Then Notify "no_undo"
End Sub

Public Sub RedoChange()
    If Not Travelled(Split(REDO_WAY, " "), Split(UNDO_WAY, " ")) Then Notify "no_redo"
End Sub

Private Sub PushGame(ByVal way As Variant, ByVal newGame As Boolean, ByVal former As Variant)
    Dim number As Double
    number = NumberIn(way(0) & "Count") + 1
    PutRow EntryNumbered(way, number), Array(ValueOf("GenerationNow"), ValueOf("BoardCode"), StartCode(), CDbl(Abs(newGame)), former(0), former(1), former(2))
    Named(way(0) & "Count").Value = number
    If Not newGame Then Exit Sub
    If Application.WorksheetFunction.Count(Named("HistoryGenerations")) = 0 Then Exit Sub
    CopyValues Named("History"), Named(way(1) & "History")
    Named(way(1) & "For").Value = number
End Sub

' Goes to the last game of one way, and keeps the present one for the way back. False if there is none.
Private Function Travelled(ByVal way As Variant, ByVal wayBack As Variant) As Boolean
    Dim number As Double, entry As Variant, replaced As Variant
    number = NumberIn(way(0) & "Count")
    entry = EntryNumbered(way, number).Value
    If number = 0 Or CStr(entry(1, CODE_COLUMN)) = "" Then Exit Function
    Travelled = True
    replaced = Array("", "", "")
    If CStr(entry(1, RULE_COLUMN)) <> "" Then replaced(0) = RuleToPutBack()
    If CStr(entry(1, TORUS_COLUMN)) <> "" Then replaced(1) = CDbl(Abs(IsOn("TorusOn")))
    If CStr(entry(1, STOP_COLUMN)) <> "" Then replaced(2) = CDbl(Abs(IsOn("StopsOnRepeat")))
    If IsCode(CStr(entry(1, CODE_COLUMN))) Then PushGame wayBack, entry(1, NEW_GAME_COLUMN) = 1 Or entry(1, GENERATION_COLUMN) <> ValueOf("GenerationNow"), replaced
    If Not ShowCode(CStr(entry(1, CODE_COLUMN))) Then Exit Function

    If entry(1, NEW_GAME_COLUMN) <> 1 Then
        ForgetAfter entry(1, GENERATION_COLUMN)
    Else
        ForgetHistory
        If NumberIn(way(1) & "For") = number Then
            CopyValues Named(way(1) & "History"), Named("History")
            Named(way(1) & "For").ClearContents
        End If
    End If
    SetStart CStr(entry(1, START_COLUMN))
    Named("Generation").Value = entry(1, GENERATION_COLUMN)
    If CStr(entry(1, RULE_COLUMN)) <> "" Then PutRuleBack CStr(entry(1, RULE_COLUMN))
    If CStr(entry(1, TORUS_COLUMN)) <> "" Then Named("Torus").Value = CBool(entry(1, TORUS_COLUMN))
    If CStr(entry(1, STOP_COLUMN)) <> "" Then Named("StopOnRepeat").Value = CBool(entry(1, STOP_COLUMN))
    EntryNumbered(way, number).ClearContents
    Named(way(0) & "Count").Value = number - 1
End Function

Private Function EntryNumbered(ByVal way As Variant, ByVal number As Double) As Range
    Dim stack As Range
    Set stack = Named(way(0) & "Stack")
    Set EntryNumbered = stack.Rows((CLng(number) + stack.Rows.Count - 1) Mod stack.Rows.Count + 1)
End Function
