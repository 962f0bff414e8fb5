"""Putting a pattern on a board, and a board into an arena of another size."""

import numpy as np

from xlife.errors import XlifeError
from xlife.life.rules.board import Board, Shape
from xlife.life.rules.pattern import Pattern

TURNS = (0, 90, 180, 270)


def oriented(pattern: Pattern, turn: int, *, flip: bool) -> Pattern:
    """The pattern in its smallest box, mirrored left to right and then turned clockwise."""
    rows, columns = pattern.cells.T
    if flip:
        columns = -columns
    for _ in range(turn // 90):
        rows, columns = columns, -rows
    return Pattern.of_cells(np.column_stack([rows, columns]))


def with_pattern(board: Board, pattern: Pattern, at: tuple[int, int], *, torus: bool) -> Board:
    """The board with the pattern's cells added, the top left of its box being `at`."""
    (rows, columns), (height, width) = board.shape, pattern.shape
    if not (0 <= at[0] < rows and 0 <= at[1] < columns):
        raise XlifeError(
            f"{at[0]},{at[1]} is outside the arena; give a row from 0 to {rows - 1} "
            f"and a column from 0 to {columns - 1}"
        )
    if not pattern.fits(board.shape):
        raise XlifeError(
            f"the pattern is {width}x{height} and does not fit a {columns}x{rows} arena; "
            "`xlife set --size` makes that larger"
        )
    if not torus and (at[0] + height > rows or at[1] + width > columns):
        raise XlifeError(
            f"at {at[0]},{at[1]} the pattern would fall off the bounded arena; "
            f"the last place for it is {rows - height},{columns - width}"
        )
    placed = board.copy()
    placed[tuple(((pattern.cells + at) % board.shape).T)] = True
    return placed


def resized(board: Board, shape: Shape) -> Board | None:
    """The board with margins added or cut on all sides alike; None if that cuts live cells."""
    cells = np.argwhere(board) + (np.array(shape) - board.shape) // 2
    if ((cells < 0) | (cells >= shape)).any():
        return None
    moved = np.zeros(shape, bool)
    moved[tuple(cells.T)] = True
    return moved


def lies_across_a_seam(board: Board) -> bool:
    return bool((board[0].any() and board[-1].any()) or (board[:, 0].any() and board[:, -1].any()))
