"""A new Life workbook with an empty arena."""

from functools import partial

from xlife.frame.draft import Draft
from xlife.frame.examples_sheet import add_examples_sheet
from xlife.frame.game import Blueprint
from xlife.frame.help_sheet import add_help_sheet
from xlife.frame.panel import assemble
from xlife.grids.options import check_size
from xlife.grids.workbook import sheets
from xlife.grids.workbook.chart import add_population_chart
from xlife.life.functions import EXAMPLES, SAMPLE_BOARD
from xlife.life.workbook import workings
from xlife.life.workbook.arena import format_arena, format_ones
from xlife.life.workbook.gallery import Gallery
from xlife.life.workbook.help_pictures import pictures_in
from xlife.life.workbook.honeycomb import HoneycombPanel
from xlife.life.workbook.more import MorePanel
from xlife.life.workbook.next_generation import add_next_sheet
from xlife.life.workbook.panel import LifePanel, laws_in, layout_of, palette_in
from xlife.life.workbook.plain_build import build_plain
from xlife.spreadsheet.cells.sheet import Change
from xlife.spreadsheet.xlsx.book import XlsxBook

_RLE_LINES = 700  # enough for any board of the largest arena


def build(draft: Draft, blueprint: Blueprint) -> XlsxBook:
    check_size(*blueprint.shape)
    if not draft.macros:
        return build_plain(draft, blueprint)
    shape, palette = blueprint.shape, palette_in(blueprint)
    layout = layout_of(draft.labels["sheet_life"], blueprint)
    panel, more = LifePanel(draft, layout, blueprint), MorePanel(draft, blueprint)
    Gallery(draft, palette)
    add_help_sheet(draft, pictures_in(palette))
    add_examples_sheet(draft, SAMPLE_BOARD, EXAMPLES, 18, partial(format_ones, draft, palette))
    honeycomb = HoneycombPanel(draft, shape, palette)
    if laws_in(blueprint).rule.neighbourhood == "H":
        draft.book.active = honeycomb.sheet
        panel.sheet.sheet_view.tabSelected = False
    else:
        honeycomb.sheet.sheet_state = "hidden"
    add_next_sheet(draft, shape, palette)
    add_population_chart(draft, more.chart_place, workings.add_workings_sheet(draft))
    sheets.add_history_sheet(draft)
    sheets.add_undo_sheet(draft)
    workings.add_library_sheet(draft)
    workings.add_lists_sheet(draft)
    draft.add_clipboard(_RLE_LINES)
    sheets.add_staging(draft, shape)
    format_board = partial(format_arena, draft, palette=palette, cell_pixels=layout.cell_pixels)
    draft.add_board("Arena", layout.arena, format_board)
    draft.add_texts()
    book = assemble(draft, panel, more, honeycomb)
    book.write([Change.cell("Tool", "Box")])
    return book
