"""The public functions that are about Life."""

import os
from pathlib import Path

from xlife.api.checks import check_choice, check_count, check_new, is_workbook, save_new
from xlife.errors import XlifeError
from xlife.life.board import Laws, Shape, random_board
from xlife.life.game import Game
from xlife.life.library import load_pattern
from xlife.life.pattern import Pattern, cropped
from xlife.life.rule import CONWAY, parse_rule
from xlife.life.state import LifeState, state_of
from xlife.play import life
from xlife.play.life_store import LifeStore
from xlife.workbook.files import PathLike, about
from xlife.workbook.life import options
from xlife.workbook.saved import SavedBook
from xlife.workbook.saving import change, read_book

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

    check_choice("edges", edges or "torus", options.EDGES)
    check_choice("colours", colours, options.PALETTES)
    if pattern is not None and random is not None:
        raise XlifeError("a pattern and random cells are two different starts; choose one")
    if seed is not None and random is None:
        raise XlifeError("a seed picks random cells; say how many with --random")
    check_new(path, engine, lang, speed, force)

    start = _read_pattern(options.DEFAULT_PATTERN if pattern is None else pattern)
    shape = _arena_shape(size, start)
    board = start.centred(shape) if random is None else random_board(shape, random, seed or 0)
    laws = Laws(
        (start.rule or CONWAY) if rule is None else parse_rule(rule),
        start.torus is not False if edges is None else edges == "torus",
    )
    settings = Settings(laws, speed, engine, random or board.size // 4, options.PALETTES[colours])
    return state_in(save_new(path, build(board, settings, lang), portable))


def show_pattern(source: PathLike) -> LifeState:
    pattern = _read_pattern(source)
    board = pattern.centred(pattern.field) if pattern.field else pattern.box
    return state_of(Game(board, Laws(pattern.rule or CONWAY, bool(pattern.torus))))


def state_in(book: SavedBook) -> LifeState:
    return state_of(LifeStore(book).game())


def step(
    path: PathLike, n: int = 1, *, output: PathLike | None = None, force: bool = False
) -> LifeState:
    """Advance a saved workbook by `n` generations, in place or into `output`."""
    check_count("n", n)
    return state_in(
        change(path, lambda book: life.step(book, n), game="life", output=output, force=force)
    )


def run(
    path: PathLike,
    limit: int = options.DEFAULT_RUN_LIMIT,
    *,
    output: PathLike | None = None,
    force: bool = False,
) -> LifeState:
    """Step until the game dies out, stands still or repeats, but at most `limit` times."""
    check_count("limit", limit)
    return state_in(
        change(path, lambda book: life.run(book, limit), game="life", output=output, force=force)
    )


def _read_pattern(source: PathLike) -> Pattern:
    if not is_workbook(source):
        return load_pattern(os.fspath(source))
    with about(Path(source)):
        game = LifeStore(read_book(Path(source), "life")).game()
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
