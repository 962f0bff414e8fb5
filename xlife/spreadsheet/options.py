"""The limits and choices of any workbook. Light enough for `xlife --help` to import."""

FORMAT_VERSION = 1
ENGINES = ("auto", "python", "sheet")
MAX_SPEED = 30
