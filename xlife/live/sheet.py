"""The `Sheet` protocol over a workbook that is open in Excel or LibreOffice."""

import time
from collections.abc import Callable, Sequence

import xlwings as xw

from xlife.live.excel import is_busy
from xlife.spreadsheet.sheet import Change, Refusal, Rows, value_of

_BUSY_SECONDS = 0.1


class Overtaken(Exception):
    """The player changed the game between Python's read and its write."""


class LiveBook:
    """An xlwings book, by its defined names and the macros of `Bridge.bas`."""

    def __init__(self, book: xw.Book) -> None:
        self.book = book

    def range(self, name: str) -> xw.Range:
        return self.book.names[name].refers_to_range

    def read(self, name: str) -> Rows:
        rows: Rows = self.range(name).options(ndim=2).value
        return rows

    def value(self, name: str) -> object:
        return self.read(name)[0][0]

    def call(self, macro: str) -> object:
        # Book.macro would not double an apostrophe in the file's name.
        quoted = self.book.name.replace("'", "''")
        return self.book.app.macro(f"'{quoted}'!{macro}")()

    def transact(self, action: Callable[["Transaction"], None]) -> None:
        """Play an action, and play it again on the new state if a click got in between."""
        while True:
            try:
                return action(Transaction(self))
            except Overtaken:
                continue
            except Exception as error:
                if not is_busy(error):
                    raise
                time.sleep(_BUSY_SECONDS)


class Transaction:
    """One action's view of a live workbook. Its write happens only if the game is as it was."""

    def __init__(self, live: LiveBook) -> None:
        self._live = live
        self._stamp = value_of(self, "Stamp")

    def read(self, name: str) -> Rows:
        return self._live.read(name)

    def address(self, name: str, row: int, column: int) -> str:
        return self._live.range(name)(row + 1, column + 1).address.replace("$", "")

    def write(self, changes: Sequence[Change]) -> None:
        plan = " ".join(
            f"{name},{first},{len(rows)},{len(rows[0])}" for name, rows, first in changes
        )
        block = [[self._stamp, plan], *(row for change in changes for row in change.rows)]
        width = max(map(len, block))
        self._live.range("Staging").value = [[*row, *[None] * (width - len(row))] for row in block]
        outcome = self._live.call("XlifeCommit")
        if outcome == "overtaken":
            raise Overtaken
        if outcome != "done":
            raise Refusal("macro_failed", f"the workbook did not take the changes: {outcome}")
