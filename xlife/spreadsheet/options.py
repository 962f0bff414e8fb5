"""What can be chosen about any new workbook."""

ENGINES = ("auto", "python", "sheet")
MAX_SPEED = 30
