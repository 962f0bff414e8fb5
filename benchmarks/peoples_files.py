"""How reading people's own files grows, at ten times the usual size."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import openpyxl

from benchmarks.processes import best_of, shell
from benchmarks.table import Row, agree, grown
from xlife.system.office import OfficeProcess

ROUNDS, TABLES, PUPILS = 2, 100, 30
GLIDER = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}


def growth() -> Iterator[Row]:
    with shell() as ours:
        books = [_with_tables(ours.folder, count) for count in (10 * TABLES, TABLES)]
        converting = "--headless", "--convert-to", "ods", "--outdir", ours.folder
        OfficeProcess(*converting, *books).close(300)
        for suffix in (".xlsx", ".ods"):
            works = [partial(ours.xlife, "show", book.with_suffix(suffix)) for book in books]
            large, small = best_of(ROUNDS, works)
            agree("show", *("population 5:" in run.output for run in (large, small)))
            yield grown(f"`show`, {suffix} with {10 * TABLES:,} other tables", large, small, 10)
        for count in (10 * PUPILS, PUPILS):
            ours.xlife("lesson", count, "--pupils", count, "--seed", 1)
        works = [partial(ours.xlife, "check", count) for count in (10 * PUPILS, PUPILS)]
        yield grown(f"marking {10 * PUPILS} files", *best_of(ROUNDS, works), 10)


def _with_tables(folder: Path, count: int) -> Path:
    """A workbook with a glider, and so many tables of formulas on another sheet."""
    book = openpyxl.Workbook()
    board, data = book.worksheets[0], book.create_sheet("Data")
    for row, column in product(range(8), repeat=2):
        board.cell(row + 2, column + 2, int((row, column) in GLIDER))
    for row in range(1, 6 * count):
        data.append([row, *[f"=A{row}*2"] * 5] if row % 6 else [])
    book.save(path := folder / f"{count}.xlsx")
    return path
