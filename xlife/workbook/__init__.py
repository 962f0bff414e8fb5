"""Workbooks as files: building them, reading them and changing them with no spreadsheet program."""
