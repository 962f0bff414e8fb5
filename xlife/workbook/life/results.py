"""Saving a Life workbook with the right result stored in every one of its formulas."""

from xlife.errors import XlifeError
from xlife.life.board import with_border
from xlife.life.code import PREFIX, digits_for
from xlife.life.game import Game
from xlife.play.life_store import LifeStore
from xlife.play.sheet import Rows, single
from xlife.workbook.life.formulas import AT_REST, CHART_POINTS, DISPLAYS, WORKINGS, Facts
from xlife.workbook.saved import SavedBook


def open_life(data: bytes) -> SavedBook:
    book = SavedBook(data)
    book.require_game("life")
    arena, built = book.area("Arena"), book.area("NextGeneration")
    if (arena.rows, arena.columns) != (built.rows, built.columns):
        raise XlifeError(
            f"the arena is now {arena.columns}x{arena.rows} but was built {built.columns}x"
            f"{built.rows}; open the file with macros on, or remove the rows or columns added to it"
        )
    return book


def finish(book: SavedBook) -> tuple[bytes, Game]:
    """The file, at rest, and the game that it holds."""
    book.write([single(name, value) for name, value in AT_REST.items()])
    game = LifeStore(book).game()
    return book.to_bytes(_results(Facts(book, game))), game


def _results(facts: Facts) -> dict[str, Rows]:
    game, rule = facts.game, facts.game.laws.rule
    digits, width = game.record.code.removeprefix(PREFIX), digits_for(game.board.shape[1])
    return {
        **{name: [[formula.result(facts)]] for name, formula in (WORKINGS | DISPLAYS).items()},
        "Alive": game.board.astype(int).tolist(),
        "Grid": with_border(game.board, game.laws.torus).tolist(),
        "NextGeneration": facts.next_board.astype(int).tolist(),
        "RowCodes": [[digits[start : start + width]] for start in range(0, len(digits), width)],
        "BoardCode": [[game.record.code]],
        "RuleTable": [[int(n in counts) for n in range(9)] for counts in (rule.born, rule.survives)],
        "ChartData": [
            [generation, _population_at(generation, game)]
            for generation in range(facts.chart_from, facts.chart_from + CHART_POINTS)
        ],
    }


def _population_at(generation: int, game: Game) -> int | str:
    record = game.record if generation == game.generation else game.history.at(generation)
    return record.population if record and generation <= game.generation else ""
