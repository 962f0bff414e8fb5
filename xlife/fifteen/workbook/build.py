"""A new puzzle workbook: a blank template, plus the same write that updates a saved one."""

from xlife.fifteen.rules.playthrough import Game
from xlife.fifteen.store import save_game
from xlife.fifteen.workbook.formulas import DISPLAYS
from xlife.fifteen.workbook.layout import Layout
from xlife.fifteen.workbook.panel import FrontSheet
from xlife.fifteen.workbook.plain_build import plain_template
from xlife.fifteen.workbook.plain_sheet import TypedGame
from xlife.fifteen.workbook.workings import add_workings_sheet
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.xlsx_book import SavedBook


def build(
    game: Game,
    engine: str,
    speed: int,
    language: str,
    inserted: Inserted = NOTHING_INSERTED,
    *,
    macros: bool = True,
) -> SavedBook:
    draft, rows, columns = (
        Draft("fifteen", language, macros=macros),
        game.board.rows,
        game.board.columns,
    )
    layout = Layout(draft.labels["sheet_fifteen"], (rows, columns), inserted)
    if not macros:
        book = plain_template(draft, layout)
        save_game(TypedGame(book), game)
        return book

    front = FrontSheet(draft, layout, DISPLAYS)
    front.add_controls(engine, speed)
    draft.add_help()
    add_workings_sheet(draft, rows, columns)
    draft.add_staging(rows + 10, max(columns, 3))
    draft.add_board("Board", layout.board, front.dress)

    draft.add_texts()
    book = assemble(draft, front)
    save_game(book, game)
    return book
