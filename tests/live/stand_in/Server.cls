' Stands in for the UDF server, which needs COM. It answers with the call that it was given.
Option Explicit

Public Function CallUDF(moduleName, functionName, arguments, book, caller)
    CallUDF = moduleName & "|" & functionName & "|" & arguments(0).Address & "|" & arguments(1) _
        & "|" & arguments(UBound(arguments)) & "|" & book.Name
End Function
