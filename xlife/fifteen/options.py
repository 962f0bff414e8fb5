"""The puzzle's defaults. Light enough for `xlife --help` to import."""

METHODS = ("bfs", "dfs", "iddfs", "greedy", "astar", "wastar", "idastar")
ESTIMATES = ("misplaced", "manhattan", "conflicts", "tables")
DEFAULT_SIDE = 4
SIDES = (3, 4, 5)  # of the square boards between which a workbook with macros can change
DEFAULT_SPEED = 4
DEFAULT_TIME_LIMIT = 10
CLICK_SECONDS = 1.0  # how long a click may look for a shortest solution
MAX_DEPTH = 50
MAX_TYPED, DEALS = 500, 99  # moves, and deals to choose from, in a workbook without macros

TILE, HOME, HINT, FAULT, FRAME = "2F6FD0", "2E8B57", "FFC64D", "D93025", "17325C"
