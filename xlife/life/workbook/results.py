"""The result of every formula in a Life workbook, by defined name."""

import numpy as np

from xlife.life.rules.board import Board
from xlife.life.rules.code import PREFIX, digits_for
from xlife.life.rules.playthrough import Playthrough
from xlife.life.rules.rule import Rule
from xlife.life.store import LifeStore
from xlife.life.workbook.formulas import AXIS_SPAN, CHART_POINTS, DISPLAYS, WORKINGS, Facts
from xlife.spreadsheet.named_formulas import results_of
from xlife.spreadsheet.sheet import Rows
from xlife.spreadsheet.xlsx_book import XlsxBook


def results(book: XlsxBook) -> dict[str, Rows]:
    facts = Facts(book, LifeStore(book).play())
    play, axis_from = facts.play, facts.chart_from // AXIS_SPAN * AXIS_SPAN
    charted = range(facts.chart_from, facts.chart_from + CHART_POINTS)
    return {
        **results_of(WORKINGS | DISPLAYS, facts),
        "Alive": play.board.astype(int).tolist(),
        "Grid": bordered(play.board, play.laws.torus),
        "NextGeneration": facts.next_board.astype(int).tolist(),
        "RowCodes": row_codes(play.record.code, play.board.shape[1]),
        "BoardCode": [[play.record.code]],
        **rule_tables(play.laws.rule),
        "ChartData": [[n, _population_at(n, play), n - axis_from] for n in charted],
    }


def _population_at(generation: int, play: Playthrough) -> int | str:
    record = play.record if generation == play.generation else play.history.at(generation)
    return record.population if record and generation <= play.generation else ""


def bordered(board: Board, torus: bool) -> list[list[object]]:
    return [row.tolist() for row in np.pad(board.astype(int), 1, "wrap" if torus else "constant")]


def row_codes(code: str, columns: int) -> list[list[object]]:
    digits, width = code.removeprefix(PREFIX), digits_for(columns)
    return [[digits[start : start + width]] for start in range(0, len(digits), width)]


def rule_tables(rule: Rule) -> dict[str, Rows]:
    table = [[int(n in counts) for n in range(9)] for counts in (rule.born, rule.survives)]
    mask = [[int((r, c) in rule.neighbours) for c in (-1, 0, 1)] for r in (-1, 0, 1)]
    return {"RuleTable": table, "Neighbours": mask}
