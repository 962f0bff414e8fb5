"""The shortest solution that can be had in the time allowed."""

import time
from dataclasses import dataclass, field, replace

from xlife.fifteen.rules.board import Board, without_detours
from xlife.fifteen.rules.peeling import peel
from xlife.fifteen.rules.search import OutOfTime, Search
from xlife.fifteen.rules.stages import by_stages
from xlife.fifteen.rules.tables import MAX_CELLS

_QUICK_BEAM, _WIDE_BEAM = 500, 4000
_WORTH_A_BEAM = 60_000  # boards visited


@dataclass(frozen=True)
class Solution:
    """The moves that solve a board, or None if none do. `shortest` is true only when proven.

    `expanded` counts the boards whose successors were made. Where there is no solution,
    `explanation` says why the board has none, or how far a method got before it gave up.
    `generated` counts those successors, for a textbook's method. `too_high` tells whether an
    estimate ever guessed more moves than a board needs; None if that is not known.
    `swap` is two tiles whose exchange would make it solvable. A comparison has its `runs`.
    """

    solvable: bool
    solution: str | None
    shortest: bool
    method: str = field(default="fast", compare=False)
    estimate: str | None = field(default=None, compare=False)
    expanded: int = field(default=0, compare=False)
    seconds: float = field(default=0, compare=False)
    explanation: str | None = field(default=None, compare=False)
    swap: tuple[int, int] | None = field(default=None, compare=False)
    generated: int = field(default=0, compare=False)
    too_high: bool | None = field(default=False, compare=False)
    runs: "tuple[Solution, ...]" = field(default=(), compare=False, repr=False)


def solve(board: Board, seconds: float) -> Solution:
    """Find the shortest solution that so many seconds allow, not counting the tables' building."""
    if not board.solvable:
        return Solution(False, None, False)
    if board.solved:
        return Solution(True, "", True)
    if len(board.tiles) > MAX_CELLS:
        moves = _by_peeling(board)
        moves = by_stages(board, len(moves)) or moves
        return Solution(True, moves, len(moves) == board.distance)

    search, began = Search(board), time.monotonic()
    found = _searched(board, search, seconds)
    return replace(
        found, estimate="tables", expanded=search.visited, seconds=time.monotonic() - began
    )


def _searched(board: Board, search: Search, seconds: float) -> Solution:
    deadline = time.monotonic() + seconds
    length, known = search.lower_bound, None
    try:
        # Every solution of a board has the same parity as the bound.
        while known is None or length < len(known):
            if shortest := search.within(length, deadline):
                return Solution(True, shortest, True)
            length += 2
            # If nothing is shorter than a quick answer, the costliest round is spared.
            if known is None and search.visited > _WORTH_A_BEAM:
                known = search.beam(_QUICK_BEAM)
    except OutOfTime:
        answers = filter(None, [known, search.beam(_WIDE_BEAM), _by_peeling(board)])
        best = min(answers, key=len)
        return Solution(True, best, len(best) <= length)
    return Solution(True, known, True)


def _by_peeling(board: Board) -> str:
    outer, core = peel(board)
    search = Search(core)
    length = search.lower_bound
    while (inner := search.within(length, deadline=float("inf"))) is None:
        length += 2
    return without_detours(outer + inner)
