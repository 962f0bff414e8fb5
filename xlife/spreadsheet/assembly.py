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
    titles = {area.sheet for area, _ in [*draft.grids, *draft.tilings]}
    texts = {title: SheetText(book.worksheet_bytes(title)) for title in titles}
    for area, formulas in draft.grids:
        texts[area.sheet].put_formulas(area, formulas)
    for tile, area in draft.tilings:
        texts[area.sheet].tile_formats(tile, area)
    for title, text in texts.items():
        book.package.parts[book.sheet_parts[title]] = text.to_bytes()
