"""Checking and stepping by a workbook's own formulas."""

import random
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import openpyxl

import xlife
from benchmarks.processes import best_of, shell
from benchmarks.table import Row, agree, duration
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.evaluate.judging import Judge
from xlife.spreadsheet.read import read_book

ROUNDS, STEPS, PEER_STEPS, MOST = 3, 3000, 30, 3
COUNTING = '=IF(OR(COUNTIF({block},"x")=3,AND({cell}="x",COUNTIF({block},"x")=4)),"x","")'
SEEDS = "=IF(AND({cell}=0,SUM({block})=2),1,0)"


def rows() -> Iterator[Row]:
    with shell() as ours:
        ours.xlife("new", "life", "large.xlsm", "--size", "200x200", "--random", 13_000)
        _counting_grid(ours.folder / "countif.xlsx")
        commands = ("step", "large.xlsm"), ("check", "large.xlsm"), ("check", "countif.xlsx")
        step, *checks = best_of(ROUNDS, [partial(ours.xlife, *words) for words in commands])
        for work, run in zip(("200x200", "a COUNTIF grid of 184x99"), checks, strict=True):
            agree(work, "ok, proven" in run.output, True)
            ratio, peer = run.seconds / step.seconds, f"`step`, 200x200: {duration(step.seconds)}"
            result, target = f"{ratio:.1f}x its time", f"at most {MOST}x"
            yield Row(
                f"`check`, {work}", duration(run.seconds), peer, result, target, ratio <= MOST
            )
        yield _changed_rule(ours.folder / "seeds.xlsm")


def _changed_rule(path: Path) -> Row:
    """Time all of `xlife.step`, with its history and its file, beside IronCalc's steps alone."""
    xlife.new_life(path, random=400)
    arena, alive, following = map(read_book(path).area, ("Arena", "Alive", "NextGeneration"))
    book = openpyxl.load_workbook(path, keep_vba=True)
    for place, source in zip(following.places(), alive.places(), strict=True):
        book[following.sheet].cell(*place, _filled(SEEDS, Area("", *source)))
    book.save(path)
    game = xlife.Life(path)
    cells = game.array.astype(float)
    with Judge(read_book(path), [arena], [following]).ironcalc() as calculator:
        calculator.arrays([(arena, cells)], [following])
        began = time.perf_counter()
        for _ in range(PEER_STEPS):
            (cells,) = calculator.arrays([(arena, cells)], [following])
        theirs = PEER_STEPS / (time.perf_counter() - began)
    agree("a changed rule", np.array_equal(game.step(PEER_STEPS).array, cells), True)
    began = time.process_time()
    agree("no cycle", xlife.step(path, STEPS).status, "evolving")
    rate = STEPS / (time.process_time() - began)
    figures = (
        f"{rate:,.0f} steps a second",
        f"IronCalc: {theirs:.0f}",
        f"{rate / theirs:.0f}x faster",
    )
    return Row("`step`, a changed rule at 40x40", *figures, "1,000 a CPU-second", rate >= 1000)


def _counting_grid(path: Path) -> None:
    book, chance = openpyxl.Workbook(), random.Random(0)
    sheet = book.worksheets[0]
    for row, column in product(range(2, 101), range(2, 186)):
        sheet.cell(row, column, "x" if chance.random() < 0.3 else None)
        sheet.cell(row, column + 190, _filled(COUNTING, Area("", row, column)))
    book.save(path)


def _filled(formula: str, cell: Area) -> str:
    return formula.format(cell=cell.relative, block=cell.grown(1).relative)
