"""A board is a rectangle of booleans. Laws turn one board into the next."""

import random
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from xlife.errors import XlifeError
from xlife.life.rule import Rule

Board = NDArray[np.bool_]
Shape = tuple[int, int]  # rows, columns


@dataclass(frozen=True)
class Laws:
    """A rule and the edges under which it is played."""

    rule: Rule
    torus: bool

    def __str__(self) -> str:
        return f"{self.rule} {self.edges}"

    @property
    def edges(self) -> str:
        return "torus" if self.torus else "bounded"

    def next_board(self, board: Board) -> Board:
        grid = with_border(board, self.torus)
        threes = grid[:-2] + grid[1:-1] + grid[2:]
        nines = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:]
        following: Board = self._outcomes.take(nines + 8 * grid[1:-1, 1:-1])
        return following

    @cached_property
    def _outcomes(self) -> Board:
        """The next state, indexed by the count of neighbours, plus 9 for a live cell."""
        rule = self.rule
        return np.array([n in counts for counts in (rule.born, rule.survives) for n in range(9)])


def with_border(board: Board, torus: bool) -> NDArray[np.uint8]:
    """The board as 0 and 1 inside a border: the opposite edges on a torus, else dead cells."""
    rows, columns = board.shape
    grid = np.zeros((rows + 2, columns + 2), np.uint8)
    grid[1:-1, 1:-1] = board
    if torus:
        grid[0], grid[-1] = grid[-2], grid[1]
        grid[:, 0], grid[:, -1] = grid[:, -2], grid[:, 1]
    return grid


def population(board: Board) -> int:
    return int(np.count_nonzero(board))


def random_board(shape: Shape, count: int, seed: int | None = None) -> Board:
    """A board with exactly `count` live cells, each such board as likely as any other."""
    board = np.zeros(shape, bool)
    if not 0 <= count <= board.size:
        raise XlifeError(f"cannot place {count} random cells; choose from 0 to {board.size}")
    board.flat[random.Random(seed).sample(range(board.size), count)] = True
    return board
