"""The results of the formulas in a Life workbook's tables, and the measures of the gallery's."""

import numpy as np

from xlife.frame.examples import example_results
from xlife.life.functions import EXAMPLES
from xlife.life.rules.board import Board
from xlife.life.rules.code import PREFIX, digits_for
from xlife.life.rules.rule import Rule
from xlife.life.workbook.formulas import Facts
from xlife.spreadsheet.cells.sheet import Rows, Sheet, as_text

# The gallery's cards, in cells.
COLUMNS, CARD_COLUMNS, GAP = 144, 24, 1  # a card's columns include the gap on its right
OWN_PATTERNS, THUMBNAIL = 12, 18
# A card's rows besides its picture: title, line, buttons and the gap below.
TEXT_ROWS = 4


def own_corner(index: int) -> tuple[int, int]:
    """Where a card for one of the user's own patterns lies, from the first of them."""
    row, column = divmod(index, COLUMNS // CARD_COLUMNS)
    return row * (THUMBNAIL + TEXT_ROWS), column * CARD_COLUMNS


def own_titles(book: Sheet) -> Rows:
    """The results in `OwnTitles`, which spans two rows of cards from first title to last."""
    (rows, columns), per_row = book.shape("OwnTitles"), OWN_PATTERNS // 2
    results: list[list[object]] = [[None] * columns for _ in range(rows)]
    for index, (name, *_) in enumerate(book.read("OwnPatterns")[:OWN_PATTERNS]):
        down, across = divmod(index, per_row)
        results[down * (rows - 1)][across * (columns - 1) // (per_row - 1)] = as_text(name)
    return results


def tables(facts: Facts) -> dict[str, Rows]:
    play = facts.play
    return {
        "Alive": play.board.astype(int).tolist(),
        "Grid": bordered(play.board, play.laws.torus),
        "RowCodes": row_codes(play.record.code, play.board.shape[1]),
        "BoardCode": [[play.record.code]],
        **rule_tables(play.laws.rule),
        **(
            facts.own_results("NextGeneration", "Grid", "Alive", "RuleTable", "Neighbours")
            or {"NextGeneration": facts.next_board.astype(int).tolist()}
        ),
        **example_results(facts.book, EXAMPLES),
        "ChartData": facts.chart_rows(lambda record: [record.population]),
        "OwnTitles": own_titles(facts.book),
    }


def bordered(board: Board, torus: bool) -> list[list[object]]:
    return [row.tolist() for row in np.pad(board.astype(int), 1, "wrap" if torus else "constant")]


def row_codes(code: str, columns: int) -> list[list[object]]:
    digits, width = code.removeprefix(PREFIX), digits_for(columns)
    return [[digits[start : start + width]] for start in range(0, len(digits), width)]


def rule_tables(rule: Rule) -> dict[str, Rows]:
    table = [[int(n in counts) for n in range(9)] for counts in (rule.born, rule.survives)]
    mask = [[int((r, c) in rule.neighbours) for c in (-1, 0, 1)] for r in (-1, 0, 1)]
    return {"RuleTable": table, "Neighbours": mask}
