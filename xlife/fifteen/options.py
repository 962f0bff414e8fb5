"""The puzzle's defaults. Light enough for `xlife --help` to import."""

DEFAULT_SIDE = 4
DEFAULT_SPEED = 4
DEFAULT_TIME_LIMIT = 10
MAX_TYPED = 500  # moves, in a workbook without macros

TILE, HOME, HINT, FAULT, FRAME = "2F6FD0", "2E8B57", "FFC64D", "D93025", "17325C"
