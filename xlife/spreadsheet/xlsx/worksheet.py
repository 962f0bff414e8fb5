"""The cells of one worksheet, read and changed in place in its XML."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache, cached_property
from itertools import product

from lxml import etree

from xlife.errors import XlifeError, damaged
from xlife.spreadsheet.cells.area import (
    LAST_COLUMN,
    Area,
    Place,
    column_letters,
    column_number,
    parse_area,
)
from xlife.spreadsheet.cells.book import MAX_CELLS, Written
from xlife.spreadsheet.cells.sheet import NO_RESULT, Rows, Unreadable
from xlife.spreadsheet.formulas.parser import copier_of
from xlife.spreadsheet.xlsx.escapes import escaped, unescaped
from xlife.spreadsheet.xlsx.package import MAIN, Element

_ROW, _CELL, _FORMULA, _VALUE, _INLINE, _TEXT = (
    MAIN + tag for tag in ("row", "c", "f", "v", "is", "t")
)
# LibreOffice saves TRUE and FALSE as these formulas.
_CONSTANTS = {"TRUE()": True, "FALSE()": False}
_ROW_LOOKS = ("ht", "customHeight", "hidden")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class WorksheetXml:
    def __init__(
        self,
        root: Element,
        shared_strings: Callable[[], Sequence[str]],
        last_row: int | None = None,
    ) -> None:
        data = root.find(f"{MAIN}sheetData")
        if data is None:
            raise damaged("a sheet has no cells")
        self.root, self._data, self._shared_strings = root, data, shared_strings
        self._rows = _numbered(data, _ROW, int, str)
        self._cells: dict[int, dict[int, Element]] = {}
        self._fresh: set[Element] = set()
        self._last_row = last_row
        self._formulas: dict[Place, str] | None = None

    @staticmethod
    def has_formulas(xml: bytes) -> bool:
        return bool(re.search(rb"<(\w+:)?f[ >/]", xml))

    @property
    def formulas(self) -> dict[Place, str]:
        """Each formula's text by its place. A shared one is spelled out in its first cell only."""
        if self._formulas is None:
            self._formulas = {
                place: formula.text or ""
                for formula, area in self._areas_of(self._data.iter(_FORMULA))
                for place in area.places()
            }
        return self._formulas

    def spelled_out(self) -> Iterator[tuple[Area, str]]:
        """Each formula with the area that it fills, and the copies of shared ones in full."""
        copiers: dict[str, Callable[[Area], str]] = {}
        for formula, area in self._areas_of(self._data.iter(_FORMULA)):
            text, group = formula.text or "", formula.get("si")
            if group is not None and text:
                copiers[group] = copier_of(text, area)
            elif group in copiers:
                text = copiers[group](area)
            yield area, text

    def written(self) -> Iterator[Written]:
        shared: dict[str | None, tuple[str, Place]] = {}
        for formula, area in self._areas_of(self._data.iter(_FORMULA)):
            own, group = (formula.text or "", area.corner), formula.get("si")
            if group is not None and formula.text:
                shared[group] = own
            is_array = formula.get("t") in ("array", "dataTable")
            yield Written(area.corner, *shared.get(group, own), area if is_array else None)

    def respell(self, change: Callable[[str], str]) -> None:
        """Change each formula's text. The copies of a shared one then stand on their own."""
        texts = [text for _, text in self.spelled_out()]
        if (changed := list(map(change, texts))) != texts:
            formulas, self._formulas = self._areas_of(self._data.iter(_FORMULA)), None
            for (formula, _), text in zip(formulas, changed, strict=True):
                formula.text = text
                if formula.get("t") == "shared":
                    formula.attrib.clear()

    @property
    def extent(self) -> Area:
        """All the rows that the file lists, in their whole width."""
        return Area("", 1, 1, max(self._rows, default=1), LAST_COLUMN)

    def is_array(self, place: Place) -> bool:
        return _array_area(self._cells_in(place[0])[place[1]]) is not None

    def stale_formulas(self) -> list[Area]:
        """The areas of the formulas that `store_results` has not just served."""
        stale = (f for f in self._data.iter(_FORMULA) if f.getparent() not in self._fresh)
        return [area for _, area in self._areas_of(stale)]

    def style_at(self, row: int, column: int) -> int:
        cell = self._cells_in(row).get(column)
        style = self._inherited_style(row, column) if cell is None else cell.get("s")
        return int(style) if style and style.isdecimal() else 0

    def read(self, area: Area) -> Rows:
        columns = range(area.left, area.right + 1)
        try:
            return [
                [self._value(cells[column]) if column in cells else None for column in columns]
                for cells in map(self._cells_in, range(area.top, area.bottom + 1))
            ]
        except (ValueError, IndexError):
            raise damaged(f"a value in {area.qualified} cannot be read") from None

    def write(self, area: Area, rows: Rows) -> None:
        """Replace values and formulas with these values, keeping each cell's format."""
        if self._last_row is not None and area.bottom > self._last_row:
            raise XlifeError(f"{area.relative} lies far below all that is filled; check the range")
        self._formulas = None
        for (row, column), value in area.placed(rows):
            cell = self._cells_in(row).get(column)
            if value is None and (cell is None or not len(cell)):
                continue
            if cell is None:
                cell = self._add_cell(row, column)
            del cell[:]
            for attribute in {"t", "cm", "vm"}.intersection(cell.keys()):
                del cell.attrib[attribute]
            if isinstance(value, str):
                cell.set("t", "inlineStr")
                text = etree.SubElement(etree.SubElement(cell, _INLINE), _TEXT)
                text.text = escaped(value)
                text.set(_SPACE, "preserve")
            elif value is not None:
                _set_value(cell, value)
        self._cover(area)

    def put_formula(self, places: Iterable[Place], text: str) -> None:
        """Give cells that very formula and no result, keeping their formats."""
        for place in places:
            cell = self.element_at(*place)
            del cell[:]
            for attribute in ("t", "cm", "vm"):
                cell.attrib.pop(attribute, None)
            etree.SubElement(cell, _FORMULA).text = text

    def store_results(self, area: Area, rows: Rows) -> None:
        """Give the formulas in that area their results, but for None. A typed value stays."""
        corner = self._cells_in(area.top).get(area.left)
        one_array = corner is not None and _array_area(corner) == area.on("")
        for (row, column), value in area.placed(rows):
            if value is None:
                continue
            cell = self._cells_in(row).get(column)
            if cell is None and one_array:
                cell = self._add_cell(row, column)
            filled = one_array or (cell is not None and len(cell) and cell[0].tag == _FORMULA)
            if cell is not None and (filled or (area.size == 1 and area.corner in self.formulas)):
                _set_value(cell, value)
                self._fresh.add(cell)

    def drop_results(self, area: Area) -> None:
        """Leave no result beside the formula that fills this area."""
        for row, column in area.places():
            if (cell := self._cells_in(row).get(column)) is not None:
                cell[:] = cell.findall(_FORMULA)
                for attribute in ("t", "vm"):
                    cell.attrib.pop(attribute, None)

    def clear(self) -> None:
        self._data[:], self._rows, self._cells, self._formulas = [], {}, {}, None

    def places(self, *, filled: bool = False) -> set[Place]:
        """The cells that the file lists; if `filled`, only those with a value or a formula."""
        cells = ((row, self._cells_in(row).items()) for row in self._rows)
        return {(row, at) for row, items in cells for at, cell in items if len(cell) or not filled}

    def remove_cells(self, places: Iterable[Place]) -> None:
        self._formulas = None
        for row, column in places:
            if (cell := self._cells_in(row).pop(column, None)) is not None:
                self._rows[row].remove(cell)

    def sized_rows(self) -> list[int]:
        """The rows that are hidden, or have a height of their own."""
        return [number for number, row in self._rows.items() if {*_ROW_LOOKS} & {*row.keys()}]

    def forget_heights(self, rows: Iterable[int]) -> None:
        for number, key in product(self._rows.keys() & rows, _ROW_LOOKS):
            self._rows[number].attrib.pop(key, None)

    def take_cells(self, other: "WorksheetXml", restyle: Callable[[str], str]) -> None:
        """Copy over every cell and row height of another sheet, whose texts are inline."""
        self._formulas = None
        for number, row in other._rows.items():
            self._row(number).attrib.pop("hidden", None)
            looks = {key: row.attrib[key] for key in _ROW_LOOKS if key in row.attrib}
            self._row(number).attrib.update(looks)
            for column, cell in other._cells_in(number).items():
                own = self.element_at(number, column)
                own.attrib.clear()
                own.attrib.update({**cell.attrib, "s": restyle(cell.get("s", "0"))})
                own[:] = list(map(deepcopy, cell))
            self._cover(Area("", number, max(other._cells_in(number), default=1)))

    def _areas_of(self, formulas: Iterable[Element]) -> Iterator[tuple[Element, Area]]:
        for formula in formulas:
            cell = formula.getparent()
            if cell is None or formula.text in _CONSTANTS or (row := cell.getparent()) is None:
                continue
            # This gives each cell its address.
            self._cells_in(int(row.get("r", "0")))
            area = _array_area(cell) or parse_area(cell.get("r", ""))
            if area is None or area.size > MAX_CELLS:
                raise damaged(f"the formula in {cell.get('r')} has no usable place")
            yield formula, area

    def _value(self, cell: Element) -> object:
        if not len(cell):
            return None
        value_type = cell.get("t", "n")
        if value_type == "inlineStr":
            return rich_text(cell.find(_INLINE))
        # The value is last as a rule, and `findtext` is slow.
        text = last.text or "" if (last := cell[-1]).tag == _VALUE else cell.findtext(_VALUE)
        if text is None or (not text and value_type != "str"):
            if (formula := cell.findtext(_FORMULA)) is None:
                return None
            return _CONSTANTS.get(formula, NO_RESULT)
        match value_type:
            case "n":
                number = float(text)
                return int(number) if number.is_integer() else number
            case "s":
                return self._shared_strings()[int(text)]
            case "b":
                return text in ("1", "true")
            case "e":
                return Unreadable(text)
            case _:
                return unescaped(text)

    def _cells_in(self, row: int) -> dict[int, Element]:
        if row not in self._cells:
            self._cells[row] = {}
            if row in self._rows:
                number, digits = str(row), len(str(row))
                self._cells[row] = _numbered(
                    self._rows[row],
                    _CELL,
                    lambda name: _column(name[:-digits] if name[-digits:] == number else ""),
                    lambda column: f"{column_letters(column)}{row}",
                )
        return self._cells[row]

    def _row(self, number: int) -> Element:
        if number not in self._rows:
            _insert(self._data, self._rows, number, etree.Element(_ROW, r=str(number)))
        return self._rows[number]

    def element_at(self, row: int, column: int) -> Element:
        """A cell's element, which is added if the file leaves it out."""
        self._formulas = None
        cell = self._cells_in(row).get(column)
        return self._add_cell(row, column) if cell is None else cell

    def _add_cell(self, row: int, column: int) -> Element:
        self._row(row).attrib.pop("spans", None)
        cell = etree.Element(_CELL, r=f"{column_letters(column)}{row}")
        if style := self._inherited_style(row, column):
            cell.set("s", style)
        _insert(self._rows[row], self._cells_in(row), column, cell)
        return cell

    def _inherited_style(self, row: int, column: int) -> str | None:
        """The style of a cell that the file leaves out: its row's, or else its column's."""
        if row in self._rows and self._rows[row].get("customFormat") in ("1", "true"):
            return self._rows[row].get("s")
        return next((style for columns, style in self._column_styles if column in columns), None)

    @cached_property
    def _column_styles(self) -> list[tuple[range, str]]:
        return [
            (range(int(span.get("min", "0")), int(span.get("max", "0")) + 1), style)
            for span in self.root.iterfind(f"{MAIN}cols/*")
            if (style := span.get("style", "0")) != "0"
        ]

    def _cover(self, area: Area) -> None:
        """Widen the sheet's stated size, beyond which streaming readers don't look."""
        dimension = self.root.find(f"{MAIN}dimension")
        if dimension is not None and (used := parse_area(dimension.get("ref", ""))):
            whole = Area("", 1, 1, max(used.bottom, area.bottom), max(used.right, area.right))
            dimension.set("ref", whole.relative)


