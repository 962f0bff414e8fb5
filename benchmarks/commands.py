"""Whole commands beside the libraries that they need, and how they grow with the board."""

from collections.abc import Iterator
from functools import partial

from benchmarks.processes import best_of, shell
from benchmarks.table import Row, grown, race

ROUNDS = 7
SMALL, TEN_TIMES = 40, 126
LOAD_AND_SAVE = (
    "import openpyxl; openpyxl.load_workbook('40.xlsm', keep_vba=True).save('copy.xlsm')"
)


def rows() -> Iterator[Row]:
    with shell() as ours:
        works = [
            partial(ours.xlife, *_new(SMALL)),
            partial(ours.xlife, "step", "40.xlsm"),
            partial(ours.python, "-c", "import numpy, openpyxl"),
            partial(ours.python, "-c", LOAD_AND_SAVE),
        ]
        new, step, imports, load_and_save = (run.seconds for run in best_of(ROUNDS, works))
    yield race("`new life`, 40x40", new, "importing numpy and openpyxl", imports, 1 / 4)
    yield race("`step`, 40x40", step, "importing numpy and openpyxl", imports, 1 / 1.5)
    yield race("`step`, 40x40", step, "openpyxl's load and save", load_and_save, 1)


def growth() -> Iterator[Row]:
    cells = (TEN_TIMES / SMALL) ** 2
    commands = {
        "new": _new,
        "step": lambda side: ("step", f"{side}.xlsm"),
        "check": lambda side: ("check", f"{side}.xlsm"),
    }
    with shell() as ours:
        for name, words in commands.items():
            works = [partial(ours.xlife, *words(side)) for side in (TEN_TIMES, SMALL)]
            yield grown(f"`{name}`, 126x126", *best_of(ROUNDS, works), cells)


def _new(side: int) -> tuple[object, ...]:
    board = "--size", f"{side}x{side}", "--random", side * side // 3
    return "new", "life", f"{side}.xlsm", *board, "--force"
