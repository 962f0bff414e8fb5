' What the common modules ask of a game, and hints.
Option Explicit
Option Private Module

' One move of the stored plan; False when the run should end.
Public Function Tick() As Boolean
    If Not HasPlan() Then Exit Function
    Named("Helped").Value = 1
    If Play(Left(ValueOf("Remaining"), 1)) Then Tick = (ValueOf("PlanRow") > 0)
End Function

Public Function BoardValuesName() As String
    BoardValuesName = "Board"
End Function

Public Sub GameInFront(ByVal inFront As Boolean)
    If inFront Then inFront = BoardIsInFront()
    HoldKeys inFront And IsOn("SlidingOn")
    If Not inFront Then StopClock
End Sub

Public Sub BeforePress()
    WindClock
End Sub

Public Sub ShowHint()
    If Not HasPlan() Then Exit Sub
    Named("Helped").Value = 1
    SetText "HintFor", ValueOf("BoardCode")
    ' LibreOffice repaints only cells that were written.
    ShowTiles ReadTiles()
End Sub

Private Function HasPlan() As Boolean
    If ValueOf("PlanRow") = 0 And IsOn("Solvable") And Not IsOn("Solved") Then MakePlan
    HasPlan = (ValueOf("PlanRow") > 0)
End Function

Private Sub MakePlan()
    Dim best As String, proven As Boolean
    best = WayBack(proven)
    If Not proven Then
        best = Shorter(best, SolutionByRows(ReadTiles(), ValueOf("Across")))
        best = Shorter(best, SolutionByStages(ReadTiles(), ValueOf("Across"), Len(best)))
    End If
    PutPlan best, proven
End Sub

Private Function Shorter(ByVal one As String, ByVal other As String) As String
    Shorter = IIf(one = "" Or (other <> "" And Len(other) < Len(one)), other, one)
End Function
