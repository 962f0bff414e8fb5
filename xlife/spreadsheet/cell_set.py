"""A set of cells that is quick to ask about whole areas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from xlife.spreadsheet.area import Area, Place


class CellSet:
    """For each sheet and row, it holds a number with one bit a column."""

    def __init__(self, areas: Iterable[Area] = ()) -> None:
        self._sheets = defaultdict[str, dict[int, int]](dict)
        for area in areas:
            self.add(area)

    def add(self, area: Area) -> None:
        rows, columns = self._sheets[area.sheet], _columns(area)
        for row in range(area.top, area.bottom + 1):
            rows[row] = rows.get(row, 0) | columns

    def touches(self, area: Area) -> bool:
        rows, columns = self._sheets[area.sheet], _columns(area)
        return any(rows[row] & columns for row in self._rows_in(area))

    def take(self, area: Area) -> Iterator[Place]:
        """Remove the cells that lie in this area, and yield them."""
        rows, columns = self._sheets[area.sheet], _columns(area)
        for row in self._rows_in(area):
            found = rows[row] & columns
            rows[row] ^= found
            while found:
                column = found.bit_length() - 1
                found ^= 1 << column
                yield row, column

    def _rows_in(self, area: Area) -> list[int]:
        rows, wanted = self._sheets[area.sheet], range(area.top, area.bottom + 1)
        if len(wanted) < len(rows):
            return [row for row in wanted if row in rows]
        return [row for row in rows if row in wanted]


def _columns(area: Area) -> int:
    return ((1 << area.columns) - 1) << area.left
