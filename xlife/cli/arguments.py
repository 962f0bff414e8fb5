"""The commands and their flags."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from xlife.errors import XlifeError
from xlife.fifteen import options as fifteen_options
from xlife.life import options
from xlife.spreadsheet.options import ENGINES, MAX_SPEED
from xlife.spreadsheet.texts import LANGUAGES

_NEW_FILE = "an .xlsm has buttons; an .xlsx needs no macros"
_PORTABLE = "leave the path of this Python out of the file"
_SOURCES = "a workbook, a pattern file or a library name"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise XlifeError(f"{message}; see `{self.prog} --help`")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("xlife", version("xlife"))
        parser.exit()


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _build_parser()
    arguments, rest = parser.parse_known_args(argv)
    parser.prog += " " + arguments.command.replace("_", " ").strip()
    # With a flag between FILE and MOVES, argparse takes the first for the second.
    if arguments.command == "move" and arguments.file is None and arguments.tiles is None:
        if not rest or rest[0].startswith("-"):
            parser.error("move needs a FILE or --tiles, and MOVES such as LLUR")
        arguments.file, arguments.moves = Path(arguments.moves), rest.pop(0)
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def _build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="xlife",
        description="Conway's Game of Life and the 15-puzzle as Excel workbooks with real buttons.",
        epilog="New here? Try: xlife demo",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(
        name: str, summary: str, function: str | None = None, within: Any = commands
    ) -> argparse.ArgumentParser:
        command: argparse.ArgumentParser = within.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        command.set_defaults(command=function or name)
        return command

    demo = add("demo", "make the workbooks, show them, and say what to open")
    demo.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="FOLDER", help="default: this one"
    )
    _add_choice(demo, "--lang", [*LANGUAGES, "all"], "with all, the others go into subfolders")
    demo.add_argument("--portable", action="store_true", help=_PORTABLE)
    demo.add_argument("--force", action="store_true", help="replace the workbooks if they exist")

    games = add("new", "make a workbook").add_subparsers(metavar="GAME", required=True)
    _add_new_life(add("life", "the Game of Life", "new_life", games))
    _add_new_fifteen(add("fifteen", "the sliding puzzle", "new_fifteen", games))

    opener = add("open", "open a workbook in Excel or LibreOffice, with Python attached", "open_")
    _add_file(opener)
    opener.add_argument("--libreoffice", action="store_true", help="even where there is Excel")

    doctor = add("doctor", "say what is installed, what is missing, and how to mend it")
    doctor.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a workbook to look at")
    doctor.add_argument(
        "--fix", action="store_true", help="install the xlwings add-in; name this Python in FILE"
    )

    show = add("show", "draw a board in the terminal")
    show.add_argument("source", nargs="?", metavar="SOURCE", help=_SOURCES)
    _add_tiles(show)
    _add_board_flags(show)
    _add_json(show)

    for name, summary in (
        ("step", "advance a Life workbook"),
        ("back", "take generations or moves back"),
    ):
        command = add(name, summary)
        command.add_argument("-n", type=_count, default=1, help="how many (default: 1)")
        _add_file(command)
        _add_output_flags(command)
        if name == "step":
            _add_board_flags(command)

    _add_run(add("run", "step until the game dies out, stands still or repeats"))
    _add_move(add("move", "slide tiles, in a workbook or on --tiles"))
    _add_solve(add("solve", "find the shortest solution of a puzzle"))
    _add_json(add("patterns", "list the built-in patterns"))
    loader = add("load", "begin a new game in a Life workbook, with a pattern")
    _add_file(loader)
    loader.add_argument("pattern", metavar="SOURCE", help=_SOURCES)
    _add_output_flags(loader)
    _add_identify(add("identify", "tell a pattern's fate on the endless plane"))
    _add_parent(add("parent", "find a board that becomes this one in a step"))
    _add_export(add("export", "write a board as a pattern file or a picture"))
    _add_check(add("check", "evaluate workbooks' own formulas on fresh boards; mark a lesson"))
    mender = add("repair", "put back the controls, macros, formulas and formatting")
    _add_file(mender)
    _add_output_flags(mender)
    _add_lesson(add("lesson", "make a workbook for each pupil, and an answer key"))
    return parser


def _add_check(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "paths", nargs="+", type=Path, metavar="FILE|FOLDER", help="workbooks, or folders of them"
    )
    _add_board_flags(command)
    add = command.add_argument
    add("--next", metavar="RANGE", help="where its next generation is")
    add("-o", "--output", type=Path, metavar="MARKS", help="write a lesson's marks to this .xlsx")
    add("--force", action="store_true", help="replace MARKS if it exists")
    _add_json(command)


def _add_lesson(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", type=Path, metavar="FOLDER", help="where the workbooks go")
    pupils = "how many, or a list of names as text, CSV or a workbook"
    add("--pupils", required=True, type=_count_or_file, metavar="N|FILE", help=pupils)
    add("--seed", type=_count, metavar="S", help="repeats a lesson (default: a new one)")
    _add_choice(command, "--lang", LANGUAGES, "the workbooks' language")
    add("--force", action="store_true", help="replace the files if they exist")
    _add_json(command)


def _add_new_life(command: argparse.ArgumentParser) -> None:
    _add_file(command, meaning=_NEW_FILE)
    add = command.add_argument
    smallest, default, largest = options.MIN_SIDE, options.DEFAULT_SIDE, options.MAX_SIDE
    sizes = f"columns x rows, each {smallest} to {largest} (default: {default}x{default})"
    add("--size", type=_size, metavar="50x30", help=sizes)
    sources = f"{_SOURCES} (default: {options.DEFAULT_PATTERN})"
    add("--pattern", metavar="SOURCE", help=sources)
    add("--random", type=_count, metavar="N", help="exactly N random cells instead; 0 is empty")
    add("--seed", type=int, metavar="S", help="picks the random cells (default: 0)")
    _add_reading(command)
    add("--edges", choices=options.EDGES, help="default: the pattern's, else torus")
    _add_colours(command)
    _add_new(command, "generations", options.DEFAULT_SPEED)


def _add_new_fifteen(command: argparse.ArgumentParser) -> None:
    _add_file(command, meaning=_NEW_FILE)
    _add_tiles(command)
    command.add_argument(
        "--seed", type=int, metavar="S", help="repeats a deal (default: a new one)"
    )
    _add_new(command, "Solve's moves", fifteen_options.DEFAULT_SPEED)


def _add_new(command: argparse.ArgumentParser, unit: str, speed: int) -> None:
    add = command.add_argument
    _add_choice(command, "--engine", ENGINES, "who computes when a button is clicked")
    _add_choice(command, "--lang", LANGUAGES, "the workbook's language")
    speeds = f"{unit} a second, 0 to {MAX_SPEED} (default: {speed})"
    add("--speed", type=_count, default=speed, metavar="N", help=speeds)
    add("--portable", action="store_true", help=_PORTABLE)
    add("--force", action="store_true", help="replace FILE if it exists")
    _add_json(command)


def _add_move(command: argparse.ArgumentParser) -> None:
    _add_file(command, optional=True)
    command.add_argument("moves", metavar="MOVES", help="such as LLUR: where each tile goes")
    _add_tiles(command)
    _add_output_flags(command)


def _add_solve(command: argparse.ArgumentParser) -> None:
    _add_file(command, optional=True)
    _add_tiles(command)
    _add_time_limit(command, fifteen_options.DEFAULT_TIME_LIMIT, "settle for a longer solution")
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
    _add_board_flags(command)
    _add_output_flags(command)


def _add_identify(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("source", metavar="SOURCE", help=_SOURCES)
    _add_reading(command)
    limit = "answer `unknown` after N generations, sooner if it grows (default: %(default)s)"
    add("--limit", type=_count, default=options.DEFAULT_IDENTIFY_LIMIT, metavar="N", help=limit)
    add("--after", type=_count, metavar="N", help="give the population at generation N instead")
    _add_json(command)


def _add_parent(command: argparse.ArgumentParser) -> None:
    _add_source_in_arena(command)
    add = command.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="write it, in any format of `export`")
    add("--no-isolated", action="store_true", help="every live cell must have a live neighbour")
    several = "find N parents; the second goes to FILE-2, and so on"
    add("--count", type=_count, default=1, metavar="N", help=several)
    _add_time_limit(command, options.DEFAULT_PARENT_SECONDS, "answer `unknown`")
    add("--force", action="store_true", help="replace FILE if it exists")
    _add_json(command)


def _add_export(command: argparse.ArgumentParser) -> None:
    _add_source_in_arena(command)
    add = command.add_argument
    add(
        "output",
        type=Path,
        metavar="OUT",
        help="ends in .rle, .cells, .csv, .png, .gif, .xlsm or .xlsx",
    )
    add("--after", type=_count, default=0, metavar="N", help="so many generations on")
    frames = "generations in a GIF of Life (default: %(default)s)"
    add("--frames", type=_count, default=options.DEFAULT_FRAMES, metavar="N", help=frames)
    add("--speed", type=_count, metavar="N", help="a GIF's frames a second")
    _add_colours(command)
    add("--force", action="store_true", help="replace OUT if it exists")


def _add_source_in_arena(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("source", metavar="SOURCE", help=_SOURCES)
    _add_reading(command)
    arena = "put it into an arena (default: the source's own, else the endless plane)"
    add("--size", type=_size, metavar="50x30", help=arena)
    add("--edges", choices=options.EDGES, help="that arena's (default: the source's, else torus)")


def _add_reading(command: argparse.ArgumentParser) -> None:
    rules = "such as B36/S23, or B2/S34H on hexagons (default: the source's own, else B3/S23)"
    command.add_argument("--rule", metavar="R", help=rules)
    where = "where the board is in a workbook or CSV that xlife did not make, such as C5:AP44"
    command.add_argument("--arena", metavar="RANGE", help=where)


def _add_board_flags(command: argparse.ArgumentParser) -> None:
    _add_reading(command)
    command.add_argument("--edges", choices=options.EDGES, help="default: the workbook's")


def _add_colours(command: argparse.ArgumentParser) -> None:
    _add_choice(command, "--colours", list(options.PALETTES), "of Life's cells", "--colors")


def _add_time_limit(command: argparse.ArgumentParser, seconds: int, outcome: str) -> None:
    meaning = f"after this, {outcome} (default: {seconds})"
    command.add_argument(
        "--time-limit", type=float, default=seconds, metavar="SECONDS", help=meaning
    )


def _add_choice(
    command: argparse.ArgumentParser, flag: str, choices: Sequence[str], meaning: str, *aliases: str
) -> None:
    summary = f"{meaning} (default: {choices[0]})"
    command.add_argument(
        flag, *aliases, choices=choices, default=choices[0], type=str.lower, help=summary
    )


def _add_file(
    command: argparse.ArgumentParser, *, optional: bool = False, meaning: str = "a workbook"
) -> None:
    command.add_argument(
        "file",
        nargs="?" if optional else None,
        type=Path,
        metavar="FILE",
        help=meaning,
    )


def _add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON object instead")


def _add_output_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write here, not in place"
    )
    command.add_argument("--force", action="store_true", help="replace OUT if it exists")
    _add_json(command)


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _count_or_file(text: str) -> int | Path:
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else Path(text)


def _size(text: str) -> tuple[int, int]:
    # The letter may be a Cyrillic one that looks the same.
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xх×]\s*([0-9]{1,9})\s*", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not columns x rows, such as 50x30")
    return int(match[1]), int(match[2])
