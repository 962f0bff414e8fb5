"""The Python interpreter that a workbook names for the xlwings add-in."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache

from xlife.spreadsheet.sheet import Change

_CHECK = (
    "import importlib.util as u, sys;"
    "sys.exit(not all(map(u.find_spec, ['xlife', 'xlwings', 'numpy'])))"
)


@cache
def verified_interpreter() -> str | None:
    """This interpreter, if it finds xlife as Excel starts it: elsewhere, with no PYTHONPATH."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", _CHECK]
        with suppress(OSError, subprocess.SubprocessError):
            trial = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, timeout=60
            )
            if trial.returncode == 0:
                return sys.executable
    return None


def interpreter_setting(interpreter: str) -> Change:
    key = {"win32": "INTERPRETER_WIN", "darwin": "INTERPRETER_MAC"}.get(sys.platform, "INTERPRETER")
    return Change("PythonInterpreter", [[key, interpreter]])
