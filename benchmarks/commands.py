"""Whole commands, from the start of the process to its end."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import openpyxl

import xlife
from benchmarks.table import Row, agree, race, timed

ROUNDS = 10
LOAD_AND_SAVE = (
    "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1], keep_vba=True).save(sys.argv[2])"
)


def rows() -> Iterator[Row]:
    # As after an install, and as the peers are.
    compileall.compile_dir(Path(xlife.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "life.xlsm"), Path(folder, "copy.xlsm")
        xlife.new_life(path)
        ours, theirs = _best(["-m", "xlife", "step", path], ["-c", LOAD_AND_SAVE, path, copy])
        book = openpyxl.load_workbook(copy)
        ((title, cell),) = book.defined_names["Generation"].destinations
        agree("step", book[title][cell].value, ROUNDS)
    yield race("`xlife step`, whole process", ours, "openpyxl load and save", theirs, 1)
    ours, theirs = _best(["-m", "xlife", "--help"], ["-c", "import numpy"])
    yield race("`xlife --help`", ours, "`import numpy`", theirs, 1)


def _best(*commands: list[object]) -> list[float]:
    """They take turns, so that both meet the same machine."""
    runs = [partial(subprocess.check_output, [sys.executable, *words]) for words in commands]
    times = [[timed(run)[0] for run in runs] for _ in range(ROUNDS)]
    return list(map(min, zip(*times, strict=True)))
