"""The cells of one worksheet, read and changed in place in its XML."""

from collections.abc import Callable, Iterator, Sequence

from lxml import etree

from xlife.play.sheet import Rows, Unreadable
from xlife.workbook.area import Area, column_letters, column_number, parse_area
from xlife.workbook.package import MAIN, Element, damaged

_ROW, _CELL, _FORMULA, _VALUE, _INLINE, _TEXT = (
    MAIN + tag for tag in ("row", "c", "f", "v", "is", "t")
)
# LibreOffice saves TRUE and FALSE as these formulas.
_CONSTANTS = {"TRUE()": True, "FALSE()": False}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class SheetXml:
    def __init__(self, root: Element, shared_strings: Callable[[], Sequence[str]]) -> None:
        data = root.find(f"{MAIN}sheetData")
        if data is None:
            raise damaged("a sheet has no cells")
        self._root, self._data, self._shared_strings = root, data, shared_strings
        self._rows = _numbered(data, _ROW, int, str)
        self._cells: dict[int, dict[int, Element]] = {}
        self._fresh: set[Element] = set()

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
        for row, column, value in _placed(area, rows):
            cell = self._cells_in(row).get(column)
            if cell is None and value is None:
                continue
            if cell is None:
                cell = self._add_cell(row, column)
            cell[:] = []
            for attribute in ("t", "cm", "vm"):
                cell.attrib.pop(attribute, None)
            if isinstance(value, str):
                cell.set("t", "inlineStr")
                text = etree.SubElement(etree.SubElement(cell, _INLINE), _TEXT)
                text.text = value
                text.set(_SPACE, "preserve")
            elif value is not None:
                _set_value(cell, value)
        self._cover(area)

    def store_results(self, area: Area, rows: Rows) -> None:
        """Give the formulas in that area their results. A value typed over a formula stays."""
        corner = self._cells_in(area.top).get(area.left)
        one_array = corner is not None and _array_area(corner) == area.on("")
        for row, column, value in _placed(area, rows):
            cell = self._cells_in(row).get(column)
            if cell is None and one_array:
                cell = self._add_cell(row, column)
            if cell is not None and (one_array or (len(cell) and cell[0].tag == _FORMULA)):
                _set_value(cell, value)
                self._fresh.add(cell)

    def drop_stale_results(self) -> None:
        """Leave no result beside a formula unless `store_results` has just put it there."""
        for formula in list(self._data.iter(_FORMULA)):
            cell = formula.getparent()
            if cell is None or cell in self._fresh or formula.text in _CONSTANTS:
                continue
            for stale in self._cells_of(area) if (area := _array_area(cell)) else [cell]:
                stale[:] = stale.findall(_FORMULA)
                stale.attrib.pop("t", None)

    def _value(self, cell: Element) -> object:
        if not len(cell):
            return None
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return rich_text(cell.find(_INLINE))
        text = cell.findtext(_VALUE)
        if text is None or (not text and kind != "str"):
            if (formula := cell.findtext(_FORMULA)) is None:
                return None
            return _CONSTANTS.get(formula, Unreadable("a formula with no stored result"))
        match kind:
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
                return text

    def _cells_in(self, row: int) -> dict[int, Element]:
        if row not in self._cells:
            self._cells[row] = {}
            if row in self._rows:
                self._cells[row] = _numbered(
                    self._rows[row],
                    _CELL,
                    lambda address: column_number(address.rstrip("0123456789")),
                    lambda column: f"{column_letters(column)}{row}",
                )
        return self._cells[row]

    def _cells_of(self, area: Area) -> Iterator[Element]:
        for row in self._rows:
            if area.top <= row <= area.bottom:
                cells = self._cells_in(row)
                yield from (cells[column] for column in cells if area.left <= column <= area.right)

    def _add_cell(self, row: int, column: int) -> Element:
        if row not in self._rows:
            _insert(self._data, self._rows, row, etree.Element(_ROW, r=str(row)))
        self._rows[row].attrib.pop("spans", None)
        cell = etree.Element(_CELL, r=f"{column_letters(column)}{row}")
        _insert(self._rows[row], self._cells_in(row), column, cell)
        return cell

    def _cover(self, area: Area) -> None:
        """Widen the sheet's stated size, beyond which streaming readers don't look."""
        dimension = self._root.find(f"{MAIN}dimension")
        if dimension is not None and (used := parse_area(dimension.get("ref", ""))):
            whole = Area("", 1, 1, max(used.bottom, area.bottom), max(used.right, area.right))
            dimension.set("ref", whole.relative)


def rich_text(string: Element | None) -> str:
    """The text of a shared or inline string, without its phonetic notes."""
    if string is None:
        return ""
    pieces = [*string.iterfind(_TEXT), *string.iterfind(f"{MAIN}r/{_TEXT}")]
    return "".join(piece.text or "" for piece in pieces)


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
                raise damaged(f"{reference!r} is no address") from None
        else:
            number += 1
            child.set("r", spell(number))
        children[number] = child
    return children


def _insert(parent: Element, children: dict[int, Element], number: int, child: Element) -> None:
    before = number - 1
    if before not in children:
        before = max((other for other in children if other < number), default=0)
    if before:
        children[before].addnext(child)
    else:
        parent.insert(0, child)
    children[number] = child


def _placed(area: Area, rows: Rows) -> Iterator[tuple[int, int, object]]:
    for row, values in enumerate(rows, area.top):
        for column, value in enumerate(values, area.left):
            yield row, column, value


def _array_area(cell: Element) -> Area | None:
    formula = cell.find(_FORMULA)
    if formula is None or formula.get("t") != "array":
        return None
    return parse_area(formula.get("ref", ""))


def _set_value(cell: Element, value: object) -> None:
    if isinstance(value, str | bool):
        cell.set("t", "str" if isinstance(value, str) else "b")
    else:
        cell.attrib.pop("t", None)
    holder = cell[-1] if len(cell) and cell[-1].tag == _VALUE else etree.SubElement(cell, _VALUE)
    holder.text = str(int(value) if isinstance(value, bool) else value)
