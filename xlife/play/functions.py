"""The worksheet functions, as plain Python.

`xlife.live.udfs` hands them to xlwings, and `xlife.workbook.udf_wrappers` writes their VBA wrappers
from these signatures. A wrapper fills in `language` itself. A function never raises: it returns a
message, which the cell then shows.
"""

from collections.abc import Callable

import numpy as np

from xlife.errors import XlifeError
from xlife.fifteen.board import BadMove, Board, check_size
from xlife.fifteen.solver import solve
from xlife.life.board import Laws
from xlife.life.rule import CONWAY, parse_rule
from xlife.play.fifteen import HINT_SECONDS
from xlife.play.sheet import Rows
from xlife.play.tiles import BadTiles, read_board
from xlife.play.values import as_switch, as_text, is_alive
from xlife.texts import texts_in

_ERRORS = frozenset(
    {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
)


def life_next(
    cells: object, rule: object = None, torus: object = None, language: object = "en"
) -> list[list[int]] | str:
    """The next generation of a range, as 1 and 0. The defaults are B3/S23 and a torus."""
    texts = texts_in(str(language), "life")
    rows = _as_rows(cells)
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value in _ERRORS:
                return texts["udf_bad_cell"].format(row=row, column=column, error=value)
    try:
        parsed = CONWAY if _left_out(rule) else parse_rule(as_text(rule))
    except XlifeError:
        return texts["bad_rule"]
    wraps = True if _left_out(torus) else as_switch(torus)
    if wraps is None:
        return texts["bad_torus"]
    board = np.array([[is_alive(value) for value in values] for values in rows])
    result: list[list[int]] = Laws(parsed, wraps).next_board(board).astype(int).tolist()
    return result


def fifteen_move(cells: object, moves: object, language: object = "en") -> list[list[object]] | str:
    """The board after these moves, such as "LLUR". The gap is an empty text."""
    board = _tiles(cells, language)
    if isinstance(board, str):
        return board
    try:
        grid = board.after("" if _left_out(moves) else as_text(moves)).grid
    except BadMove as error:
        text = texts_in(str(language), "fifteen")[
            "udf_bad_move" if error.known else "udf_bad_letter"
        ]
        return text.format(place=error.place, letter=error.letter)
    return [[tile or "" for tile in row] for row in grid]


def fifteen_solvable(cells: object, language: object = "en") -> bool | str:
    """Whether the board can be solved."""
    board = _tiles(cells, language)
    return board if isinstance(board, str) else board.solvable


def fifteen_solve(cells: object, language: object = "en") -> str:
    """The moves that solve the board: the shortest that can be found in a second."""
    board = _tiles(cells, language)
    if isinstance(board, str):
        return board
    moves = solve(board, HINT_SECONDS).solution
    return texts_in(str(language), "fifteen")["unsolvable"] if moves is None else moves


FUNCTIONS: dict[str, list[Callable[..., object]]] = {
    "life": [life_next],
    "fifteen": [fifteen_move, fifteen_solvable, fifteen_solve],
}


def _tiles(cells: object, language: object) -> Board | str:
    """The board in a range, or what is wrong with it."""
    texts, rows = texts_in(str(language), "fifteen"), _as_rows(cells)
    try:
        check_size(len(rows), len(rows[0]))
        return read_board(rows, lambda row, column: f"R{row + 1}C{column + 1}")
    except BadTiles as error:
        return error.worded(texts)
    except XlifeError:
        return texts["udf_bad_size"]


def _as_rows(cells: object) -> Rows:
    """Excel passes one cell as a plain value, and may pass one row as a flat list."""
    if not isinstance(cells, list | tuple):
        return [[cells]]
    return cells if cells and isinstance(cells[0], list | tuple) else [cells or [None]]


def _left_out(value: object) -> bool:
    return value is None or value == "" or (isinstance(value, float) and np.isnan(value))
