"""Playing in a spreadsheet program that is open. Only this package imports xlwings."""

import atexit
import sys

import xlwings  # noqa: F401

# On Windows, importing xlwings arranges to kill, at exit, every Excel that shows no workbook
# window. That includes one that is in Protected View.
if _windows := sys.modules.get("xlwings._xlwindows"):
    atexit.unregister(_windows.cleanup)
