"""A new workbook that holds the game of another: for a change of format, or a repair."""

from contextlib import suppress

import numpy as np

from xlife.errors import XlifeError
from xlife.fifteen import options as fifteen_options
from xlife.fifteen.rules.board import Board, check_size
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.store import load_play, save_play
from xlife.fifteen.workbook.plain_sheet import PlainSheet
from xlife.games import Kind, kind_for
from xlife.life import options
from xlife.life.rules.board import Laws, Shape
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.saved.editing import GameSheet
from xlife.spreadsheet.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.options import MAX_SPEED
from xlife.spreadsheet.sheet import Change, Rows, Sheet, value_of
from xlife.spreadsheet.values import as_count, as_switch, as_text
from xlife.spreadsheet.xlsx_book import XlsxBook


def rebuilt(sheet: GameSheet, suffix: str) -> XlsxBook:
    kind = kind_for(sheet.game, suffix)
    board = sheet.read("Arena" if kind.game == "life" else "Board")
    book = blank(
        kind, (len(board), len(board[0])), sheet, as_text(_value(sheet, "XlifeLanguage")) or "en"
    )
    carry_over(sheet, book, kind)
    if kind.game == "fifteen":
        save_play(PlainSheet(book) if "Typed" in kind.state else book, load_play(sheet))
    return book


def blank(
    kind: Kind,
    shape: Shape,
    like: Sheet,
    language: str,
    palette: options.Palette = options.PALETTES["green"],
    inserted: Inserted = NOTHING_INSERTED,
) -> XlsxBook:
    """With no game yet, but with its controls set as in the other."""
    default = (options if kind.game == "life" else fifteen_options).DEFAULT_SPEED
    speed = as_count(_value(like, "Speed"))
    speed = default if speed is None else min(speed, MAX_SPEED)
    if kind.game == "fifteen":
        from xlife.fifteen.workbook.build import build as build_puzzle

        check_size(*shape)
        game = Playthrough(Board.goal(*shape))
        return build_puzzle(game, "auto", speed, language, inserted, macros=kind.suffix == ".xlsm")

    from xlife.life.workbook.build import build
    from xlife.life.workbook.panel import Settings

    options.check_size(*shape)
    laws = Laws(CONWAY, not _rows(like, "Torus") or as_switch(_value(like, "Torus")) is not False)
    with suppress(XlifeError):
        laws = Laws(parse_rule(as_text(_value(like, "Rule"))), laws.torus)
    settings = Settings(laws, speed, "auto", shape[0] * shape[1] // 4, palette)
    return build(np.zeros(shape, bool), settings, language, inserted, macros=kind.suffix == ".xlsm")


def carry_over(source: Sheet, book: XlsxBook, kind: Kind) -> None:
    """What is missing from the source, or has lost its shape there, stays as new."""
    for name in kind.state:
        rows, area = _rows(source, name), book.area(name)
        if rows and (len(rows), len(rows[0])) == area.shape and rows != [[None]]:
            if isinstance(book.read(name)[0][0], bool):
                rows = [[as_switch(rows[0][0]) is not False]]
            book.write([Change(name, rows)])


def _rows(sheet: Sheet, name: str) -> Rows:
    try:
        return sheet.read(name)
    except XlifeError:
        return []


def _value(sheet: Sheet, name: str) -> object:
    return value_of(sheet, name) if _rows(sheet, name) else None
