"""What the API returns and `--json` prints."""

from dataclasses import dataclass, replace

import numpy as np

from xlife.life.rules.pattern import Cells, Pattern
from xlife.life.rules.playthrough import Playthrough, Status

CellList = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class LifeState:
    """One generation of a game. `cells` are the live ones, as (row, column) from 0."""

    rows: int
    columns: int
    rule: str
    edges: str
    generation: int
    population: int
    cells: CellList
    status: Status
    period: int | None
    since: int | None


def state_of(play: Playthrough) -> LifeState:
    rows, columns = play.board.shape
    return LifeState(
        rows=rows,
        columns=columns,
        rule=str(play.laws.rule),
        edges=play.laws.edges,
        generation=play.generation,
        population=play.record.population,
        cells=cell_list(np.argwhere(play.board)),
        status=play.status,
        period=play.record.period,
        since=play.record.since,
    )


def state_of_pattern(pattern: Pattern) -> LifeState:
    if pattern.arena:
        return state_of(Playthrough(pattern.board, pattern.laws))
    # Its box may be far too large to lay out.
    sample = state_of(Playthrough(np.full((1, 1), len(pattern.cells) > 0), pattern.laws))
    rows, columns = pattern.shape
    cells = cell_list(pattern.cells)
    return replace(sample, rows=rows, columns=columns, population=len(cells), cells=cells)


def cell_list(cells: Cells) -> CellList:
    return tuple((row, column) for row, column in cells.tolist())
