"""The puzzle as a search problem: a start, a goal, and the moves between boards.

A board is its tiles as bytes, which take little memory and can be a dictionary's key.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from xlife.errors import XlifeError
from xlife.fifteen.rules.board import TILE_OFFSETS, Board


@dataclass(frozen=True)
class Problem:
    board: Board
    target: Board

    def __post_init__(self) -> None:
        if (self.board.rows, self.board.columns) != (self.target.rows, self.target.columns):
            raise XlifeError("the goal must have the same size as the board")

    @cached_property
    def start(self) -> bytes:
        return bytes(self.board.tiles)

    @cached_property
    def goal(self) -> bytes:
        return bytes(self.target.tiles)

    @property
    def solvable(self) -> bool:
        """Moves keep every board within one of two halves, so both must lie in the same."""
        return self.board.solvable == self.target.solvable

    def successors(self, tiles: bytes) -> Iterator[tuple[str, bytes]]:
        """Each move that can be made, and the board that it makes."""
        gap = tiles.index(0)
        for move, cell in self._movers[gap]:
            moved = bytearray(tiles)
            moved[gap], moved[cell] = moved[cell], 0
            yield move, bytes(moved)

    @cached_property
    def _movers(self) -> list[list[tuple[str, int]]]:
        cells = (
            [(move, self.board.mover(move, gap)) for move in TILE_OFFSETS]
            for gap in range(len(self.start))
        )
        return [[(move, cell) for move, cell in pairs if cell is not None] for pairs in cells]
