"""Life's worksheet functions, as plain Python. `Game.functions` says how they are called."""

from dataclasses import replace

import numpy as np

from xlife.errors import XlifeError
from xlife.life.actions import CLICK_GENERATIONS, CLICK_SECONDS, timer
from xlife.life.rules.board import Board, Laws
from xlife.life.rules.cycles import find_cycle, jump
from xlife.life.rules.library import LIBRARY, UnknownName, from_library
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.life.store import is_alive
from xlife.life.wording import pattern_named, tell_fate, texts_in
from xlife.spreadsheet.sheet import as_count, as_rows, as_switch, as_text, is_left_out

Grid = list[list[int]]

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!")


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
        return texts_in(str(language)).messages["udf_bad_steps"]
    try:
        return _grid(jump(start.board, start.laws, steps))
    except XlifeError:
        return texts_in(str(language)).messages["udf_no_repeat"]


def life_period(
    cells: object, rule: object = None, torus: object = None, language: object = "en"
) -> int | str:
    """The period that a range ends up with: 1 if it dies out or stands still."""
    start = _pattern(cells, rule, torus, language)
    if isinstance(start, str):
        return start
    cycle = find_cycle(start.board, start.laws)
    return cycle.period if cycle else texts_in(str(language)).messages["udf_no_repeat"]


def life_identify(cells: object, rule: object = None, language: object = "en") -> str:
    """What becomes of a range's cells on the endless plane, in words."""
    start = _pattern(cells, rule, None, language)
    if isinstance(start, str):
        return start
    on_plane = replace(start, arena=None)
    told = tell_fate(on_plane, str(language), CLICK_GENERATIONS, timer(CLICK_SECONDS))
    return " ".join(told).strip()


def life_pattern(name: object, language: object = "en") -> Grid | str:
    """A pattern of the library, as 1 and 0."""
    try:
        return _grid(from_library(pattern_named(name) or as_text(name)).board)
    except UnknownName as error:
        names = ", ".join(error.nearest or list(LIBRARY)[:3])
        return texts_in(str(language)).messages["udf_bad_name"].format(names=names)


FUNCTIONS = (life_next, life_after, life_period, life_identify, life_pattern)


def _pattern(cells: object, rule: object, torus: object, language: object) -> Pattern | str:
    """The board in a range with its laws, or what is wrong with them."""
    texts, rows = texts_in(str(language)).messages, as_rows(cells)
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value in _ERRORS:
                return texts["udf_bad_cell"].format(row=row, column=column, error=value)
    try:
        parsed = CONWAY if is_left_out(rule) else parse_rule(as_text(rule))
    except XlifeError:
        return texts["bad_rule"]
    wraps = True if is_left_out(torus) else as_switch(torus)
    if wraps is None:
        return texts["bad_torus"]
    board = np.array([[is_alive(value) for value in values] for values in rows])
    return Pattern.of_board(board, Laws(parsed, wraps))


def _grid(board: Board) -> Grid:
    return [row.tolist() for row in board.astype(int)]
