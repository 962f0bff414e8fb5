' Stands in for the UDF server, which needs COM. It answers with the call that it was given.
Option Explicit

Public Function CallUDF(moduleName, functionName, arguments, book, caller)
    Dim cells As Variant
    cells = arguments(0)
    CallUDF = moduleName & "|" & functionName & "|" & UBound(cells, 1) & "x" & UBound(cells, 2) _
        & "|" & arguments(1) & "|" & arguments(2) & "|" & arguments(3) & "|" & book.Name
End Function
