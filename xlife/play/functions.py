"""The worksheet functions, as plain Python.

`xlife.live.udfs` hands them to xlwings, and `xlife.workbook.udf_wrappers` writes their VBA wrappers
from these signatures. A wrapper fills in `language` itself. A function never raises: it returns a
message, which the cell then shows.
"""

from collections.abc import Callable

import numpy as np

from xlife.errors import XlifeError
from xlife.life.board import Laws
from xlife.life.rule import CONWAY, parse_rule
from xlife.play.sheet import Rows
from xlife.play.values import as_switch, as_text, is_alive
from xlife.texts import texts_in

_ERRORS = frozenset(
    {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
)


def life_next(
    cells: object, rule: object = None, torus: object = None, language: object = "en"
) -> list[list[int]] | str:
    """The next generation of a range, as 1 and 0. The defaults are B3/S23 and a torus."""
    texts = texts_in(language if isinstance(language, str) else "en")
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


FUNCTIONS: list[Callable[..., object]] = [life_next]


def _as_rows(cells: object) -> Rows:
    """Excel passes one cell as a plain value, and may pass one row as a flat list."""
    if not isinstance(cells, list | tuple):
        return [[cells]]
    return cells if cells and isinstance(cells[0], list | tuple) else [cells or [None]]


def _left_out(value: object) -> bool:
    return value is None or value == "" or (isinstance(value, float) and np.isnan(value))
