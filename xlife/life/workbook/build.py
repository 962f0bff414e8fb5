"""A new Life workbook: a blank template, plus the same write that updates a saved one."""

from functools import partial

from xlife.life import actions as life
from xlife.life.rules.board import Board, Shape
from xlife.life.rules.history import HISTORY_ROWS, Record
from xlife.life.workbook.arena import format_arena
from xlife.life.workbook.chart import add_population_chart
from xlife.life.workbook.honeycomb import HoneycombPanel
from xlife.life.workbook.layout import Layout
from xlife.life.workbook.next_generation import add_next_sheet
from xlife.life.workbook.panel import LifePanel, Settings
from xlife.life.workbook.plain_build import plain_template
from xlife.life.workbook.workings import (
    add_history_sheet,
    add_library_sheet,
    add_workings_sheet,
)
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.xlsx_book import XlsxBook


def build(
    board: Board,
    settings: Settings,
    language: str,
    inserted: Inserted = NOTHING_INSERTED,
    *,
    macros: bool = True,
) -> XlsxBook:
    book = (_with_macros if macros else plain_template)(board.shape, settings, language, inserted)
    life.begin(book, board)
    return book


def _with_macros(shape: Shape, settings: Settings, language: str, inserted: Inserted) -> XlsxBook:
    draft, (rows, columns) = Draft("life", language), shape
    layout = Layout(draft.labels["sheet_life"], shape, inserted)
    panel = LifePanel(draft, layout, settings)
    honeycomb = HoneycombPanel(draft, shape, settings.palette)
    if settings.laws.rule.neighbourhood == "H":
        draft.book.active = honeycomb.sheet
        panel.sheet.sheet_view.tabSelected = False
    draft.add_help()
    add_next_sheet(draft, shape, settings.palette)
    chart_data = add_workings_sheet(draft)
    add_population_chart(
        draft,
        panel.chart_place,
        chart_data.part(0, 2, chart_data.rows),
        chart_data.part(0, 1, chart_data.rows),
        settings.palette.accent,
    )
    add_history_sheet(draft)
    add_library_sheet(draft, shape)
    draft.add_staging(rows + HISTORY_ROWS + 10, max(columns, len(Record._fields)))
    format_board = partial(
        format_arena, draft, palette=settings.palette, cell_pixels=layout.cell_pixels
    )
    draft.add_board("Arena", layout.arena, format_board)

    draft.add_texts()
    return assemble(draft, panel, honeycomb)
