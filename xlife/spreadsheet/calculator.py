"""A workbook's own formulas, evaluated by IronCalc. It knows nothing of macros.

It runs in a process of its own, which can be ended if a file makes it hang, and takes nothing
with it if it crashes.
"""

import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from xlife.errors import XlifeError
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.formula_parts import functions_in
from xlife.spreadsheet.sheet import Rows, Unreadable

_SECONDS = 30
_NO_DIGITS = str.maketrans("", "", "0123456789")


class CannotEvaluate(XlifeError):
    pass


class Calculator:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process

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
        process = self._process
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(_SECONDS, process.kill)
        watchdog.start()
        try:
            process.stdin.write(json.dumps([operation, arguments]).encode() + b"\n")
            process.stdin.flush()
            error, result = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            error = f"the formula engine crashed or took over {_SECONDS} s"
        finally:
            watchdog.cancel()
        if error:
            raise CannotEvaluate(f"cannot evaluate its formulas: {error}")
        return result


def _cell_value(sent: object) -> object:
    return Unreadable(*sent) if isinstance(sent, list) else sent


@contextmanager
def calculator_for(workbook: bytes) -> Iterator[Calculator]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.xlsx")
        path.write_bytes(workbook)
        process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("calculator_worker.py"), path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        try:
            yield Calculator(process)
        finally:
            process.kill()
            with suppress(OSError):
                process.communicate()
