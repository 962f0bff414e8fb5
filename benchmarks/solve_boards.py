"""Solve a file of boards, and replay each solution: `python benchmarks/solve_boards.py FILE`.

FILE is tab-separated, with the columns `id`, `tiles` and `shortest`. Korf's 100 boards (1985) are
the usual ones, turned to the goal that has the gap last.
"""

import csv
import math
import sys
import time
from pathlib import Path

import xlife


def read_boards(path: Path) -> dict[str, tuple[str, int]]:
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["id"]: (row["tiles"], int(row["shortest"])) for row in rows}


def solve_all(boards: dict[str, tuple[str, int]]) -> float:
    """The seconds that it takes, once the tables are there."""
    xlife.solve(tiles=[*range(1, 15), 0, 15])
    began = time.perf_counter()
    solutions = [xlife.solve(tiles=tiles, time_limit=math.inf) for tiles, _ in boards.values()]
    seconds = time.perf_counter() - began
    for (name, (tiles, shortest)), found in zip(boards.items(), solutions, strict=True):
        solved = xlife.move(moves=found.solution, tiles=tiles).solved
        if not (solved and found.shortest and len(found.solution) == shortest):
            sys.exit(f"board {name}: {found} is not a proven solution of {shortest} moves")
    return seconds


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    given = read_boards(Path(sys.argv[1]))
    taken, moves = solve_all(given), sum(shortest for _, shortest in given.values())
    print(f"{len(given)} boards, {moves} moves, each at its published length: {taken:.1f} s")
