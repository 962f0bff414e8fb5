"""The check of a puzzle workbook: its formulas must judge fresh deals as the rules do."""

import random

from xlife.fifteen.rules.board import Board
from xlife.game import Checked
from xlife.spreadsheet.calculator import calculator_for
from xlife.spreadsheet.xlsx_book import XlsxBook

_DEALS = 20


def check_puzzle(path: str, book: XlsxBook) -> Checked:
    area, chance = book.find("Deal") or book.area("Board"), random.Random(0)
    cells = [book.area(name) for name in ("Home", "Solvable")]
    typed = [(moves, [[None]]) for moves in [book.find("Typed")] if moves]
    with calculator_for(book.package.unedited_bytes()) as calculator:
        for _ in range(_DEALS):
            board = Board(tuple(chance.sample(range(area.size), area.size)), area.columns)
            tiles = [[tile or None for tile in row] for row in board.grid]
            results = calculator.evaluate([(area, tiles), *typed], cells)
            for cell, [[result]], right in zip(
                cells, results, (board.tiles_home, board.solvable), strict=True
            ):
                if result != right:
                    problem = (
                        f"{cell.sheet}!{cell.relative} gives {result} instead of {right} for the "
                        f"tiles {' '.join(map(str, board.tiles))}; try `xlife repair`"
                    )
                    return Checked(path, False, (cell.relative,), problem)
    return Checked(path, True)
