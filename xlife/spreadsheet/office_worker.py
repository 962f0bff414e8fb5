"""LibreOffice behind the requests that `calculator_worker.py` answers: BOOK SECONDS OFFICE.

This runs under LibreOffice's own Python, which may be old and has none of our packages.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

_LOADING = {"Hidden": True, "MacroExecutionMode": 0, "UpdateDocMode": 0}


def connect(pipe: str) -> Any:
    """Wait for the office's desktop."""
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while True:
        with suppress(NoConnectException):
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        time.sleep(0.1)


def evaluate(book: Any, writes: list[Any], reads: list[Any]) -> list[Any]:
    for title, top, left, rows in writes:
        cells = _cells(book, title, top, left, len(rows), len(rows[0]))
        cells.setDataArray([[_typed(value) for value in row] for row in rows])
    book.calculateAll()
    blocks = [_cells(book, *block).getDataArray() for block in reads]
    return [[[_sent(value) for value in row] for row in rows] for rows in blocks]


def _cells(book: Any, title: str, top: int, left: int, rows: int, columns: int) -> Any:
    corners = left - 1, top - 1, left + columns - 2, top + rows - 2
    return book.Sheets.getByName(title).getCellRangeByPosition(*corners)


def _typed(value: str | float | None) -> str | float:
    return "" if value is None else value if isinstance(value, str) else float(value)


def _sent(value: str | float | None) -> object:
    """An error comes as None, and travels in a list."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return ["an error"] if value is None else value


def main(path: str, seconds: str, program: str) -> None:
    pipe, profile = f"xlife-{os.urandom(8).hex()}", Path(path).with_name("profile")
    options = [f"-env:UserInstallation={profile.as_uri()}", f"--accept=pipe,name={pipe};urp;"]
    quiet = subprocess.DEVNULL
    office = subprocess.Popen(
        [program, *options, "--headless", "--norestore"], stdin=quiet, stdout=quiet
    )

    def leave() -> None:
        # The office is a child of its launcher, and the calculator has given us a group of our own.
        if sys.platform == "win32":
            subprocess.call(["taskkill", "/f", "/t", "/pid", str(office.pid)], stdout=quiet)
            os._exit(0)
        else:
            os.killpg(os.getpid(), 9)

    book = None
    try:
        for line in sys.stdin.buffer:
            watchdog = threading.Timer(float(seconds) - 1, leave)
            watchdog.start()
            if book is None:
                settings = [PropertyValue(Name=n, Value=v) for n, v in _LOADING.items()]
                book = connect(pipe).loadComponentFromURL(
                    Path(path).as_uri(), "_blank", 0, settings
                )
                book.enableAutomaticCalculation(False)
            print(json.dumps([None, evaluate(book, **json.loads(line))]), flush=True)
            watchdog.cancel()
    finally:
        leave()


if __name__ == "__main__":
    main(*sys.argv[1:])
