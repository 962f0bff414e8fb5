"""The shortest solution that can be had in the time allowed."""

import time
from dataclasses import dataclass

from xlife.fifteen.board import Board, undoing
from xlife.fifteen.peeling import peel
from xlife.fifteen.search import OutOfTime, Search
from xlife.fifteen.tables import MOST_CELLS

_QUICK_BEAM, _WIDE_BEAM = 500, 4000


@dataclass(frozen=True)
class Solution:
    """`solution` is None for a board that has none. `shortest` is true only when proven."""

    solvable: bool
    solution: str | None
    shortest: bool


def solve(board: Board, seconds: float) -> Solution:
    """The time is that of the search; building the tables on first use comes on top."""
    if not board.solvable:
        return Solution(False, None, False)
    if board.solved:
        return Solution(True, "", True)
    if len(board.tiles) > MOST_CELLS:
        moves = _by_peeling(board)
        return Solution(True, moves, len(moves) == board.distance)

    search = Search(board)
    deadline = time.monotonic() + seconds
    # A quick answer first: if nothing shorter exists, the costliest round is spared.
    known = search.beam(_QUICK_BEAM) or _by_peeling(board)
    try:
        # Every solution of a board has the same parity as the bound.
        for length in range(search.lower_bound, len(known), 2):
            if shorter := search.within(length, deadline):
                return Solution(True, shorter, True)
    except OutOfTime:
        return Solution(True, min(known, search.beam(_WIDE_BEAM) or known, key=len), False)
    return Solution(True, known, True)


def _by_peeling(board: Board) -> str:
    outer, core = peel(board)
    search = Search(core)
    length = search.lower_bound
    while (inner := search.within(length, deadline=float("inf"))) is None:
        length += 2

    moves: list[str] = []
    for move in outer + inner:
        if moves and moves[-1] == undoing(move):
            moves.pop()
        else:
            moves.append(move)
    return "".join(moves)
