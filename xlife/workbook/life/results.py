"""The result of every formula in a Life workbook, by defined name."""

from xlife.life.board import with_border
from xlife.life.code import PREFIX, digits_for
from xlife.life.game import Game
from xlife.play.life_store import LifeStore
from xlife.play.sheet import Rows
from xlife.workbook.life.formulas import CHART_POINTS, DISPLAYS, WORKINGS, Facts
from xlife.workbook.saved import SavedBook


def results(book: SavedBook) -> dict[str, Rows]:
    facts = Facts(book, LifeStore(book).game())
    game, rule = facts.game, facts.game.laws.rule
    digits, width = game.record.code.removeprefix(PREFIX), digits_for(game.board.shape[1])
    return {
        **{name: [[formula.result(facts)]] for name, formula in (WORKINGS | DISPLAYS).items()},
        "Alive": game.board.astype(int).tolist(),
        "Grid": with_border(game.board, game.laws.torus).tolist(),
        "NextGeneration": facts.next_board.astype(int).tolist(),
        "RowCodes": [[digits[start : start + width]] for start in range(0, len(digits), width)],
        "BoardCode": [[game.record.code]],
        "RuleTable": [
            [int(n in counts) for n in range(9)] for counts in (rule.born, rule.survives)
        ],
        "ChartData": [
            [generation, _population_at(generation, game)]
            for generation in range(facts.chart_from, facts.chart_from + CHART_POINTS)
        ],
    }


def _population_at(generation: int, game: Game) -> int | str:
    record = game.record if generation == game.generation else game.history.at(generation)
    return record.population if record and generation <= game.generation else ""
