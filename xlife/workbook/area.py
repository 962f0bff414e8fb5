"""A rectangle of cells on a named sheet, and its A1 spelling."""

import re
from dataclasses import dataclass, replace
from functools import cache

_CELL = r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,6})"
_RANGE = re.compile(f"{_CELL}(?::{_CELL})?")


@dataclass(frozen=True)
class Area:
    sheet: str
    top: int
    left: int
    rows: int = 1
    columns: int = 1

    @property
    def bottom(self) -> int:
        return self.top + self.rows - 1

    @property
    def right(self) -> int:
        return self.left + self.columns - 1

    def part(self, row: int, column: int, rows: int = 1, columns: int = 1) -> "Area":
        """The area at that offset from this one's top left cell."""
        return Area(self.sheet, self.top + row, self.left + column, rows, columns)

    def grown(self, by: int) -> "Area":
        return self.part(-by, -by, self.rows + 2 * by, self.columns + 2 * by)

    def on(self, sheet: str) -> "Area":
        return replace(self, sheet=sheet)

    @property
    def relative(self) -> str:
        return self.absolute.replace("$", "")

    @property
    def absolute(self) -> str:
        first = f"${column_letters(self.left)}${self.top}"
        if (self.rows, self.columns) == (1, 1):
            return first
        return f"{first}:${column_letters(self.right)}${self.bottom}"

    @property
    def qualified(self) -> str:
        quoted = self.sheet.replace("'", "''")
        return f"'{quoted}'!{self.absolute}"


def parse_area(reference: str) -> Area | None:
    """Read `C5`, `C5:AP44` or `'My sheet'!$C$5`; None for anything else, such as `#REF!`."""
    sheet, _, cells = reference.strip().rpartition("!")
    match = _RANGE.fullmatch(cells)
    if not match:
        return None
    if sheet.startswith("'"):
        sheet = sheet[1:-1].replace("''", "'")
    left, right = sorted(column_number(letters or match[1]) for letters in match.group(1, 3))
    top, bottom = sorted(int(digits or match[2]) for digits in match.group(2, 4))
    return Area(sheet, top, left, bottom - top + 1, right - left + 1)


# openpyxl has these two, but importing it would double the time of a headless step.
@cache
def column_letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + last)


@cache
def column_number(letters: str) -> int:
    return 26 * column_number(letters[:-1]) + ord(letters[-1]) - ord("A") + 1 if letters else 0
