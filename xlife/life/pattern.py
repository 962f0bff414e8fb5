"""A pattern: live cells in a box, with whatever its file says about rule and edges."""

from dataclasses import dataclass

import numpy as np

from xlife.errors import XlifeError
from xlife.life.board import Board, Shape
from xlife.life.rule import Rule


@dataclass(frozen=True)
class Pattern:
    box: Board
    rule: Rule | None = None
    torus: bool | None = None
    field: Shape | None = None

    def centred(self, shape: Shape) -> Board:
        """The pattern in the middle of a board; an empty margin that doesn't fit is dropped."""
        box = self.box if _fits(self.box, shape) else cropped(self.box)
        height, width = box.shape
        if not _fits(box, shape):
            raise XlifeError(
                f"the pattern is {width}x{height} and does not fit a {shape[1]}x{shape[0]} arena; "
                f"--size {max(width, shape[1])}x{max(height, shape[0])} would hold it"
            )
        top, left = (shape[0] - height) // 2, (shape[1] - width) // 2
        board = np.zeros(shape, bool)
        board[top : top + height, left : left + width] = box
        return board


def cropped(board: Board) -> Board:
    """The smallest box that holds all the live cells."""
    rows, columns = np.nonzero(board)
    if not rows.size:
        return np.zeros((1, 1), bool)
    return board[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def _fits(box: Board, shape: Shape) -> bool:
    return bool(box.shape[0] <= shape[0] and box.shape[1] <= shape[1])
