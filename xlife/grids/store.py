"""How a game on a grid lies in a workbook's named ranges."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Generic

from xlife.grids.rules.history import HISTORY_ROWS, History, Landmark, Record
from xlife.grids.rules.playthrough import LAST_GENERATION, Board, OwnLaws, Playthrough
from xlife.spreadsheet.cells.sheet import (
    Change,
    Refusal,
    Rows,
    Sheet,
    as_count,
    as_switch,
    as_text,
    value_of,
)


class Store(ABC, Generic[OwnLaws]):
    """Reads a game from a sheet, and writes back only the rows of history that have changed."""

    # What Undo brings back with a board: the rule as a text, and two switches.
    settings: tuple[str, str, str] = ("Rule", "Torus", "StopOnRepeat")

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.shape = sheet, sheet.shape("Arena")
        self.history = _read_history(sheet, self._history_size())
        self._stored = _tables(self.history)

    @abstractmethod
    def play(self) -> Playthrough[OwnLaws]: ...

    @abstractmethod
    def code(self) -> str:
        """The code of the board, even while a cell of it holds an error."""

    @abstractmethod
    def _rows(self, board: Board, laws: OwnLaws | None) -> Rows:
        """What the arena is to hold."""

    @abstractmethod
    def _decode(self, code: str, /) -> Board | None: ...

    def rule_text(self) -> str:
        """What the first of `settings` must be given to bring the present rule back."""
        return as_text(value_of(self.sheet, self.settings[0]))

    def failure(self) -> str:
        """The key of the text that says that the formulas for the next generation fail."""
        return "bad_formula"

    @classmethod
    def doing(cls, action: Callable[..., None]) -> Callable[..., None]:
        """An action that takes such a store, as one that takes a `Sheet`."""
        return lambda sheet, *arguments: action(cls(sheet), *arguments)

    def _history_size(self) -> int:
        return HISTORY_ROWS

    def torus(self) -> bool:
        value = value_of(self.sheet, "Torus")
        torus = as_switch(value)
        if torus is None:
            raise self._refusal("bad_torus", "Torus", value, "TRUE or FALSE")
        return torus

    def generation(self) -> int:
        value = value_of(self.sheet, "Generation")
        generation = as_count(0 if value is None else value)
        if generation is None or generation > LAST_GENERATION:
            raise self._refusal("bad_generation", "Generation", value, "a whole number from 0 up")
        return generation

    def keep(self, play: Playthrough[OwnLaws], *also: Change) -> None:
        self.save(play.board, play.generation, play.history, *also, laws=play.laws)

    def save(
        self,
        board: Board,
        generation: int,
        history: History,
        *also: Change,
        laws: OwnLaws | None = None,
    ) -> None:
        arena = self._rows(board, laws)
        changes = [Change("Arena", arena), Change.cell("Generation", generation), *also]
        tables = _tables(history)
        for name, rows in tables.items():
            changes += _changed_rows(name, self._stored[name], rows)
        self.sheet.write(changes)
        self.history, self._stored = history, tables

    def decoded(self, code: str) -> Board:
        board = self._decode(code)
        if board is None:
            raise Refusal(
                "bad_history", "the stored generation is damaged; go on from the present one"
            )
        return board

    def _refusal(self, text_key: str, name: str, value: object, wanted: str) -> Refusal:
        address = self.sheet.address(name, 0, 0)
        shown = repr(value) if isinstance(value, str) else value
        return Refusal(text_key, f"{name} (cell {address}) holds {shown}; type {wanted}")


def records_in(rows: Rows) -> list[Record | None]:
    return [_record(row) for row in rows]


def rows_of(history: History) -> Rows:
    return [record or (None,) * len(Record._fields) for record in history.slots]


def _read_history(sheet: Sheet, size: int) -> History:
    records, landmarks = sheet.read("History"), sheet.read("Landmarks")
    if (len(records), len(records[0])) != (size, len(Record._fields)) or len(landmarks) != 3:
        raise Refusal(
            "bad_history", "rows or columns were added to or removed from the history; undo that"
        )
    return History(records_in(records), *map(_landmark, landmarks))


def _record(row: Sequence[object]) -> Record | None:
    if not isinstance(code := row[-1], str):
        return None
    generation, population, search_from, period, since = map(as_count, row[:5])
    if generation is None or population is None or search_from is None:
        return None
    return Record(generation, population, search_from, period or None, since, as_text(row[5]), code)


def _landmark(row: Sequence[object]) -> Landmark | None:
    generation, code = as_count(row[0]), row[-1]
    return Landmark(generation, code) if generation is not None and isinstance(code, str) else None


def _tables(history: History) -> dict[str, Rows]:
    no_landmark = (None,) * len(Landmark._fields)
    landmarks = (history.start, history.origin, history.milestone)
    return {
        "History": rows_of(history),
        "Landmarks": [landmark or no_landmark for landmark in landmarks],
    }


def _changed_rows(name: str, old: Rows, new: Rows) -> Iterator[Change]:
    """One change for each run of rows that differ."""
    for differ, run in groupby(range(len(new)), key=lambda row: old[row] != new[row]):
        if differ:
            rows = list(run)
            yield Change(name, new[rows[0] : rows[-1] + 1], rows[0])
