"""A workbook's own formulas, evaluated by IronCalc. It knows nothing of macros.

It runs in a process of its own, which can be ended if a file makes it hang, and takes nothing
with it if it crashes.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from xlife.errors import XlifeError
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.formula_parts import functions_in
from xlife.spreadsheet.sheet import Rows, Unreadable

_SECONDS, _EXIT_SECONDS = 30, 2
_WORKER = Path(__file__).with_name("calculator_worker.py")
_NO_DIGITS = str.maketrans("", "", "0123456789")


class CannotEvaluate(XlifeError):
    pass


class Calculator:
    """The worker's pipes, which a thread of their own serves so that every wait has a limit."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process, self._failed = process, False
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
        request = {
            "writes": [[area.sheet, area.top, area.left, rows] for area, rows in writes],
            "reads": [[area.sheet, area.top, area.left, *area.shape] for area in reads],
        }
        results = self._ask("evaluate", request)
        return [[list(map(_cell_value, row)) for row in rows] for rows in results]

    def unknown_functions(self, formulas: Iterable[str]) -> list[str]:
        """Find the functions in these formulas that IronCalc does not have."""
        # Copies of a formula differ in their digits, and one of them is enough.
        samples = {formula.translate(_NO_DIGITS): formula for formula in formulas}.values()
        names = {name for formula in samples for name in functions_in(formula)}
        unknown: list[str] = self._ask("unknown", {"names": sorted(names)})
        return unknown

    def _ask(self, operation: str, arguments: dict[str, Any]) -> Any:
        error = f"the formula engine crashed or took over {_SECONDS} s"
        if not self._failed:
            self._failed = True
            self._requests.put(json.dumps([operation, arguments]).encode() + b"\n")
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
def calculator_for(workbook: bytes) -> Iterator[Calculator]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "book.xlsx")
        path.write_bytes(workbook)
        command = [sys.executable, "-P", str(_WORKER), str(path), str(_SECONDS)]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
        with closing(Calculator(process)) as calculator:
            yield calculator
