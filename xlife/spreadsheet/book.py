"""What can be read from a workbook in any format: its sheets, cells, formulas and defined names."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xlife.errors import XlifeError
from xlife.spreadsheet.area import Area, Place, parse_area
from xlife.spreadsheet.package import damaged
from xlife.spreadsheet.sheet import Change, Rows

MAX_CELLS = 1_000_000


class Book(ABC):
    """A workbook's cells, and in `names` what each defined name, in lower case, refers to."""

    names: dict[str, str]

    @property
    @abstractmethod
    def titles(self) -> list[str]: ...

    @abstractmethod
    def cells(self, area: Area) -> Rows:
        """Read an area's values. An empty cell is None."""

    @abstractmethod
    def formulas(self, title: str) -> Mapping[Place, str]:
        """Every cell of a sheet that a formula fills, with its text where the file spells it."""

    @abstractmethod
    def put(self, area: Area, rows: Rows) -> None: ...

    def find(self, name: str) -> Area | None:
        area = parse_area(self.names.get(name.lower(), ""))
        return area if area and self.holds(area) else None

    def area(self, name: str) -> Area:
        if area := self.find(name):
            return area
        raise repair_needed(f"the name {name} is missing or points at no usable range")

    def holds(self, area: Area) -> bool:
        return area.sheet in self.titles and area.rows * area.columns <= MAX_CELLS

    def read(self, name: str) -> Rows:
        return self.cells(self.area(name))

    def shape(self, name: str) -> tuple[int, int]:
        return self.area(name).shape

    def address(self, name: str, row: int, column: int) -> str:
        return self.area(name).part(row, column).relative

    def write(self, changes: Sequence[Change]) -> None:
        for name, rows, first_row in changes:
            self.put(self.area(name).part(first_row, 0, len(rows), len(rows[0])), rows)


@dataclass
class WorksheetContent:
    values: dict[Place, object] = field(default_factory=dict)
    formulas: dict[Place, str] = field(default_factory=dict)


class Snapshot(Book):
    """A workbook in a format that xlife cannot write, held in memory."""

    def __init__(self, contents: dict[str, WorksheetContent], names: dict[str, str]) -> None:
        if not contents:
            raise damaged("it has no sheet")
        self._contents, self.names = contents, names

    @property
    def titles(self) -> list[str]:
        return list(self._contents)

    def cells(self, area: Area) -> Rows:
        values = self._contents[area.sheet].values
        columns = range(area.left, area.right + 1)
        return [[values.get((r, c)) for c in columns] for r in range(area.top, area.bottom + 1)]

    def formulas(self, title: str) -> Mapping[Place, str]:
        return self._contents[title].formulas

    def put(self, area: Area, rows: Rows) -> None:
        self._contents[area.sheet].values.update(area.placed(rows))


def repair_needed(detail: str) -> XlifeError:
    return XlifeError(f"the workbook is damaged ({detail}); try `xlife repair`")
