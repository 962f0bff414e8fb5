"""The solver on a file of boards, and beside `slidingpuzzle` on three of the easiest."""

import csv
import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlife
from benchmarks.processes import Run, Version, best_of, versions
from benchmarks.table import Row, against_release, agree, race, timed
from xlife.fifteen.rules.board import deal

# Of Korf's 100, the peer finishes these in reasonable time.
EASY = ("12", "55", "79")
ROUNDS = 3
# Loading the tables is not timed.
SOLVE_ALL = """
import json, sys, time, xlife
xlife.solve(tiles=[*range(1, 15), 0, 15])
began = time.perf_counter()
found = [xlife.solve(tiles=tiles, time_limit=1e6) for tiles in json.loads(sys.argv[1])]
print(json.dumps([time.perf_counter() - began, [one.shortest and one.solution for one in found]]))
"""

Boards = dict[str, tuple[list[int], int | None]]


def rows(path: Path | None) -> Iterator[Row]:
    boards = _read(path) if path else _dealt()
    # This builds the tables, if need be.
    xlife.solve(tiles=[*range(1, 15), 0, 15])
    with versions() as both:
        ours, theirs = best_of(ROUNDS, [partial(_solve_all, one, boards) for one in both])
    agree("the boards", ours.output, theirs.output)
    lengths = json.loads(ours.output)
    work = f"{len(boards)} boards, {sum(lengths.values()):,} moves"
    yield against_release(work, ours, theirs, 0.5, theirs.megabytes)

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


def _solve_all(version: Version, boards: Boards) -> Run:
    """Solve the boards, and replay the solutions. The output is their lengths."""
    run = version.python("-c", SOLVE_ALL, json.dumps([tiles for tiles, _ in boards.values()]))
    seconds, solutions = json.loads(run.output)
    for (name, (tiles, published)), moves in zip(boards.items(), solutions, strict=True):
        agree(f"board {name}", bool(moves) and xlife.move(moves=moves, tiles=tiles).solved, True)
        agree(f"board {name}", len(moves), published or len(moves))
    lengths = dict(zip(boards, map(len, solutions), strict=True))
    return run._replace(seconds=seconds, output=json.dumps(lengths))
