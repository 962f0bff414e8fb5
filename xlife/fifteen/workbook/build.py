"""A new puzzle workbook with every tile home."""

from functools import partial

from xlife.fifteen.functions import EXAMPLES, SAMPLE_BOARD
from xlife.fifteen.rules.board import Board, check_size
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.store import save_play
from xlife.fifteen.undo import GAME_COLUMNS
from xlife.fifteen.workbook.formulas import DISPLAYS
from xlife.fifteen.workbook.layout import Layout
from xlife.fifteen.workbook.panel import FifteenPanel, add_help, format_tiles
from xlife.fifteen.workbook.plain_build import build_plain
from xlife.fifteen.workbook.plain_formulas import PlainSheet
from xlife.fifteen.workbook.workings import add_games_sheet, add_workings_sheet
from xlife.frame.draft import Draft
from xlife.frame.examples_sheet import add_examples_sheet
from xlife.frame.game import Blueprint
from xlife.frame.panel import assemble
from xlife.spreadsheet.xlsx.book import XlsxBook


def build(draft: Draft, blueprint: Blueprint) -> XlsxBook:
    check_size(*blueprint.shape)
    layout = Layout(
        draft.labels["sheet_fifteen"], blueprint.shape, blueprint.inserted, draft.macros
    )
    book = _with_macros(draft, layout, blueprint) if draft.macros else build_plain(draft, layout)
    sheet = book if draft.macros else PlainSheet(book, dict.fromkeys(book.names, ""))
    save_play(sheet, Playthrough(Board.goal(*layout.shape)))
    return book


def _with_macros(draft: Draft, layout: Layout, blueprint: Blueprint) -> XlsxBook:
    panel = FifteenPanel(draft, layout, DISPLAYS)
    panel.add_controls(blueprint)
    add_help(draft)
    add_examples_sheet(draft, SAMPLE_BOARD, EXAMPLES, 48, partial(format_tiles, draft))
    add_workings_sheet(draft, layout.room.size)
    add_games_sheet(draft)
    draft.add_staging(layout.shape[0] + 20, GAME_COLUMNS)
    draft.add_board("Board", layout.board, panel.format_board)
    draft.add_texts()
    return assemble(draft, panel)
