"""The little that a game needs from a workbook, whether saved or open in a spreadsheet program."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from xlife.errors import XlifeError

Rows = Sequence[Sequence[object]]


@dataclass(frozen=True)
class Unreadable:
    """What a cell holds when it has no value: an error such as `#DIV/0!`, say."""

    what: str

    def __str__(self) -> str:
        return self.what


class Change(NamedTuple):
    """New values for a named range, or for some of its rows."""

    name: str
    rows: Rows
    first_row: int = 0


class Sheet(Protocol):
    def read(self, name: str) -> Rows:
        """The values of a named range; an empty cell is None."""

    def address(self, name: str, row: int, column: int) -> str:
        """The address of one cell of a named range, counted from 0."""

    def write(self, changes: Sequence[Change]) -> None:
        """Make all of these changes, or none."""


class Refusal(XlifeError):
    """An error that a workbook can explain in its own language, by the key of a text."""

    def __init__(self, text_key: str, message: str) -> None:
        super().__init__(message)
        self.text_key = text_key


def value_of(sheet: Sheet, name: str) -> object:
    return sheet.read(name)[0][0]


def cell_change(name: str, value: object) -> Change:
    return Change(name, [[value]])
