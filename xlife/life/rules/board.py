"""A board is a rectangle of booleans. Laws turn one board into the next."""

import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlife.errors import XlifeError
from xlife.life.rules import wordboard
from xlife.life.rules.bitboard import bit_stepper, from_bits, to_bits
from xlife.life.rules.rule import Rule

Board = NDArray[np.bool_]
Shape = tuple[int, int]  # rows, columns

_MAX_BITBOARD_CELLS, _STEPS_WORTH_PACKING = 256 * 256, 4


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
        return self.after(board, 1)

    def after(self, board: Board, steps: int) -> Board:
        if board.size > _MAX_BITBOARD_CELLS and steps > _STEPS_WORTH_PACKING:
            return wordboard.after(board, self.rule, self.torus, steps)
        step, bits = bit_stepper(self.rule, board.shape, self.torus), to_bits(board)
        for _ in range(steps):
            bits = step(bits)
        return from_bits(bits, board.shape)


def population(board: Board) -> int:
    return int(np.count_nonzero(board))


def random_board(shape: Shape, count: int, seed: int | None = None) -> Board:
    """A board with exactly `count` live cells, each such board as likely as any other."""
    board = np.zeros(shape, bool)
    if not 0 <= count <= board.size:
        raise XlifeError(f"cannot place {count} random cells; choose from 0 to {board.size}")
    board.flat[random.Random(seed).sample(range(board.size), count)] = True
    return board
