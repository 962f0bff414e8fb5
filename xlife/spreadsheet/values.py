"""What the things that people type into cells mean. The workbook's formulas read them alike."""

import math

from xlife.spreadsheet.sheet import Rows


def as_switch(value: object) -> bool | None:
    """The state of a check box's cell, or None if it holds something else."""
    if isinstance(value, str):
        return {"TRUE": True, "FALSE": False, "": False}.get(value.upper())
    if value is None or isinstance(value, int | float):
        return bool(value)
    return None


def as_number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def as_count(value: object) -> int | None:
    """A whole number from 0 up, or None."""
    number = as_number(value)
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def as_rows(cells: object) -> Rows:
    """A worksheet function's range as rows. Excel passes one cell bare, and may flatten one row."""
    if not isinstance(cells, list | tuple):
        return [[cells]]
    return cells if cells and isinstance(cells[0], list | tuple) else [cells or [None]]


def is_left_out(argument: object) -> bool:
    return argument in (None, "") or (isinstance(argument, float) and math.isnan(argument))
