"""The solver on a file of boards, and beside `slidingpuzzle` on three of the easiest."""

import csv
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlife
from benchmarks.table import Row, agree, duration, race, timed
from xlife.fifteen.rules.board import deal

# Of Korf's 100, the peer finishes these in reasonable time.
EASY = ("12", "55", "79")

Boards = dict[str, tuple[list[int], int | None]]


def rows(path: Path | None) -> Iterator[Row]:
    boards = _read(path) if path else _dealt()
    # This builds the tables, if need be.
    xlife.solve(tiles=[*range(1, 15), 0, 15])
    seconds, lengths = timed(partial(_solve_all, boards))
    work = f"{len(boards)} boards, {sum(lengths.values()):,} moves"
    yield Row(work, duration(seconds), "the clock", "", "10 s", seconds <= 10)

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


def _solve_all(boards: Boards) -> dict[str, int]:
    """Solve the boards, and replay the solutions. Gives their lengths."""
    lengths = {}
    for name, (tiles, published) in boards.items():
        found = xlife.solve(tiles=tiles, time_limit=1e6)
        is_solved = xlife.move(moves=found.solution, tiles=tiles).solved
        lengths[name] = len(found.solution)
        agree(
            name,
            (is_solved, found.shortest, lengths[name]),
            (True, True, published or lengths[name]),
        )
    return lengths
