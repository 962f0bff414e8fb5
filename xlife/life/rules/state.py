"""What the API returns and `--json` prints."""

from dataclasses import dataclass, replace

import numpy as np

from xlife.life.rules.pattern import Cells, Pattern
from xlife.life.rules.playthrough import Game, Status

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


def state_of(game: Game) -> LifeState:
    rows, columns = game.board.shape
    return LifeState(
        rows=rows,
        columns=columns,
        rule=str(game.laws.rule),
        edges=game.laws.edges,
        generation=game.generation,
        population=game.record.population,
        cells=cell_list(np.argwhere(game.board)),
        status=game.status,
        period=game.record.period,
        since=game.record.since,
    )


def state_of_pattern(pattern: Pattern) -> LifeState:
    if pattern.field:
        return state_of(Game(pattern.board, pattern.laws))
    # Its box may be far too large to lay out.
    sample = state_of(Game(np.full((1, 1), len(pattern.cells) > 0), pattern.laws))
    rows, columns = pattern.shape
    cells = cell_list(pattern.cells)
    return replace(sample, rows=rows, columns=columns, population=len(cells), cells=cells)


def cell_list(cells: Cells) -> CellList:
    return tuple((row, column) for row, column in cells.tolist())
