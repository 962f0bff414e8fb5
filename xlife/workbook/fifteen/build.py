"""A new puzzle workbook: a blank template, plus the same write that updates a saved one."""

from xlife.fifteen.game import Game
from xlife.play.fifteen_store import save_game
from xlife.workbook.assembly import assemble
from xlife.workbook.drafting import Draft
from xlife.workbook.fifteen.front_sheet import FrontSheet
from xlife.workbook.fifteen.layout import Layout
from xlife.workbook.fifteen.working_sheet import add_workings_sheet
from xlife.workbook.inserted import NOTHING_INSERTED, Inserted
from xlife.workbook.saved import SavedBook


def build(
    game: Game, engine: str, speed: int, language: str, inserted: Inserted = NOTHING_INSERTED
) -> SavedBook:
    draft, rows, columns = Draft("fifteen", language), game.board.rows, game.board.columns
    layout = Layout(draft.labels["sheet_fifteen"], (rows, columns), inserted)
    front = FrontSheet(draft, layout, engine, speed)
    draft.add_help()
    add_workings_sheet(draft, rows, columns)
    draft.add_staging(rows + 10, max(columns, 3))
    draft.add_board("Board", layout.board, front.dress)

    book = assemble(draft, front)
    save_game(book, game)
    return book
