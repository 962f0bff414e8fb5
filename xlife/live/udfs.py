"""The worksheet functions as xlwings UDFs, which exist on Windows only."""

import inspect
from collections.abc import Callable
from types import FunctionType

import xlwings as xw

from xlife.games import worksheet_functions


def _udf(function: Callable[..., object]) -> Callable[..., object]:
    # A copy without annotations, which xlwings would take for the names of converters.
    udf = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    xw.func(udf)
    for name in inspect.signature(function).parameters:
        # Without err_to_str, an error value would arrive as an empty cell.
        xw.arg(name, ndim=2 if name == "cells" else None, err_to_str=True)(udf)
    return udf


_UDFS = {f.__name__: _udf(f) for f in worksheet_functions()}
# xlwings looks each one up here by the name that its VBA wrapper gives.
globals().update(_UDFS)
__all__ = sorted(_UDFS)
