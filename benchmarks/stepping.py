"""Soups on a torus and patterns on the plane, beside Golly's `bgolly`."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

import xlife
from benchmarks.table import Row, agree, race, timed
from xlife.life.rules.board import Laws, random_board
from xlife.life.rules.library import from_library
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rle import parse_rle, to_rle
from xlife.life.rules.rule import CONWAY

SOUPS = [(40, 100_000, 1), (200, 10_000, 1)]
FUTURES = [("Gosper-gun", 10**9, 1 / 10), ("acorn", 5206, 1 / 3)]
ROUNDS = 5


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, "start.rle")
        for side, steps, target in SOUPS:
            yield _soup(start, side, steps, target)
        for name, generations, target in FUTURES:
            start.write_text(to_rle(from_library(name)))
            ours, found = timed(partial(xlife.identify, name, after=generations), ROUNDS)
            theirs, output = bgolly(["-a", "HashLife", start], generations)
            agree(name, f"{generations:,}: {found.population:,}", output.splitlines()[-1])
            yield race(f"{name} to generation {generations:,}", ours, "HashLife", theirs, target)


def _soup(start: Path, side: int, steps: int, target: float) -> Row:
    laws, end = Laws(CONWAY, torus=True), start.with_name("end.rle")
    board = random_board((side, side), side * side // 2, seed=0)
    start.write_text(to_rle(Pattern.of_board(board, laws)))
    ours, last = timed(partial(laws.after, board, steps), ROUNDS)

    times: dict[str, float] = {}
    for algorithm in ("QuickLife", "HashLife"):
        # The second need not finish once it has lost by far.
        limit = 2 * min(times.values()) if times else None
        with suppress(subprocess.TimeoutExpired):
            options = ["-q", "-q", "-a", algorithm, "-o", end, start]
            times[algorithm] = bgolly(options, steps, limit)[0]
            theirs = parse_rle(end.read_text()).cropped().cells
            agree(algorithm, Pattern.of_cells(np.argwhere(last)).cells.tolist(), theirs.tolist())
    best = min(times, key=times.__getitem__)
    return race(f"{side}x{side} soup on a torus, {steps:,} steps", ours, best, times[best], target)


def bgolly(options: list[object], steps: int, limit: float | None = None) -> tuple[float, str]:
    """Its time less that of a run of no steps, which is starting, reading and writing."""
    run = partial(subprocess.check_output, text=True, stderr=subprocess.DEVNULL, timeout=limit)
    (idle, _), (whole, output) = (
        timed(partial(run, ["bgolly", "-m", str(count), *options]), ROUNDS) for count in (0, steps)
    )
    return whole - idle, output
