"""The public functions: make a workbook, and play a saved one with no spreadsheet program.

`xlife.__all__` lists them.
"""
