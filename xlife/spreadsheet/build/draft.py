"""A workbook under construction in openpyxl."""

import io
import re
import zipfile
from collections.abc import Sequence
from copy import copy
from datetime import datetime
from functools import cache
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from xlife.spreadsheet.build.grid_text import SheetText
from xlife.spreadsheet.cells.area import Area, column_letters
from xlife.spreadsheet.cells.sheet import Rows
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.escapes import escaped
from xlife.spreadsheet.xlsx.package import MAIN, Package

INK, MUTED = "263238", "5F6B70"

# Column widths count in digits of the default font. A digit of Arial 11 is within 2% of a whole
# 8 pixels, so Excel, which rounds, and LibreOffice, which doesn't, both draw square cells.
_DIGIT_PIXELS = 8
_DEFAULT_FONT = (
    f'<font xmlns="{MAIN[1:-1]}"><sz val="11"/><color rgb="00{INK}"/><name val="Arial"/>'
    '<family val="2"/></font>'
)
# As Excel writes a font; openpyxl has an order of its own.
_FONT_ORDER = ("b", "sz", "color", "name", "family")
_NOT_IN_XML = re.compile("[\\x00-\\x08\\x0b-\\x1f\\ud800-\\udfff\\ufffe\\uffff]")
_FIXED_DATE = datetime(2000, 1, 1)


# openpyxl takes long to find that two styles are equal, unless they are the same object.
@cache
def font(size: float = 10, color: str = INK, *, bold: bool = False) -> Font:
    return Font(name="Arial", family=2, size=size, color=color, bold=bold)


@cache
def box(color: str) -> Border:
    line = Side("thin", color=color)
    return Border(line, line, line, line)


@cache
def fill(color: str) -> PatternFill:
    return PatternFill("solid", start_color=color, end_color=color)


def as_cell_text(text: str) -> str:
    """A user's text without the characters that XML cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def set_widths(sheet: Worksheet, pixels: Sequence[int]) -> None:
    for column, width in enumerate(pixels, 1):
        # LibreOffice rounds widths down; Excel rounds this slack away.
        slack = min(0.4, width / 50)
        dimension = sheet.column_dimensions[column_letters(column)]
        dimension.width, dimension.hidden = (max(1, width) + slack) / _DIGIT_PIXELS, not width


class WorkbookDraft:
    """Sheets, cells and names, which `to_package` writes out."""

    def __init__(self, title: str) -> None:
        self.book = Workbook()
        self.book.properties.creator, self.book.properties.title = "xlife", title
        self.book.remove(self.book.worksheets[0])
        self.areas: dict[str, Area] = {}  # by their defined names
        # Each is a few cells, and an area that `lay_out_grids` tiles with their formats. That is
        # many times faster than having openpyxl format each cell.
        self.tilings: list[tuple[Area, Area]] = []
        # Areas with the formulas, less their `=`, that `lay_out_grids` fills them with.
        self.grids: list[tuple[Area, Rows]] = []
        self._styled: dict[tuple[object, ...], tuple[object, object]] = {}

    def add_worksheet(self, title: str, code_name: str, *, hidden: bool = False) -> Worksheet:
        sheet: Worksheet = self.book.create_sheet(title)
        sheet.sheet_properties.codeName = code_name
        sheet.sheet_state = "hidden" if hidden else "visible"
        return sheet

    def name(self, name: str, area: Area) -> None:
        self.areas[name] = area
        self.define(name, area.qualified)

    def define(self, name: str, formula: str) -> None:
        """Name a formula. Its relative addresses are as they are seen from A1."""
        self.book.defined_names[name] = DefinedName(name, attr_text=formula)

    def put(self, area: Area, value: Any = None, name: str | None = None, **style: Any) -> Cell:
        """Fill and style the area's first cell, merging the others into it."""
        sheet = self.book[area.sheet]
        cell = sheet.cell(area.top, area.left, value)
        assert isinstance(cell, Cell)
        self._style(cell, style)
        if area.size > 1:
            # openpyxl's merge_cells is many times slower.
            sheet.merged_cells.ranges.add(CellRange(area.relative))
        # A border goes round the whole only if the cells along it have it too.
        for place in area.places() if area.size > 1 and "border" in style else ():
            if not area.grown(-1).contains(Area(area.sheet, *place)):
                self._style(sheet.cell(*place), {"border": style["border"]})
        if name:
            self.name(name, area.part(0, 0))
        return cell

    def _style(self, cell: Any, style: dict[str, Any]) -> None:
        """Style a cell. openpyxl takes long to look a style up, so each is looked up once."""
        key = (bytes(cell._style or b""), *style, *map(id, style.values()))
        if key not in self._styled:
            for attribute, setting in style.items():
                setattr(cell, attribute, setting)
            # The settings are held too, so that no other object comes by their ids.
            self._styled[key] = copy(cell._style), style
        cell._style = copy(self._styled[key][0])

    def put_text(self, area: Area, text: str, name: str | None = None, **style: Any) -> None:
        """Put a user's text, which stays text whatever it begins with."""
        cell = self.put(area, escaped(as_cell_text(text)), name, **style)
        cell.data_type = "s"

    def add_table(self, corner: Area, name: str, rows: Sequence[Sequence[object]]) -> Area:
        """Fill and name a range of plain values."""
        table = corner.part(0, 0, len(rows), len(rows[0]))
        for place, value in table.placed(rows):
            self.put(Area(table.sheet, *place), value)
        self.name(name, table)
        return table

    def to_package(self) -> Package:
        properties = self.book.properties
        properties.created = properties.modified = _FIXED_DATE
        buffer = io.BytesIO()
        # Workbook.save would stamp the file with the time.
        ExcelWriter(self.book, zipfile.ZipFile(buffer, "w")).save()
        package = Package(buffer.getvalue())
        styles = package.edit_xml("xl/styles.xml")
        # openpyxl has no public way to change the default font.
        default_font = styles.findall(f"{MAIN}fonts/*")[0]
        default_font[:] = etree.fromstring(_DEFAULT_FONT)[:]
        for entry in styles.iter(f"{MAIN}font"):
            entry[:] = sorted(
                entry, key=lambda part: _FONT_ORDER.index(etree.QName(part).localname)
            )
        return package

    def lay_out_grids(self, book: XlsxBook) -> None:
        """Put the grids and tilings into the workbook that this draft has become."""
        # A sheet at a time, to spare memory.
        for title in {area.sheet for area, _ in [*self.grids, *self.tilings]}:
            text = SheetText(book.worksheet_bytes(title))
            for area, formulas in self.grids:
                if area.sheet == title:
                    text.put_formulas(area, formulas)
            for tile, area in self.tilings:
                if area.sheet == title:
                    text.tile_formats(tile, area)
            book.package.parts[book.sheet_parts[title]] = text.to_bytes()
