"""The public functions that study a pattern: its fate, its far future and its past."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from xlife.api.any_game import check_export
from xlife.api.arguments import BoardKeywords, RuleKeywords, public
from xlife.api.life import read_pattern
from xlife.errors import XlifeError, require
from xlife.frame.game import Export, ReadOptions
from xlife.frame.sources import Source
from xlife.life import options
from xlife.life.game import LIFE
from xlife.life.positions import in_given_arena, with_bs_rule
from xlife.life.rules import fate
from xlife.life.rules.fate import Fate
from xlife.life.rules.patience import timer
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.playthrough import CellList, array_of, cell_list
from xlife.life.rules.rule import check_finite
from xlife.life.rules.tiles import future
from xlife.saved.building import exported
from xlife.system.arrays import LikeAnArray
from xlife.system.files import PathLike, replace_file

_PLANE_MARGIN = 6
_MAX_SEARCH_CELLS = 50_000


@dataclass(frozen=True)
class PopulationAt:
    """How many cells live at a generation."""

    generation: int
    population: int


@dataclass(frozen=True)
class Parents(LikeAnArray):
    """The parents found, each as its live cells on a board of that size. `none` is a proof."""

    status: Literal["found", "none", "unknown"]
    rows: int
    columns: int
    parents: tuple[CellList, ...] = field(repr=False)
    files: tuple[str, ...]

    @property
    def array(self) -> NDArray[np.int64]:
        """A board for each parent."""
        boards = [array_of(cells, self.rows, self.columns) for cells in self.parents]
        return np.array(boards, np.int64).reshape(-1, self.rows, self.columns)


@overload
def identify(source: Source, *, limit: int = ..., **reading: Unpack[RuleKeywords]) -> Fate: ...
@overload
def identify(source: Source, *, after: int, **reading: Unpack[RuleKeywords]) -> PopulationAt: ...
@public
def identify(
    source: Source,
    *,
    limit: int = options.DEFAULT_IDENTIFY_LIMIT,
    after: int | None = None,
    **reading: Unpack[RuleKeywords],
) -> Fate | PopulationAt:
    """A pattern's fate on the endless plane or, with `after`, its population then."""
    flags = ReadOptions(**reading)
    pattern = with_bs_rule(read_pattern(source, flags), flags)
    if after is None:
        return fate.identify(pattern, limit)
    return PopulationAt(after, future(fate.on_plane(pattern), after).population)


@public
def parent(
    source: Source,
    output: PathLike | None = None,
    *,
    count: int = 1,
    no_isolated: bool = False,
    size: tuple[int, int] | None = None,
    time_limit: float = options.DEFAULT_PARENT_SECONDS,
    force: bool = False,
    **reading: Unpack[BoardKeywords],
) -> Parents:
    """Find boards that become this one in a step. A second goes to `name-2.rle`, and so on."""
    require("pysat", "finding a parent")
    from xlife.life.rules.parents import ParentSearch

    if output is not None:
        check_export(output, [LIFE], force)
    targets = [] if output is None else [_numbered(Path(output), n) for n in range(1, count + 1)]
    for target in targets[1:]:
        check_export(target, [LIFE], force)
    flags = ReadOptions(**reading)
    child = in_given_arena(with_bs_rule(read_pattern(source, flags), flags), size, flags)
    endless = child.arena is None
    if endless:
        check_finite(child.laws.rule)
        child = child.cropped()
    rows, columns = child.arena or (side + 2 * _PLANE_MARGIN for side in child.shape)
    if rows * columns > _MAX_SEARCH_CELLS:
        raise XlifeError(f"{columns}x{rows} is over {_MAX_SEARCH_CELLS:,} cells; take a part of it")

    board = child.centred((rows, columns))
    search = ParentSearch(board, child.laws, timer(time_limit), no_isolated, endless)
    status, boards = search.find(count)
    found = [Pattern.of_board(board, child.laws) for board in boards]
    on_plane = [replace(one.cropped(), torus=None, arena=None) for one in found]
    pairs = zip(targets, on_plane if endless else found, strict=False)
    files = {
        target: exported(LIFE, pattern, Export(target.suffix.lower(), frames=2, speed=1))
        for target, pattern in pairs
    }
    for target, data in files.items():
        replace_file(target, data, force)
    cells = tuple(cell_list(one.cells) for one in found)
    return Parents(status, rows, columns, cells, tuple(map(str, files)))


def _numbered(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")
