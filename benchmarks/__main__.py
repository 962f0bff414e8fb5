"""xlife beside its peers, in one run: `python -m benchmarks [GROUP...] [--boards FILE]`.

Each row is printed only after both sides have given the same answer.
"""

import argparse
import importlib.util
import platform
import shutil
from functools import partial
from pathlib import Path

from benchmarks import (
    automata,
    census,
    commands,
    in_office,
    own_formulas,
    peoples_files,
    plans,
    puzzle,
    stepping,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = "office, stepping, puzzle, plans, commands, growth, files, formulas, automata, census"
    parser.add_argument("groups", nargs="*", help=f"{names} (default: all)")
    boards = "tab-separated `id`, `tiles` and `shortest`, such as Korf's 100 (default: 100 deals)"
    parser.add_argument("--boards", type=Path, metavar="FILE", help=boards)
    arguments = parser.parse_args()
    groups = {
        "office": in_office.rows,
        "stepping": stepping.rows,
        "puzzle": partial(puzzle.rows, arguments.boards),
        "plans": plans.rows,
        "commands": commands.rows,
        "growth": commands.growth,
        "files": peoples_files.growth,
        "formulas": own_formulas.rows,
        "automata": automata.rows,
        "census": census.rows,
    }
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"no such group: {', '.join(unknown)}")
    wanted = arguments.groups or groups
    if {"stepping", "automata"} & {*wanted} and not shutil.which("bgolly"):
        parser.error("stepping and automata need Golly's bgolly")
    if "puzzle" in wanted and not importlib.util.find_spec("slidingpuzzle"):
        parser.error("puzzle needs its peer: pip install --no-deps slidingpuzzle")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| work | xlife | peer | result | target | |\n" + "| --- " * 6 + "|", flush=True)
    for name in wanted:
        for row in groups[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
