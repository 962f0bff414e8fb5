"""The `Sheet` protocol over a saved workbook.

Saving through openpyxl would lose shapes and every stored result, so only cells' XML is rewritten.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from lxml import etree

from xlife.errors import XlifeError
from xlife.play.sheet import Change, Rows, value_of
from xlife.play.values import as_count, as_number, as_text
from xlife.workbook.area import Area, parse_area
from xlife.workbook.package import MAIN, RELATIONSHIP_ID, Element, Package, damaged
from xlife.workbook.sheet_xml import SheetXml, rich_text

FORMAT_VERSION = 1

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_HAS_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_MOST_CELLS = 1_000_000


class SavedBook:
    def __init__(self, data: bytes) -> None:
        self.package = package = Package(data)
        workbook = package.read_xml(package.workbook_part)
        worksheets = package.related(package.workbook_part, "worksheet")
        self._sheet_parts = {
            sheet.get("name", ""): worksheets[sheet.get(RELATIONSHIP_ID, "")]
            for sheet in workbook.iter(f"{MAIN}sheet")
            if sheet.get(RELATIONSHIP_ID) in worksheets
        }
        self._names = {
            name.get("name", "").lower(): name.text or ""
            for name in workbook.iter(f"{MAIN}definedName")
            if name.get("localSheetId") is None
        }
        self._sheets: dict[str, SheetXml] = {}

    @cached_property
    def game(self) -> str:
        """The game that the workbook holds, if it is in a format that we read."""
        if "xlifeformat" not in self._names:
            raise XlifeError("xlife did not make this workbook; make one with `xlife new`")
        version = value_of(self, "XlifeFormat")
        if as_count(version) != FORMAT_VERSION:
            raise XlifeError(
                f"the workbook has format {version}, and this xlife reads format {FORMAT_VERSION}; "
                "upgrade xlife"
            )
        return as_text(value_of(self, "XlifeGame"))

    def area(self, name: str) -> Area:
        area = parse_area(self._names.get(name.lower(), ""))
        if area is None or not self._holds(area):
            raise damaged(f"the name {name} is missing or points at no usable range")
        return area

    def read(self, name: str) -> Rows:
        area = self.area(name)
        return self._sheet(area.sheet).read(area)

    def address(self, name: str, row: int, column: int) -> str:
        return self.area(name).part(row, column).relative

    def write(self, changes: Sequence[Change]) -> None:
        for name, rows, first_row in changes:
            area = self.area(name).part(first_row, 0, len(rows), len(rows[0]))
            self._edit(area.sheet).write(area, rows)

    def to_bytes(self, results: Mapping[str, Rows]) -> bytes:
        """The file, in which these named formulas carry these results and all others carry none."""
        for name, rows in results.items():
            area = self.area(name)
            self._edit(area.sheet).store_results(area, rows)
        for title, part in self._sheet_parts.items():
            if _HAS_FORMULA.search(self.package.parts.get(part, b"")):
                self._edit(title).drop_stale_results()
        for part in self.package.parts_of_type("drawingml.chart+xml"):
            for reference in self.package.edit_xml(part).iter(f"{_CHART}numRef"):
                self._refresh_chart_cache(reference)

        workbook = self.package.workbook_part
        # A calculation chain that lists a cell with no formula makes Excel repair the file.
        self.package.remove_related(workbook, "calcChain")
        for settings in self.package.edit_xml(workbook).iter(f"{MAIN}calcPr"):
            settings.set("fullCalcOnLoad", "1")
        self._sign()
        return self.package.to_bytes()

    def _sign(self) -> None:
        """Name xlife as the file's writer.

        LibreOffice loads an array formula uncalculated, and passes on none of its changes until
        something has read it. Only for a writer that it doesn't know does it recalculate the
        formulas whose stored result is 0, and so read the array in time.
        """
        for part in self.package.related("", "extended-properties").values():
            for application in self.package.edit_xml(part).iter("{*}Application"):
                application.text = "xlife"

    def _refresh_chart_cache(self, reference: Element) -> None:
        area = parse_area(reference.findtext(f"{_CHART}f", ""))
        if area is None or not self._holds(area):
            return
        cache = reference.find(f"{_CHART}numCache")
        if cache is None:
            cache = etree.Element(f"{_CHART}numCache")
            reference.insert(1, cache)
        cache[:] = cache.findall(f"{_CHART}formatCode")
        values = [value for row in self._sheet(area.sheet).read(area) for value in row]
        etree.SubElement(cache, f"{_CHART}ptCount", val=str(len(values)))
        for index, value in enumerate(values):
            if as_number(value) is not None:
                point = etree.SubElement(cache, f"{_CHART}pt", idx=str(index))
                etree.SubElement(point, f"{_CHART}v").text = str(value)

    def _holds(self, area: Area) -> bool:
        return area.sheet in self._sheet_parts and area.rows * area.columns <= _MOST_CELLS

    def _sheet(self, title: str) -> SheetXml:
        if title not in self._sheets:
            root = self.package.read_xml(self._sheet_parts[title])
            self._sheets[title] = SheetXml(root, lambda: self._shared_strings)
        return self._sheets[title]

    def _edit(self, title: str) -> SheetXml:
        self.package.edit_xml(self._sheet_parts[title])
        return self._sheet(title)

    @cached_property
    def _shared_strings(self) -> list[str]:
        parts = self.package.related(self.package.workbook_part, "sharedStrings").values()
        return [rich_text(string) for part in parts for string in self.package.read_xml(part)]
