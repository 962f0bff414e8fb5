"""Putting back the buttons that another program's save has dropped. The macros stay as they are."""

from xlife.errors import note
from xlife.frame.controls_table import CONTROLS, redraw_shapes
from xlife.frame.game import Game
from xlife.spreadsheet.repair.worksheets import code_name
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.sheet_parts import linked_part, shapes_on


def has_lost_its_buttons(book: XlsxBook, game: Game) -> bool:
    """Whether LibreOffice's Save has dropped the code names, or openpyxl's the buttons."""
    front = book.area(game.board).sheet
    part = linked_part(book, front, "legacyDrawing", "vmlDrawing")
    has_forms = f"!{game.actions[0].macro}<".encode() in book.package.parts.get(part or "", b"")
    return not code_name(book, front) or not (has_forms or shapes_on(book, front))


def with_buttons(book: XlsxBook, game: Game) -> XlsxBook | None:
    """The workbook with its buttons. None if its panel is so old that only a repair gives any."""
    if not has_lost_its_buttons(book, game):
        return book
    # The table's anchors suit only the size that it was built in.
    is_resizable = book.find(f"{game.board}Room")
    if book.find(CONTROLS) and code_name(book, book.area(game.board).sheet) and not is_resizable:
        redraw_shapes(book)
    else:
        from xlife.saved.rebuilding import Rebuild

        if not (work := Rebuild(book)).has_todays_panel:
            return None
        changed, book = book.changed, work.with_controls()
        book.changed = changed
    note("the buttons that a save had dropped are back")
    return book
