"""A workbook's own formulas, evaluated by IronCalc or by LibreOffice. No macro is run.

Each runs in a process of its own, which can be ended if a file makes it hang, and takes nothing
with it if it crashes.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from xlife.errors import XlifeError
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.libreoffice import find_office, find_uno_python, foreign_environment
from xlife.spreadsheet.sheet import Rows, Unreadable

_SECONDS, _EXIT_SECONDS = 30, 2
_WORKER = Path(__file__).with_name("calculator_worker.py")
_OFFICE_WORKER = Path(__file__).with_name("office_worker.py")


class CannotEvaluate(XlifeError):
    pass


class Formula(NamedTuple):
    """A formula among the values to be typed. It travels in a list."""

    text: str


class Calculator:
    """The worker's pipes, which a thread of their own serves so that every wait has a limit."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process, self._failed = process, False
        self.errors_seen: set[str] = set()
        self.settle: Callable[[Calculator], None] | None = None  # is called after each change
        self._requests, self._replies = SimpleQueue[bytes](), SimpleQueue[bytes]()
        Thread(target=self._relay, daemon=True).start()

    def close(self) -> None:
        """End the worker: by closing its input, since on Windows a kill may hit only a launcher."""
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if self._failed else _EXIT_SECONDS)
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)

    def evaluate(self, writes: Iterable[tuple[Area, Rows]], reads: Sequence[Area]) -> list[Rows]:
        """Type these values, recalculate, and read those areas."""
        if self.settle:
            self.exchange(writes, [])
            self.settle(self)
        results = self.exchange([] if self.settle else writes, reads)
        cells = (value for rows in results for row in rows for value in row)
        self.errors_seen.update(str(value) for value in cells if isinstance(value, Unreadable))
        return results

    def exchange(self, writes: Iterable[tuple[Area, Rows]], reads: Sequence[Area]) -> list[Rows]:
        request = {
            "writes": [[area.sheet, area.top, area.left, rows] for area, rows in writes],
            "reads": [[area.sheet, area.top, area.left, *area.shape] for area in reads],
        }
        results = self._ask(request)
        return [[list(map(_cell_value, row)) for row in rows] for rows in results]

    def _ask(self, request: dict[str, Any]) -> Any:
        error = f"the formula engine crashed or took over {_SECONDS} s"
        if not self._failed:
            self._failed = True
            self._requests.put(json.dumps(request).encode() + b"\n")
            with suppress(Empty, ValueError):
                error, result = json.loads(self._replies.get(timeout=_SECONDS))
                self._failed = False
        if error:
            raise CannotEvaluate(f"cannot evaluate its formulas: {error}")
        return result

    def _relay(self) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        with suppress(OSError), replies, requests:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline())
        self._replies.put(b"")


def _cell_value(sent: object) -> object:
    return Unreadable(*sent) if isinstance(sent, list) else sent


@contextmanager
def calculator_for(workbook: bytes, *, libreoffice: bool = False) -> Iterator[Calculator]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "book.xlsx")
        path.write_bytes(workbook)
        command = [sys.executable, "-P", _WORKER, path, str(_SECONDS)]
        if libreoffice:
            command = [find_uno_python(), _OFFICE_WORKER, path, str(_SECONDS), find_office()]
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=foreign_environment() if libreoffice else None,
            start_new_session=libreoffice,
        )
        with closing(Calculator(process)) as calculator:
            yield calculator
