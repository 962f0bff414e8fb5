' Stands in for the xlwings add-in in LibreOffice. Like the one on a Mac, it doesn't wait.
Option Explicit

Public Function RunPython(PythonCommand As String)
    Dim interpreter As String
    interpreter = ActiveWorkbook.Sheets("xlwings.conf").Range("B3").Value
    Shell interpreter, 0, Quoted("{script}") & " {pipe} " & Quoted(ActiveWorkbook.Name) & " " & Quoted(PythonCommand)
End Function

Private Function Quoted(ByVal word As String) As String
    Quoted = """" & word & """"
End Function

Public Function XLPy()
    Set XLPy = New Server
End Function
