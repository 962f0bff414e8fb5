"""A workbook's own formulas, evaluated by IronCalc. It knows nothing of macros.

It runs in a process of its own, which can be ended if a file makes it hang, and takes nothing
with it if it crashes.
"""

import json
import re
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
from xlife.spreadsheet.sheet import Rows, Unreadable

_SECONDS = 30
_CALL = re.compile(r'"[^"]*"|\'[^\']*\'|([^\W\d][\w.]*)\(')


class CannotEvaluate(XlifeError):
    pass


class Calculator:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process

    def evaluate(self, writes: Iterable[tuple[Area, Rows]], reads: Sequence[Area]) -> list[Rows]:
        """What these areas hold after these values are typed."""
        request = {
            "writes": [[area.sheet, area.top, area.left, rows] for area, rows in writes],
            "reads": [[area.sheet, area.top, area.left, *area.shape] for area in reads],
        }
        return [
            [
                [Unreadable(*value) if isinstance(value, list) else value for value in row]
                for row in rows
            ]
            for rows in self._ask("evaluate", request)
        ]

    def unknown_functions(self, formulas: Iterable[str]) -> list[str]:
        names = {
            name.upper() for formula in set(formulas) for name in _CALL.findall(formula) if name
        }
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
