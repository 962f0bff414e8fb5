"""The `Sheet` protocol over someone's own Life workbook, which keeps no history."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse
from pathlib import Path
from typing import Self

from xlife.errors import XlifeError
from xlife.game import Flags
from xlife.life.foreign.csv_grid import read_grid
from xlife.life.foreign.layout import ForeignLayout
from xlife.life.rules.history import HISTORY_ROWS, Landmark, Record
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.life.store import is_alive
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.book import Book, Snapshot, WorksheetContent
from xlife.spreadsheet.sheet import Change, Rows, Unreadable


class ForeignSheet:
    """A user's own board as a `Sheet`. The names that it lacks are kept in memory."""

    def __init__(self, book: Book, flags: Flags) -> None:
        self.book = book
        self.layout = layout = ForeignLayout(book, flags)
        self._kept: dict[str, Rows] = {
            "Rule": [[str(parse_rule(flags.rule) if flags.rule else CONWAY)]],
            "Torus": [[layout.torus]],
            "Generation": book.cells(layout.counter) if layout.counter else [[0]],
            "History": [[None] * len(Record._fields)] * HISTORY_ROWS,
            "Landmarks": [[None] * len(Landmark._fields)] * 3,
        }
        # The file's own way of writing cells. Keys carry the type, since True equals 1.
        typed = Counter((type(value), value) for row in self.read("Arena") for value in row)
        marks = [
            value for (_, value), _ in typed.most_common() if not isinstance(value, Unreadable)
        ]
        self.alive = next(filter(is_alive, marks), layout.text_in_formulas or 1)
        dead = next(filterfalse(is_alive, marks), None)
        self.dead = None if dead == "" else dead

    @classmethod
    def of_grid(cls, path: Path, flags: Flags) -> Self:
        """The board in a CSV file, as if it were in a workbook."""
        board = read_grid(path, flags.arena)
        book, arena = Snapshot({"": WorksheetContent()}, {}), Area("", 1, 1, *board.shape)
        book.put(arena, board.astype(int).tolist())
        return cls(book, flags._replace(arena=arena.relative))

    def read(self, name: str) -> Rows:
        if name == "Arena":
            return self.book.cells(self.layout.arena)
        return self._kept.get(name, [[None]])

    def shape(self, name: str) -> tuple[int, int]:
        rows = self.read(name)
        return len(rows), len(rows[0])

    def address(self, name: str, row: int, column: int) -> str:
        counter = name == "Generation" and self.layout.counter
        return (counter or self.layout.arena).part(row, column).relative

    def write(self, changes: Sequence[Change]) -> None:
        for name, rows, first in changes:
            if name == "Arena":
                self._spare_formulas()
                marked = [[self.alive if cell else self.dead for cell in row] for row in rows]
                self.book.put(self.layout.arena, marked)
            elif name == "Generation" and self.layout.counter:
                self.book.put(self.layout.counter, rows)
            # What was found out about a period holds for as long as the command runs.
            if old := self._kept.get(name):
                self._kept[name] = [*old[:first], *rows, *old[first + len(rows) :]]

    def _spare_formulas(self) -> None:
        arena = self.layout.arena
        for place in self.book.formulas(arena.sheet):
            if arena.contains(cell := Area(arena.sheet, *place)):
                raise XlifeError(
                    f"the arena's cell {cell.relative} holds a formula, which a step would "
                    "overwrite; check --arena, or type a value there"
                )
