"""The public functions: make a workbook, and play a saved one with no spreadsheet program."""

from pathlib import Path

from xlife.api import fifteen, life
from xlife.api.checks import check_count, is_workbook
from xlife.api.exporting import export
from xlife.api.fifteen import Tiles, move, new_fifteen, solve
from xlife.api.lab import Headcount, Parents, identify, parent
from xlife.api.life import load, new_life, patterns, run, step
from xlife.api.sources import read_pattern
from xlife.fifteen.solver import Solution
from xlife.fifteen.state import FifteenState
from xlife.life.fate import Fate
from xlife.life.state import LifeState, state_of_pattern
from xlife.play import fifteen as play_fifteen
from xlife.play import life as play_life
from xlife.workbook.files import PathLike, about
from xlife.workbook.saved import SavedBook
from xlife.workbook.saving import change, read_book

__all__ = [
    "Fate",
    "FifteenState",
    "Headcount",
    "LifeState",
    "Parents",
    "Solution",
    "back",
    "export",
    "identify",
    "load",
    "move",
    "new_fifteen",
    "new_life",
    "parent",
    "patterns",
    "run",
    "show",
    "solve",
    "step",
]


def show(
    source: PathLike | None = None,
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
) -> LifeState | FifteenState:
    """The state of a workbook, of a Life pattern in a box of its own, or of a puzzle's tiles."""
    if source is None or tiles is not None or size is not None:
        return move(source, "", tiles=tiles, size=size)
    if not is_workbook(source):
        return state_of_pattern(read_pattern(source))
    with about(Path(source)):
        return _state_in(read_book(Path(source)))


def back(
    path: PathLike, n: int = 1, *, output: PathLike | None = None, force: bool = False
) -> LifeState | FifteenState:
    """Take back `n` generations or moves. If history does not reach that far, nothing changes."""
    check_count("n", n)

    def take_back(book: SavedBook) -> None:
        (play_life if book.game == "life" else play_fifteen).back(book, n)

    return _state_in(change(path, take_back, output=output, force=force))


def _state_in(book: SavedBook) -> LifeState | FifteenState:
    return life.state_in(book) if book.game == "life" else fifteen.state_in(book)
