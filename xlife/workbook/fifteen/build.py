"""A new puzzle workbook: a blank template, plus the same write that updates a saved one."""

from xlife.fifteen.game import Game
from xlife.play.fifteen_store import save_game
from xlife.workbook.assembly import assemble
from xlife.workbook.drafting import Draft
from xlife.workbook.fifteen.formulas import DISPLAYS
from xlife.workbook.fifteen.front_sheet import FrontSheet
from xlife.workbook.fifteen.layout import Layout
from xlife.workbook.fifteen.plain_sheets import plain_template
from xlife.workbook.fifteen.typed_game import TypedGame
from xlife.workbook.fifteen.working_sheet import add_workings_sheet
from xlife.workbook.inserted import NOTHING_INSERTED, Inserted
from xlife.workbook.saved import SavedBook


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
