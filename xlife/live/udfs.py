"""The worksheet functions as xlwings UDFs, which exist on Windows only."""

import inspect
from collections.abc import Callable
from types import FunctionType

import xlwings as xw

from xlife.fifteen import functions as fifteen
from xlife.life import functions

__all__ = [
    "fifteen_move",
    "fifteen_solvable",
    "fifteen_solve",
    "life_after",
    "life_identify",
    "life_next",
    "life_pattern",
    "life_period",
]


def _udf(function: Callable[..., object]) -> Callable[..., object]:
    # A copy without annotations, which xlwings would take for the names of converters.
    udf = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    xw.func(udf)
    for name in inspect.signature(function).parameters:
        # Without err_to_str, an error value would arrive as an empty cell.
        xw.arg(name, ndim=2 if name == "cells" else None, err_to_str=True)(udf)
    return udf


life_next = _udf(functions.life_next)
life_after = _udf(functions.life_after)
life_period = _udf(functions.life_period)
life_identify = _udf(functions.life_identify)
life_pattern = _udf(functions.life_pattern)
fifteen_move = _udf(fifteen.fifteen_move)
fifteen_solvable = _udf(fifteen.fifteen_solvable)
fifteen_solve = _udf(fifteen.fifteen_solve)
