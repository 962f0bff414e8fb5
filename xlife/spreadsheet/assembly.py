"""From a draft to a blank workbook, with its hidden sheets, controls and macros."""

from xlife.spreadsheet.controls import VML_TYPE, to_vml, vml_part
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.named_formulas import SPIN
from xlife.spreadsheet.package import Package
from xlife.spreadsheet.panel import Panel
from xlife.spreadsheet.shapes import to_anchor
from xlife.spreadsheet.sheet_parts import add_to_drawing
from xlife.spreadsheet.sheet_text import SheetText
from xlife.spreadsheet.vba_project import with_macros
from xlife.spreadsheet.xlsx_book import XlsxBook


def assemble(draft: Draft, *panels: Panel) -> XlsxBook:
    """Write the draft out, and put in the panels' controls and the VBA."""
    if draft.macros:
        draft.add_xlwings_settings()
        for panel in panels:
            panel.link_speed(draft.areas[SPIN])
    drawn = list(enumerate((panel for panel in panels if panel.controls), 1))
    for number, panel in drawn:
        panel.sheet.legacy_drawing = vml_part(number)
    package = draft.to_package()
    for number, panel in drawn:
        package.parts[vml_part(number)] = to_vml(panel.controls, panel.ruler, number)
        package.set_default_type("vml", VML_TYPE)
    book = XlsxBook(Package(with_macros(package, draft.modules)) if draft.modules else package)
    _lay_out_grids(draft, book)
    for panel in panels:
        for shape in panel.shapes:
            add_to_drawing(book, panel.sheet.title, to_anchor(shape, panel.ruler))
    return book


def _lay_out_grids(draft: Draft, book: XlsxBook) -> None:
    # A sheet at a time, to spare memory.
    for title in {area.sheet for area, _ in [*draft.grids, *draft.tilings]}:
        text = SheetText(book.worksheet_bytes(title))
        for area, formulas in draft.grids:
            if area.sheet == title:
                text.put_formulas(area, formulas)
        for tile, area in draft.tilings:
            if area.sheet == title:
                text.tile_formats(tile, area)
        book.package.parts[book.sheet_parts[title]] = text.to_bytes()
