"""The solver on a file of boards, and beside `slidingpuzzle` on three of the easiest."""

import csv
import math
import multiprocessing
import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlife
from benchmarks.table import Row, agree, duration, race, timed
from xlife.fifteen.rules.board import deal

# Of Korf's 100, the peer finishes these in reasonable time.
EASY = ("12", "55", "79")
MAX_SECONDS, MAX_MEGABYTES = 6, 300

Boards = dict[str, tuple[list[int], int | None]]


def rows(path: Path | None) -> Iterator[Row]:
    boards = _read(path) if path else _dealt()
    _warm_up()
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        seconds, lengths, megabytes = fresh.apply(_solve_all, [boards])
    met = seconds <= MAX_SECONDS and megabytes < MAX_MEGABYTES
    work = f"{len(boards)} boards, {sum(lengths.values()):,} moves, replayed"
    target = f"{MAX_SECONDS} s, {MAX_MEGABYTES} MB"
    yield Row(
        work, duration(seconds), "published lengths" if path else "", f"{megabytes} MB", target, met
    )

    import slidingpuzzle

    easy = EASY if path and set(EASY) <= set(boards) else sorted(lengths, key=lengths.get)[:3]
    ours = theirs = 0.0
    for name in easy:
        tiles = boards[name][0]
        seconds, found = timed(partial(xlife.solve, tiles=tiles))
        other_seconds, other = timed(
            partial(slidingpuzzle.search, slidingpuzzle.from_iter(4, 4, tiles))
        )
        agree(f"board {name}", len(found.solution), len(other.solution))
        ours, theirs = ours + seconds, theirs + other_seconds
    yield race(f"boards {', '.join(easy)}", ours, "slidingpuzzle's A*", theirs, 500)


def _read(path: Path) -> Boards:
    with path.open(encoding="utf-8") as file:
        table = csv.DictReader(file, delimiter="\t")
        return {
            row["id"]: (list(map(int, row["tiles"].split())), int(row["shortest"])) for row in table
        }


def _dealt() -> Boards:
    chance = random.Random(0)
    return {str(number): (list(deal(4, 4, chance).tiles), None) for number in range(1, 101)}


def _warm_up() -> None:
    """Building or loading the tables is not timed."""
    xlife.solve(tiles=[*range(1, 15), 0, 15])


def _solve_all(boards: Boards) -> tuple[float, dict[str, int], int]:
    _warm_up()
    solve = partial(xlife.solve, time_limit=math.inf)
    seconds, found = timed(
        lambda: {name: solve(tiles=tiles) for name, (tiles, _) in boards.items()}
    )
    for name, (tiles, published) in boards.items():
        moves = found[name].solution
        replayed = xlife.move(moves=moves, tiles=tiles).solved and found[name].shortest
        if not replayed or (published is not None and len(moves) != published):
            raise ValueError(
                f"board {name}: {found[name]} is no proven solution of the published length"
            )
    return seconds, {name: len(one.solution) for name, one in found.items()}, _peak_megabytes()


def _peak_megabytes() -> int:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset // 10**6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 10**6
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) // 1000
