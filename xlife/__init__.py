"""Conway's Game of Life as an Excel workbook with real buttons.

The names in `__all__` are the public API; everything in the subpackages is internal.
"""

from typing import TYPE_CHECKING

from xlife.errors import XlifeError

if TYPE_CHECKING:
    from xlife.api import LifeState, back, new_life, run, show, step

__all__ = ["LifeState", "XlifeError", "back", "new_life", "run", "show", "step"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `xlife --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'xlife' has no attribute {name!r}")
    from xlife import api

    return getattr(api, name)
