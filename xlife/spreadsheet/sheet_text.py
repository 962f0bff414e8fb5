"""Changes to whole grids, made in a worksheet's XML as text.

As a tree, each cell takes a kilobyte and some microseconds, and a large board has 200,000.
"""

import re
from collections.abc import Iterable
from html import escape

from xlife.spreadsheet.area import Area, column_letters, column_number, parse_area
from xlife.spreadsheet.sheet import Rows

_ROW = re.compile(r'(<row r="(\d+)"[^>]*?)(?:/>|>(.*?)</row>)', re.DOTALL)
_CELL = re.compile(r'<c r="([A-Z]+)\d+"(?: s="(\d+)")?([^>]*?(?:/>|>.*?</c>))', re.DOTALL)
_DIMENSION = re.compile(r'(?<=<dimension ref=")[^"]*')
_ARRAY = re.compile(r'<f t="array" ref="([^"]+)"')
_FORMULA = re.compile(r"<(?:\w+:)?f[ >/]")
# Its address, its style, and its formula. A cell with anything else in it does not match.
_PLAIN_CELL = re.compile(
    r'<c r="(\w+)"( s="\d+"|)(?: t="\w+")?'
    r"(?:/>|>(<f[^<>]*/>|<f[^<>]*>[^<]*</f>|)(?:<v ?/>|<v>[^<]*</v>|)</c>)"
)

_Cell = tuple[str, str]  # its style's number or "", and the XML that follows its start


class SheetText:
    """A worksheet as openpyxl writes it."""

    def __init__(self, xml: bytes) -> None:
        text = re.sub("<sheetData ?/>", "<sheetData></sheetData>", xml.decode())
        self._head, rows, self._tail = re.split("</?sheetData>", text)
        self._starts: dict[int, str] = {}
        self._cells: dict[int, dict[int, _Cell]] = {}
        for start, number, cells in _ROW.findall(rows):
            self._starts[int(number)] = start
            found = _CELL.findall(cells)
            self._cells[int(number)] = {column_number(at): (s, rest) for at, s, rest in found}

    def tile_formats(self, tile: Area, area: Area) -> None:
        """Format an area by repeating the formats of a few cells in a row."""
        styles = [self._cells[row][column][0] for row, column in tile.places()] * area.columns
        for row in range(area.top, area.bottom + 1):
            cells = self._cells.setdefault(row, {})
            for column, style in zip(range(area.left, area.right + 1), styles, strict=False):
                cells[column] = style, cells[column][1] if column in cells else "/>"

    def put_formulas(self, area: Area, formulas: Rows) -> None:
        """Fill an area's free cells. None makes room for a part of an array formula's result."""
        for (row, column), text in area.placed(formulas):
            rest = f"><f>{escape(str(text), quote=False)}</f></c>" if text else "/>"
            self._cells.setdefault(row, {}).setdefault(column, ("", rest))

    def to_bytes(self) -> bytes:
        right = max(max(cells, default=1) for cells in self._cells.values())
        head = _DIMENSION.sub(Area("", 1, 1, max(self._cells), right).relative, self._head)
        rows = "".join(map(self._row, sorted(self._cells)))
        return f"{head}<sheetData>{rows}</sheetData>{self._tail}".encode()

    def _row(self, row: int) -> str:
        cells = "".join(
            f'<c r="{column_letters(column)}{row}" s="{style}"{rest}'
            if style
            else f'<c r="{column_letters(column)}{row}"{rest}'
            for column, (style, rest) in sorted(self._cells[row].items())
        )
        start = self._starts.get(row, f'<row r="{row}"')
        return f"{start}>{cells}</row>"


def with_results(xml: bytes, results: Iterable[tuple[Area, Rows]]) -> bytes | None:
    """Store the results of all of a sheet's formulas. None if it has any other formula."""
    text, values = xml.decode("latin-1"), dict[str, object]()
    arrays, spilled = set(map(parse_area, _ARRAY.findall(text))), set[str]()
    for area, rows in results:
        addresses = _addresses(area)
        for own, row in zip(addresses, rows, strict=False):
            values.update(zip(own, row, strict=False))
        if area.on("") in arrays:
            arrays.remove(area.on(""))
            spilled.update(*addresses)
    formulas, served = len(_FORMULA.findall(text)), 0

    def renewed(cell: re.Match[str]) -> str:
        nonlocal served
        address, style, formula = cell.groups("")
        if address not in values or not (formula or address in spilled):
            return cell[0]
        served += bool(formula)
        spilled.discard(address)
        if type(value := values[address]) is int:
            return f'<c r="{address}"{style}>{formula}<v>{value}</v></c>'
        return f'<c r="{address}"{style}{_type_of(value)}>{formula}<v>{_spelled(value)}</v></c>'

    # After the last value there may be many cells that have only a format.
    end = len(text) if spilled else text.rfind("</c>") + len("</c>")
    text = _PLAIN_CELL.sub(renewed, text[:end]) + text[end:]
    is_whole = 0 < served == formulas and not arrays and not spilled
    return text.encode("latin-1") if is_whole else None


def _addresses(area: Area) -> list[list[str]]:
    letters = list(map(column_letters, range(area.left, area.right + 1)))
    rows = map(str, range(area.top, area.bottom + 1))
    return [[column + row for column in letters] for row in rows]


def _type_of(value: object) -> str:
    return ' t="str"' if isinstance(value, str) else ' t="b"' if isinstance(value, bool) else ""


def _spelled(value: object) -> str:
    text = escape(str(int(value) if isinstance(value, bool) else value), quote=False)
    return text.encode("ascii", "xmlcharrefreplace").decode()
