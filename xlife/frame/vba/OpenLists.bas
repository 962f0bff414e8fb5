' Fields that offer a list.
Option Explicit
Option Private Module
#Const LibreOffice = False

Private Const ARROW As Long = 9660

' A click on a field's arrow selects the field. LibreOffice then opens its list, and Excel puts its
' own arrow under the pointer.
Public Function OpenedList(ByVal clicked As Range) As Boolean
    If clicked.Cells(1, 1).Text <> ChrW(ARROW) Then Exit Function
    OpenedList = True
    clicked.Cells(1, 1).Offset(0, -1).MergeArea.Cells(1, 1).Select
#If LibreOffice Then
    ' Opened during the click, the list would leave the sheet holding the mouse, and cost the next click.
    CreateUnoService("com.sun.star.awt.AsyncCallback").addCallback CreateUnoListener("OpenList_", "com.sun.star.awt.XCallback"), 0
#End If
End Function

Public Sub OpenList_notify(ByVal unused As Variant)
#If LibreOffice Then
    CreateUnoService("com.sun.star.frame.DispatchHelper").executeDispatch ThisComponent.CurrentController.Frame, ".uno:DataSelect", "", 0, Array()
#End If
End Sub

' Some take any other text too. LibreOffice 25.2 drops that in silence, unless a macro vouches for it.
Public Sub OpenUpLists()
#If LibreOffice Then
    Dim title As Variant, found As Object, check As Object
    For Each title In ThisComponent.NamedRanges.ElementNames
        Set found = ThisComponent.NamedRanges.getByName(title).ReferredCells
        If Not IsNull(found) Then
            Set check = found.getCellByPosition(0, 0).Validation
            If check.Type = com.sun.star.sheet.ValidationType.LIST And Not check.ShowErrorMessage Then
                check.ErrorAlertStyle = com.sun.star.sheet.ValidationAlertStyle.MACRO
                check.ErrorTitle = ScriptAddress("OpenLists.TakeAnyText")
                found.getCellByPosition(0, 0).setPropertyValue "Validation", check
            End If
        End If
    Next title
#End If
End Sub

Public Function TakeAnyText(ByVal typed As Variant, ByVal place As Variant) As Boolean
    TakeAnyText = True
End Function
