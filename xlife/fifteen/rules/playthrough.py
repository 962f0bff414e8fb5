"""A game of the puzzle: a deal, the moves played since, and the plans that lead to the goal."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from xlife.fifteen.rules.board import Board, undoing, without_detours
from xlife.system.arrays import LikeAnArray

# With the longest plan added, the moves must still fit one spreadsheet cell.
MAX_MOVES = 25_000


class Plan(NamedTuple):
    """All the moves from the deal to the goal. The first `start` were played before it was made."""

    start: int
    shortest: bool
    moves: str

    def continues(self, played: str) -> bool:
        return self.start <= len(played) < len(self.moves) and self.moves.startswith(played)


@dataclass(frozen=True)
class Playthrough:
    """A board with its moves and plans. The deal's plan is kept, so Undo leads back to it."""

    board: Board
    played: str = ""
    deal_plan: Plan | None = None
    latest_plan: Plan | None = None
    undone: str = ""  # the moves that Redo would play
    seconds: int = 0
    helped: bool = False  # Hint has marked a tile, or Solve has made a move
    level: int | None = None  # the Depth that it was dealt at, 0 for any; None if it was not dealt

    @property
    def plan(self) -> Plan | None:
        plans = (self.deal_plan, self.latest_plan)
        return next((plan for plan in plans if plan and plan.continues(self.played)), None)

    @property
    def remaining(self) -> str:
        return self.plan.moves[len(self.played) :] if self.plan else ""

    @property
    def way_back(self) -> str:
        """The shortest way that goes back to a known plan and follows it. It may be empty."""
        plans = filter(None, (self.deal_plan, self.latest_plan))
        ways = (without_detours(undoing(self.played) + plan.moves) for plan in plans)
        return min(ways, key=len, default="")

    def after(self, moves: str) -> Self:
        undone = self.undone.removeprefix(moves) if self.undone.startswith(moves) else ""
        board = self.board.after(moves)
        return replace(self, board=board, played=self.played + moves, undone=undone)

    def before(self, count: int) -> Self:
        kept = len(self.played) - count
        board = self.board.after(undoing(self.played[kept:]))
        return replace(
            self, board=board, played=self.played[:kept], undone=self.played[kept:] + self.undone
        )

    def with_plan(self, moves: str, *, shortest: bool) -> Self:
        plan = Plan(len(self.played), shortest, self.played + moves)
        if not self.played:
            return replace(self, deal_plan=plan)
        # A plan that is followed would come first.
        kept = None if self.plan is self.deal_plan else self.deal_plan
        return replace(self, deal_plan=kept, latest_plan=plan)


@dataclass(frozen=True)
class FifteenState(LikeAnArray):
    """One position of the puzzle. `tiles` are its rows, with 0 for the gap."""

    game: ClassVar[str] = "fifteen"
    tiles: tuple[tuple[int, ...], ...]
    moves: int
    solved: bool
    solvable: bool

    @property
    def array(self) -> NDArray[np.int64]:
        return np.array(self.tiles, np.int64)

    def summary(self) -> str:
        verdict = "solved" if self.solved else "not solved" if self.solvable else "unsolvable"
        return f"{len(self.tiles[0])}x{len(self.tiles)}, moves made: {self.moves}, {verdict}"

    def picture(self) -> list[str]:
        return ["".join(f"{tile or '.':>3}" for tile in row) for row in self.tiles]


def state_of(play: Playthrough) -> FifteenState:
    board = play.board
    return FifteenState(board.grid, len(play.played), board.solved, board.solvable)
