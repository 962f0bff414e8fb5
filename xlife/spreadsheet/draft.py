"""A workbook under construction in openpyxl, and the sheets that every xlife workbook has."""

import io
import re
import textwrap
import zipfile
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from xlife.spreadsheet.area import Area, column_letters
from xlife.spreadsheet.named_formulas import AT_REST, SPIN, SPOILT, Formulas
from xlife.spreadsheet.options import FORMAT_VERSION
from xlife.spreadsheet.package import MAIN, Package
from xlife.spreadsheet.sheet import Rows
from xlife.spreadsheet.texts import Texts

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
_HELP_LETTERS = 112  # at least so many fit a line of help, in any of the languages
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
        sheet.column_dimensions[column_letters(column)].width = (width + slack) / _DIGIT_PIXELS


class Draft:
    """A workbook under construction. `modules` are its VBA's files, if it is to have macros."""

    def __init__(
        self, game: str, language: str, texts: Texts, modules: Mapping[str, str] | None = None
    ):
        self.game, self.language, self.modules, self._texts = game, language, modules, texts
        self.labels, self.messages, self.macros = texts.labels, texts.messages, bool(modules)
        self.book = Workbook()
        self.book.remove(self.book.worksheets[0])
        self.areas: dict[str, Area] = {}  # by their defined names
        # Each is a few cells, and an area that `assemble` tiles with their formats. That is many
        # times faster than having openpyxl format each cell.
        self.tilings: list[tuple[Area, Area]] = []
        # Areas with the formulas, less their `=`, that `assemble` fills them with.
        self.grids: list[tuple[Area, Rows]] = []

    def add_worksheet(self, title: str, code_name: str, *, hidden: bool = False) -> Worksheet:
        sheet: Worksheet = self.book.create_sheet(title)
        sheet.sheet_properties.codeName = code_name
        sheet.sheet_state = "hidden" if hidden else "visible"
        return sheet

    def name(self, name: str, area: Area) -> None:
        self.areas[name] = area
        self.book.defined_names[name] = DefinedName(name, attr_text=area.qualified)

    def put(self, area: Area, value: Any = None, name: str | None = None, **style: Any) -> Cell:
        """Fill and style the area's first cell, merging the others into it."""
        sheet = self.book[area.sheet]
        cell = sheet.cell(area.top, area.left, value)
        assert isinstance(cell, Cell)
        for attribute, setting in style.items():
            setattr(cell, attribute, setting)
        if area.size > 1 and "border" in style:
            sheet.merge_cells(area.relative)
        elif area.size > 1:
            # Many times quicker, but it would not draw a border round the whole.
            sheet.merged_cells.ranges.add(CellRange(area.relative))
        if name:
            self.name(name, area.part(0, 0))
        return cell

    def put_text(self, area: Area, text: str, name: str | None = None, **style: Any) -> None:
        """Put a user's text, which stays text whatever it begins with."""
        cell = self.put(area, as_cell_text(text), name, **style)
        cell.data_type = "s"

    def add_headings(
        self, first: Area, labels: Sequence[str], over_text: Sequence[str] = ()
    ) -> None:
        """Put a row of labels, set right like numbers, but for those that stand `over_text`."""
        for column, label in enumerate(labels):
            side = Alignment(horizontal="left" if label in over_text else "right", indent=1)
            text = self.labels[label]
            self.put(first.part(0, column), text, font=font(bold=True), alignment=side)

    def add_workings(
        self,
        formulas: Formulas,
        widths: Sequence[int],
        state: Sequence[str] = (),
        later_state: Sequence[str] = (),
    ) -> Worksheet:
        """Add a named cell a row, in columns A and B. The columns from D on have these widths.

        What format 2 added comes last, so that an upgrade moves no cell that a user may refer to.
        """
        sheet = self.add_worksheet(self.labels["sheet_workings"], "WorkingsSheet")
        set_widths(sheet, [150, 220, 30, *widths])
        self.put(Area(sheet.title, 1, 1), self.labels["workings"], font=font(bold=True))
        values = {
            "XlifeFormat": FORMAT_VERSION,
            "XlifeGame": self.game,
            "XlifeLanguage": self.language,
            **(AT_REST if self.macros else {}),
            **dict.fromkeys(state),
            **{name: f"={f.text}" for name, f in formulas.items() if f.since == 1},
            "XlifeKind": "macros" if self.macros else "formulas",
            **({SPOILT: False, SPIN: 1} if self.macros else {}),
            **dict.fromkeys(later_state),
            **{name: f"={f.text}" for name, f in formulas.items() if f.since > 1},
        }
        left = Alignment(horizontal="left")
        for row, (name, value) in enumerate(values.items(), 3):
            self.put(Area(sheet.title, row, 1), name, font=font(color=MUTED))
            self.put(Area(sheet.title, row, 2), value, name, font=font(), alignment=left)
            # Keeps a long text from spilling over the tables beside it.
            self.put(Area(sheet.title, row, 3), " ")
        return sheet

    def add_board(self, name: str, area: Area, format_board: Callable[[Area], None]) -> None:
        """Format and name the board, and a spare copy from which a macro mends what Cut leaves."""
        spare = area.on(self.add_worksheet("Spare", "SpareSheet", hidden=True).title)
        format_board(area)
        format_board(spare)
        self.name(name, area)
        self.name(f"{name}Frame", area.grown(1))
        self.name(f"Spare{name}", spare)

    def add_help(self) -> None:
        sheet = self.add_worksheet(self.labels["sheet_help"], "HelpSheet")
        sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
        # No wider than a game, whose zoom LibreOffice gives to every sheet.
        set_widths(sheet, [20, 170, 860])
        texts = self._texts.help if self.macros else self._texts.plain_help
        top = Alignment(vertical="top", wrap_text=True)
        title = self.labels["title"]
        self.put(Area(sheet.title, 2, 2), title, "HelpTitle", font=font(15, bold=True))
        topics = [key for key in texts if not key.endswith("_heading")]
        for index, topic in enumerate(topics):
            row = Area(sheet.title, 4 + 2 * index, 2)
            self.put(row, texts[f"{topic}_heading"], font=font(bold=True), alignment=top)
            self.put(row.part(0, 1), texts[topic], font=font(), alignment=top)
            sheet.row_dimensions[row.top - 1].height = 6
            # Spreadsheet programs don't all fit a row to its text on loading.
            paragraphs = texts[topic].split("\n")
            lines = sum(len(textwrap.wrap(text, _HELP_LETTERS)) for text in paragraphs)
            sheet.row_dimensions[row.top].height = 13 * lines + 2

    def add_texts(self) -> None:
        sheet = self.add_worksheet("Texts", "TextsSheet", hidden=True)
        for row in self.messages.items():
            sheet.append(row)
        set_widths(sheet, [160, 900])
        self.name("Texts", Area(sheet.title, 1, 1, len(self.messages), 2))

    def add_staging(self, rows: int, columns: int) -> None:
        """Add the sheet where Python lays out its changes, for one macro to make all at once."""
        title = self.add_worksheet("Staging", "StagingSheet", hidden=True).title
        self.name("Staging", Area(title, 1, 1, rows, columns))

    def add_clipboard(self, lines: int) -> None:
        """Add the cells through which macros copy and paste text."""
        sheet = self.add_worksheet("Clipboard", "ClipboardSheet", hidden=True)
        sheet.column_dimensions["A"].number_format = "@"
        self.name("Clipboard", Area(sheet.title, 1, 1, lines))

    def add_table(self, corner: Area, name: str, rows: Sequence[Sequence[object]]) -> Area:
        """Fill and name a range of plain values."""
        table = corner.part(0, 0, len(rows), len(rows[0]))
        for place, value in table.placed(rows):
            self.put(Area(table.sheet, *place), value)
        self.name(name, table)
        return table

    def add_xlwings_settings(self) -> None:
        """Add xlwings' settings. It reads rows from A1 to the first gap, and takes only text."""
        sheet = self.add_worksheet("xlwings.conf", "SettingsSheet", hidden=True)
        # Looking for modules beside the workbook fails on OneDrive, and we keep none there.
        sheet.append(["ADD_WORKBOOK_TO_PYTHONPATH", "false"])
        # On Windows this keeps one Python alive. No UDF Modules are named: with them, Import
        # Functions would add each function a second time, and the VBA would no longer compile.
        sheet.append(["USE UDF SERVER", "True"])
        set_widths(sheet, [300, 600])
        self.name("PythonInterpreter", Area(sheet.title, 3, 1, 1, 2))

    def to_package(self) -> Package:
        properties = self.book.properties
        properties.creator, properties.title = "xlife", self.labels["title"]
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
