"""A new puzzle workbook: a blank template, plus the same write that updates a saved one."""

from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.store import save_play
from xlife.fifteen.workbook.formulas import DISPLAYS
from xlife.fifteen.workbook.layout import Layout
from xlife.fifteen.workbook.panel import FifteenPanel
from xlife.fifteen.workbook.plain_build import plain_template
from xlife.fifteen.workbook.plain_sheet import PlainSheet
from xlife.fifteen.workbook.workings import add_workings_sheet
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.xlsx_book import XlsxBook


def build(
    play: Playthrough,
    engine: str,
    speed: int,
    language: str,
    inserted: Inserted = NOTHING_INSERTED,
    *,
    macros: bool = True,
) -> XlsxBook:
    draft, rows, columns = (
        Draft("fifteen", language, macros=macros),
        play.board.rows,
        play.board.columns,
    )
    layout = Layout(draft.labels["sheet_fifteen"], (rows, columns), inserted)
    if not macros:
        book = plain_template(draft, layout)
        save_play(PlainSheet(book), play)
        return book

    panel = FifteenPanel(draft, layout, DISPLAYS)
    panel.add_controls(engine, speed)
    draft.add_help()
    add_workings_sheet(draft, rows, columns)
    draft.add_staging(rows + 10, max(columns, 3))
    draft.add_board("Board", layout.board, panel.format_board)

    draft.add_texts()
    book = assemble(draft, panel)
    save_play(book, play)
    return book
