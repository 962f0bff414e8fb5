"""The worksheet functions, as plain Python.

`xlife.live.udfs` hands them to xlwings, and `xlife.saved.macros` writes their VBA wrappers
from these signatures. A wrapper fills in `language` itself. A function never raises: it returns a
message, which the cell then shows.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xlife.errors import XlifeError
from xlife.fifteen.actions import HINT_SECONDS
from xlife.fifteen.foreign.tiles import BadTiles, read_board
from xlife.fifteen.rules.board import BadMove, Board, check_size
from xlife.fifteen.rules.solver import solve
from xlife.life import lab
from xlife.life.rules.board import Laws
from xlife.life.rules.cycles import find_cycle, jump
from xlife.life.rules.fate import identify
from xlife.life.rules.library import LIBRARY, UnknownName, from_library
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.life.wording import translated, worded
from xlife.spreadsheet.sheet import Rows
from xlife.spreadsheet.texts import texts_in
from xlife.spreadsheet.values import as_count, as_switch, as_text, is_alive

Grid = list[list[int]]

_ERRORS = frozenset(
    {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
)


def life_next(
    cells: object, rule: object = None, torus: object = None, language: object = "en"
) -> Grid | str:
    """The next generation of a range, as 1 and 0. The defaults are B3/S23 and a torus."""
    return life_after(cells, 1, rule, torus, language)


def life_after(
    cells: object, n: object, rule: object = None, torus: object = None, language: object = "en"
) -> Grid | str:
    """A range after n generations, as 1 and 0."""
    start, steps = _pattern(cells, rule, torus, language), as_count(n)
    if isinstance(start, str):
        return start
    if steps is None:
        return texts_in(str(language), "life")["udf_bad_steps"]
    try:
        return _grid(jump(start.board, start.laws, steps))
    except XlifeError:
        return texts_in(str(language), "life")["udf_no_repeat"]


def life_period(
    cells: object, rule: object = None, torus: object = None, language: object = "en"
) -> int | str:
    """The period that a range ends up with: 1 if it dies out or stands still."""
    start = _pattern(cells, rule, torus, language)
    if isinstance(start, str):
        return start
    cycle = find_cycle(start.board, start.laws)
    return cycle.period if cycle else texts_in(str(language), "life")["udf_no_repeat"]


def life_identify(cells: object, rule: object = None, language: object = "en") -> str:
    """What becomes of a range's cells on the endless plane, in words."""
    start = _pattern(cells, rule, None, language)
    if isinstance(start, str):
        return start
    if 0 in start.laws.rule.born:
        return texts_in(str(language), "life", "findings")["endless_rule"]
    found = identify(replace(start, arena=None), lab.GENERATIONS, lab.timer())
    return " ".join(worded(found, str(language))).strip()


def life_pattern(name: object, language: object = "en") -> Grid | str:
    """A pattern of the library, as 1 and 0."""
    shown = {translated(known, str(language)).lower(): known for known in LIBRARY}
    try:
        return _grid(from_library(shown.get(as_text(name).lower(), as_text(name))).board)
    except UnknownName as error:
        names = ", ".join(error.nearest or list(LIBRARY)[:3])
        return texts_in(str(language), "life")["udf_bad_name"].format(names=names)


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
    "life": [life_next, life_after, life_period, life_identify, life_pattern],
    "fifteen": [fifteen_move, fifteen_solvable, fifteen_solve],
}


def _pattern(cells: object, rule: object, torus: object, language: object) -> Pattern | str:
    """The board in a range with its laws, or what is wrong with them."""
    texts, rows = texts_in(str(language), "life"), _as_rows(cells)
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
    return Pattern.of_board(board, Laws(parsed, wraps))


def _grid(board: NDArray[np.bool_]) -> Grid:
    grid: Grid = board.astype(int).tolist()
    return grid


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
