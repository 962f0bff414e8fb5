"""A new Life workbook: a blank template, plus the same write that updates a saved one."""

from xlife.life.board import Board, Shape
from xlife.life.history import KEPT, Record
from xlife.play import life
from xlife.workbook.controls import VML_PART, VML_TYPE, to_vml
from xlife.workbook.drafting import Draft
from xlife.workbook.interpreter import interpreter_setting
from xlife.workbook.life.arena import dress_arena
from xlife.workbook.life.chart import add_population_chart
from xlife.workbook.life.front_sheet import FrontSheet, Settings
from xlife.workbook.life.layout import Layout
from xlife.workbook.life.working_sheets import add_history_sheet, add_next_sheet, add_workings_sheet
from xlife.workbook.saved import SavedBook
from xlife.workbook.vba_project import with_macros


def build(board: Board, settings: Settings, language: str, interpreter: str | None) -> SavedBook:
    book = SavedBook(_template(board.shape, settings, language))
    life.begin(book, board)
    if interpreter:
        book.write([interpreter_setting(interpreter)])
    return book


def _template(shape: Shape, settings: Settings, language: str) -> bytes:
    draft = Draft(language)
    layout = Layout(draft.labels["sheet_life"], shape)
    front = FrontSheet(draft, layout, settings)
    draft.add_help()
    add_next_sheet(draft, shape, settings.palette)
    chart_data = add_workings_sheet(draft)
    add_population_chart(draft, front.chart_place, chart_data, settings.palette.accent)
    add_history_sheet(draft)
    draft.add_texts()
    draft.add_staging(shape[0] + KEPT + 10, max(shape[1], len(Record._fields)))

    # A spare copy of the arena's formatting, from which a macro mends the holes that Cut leaves.
    spare = layout.arena.on(draft.add_sheet("Spare", "SpareSheet", hidden=True).title)
    dress_arena(draft, spare, settings.palette, layout.cell_pixels)
    draft.name("SpareArena", spare)
    draft.add_xlwings_settings()

    package = draft.to_package()
    package.parts[VML_PART] = to_vml(front.controls, layout.ruler)
    package.set_default_type("vml", VML_TYPE)
    return with_macros(package)
