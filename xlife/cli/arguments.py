"""The commands and their flags."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from xlife.errors import XlifeError
from xlife.texts import LANGUAGES
from xlife.workbook.fifteen import options as fifteen_options
from xlife.workbook.life import options
from xlife.workbook.options import ENGINES, TOP_SPEED


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise XlifeError(f"{message}; see `{self.prog} --help`")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("xlife", version("xlife"))
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="xlife",
        description="Conway's Game of Life and the 15-puzzle as Excel workbooks with real buttons.",
        epilog="New here? Try: xlife demo",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, summary: str, function: str | None = None) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(command=function or name)
        return command

    demo = add("demo", "make the workbooks, show them, and say what to open")
    demo.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="FOLDER", help="default: this one"
    )
    _add_choice(demo, "--lang", LANGUAGES, "the workbooks' language")
    demo.add_argument("--force", action="store_true", help="replace the workbooks if they exist")

    games = add("new", "make a workbook").add_subparsers(metavar="GAME", required=True)
    _add_new_life(games.add_parser("life", help="the Game of Life", allow_abbrev=False))
    _add_new_fifteen(games.add_parser("fifteen", help="the sliding puzzle", allow_abbrev=False))

    opener = add("open", "open a workbook in Excel or LibreOffice, with Python attached", "open_")
    _add_file(opener)
    opener.add_argument("--libreoffice", action="store_true", help="even where there is Excel")

    doctor = add("doctor", "say what is installed, what is missing, and how to mend it")
    doctor.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a workbook to look at")
    doctor.add_argument(
        "--fix", action="store_true", help="install the xlwings add-in; name this Python in FILE"
    )

    show = add("show", "draw a board in the terminal")
    sources = "a workbook, an RLE file or a library name"
    show.add_argument("source", nargs="?", metavar="SOURCE", help=sources)
    _add_tiles(show)
    _add_json(show)

    for name, summary in (
        ("step", "advance a Life workbook"),
        ("back", "take generations or moves back"),
    ):
        command = add(name, summary)
        command.add_argument("-n", type=_count, default=1, help="how many (default: 1)")
        _add_file(command)
        _add_changing(command)

    _add_run(add("run", "step until the game dies out, stands still or repeats"))
    _add_move(add("move", "slide tiles, in a workbook or on --tiles"))
    _add_solve(add("solve", "find the shortest solution of a puzzle"))
    add("patterns", "list the built-in patterns")
    return parser


def _add_new_life(command: argparse.ArgumentParser) -> None:
    command.set_defaults(command="new_life")
    _add_file(command)
    add = command.add_argument
    smallest, default, largest = options.SMALLEST_SIDE, options.DEFAULT_SIDE, options.LARGEST_SIDE
    sizes = f"columns x rows, each {smallest} to {largest} (default: {default}x{default})"
    add("--size", type=_size, metavar="50x30", help=sizes)
    sources = f"an RLE file, a workbook or a library name (default: {options.DEFAULT_PATTERN})"
    add("--pattern", metavar="SOURCE", help=sources)
    add("--random", type=_count, metavar="N", help="exactly N random cells instead; 0 is empty")
    add("--seed", type=int, metavar="S", help="picks the random cells (default: 0)")
    add("--rule", metavar="R", help="a B/S rule (default: the pattern's, else B3/S23)")
    add("--edges", choices=options.EDGES, help="default: the pattern's, else torus")
    _add_choice(command, "--colours", list(options.PALETTES), "of the cells", "--colors")
    _add_new(command, "generations", options.DEFAULT_SPEED)


def _add_new_fifteen(command: argparse.ArgumentParser) -> None:
    command.set_defaults(command="new_fifteen")
    _add_file(command)
    _add_tiles(command)
    command.add_argument(
        "--seed", type=int, metavar="S", help="repeats a deal (default: a new one)"
    )
    _add_new(command, "Solve's moves", fifteen_options.DEFAULT_SPEED)


def _add_new(command: argparse.ArgumentParser, unit: str, speed: int) -> None:
    add = command.add_argument
    _add_choice(command, "--engine", ENGINES, "who computes when a button is clicked")
    _add_choice(command, "--lang", LANGUAGES, "the workbook's language")
    speeds = f"{unit} a second, 0 to {TOP_SPEED} (default: {speed})"
    add("--speed", type=_count, default=speed, metavar="N", help=speeds)
    add("--portable", action="store_true", help="leave the path of this Python out of the file")
    add("--force", action="store_true", help="replace FILE if it exists")
    _add_json(command)


def _add_move(command: argparse.ArgumentParser) -> None:
    _add_file(command, optional=True)
    command.add_argument("moves", metavar="MOVES", help="such as LLUR: where each tile goes")
    _add_tiles(command)
    _add_changing(command)


def _add_solve(command: argparse.ArgumentParser) -> None:
    _add_file(command, optional=True)
    _add_tiles(command)
    command.add_argument(
        "--time-limit",
        type=float,
        default=fifteen_options.DEFAULT_TIME_LIMIT,
        metavar="SECONDS",
        help="after this, settle for a solution not proven shortest (default: %(default)s)",
    )
    _add_json(command)


def _add_tiles(command: argparse.ArgumentParser) -> None:
    tiles = "a puzzle's tiles in reading order, with 0 for the gap"
    command.add_argument("--tiles", metavar='"1 2 ... 0"', help=tiles)
    sizes = "the puzzle's columns x rows, each 2 to 10 (default: a square)"
    command.add_argument("--size", type=_size, metavar="4x4", help=sizes)


def _add_run(command: argparse.ArgumentParser) -> None:
    _add_file(command)
    add = command.add_argument
    limit = "at most N steps (default: %(default)s)"
    add("--limit", type=_count, default=options.DEFAULT_RUN_LIMIT, metavar="N", help=limit)
    add("--watch", action="store_true", help="animate; any key stops and saves")
    speed = "generations a second for --watch (default: the workbook's Speed)"
    add("--speed", type=_count, metavar="N", help=speed)
    _add_changing(command)


def _add_choice(
    command: argparse.ArgumentParser, flag: str, choices: Sequence[str], about: str, *aliases: str
) -> None:
    summary = f"{about} (default: {choices[0]})"
    command.add_argument(
        flag, *aliases, choices=choices, default=choices[0], type=str.lower, help=summary
    )


def _add_file(command: argparse.ArgumentParser, *, optional: bool = False) -> None:
    command.add_argument(
        "file", nargs="?" if optional else None, type=Path, metavar="FILE", help="an .xlsm workbook"
    )


def _add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON object instead")


def _add_changing(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write here, not in place"
    )
    command.add_argument("--force", action="store_true", help="replace OUT if it exists")
    _add_json(command)


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    # The letter may be a Cyrillic one that looks the same.
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xх×]\s*([0-9]{1,9})\s*", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not columns x rows, such as 50x30")
    return int(match[1]), int(match[2])
