"""What the API returns and `--json` prints."""

from dataclasses import dataclass

import numpy as np

from xlife.life.game import Game, Status


@dataclass(frozen=True)
class LifeState:
    """One generation of a game. `cells` are the live ones, as (row, column) from 0."""

    rows: int
    columns: int
    rule: str
    edges: str
    generation: int
    population: int
    cells: tuple[tuple[int, int], ...]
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
        cells=tuple((row, column) for row, column in np.argwhere(game.board).tolist()),
        status=game.status,
        period=game.record.period,
        since=game.record.since,
    )
