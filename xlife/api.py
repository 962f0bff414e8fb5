"""The public functions: make a workbook, and play a saved one with no spreadsheet program."""

import os
from collections.abc import Collection
from pathlib import Path

from xlife.errors import XlifeError
from xlife.life.board import Laws, Shape, random_board
from xlife.life.game import Game
from xlife.life.library import load_pattern
from xlife.life.pattern import Pattern, cropped
from xlife.life.rule import CONWAY, parse_rule
from xlife.life.state import LifeState, state_of
from xlife.play import life
from xlife.texts import LANGUAGES
from xlife.workbook.files import PathLike, check_writable, replace_file
from xlife.workbook.interpreter import verified_interpreter
from xlife.workbook.life import options
from xlife.workbook.life.saving import change, finish, read_game

__all__ = ["LifeState", "back", "new_life", "run", "show", "step"]


_WORKBOOK_SUFFIXES = (".xlsm", ".xlsx", ".xls", ".xlsb", ".ods")
_MARGIN = 10


def new_life(
    path: PathLike,
    *,
    size: tuple[int, int] | None = None,
    pattern: PathLike | None = None,
    random: int | None = None,
    seed: int | None = None,
    rule: str | None = None,
    edges: str | None = None,
    engine: str = "auto",
    lang: str = "en",
    colours: str = "green",
    speed: int = options.DEFAULT_SPEED,
    portable: bool = False,
    force: bool = False,
) -> LifeState:
    """Make a Life workbook. `size` is (columns, rows); the rest are the flags of `xlife new`."""
    from xlife.workbook.life.build import build
    from xlife.workbook.life.front_sheet import Settings

    _check_choice("edges", edges or "torus", options.EDGES)
    _check_choice("engine", engine, options.ENGINES)
    _check_choice("lang", lang, LANGUAGES)
    _check_choice("colours", colours, options.PALETTES)
    if not 0 <= speed <= options.TOP_SPEED:
        raise XlifeError(f"speed {speed} is out of range; choose from 0 to {options.TOP_SPEED}")
    if pattern is not None and random is not None:
        raise XlifeError("a pattern and random cells are two different starts; choose one")
    if seed is not None and random is None:
        raise XlifeError("a seed picks random cells; say how many with --random")
    check_writable(Path(path), overwrite=force)

    start = _read_pattern(options.DEFAULT_PATTERN if pattern is None else pattern)
    shape = _arena_shape(size, start)
    board = start.centred(shape) if random is None else random_board(shape, random, seed or 0)
    laws = Laws(
        (start.rule or CONWAY) if rule is None else parse_rule(rule),
        start.torus is not False if edges is None else edges == "torus",
    )
    settings = Settings(laws, speed, engine, random or board.size // 4, options.PALETTES[colours])
    data, game = finish(build(board, settings, lang, None if portable else verified_interpreter()))
    replace_file(Path(path), data)
    return state_of(game)


def show(source: PathLike) -> LifeState:
    """The state of a workbook, or of a pattern file or library pattern in a box of its own."""
    if _is_workbook(source):
        return state_of(read_game(Path(source)))
    pattern = _read_pattern(source)
    board = pattern.centred(pattern.field) if pattern.field else pattern.box
    return state_of(Game(board, Laws(pattern.rule or CONWAY, bool(pattern.torus))))


def step(
    path: PathLike, n: int = 1, *, output: PathLike | None = None, force: bool = False
) -> LifeState:
    """Advance a saved workbook by `n` generations, in place or into `output`."""
    _check_count("n", n)
    return state_of(change(path, output, force, lambda book: life.step(book, n)))


def back(
    path: PathLike, n: int = 1, *, output: PathLike | None = None, force: bool = False
) -> LifeState:
    """Take back `n` generations. If history does not reach that far, nothing changes."""
    _check_count("n", n)
    return state_of(change(path, output, force, lambda book: life.back(book, n)))


def run(
    path: PathLike,
    limit: int = options.DEFAULT_RUN_LIMIT,
    *,
    output: PathLike | None = None,
    force: bool = False,
) -> LifeState:
    """Step until the game dies out, stands still or repeats, but at most `limit` times."""
    _check_count("limit", limit)
    return state_of(change(path, output, force, lambda book: life.run(book, limit)))


def _is_workbook(source: PathLike) -> bool:
    return Path(source).suffix.lower() in _WORKBOOK_SUFFIXES


def _read_pattern(source: PathLike) -> Pattern:
    if not _is_workbook(source):
        return load_pattern(os.fspath(source))
    game = read_game(Path(source))
    return Pattern(game.board, game.laws.rule, game.laws.torus, game.board.shape)


def _arena_shape(size: tuple[int, int] | None, start: Pattern) -> Shape:
    """The size asked for, else the pattern's own field, else the default, grown to fit."""
    smallest, largest = options.SMALLEST_SIDE, options.LARGEST_SIDE
    height, width = cropped(start.box).shape
    if max(height, width) > largest:
        raise XlifeError(
            f"the pattern is {width}x{height}; the largest arena is {largest}x{largest}"
        )
    if size is not None:
        columns, rows = size
    elif start.field:
        rows, columns = start.field
    else:
        rows, columns = (
            options.DEFAULT_SIDE
            if side <= options.DEFAULT_SIDE
            else min(largest, side + 2 * _MARGIN)
            for side in (height, width)
        )
    if not (smallest <= rows <= largest and smallest <= columns <= largest):
        raise XlifeError(
            f"an arena cannot be {columns}x{rows}; "
            f"choose a --size from {smallest}x{smallest} to {largest}x{largest}"
        )
    return rows, columns


def _check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise XlifeError(f"{name} cannot be {value!r}; choose from {', '.join(choices)}")


def _check_count(name: str, value: int) -> None:
    if not isinstance(value, int) or value < 0:
        raise XlifeError(f"{name} cannot be {value!r}; give a whole number from 0 up")
