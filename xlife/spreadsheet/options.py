"""What can be chosen about any new workbook."""

ENGINES = ("auto", "python", "sheet")
TOP_SPEED = 30
