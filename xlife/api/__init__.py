"""The public functions: make a workbook, and play a saved one with no spreadsheet program.

`xlife.__all__` lists what is exported from here.
"""

from pathlib import Path

from xlife.api import fifteen, life
from xlife.api.checking import Repaired, check, repair
from xlife.api.common import check_count, checked_flags, is_workbook
from xlife.api.exporting import export
from xlife.api.fifteen import Tiles, move, new_fifteen, solve
from xlife.api.laboratory import Headcount, Parents, PopulationAt, identify, parent
from xlife.api.lesson import LessonFiles, new_lesson
from xlife.api.life import load, new_life, patterns, run, step
from xlife.api.sources import read_pattern
from xlife.errors import XlifeError
from xlife.fifteen import actions as play_fifteen
from xlife.fifteen.rules.solver import Solution
from xlife.fifteen.rules.state import FifteenState
from xlife.game import Checked
from xlife.life import actions as play_life
from xlife.life.rules.fate import Fate
from xlife.life.rules.state import LifeState, state_of_pattern
from xlife.saved.editing import GameSheet, edit_saved, read_game
from xlife.spreadsheet.files import PathLike, naming_file


def show(
    source: PathLike | None = None,
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
    arena: str | None = None,
    rule: str | None = None,
    edges: str | None = None,
) -> LifeState | FifteenState:
    """The state of a workbook, of a Life pattern in a box of its own, or of a puzzle's tiles."""
    if source is not None and size is not None:
        raise XlifeError(
            "here --size goes with --tiles; `xlife new life` puts a pattern in an arena"
        )
    if source is None or tiles is not None:
        return move(source, "", tiles=tiles, size=size)
    if not is_workbook(source):
        return state_of_pattern(read_pattern(source, rule=rule, edges=edges, arena=arena))
    with naming_file(Path(source)):
        sheet = read_game(Path(source), flags=checked_flags(arena, rule, edges))
        if sheet.game == "life":
            life.apply_laws(sheet, checked_flags(arena, rule, edges))
        return _state_in(sheet)


def back(
    path: PathLike, n: int = 1, *, output: PathLike | None = None, force: bool = False
) -> LifeState | FifteenState:
    """Take back `n` generations or moves. If history does not reach that far, nothing changes."""
    check_count("n", n)

    def take_back(book: GameSheet) -> None:
        (play_life if book.game == "life" else play_fifteen).back(book, n)

    return _state_in(edit_saved(path, take_back, output=output, force=force))


def _state_in(book: GameSheet) -> LifeState | FifteenState:
    return life.state_in(book) if book.game == "life" else fifteen.state_in(book)
