"""Conway's Game of Life and the 15-puzzle as Excel workbooks with real buttons.

The names in `__all__` are the public API; everything in the subpackages is internal.
"""

from typing import TYPE_CHECKING

from xlife.errors import XlifeError

if TYPE_CHECKING:
    from xlife.api import *

__all__ = [
    "Checked",
    "Fate",
    "FifteenState",
    "Headcount",
    "LessonFiles",
    "LifeState",
    "Parents",
    "PopulationAt",
    "Repaired",
    "Solution",
    "XlifeError",
    "back",
    "check",
    "export",
    "identify",
    "load",
    "move",
    "new_fifteen",
    "new_lesson",
    "new_life",
    "parent",
    "patterns",
    "place",
    "repair",
    "run",
    "set_options",
    "show",
    "solve",
    "step",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `xlife --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'xlife' has no attribute {name!r}")
    from xlife import api

    return getattr(api, name)
