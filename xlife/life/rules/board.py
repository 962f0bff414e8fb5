"""A board is a rectangle of booleans. Laws turn one board into the next."""

import math
import random
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from xlife.errors import XlifeError
from xlife.life.rules import code
from xlife.life.rules.bitboard import bit_stepper, from_bits, to_bits
from xlife.life.rules.rule import Rule

Board = NDArray[np.bool_]
Shape = tuple[int, int]  # rows, columns

OWN_RULE = "own formulas"

_DEAD_TEXTS = frozenset({"", ".", "0", "FALSE"})


class OwnRule(Protocol):
    """A workbook's changed formulas, at one generation. They may see more than live and dead."""

    @property
    def label(self) -> str | None:
        """What the workbook's history calls it, if not by the name of its B/S rule."""

    @property
    def varies(self) -> bool:
        """Whether the same board may be followed by another, by chance or by the generation."""

    @property
    def cells(self) -> NDArray[np.float64]:
        """What the arena holds, in the compiler's codes."""

    def step(self, board: Board) -> "tuple[Board, OwnRule]": ...

    def can_step(self) -> bool: ...


@dataclass(frozen=True)
class Laws:
    """A rule and the edges under which it is played. An `own` rule takes the place of both."""

    rule: Rule
    torus: bool
    own: OwnRule | None = None

    def __str__(self) -> str:
        return f"{(self.own and self.own.label) or self.rule} {self.edges}"

    @property
    def rule_name(self) -> str:
        return OWN_RULE if self.own else str(self.rule)

    @property
    def are_formulas(self) -> bool:
        return self.own is not None

    @property
    def varies(self) -> bool:
        return bool(self.own and self.own.varies)

    @property
    def edges(self) -> str:
        return "torus" if self.torus else "bounded"

    def encode(self, board: Board) -> str:
        return code.encode(board)

    def decode(self, text: str, /, shape: Shape) -> Board | None:
        return code.decode(text, shape)

    def can_step(self, board: Board) -> bool:
        return self.own is None or self.own.can_step()

    def is_at_rest(self, board: Board) -> bool:
        return False

    def next_board(self, board: Board) -> Board:
        return self.after(board, 1)

    def played(self, board: Board, steps: int = 1) -> "tuple[Board, Laws]":
        """The board so many steps on, and the laws from there."""
        if (own := self.own) is None:
            return self.after(board, steps), self
        for _ in range(steps):
            board, own = own.step(board)
        return board, Laws(self.rule, self.torus, own)

    def repeats(self, board: Board, period: int) -> bool:
        """Whether the game is the same again after so many steps, in all that its cells hold."""
        later, laws = self.played(board, period)
        if self.own and laws.own:
            return not self.varies and np.array_equal(self.own.cells, laws.own.cells)
        return np.array_equal(board, later)

    def after(self, board: Board, steps: int) -> Board:
        if self.own:
            return self.played(board, steps)[0]
        step, bits = bit_stepper(self.rule, board.shape, self.torus), to_bits(board)
        for _ in range(steps):
            bits = step(bits)
        return from_bits(bits, board.shape)


def is_alive(value: object) -> bool:
    """Whether a cell's value is a live cell: all but empty, 0, FALSE and `.`, so a space too."""
    if isinstance(value, str):
        return value.upper() not in _DEAD_TEXTS
    if isinstance(value, float) and math.isnan(value):
        return False
    return bool(value)


def population(board: Board) -> int:
    return int(np.count_nonzero(board))


def random_board(shape: Shape, count: int, seed: int | None = None) -> Board:
    """A board with exactly `count` live cells, each such board as likely as any other."""
    board = np.zeros(shape, bool)
    if not 0 <= count <= board.size:
        raise XlifeError(f"cannot place {count} random cells; choose from 0 to {board.size}")
    board.flat[random.Random(seed).sample(range(board.size), count)] = True
    return board
