"""A new Life workbook: a blank template, plus the same write that updates a saved one."""

from functools import partial

from xlife.life.board import Board, Shape
from xlife.life.history import KEPT, Record
from xlife.play import life
from xlife.workbook.assembly import assemble
from xlife.workbook.drafting import Draft
from xlife.workbook.inserted import NOTHING_INSERTED, Inserted
from xlife.workbook.life.arena import dress_arena
from xlife.workbook.life.chart import add_population_chart
from xlife.workbook.life.front_sheet import FrontSheet, Settings
from xlife.workbook.life.honeycomb import HoneycombSheet
from xlife.workbook.life.layout import Layout
from xlife.workbook.life.next_sheet import add_next_sheet
from xlife.workbook.life.plain_sheets import plain_template
from xlife.workbook.life.working_sheets import (
    add_history_sheet,
    add_library_sheet,
    add_workings_sheet,
)
from xlife.workbook.saved import SavedBook


def build(
    board: Board,
    settings: Settings,
    language: str,
    inserted: Inserted = NOTHING_INSERTED,
    *,
    macros: bool = True,
) -> SavedBook:
    book = (_with_macros if macros else plain_template)(board.shape, settings, language, inserted)
    life.begin(book, board)
    return book


def _with_macros(shape: Shape, settings: Settings, language: str, inserted: Inserted) -> SavedBook:
    draft, (rows, columns) = Draft("life", language), shape
    layout = Layout(draft.labels["sheet_life"], shape, inserted)
    front = FrontSheet(draft, layout, settings)
    honeycomb = HoneycombSheet(draft, shape, settings.palette)
    if settings.laws.rule.shape == "H":
        draft.book.active = honeycomb.sheet
        front.sheet.sheet_view.tabSelected = False
    draft.add_help()
    add_next_sheet(draft, shape, settings.palette)
    chart_data = add_workings_sheet(draft)
    add_population_chart(
        draft,
        front.chart_place,
        chart_data.part(0, 2, chart_data.rows),
        chart_data.part(0, 1, chart_data.rows),
        settings.palette.accent,
    )
    add_history_sheet(draft)
    add_library_sheet(draft, shape)
    draft.add_staging(rows + KEPT + 10, max(columns, len(Record._fields)))
    dress = partial(dress_arena, draft, palette=settings.palette, cell_pixels=layout.cell_pixels)
    draft.add_board("Arena", layout.arena, dress)

    draft.add_texts()
    return assemble(draft, front, honeycomb)