def rich_text(string: Element | None) -> str:
    """The text of a shared or inline string, without its phonetic notes."""
    if string is None:
        return ""
    pieces = [*string.iterfind(_TEXT), *string.iterfind(f"{MAIN}r/{_TEXT}")]
    return "".join(unescaped(piece.text or "") for piece in pieces)


def _numbered(
    parent: Element, tag: str, parse: Callable[[str], int], spell: Callable[[int], str]
) -> dict[int, Element]:
    """Rows or cells by number. One with no `r` follows the one before, and gets its `r` here."""
    children, number = {}, 0
    for child in parent.iterchildren(tag):
        if reference := child.get("r"):
            try:
                number = parse(reference)
            except ValueError:
                raise damaged(f"a cell or row has the address {reference!r} out of place") from None
        else:
            number += 1
            child.set("r", spell(number))
        if number < 1 or number in children:
            raise damaged(f"two cells or rows have the address {child.get('r')!r}")
        children[number] = child
    return children


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return column_number(letters)


def _insert(parent: Element, children: dict[int, Element], number: int, child: Element) -> None:
    before = next((other for other in range(number - 1, 0, -1) if other in children), 0)
    if before:
        children[before].addnext(child)
    else:
        parent.insert(0, child)
    children[number] = child


def _array_area(cell: Element) -> Area | None:
    formula = cell.find(_FORMULA)
    if formula is None or formula.get("t") not in ("array", "dataTable"):
        return None
    return parse_area(formula.get("ref", ""))


def _set_value(cell: Element, value: object) -> None:
    if isinstance(value, Unreadable):
        cell.set("t", "e")
        value = value.what if value.what[0] == "#" else "#N/A"
    elif isinstance(value, str | bool):
        cell.set("t", "str" if isinstance(value, str) else "b")
    else:
        cell.attrib.pop("t", None)
    holder = cell[-1] if len(cell) and cell[-1].tag == _VALUE else etree.SubElement(cell, _VALUE)
    holder.text = escaped(str(int(value) if isinstance(value, bool) else value))
