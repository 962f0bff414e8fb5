' The macros behind Life's buttons.
Option Explicit

Public Sub LifeStep()
    Press "life_step"
End Sub

Public Sub LifeBack()
    Press "life_back"
End Sub

Public Sub LifeReset()
    Press "life_reset"
End Sub

Public Sub LifeClear()
    Press "life_clear"
End Sub

Public Sub LifeRandom()
    Press "life_random"
End Sub

Public Sub LifeStartStop()
    Press "life_run"
End Sub

Public Sub LifeLoad()
    Press "life_load"
End Sub

Public Sub LifeJump()
    Press "life_jump"
End Sub

Public Sub LifeIdentify()
    Press "life_identify"
End Sub

Public Sub LifeParent()
    Press "life_parent"
End Sub
