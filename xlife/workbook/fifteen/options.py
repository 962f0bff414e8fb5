"""The puzzle's defaults. Light enough for `xlife --help` to import."""

DEFAULT_SIDE = 4
DEFAULT_SPEED = 4
DEFAULT_TIME_LIMIT = 10
