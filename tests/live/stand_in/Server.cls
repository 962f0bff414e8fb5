' Stands in for the UDF server, which needs COM. It answers with the call that it was given.
Option Explicit

Public Function CallUDF(moduleName, functionName, arguments, book, caller)
    If functionName = "life_period" Then
        Err.Raise 1000, , "ModuleNotFoundError: No module named 'numpy'" & vbLf _
            & "    import numpy" & vbLf & "  File ""udfs.py"", line 1" & vbLf
    End If
    CallUDF = moduleName & "|" & functionName & "|" & arguments(0).Address & "|" & arguments(1) _
        & "|" & arguments(UBound(arguments)) & "|" & book.Name
End Function
