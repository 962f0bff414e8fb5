"""The result of every formula in a Life workbook, by defined name."""

import numpy as np

from xlife.life.code import PREFIX, digits_for
from xlife.life.game import Game
from xlife.play.life_store import LifeStore
from xlife.play.sheet import Rows
from xlife.workbook.life.formulas import AXIS_SPAN, CHART_POINTS, DISPLAYS, WORKINGS, Facts
from xlife.workbook.saved import SavedBook


def results(book: SavedBook) -> dict[str, Rows]:
    facts = Facts(book, LifeStore(book).game())
    game, rule = facts.game, facts.game.laws.rule
    digits, width = game.record.code.removeprefix(PREFIX), digits_for(game.board.shape[1])
    axis_from = facts.chart_from // AXIS_SPAN * AXIS_SPAN
    return {
        **{name: [[formula.result(facts)]] for name, formula in (WORKINGS | DISPLAYS).items()},
        "Alive": game.board.astype(int).tolist(),
        "Grid": np.pad(
            game.board.astype(int), 1, "wrap" if game.laws.torus else "constant"
        ).tolist(),
        "NextGeneration": facts.next_board.astype(int).tolist(),
        "RowCodes": [[digits[start : start + width]] for start in range(0, len(digits), width)],
        "BoardCode": [[game.record.code]],
        "RuleTable": [
            [int(n in counts) for n in range(9)] for counts in (rule.born, rule.survives)
        ],
        "Neighbours": [[int((r, c) in rule.neighbours) for c in (-1, 0, 1)] for r in (-1, 0, 1)],
        "ChartData": [
            [generation, _population_at(generation, game), generation - axis_from]
            for generation in range(facts.chart_from, facts.chart_from + CHART_POINTS)
        ],
    }


def _population_at(generation: int, game: Game) -> int | str:
    record = game.record if generation == game.generation else game.history.at(generation)
    return record.population if record and generation <= game.generation else ""
