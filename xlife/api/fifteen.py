"""The public functions that are about the sliding puzzle."""

import os
import random
from pathlib import Path
from typing import cast

from xlife.api.arguments import public
from xlife.api.arrays import HasTiles, Source
from xlife.api.common import check_new, new_file
from xlife.errors import XlifeError
from xlife.fifteen import actions
from xlife.fifteen.foreign.tiles import Tiles, board_of
from xlife.fifteen.game import FIFTEEN
from xlife.fifteen.options import DEFAULT_SIDE, DEFAULT_SPEED, DEFAULT_TIME_LIMIT
from xlife.fifteen.rules import solver
from xlife.fifteen.rules.board import Board, check_size, deal, tidy_moves
from xlife.fifteen.rules.playthrough import FifteenState, Playthrough, state_of
from xlife.fifteen.store import load_play, save_play
from xlife.game import Blueprint, Flags
from xlife.games import kind_for
from xlife.saved.building import build
from xlife.saved.editing import editing
from xlife.saved.opening import open_game
from xlife.spreadsheet.files import PathLike, naming_file, replace_file


@public
def new_fifteen(
    path: PathLike,
    *,
    size: tuple[int, int] | None = None,
    tiles: Tiles | None = None,
    seed: int | None = None,
    engine: str = "auto",
    lang: str = "en",
    speed: int = DEFAULT_SPEED,
    portable: bool = False,
    force: bool = False,
) -> FifteenState:
    """Make a puzzle workbook. `size` is (columns, rows); the rest are the flags of `xlife new`."""
    if tiles is not None and seed is not None:
        raise XlifeError("tiles and a seed are two different deals; choose one")
    check_new(path, force)
    if tiles is None:
        columns, rows = size or (DEFAULT_SIDE, DEFAULT_SIDE)
        check_size(rows, columns)
        board = deal(rows, columns, random.Random(seed))
    else:
        board = board_of(tiles, size)

    play = Playthrough(board, level=0 if tiles is None else None)
    blueprint = Blueprint((board.rows, board.columns), lang, engine, speed)
    replace_file(Path(path), puzzle_workbook(play, Path(path).suffix, blueprint, portable=portable))
    return state_of(play)


def puzzle_workbook(
    play: Playthrough, suffix: str, blueprint: Blueprint, *, portable: bool
) -> bytes:
    """Make the bytes of a workbook that begins with this deal."""
    kind, board = kind_for(FIFTEEN, suffix), play.board
    if kind.macros:
        # Beyond 4x4 a proof may or may not come in time, and the same deal must give the same file.
        provable = max(board.rows, board.columns) <= DEFAULT_SIDE
        found = solver.solve(board, DEFAULT_TIME_LIMIT if provable else 0)
        play = play.with_plan(found.solution, shortest=found.shortest) if found.solution else play
    book = build(kind, blueprint)
    save_play(kind.as_sheet(book), play)
    return new_file(book, kind, portable=portable)


@public
def move(
    path: Source | None = None,
    moves: str = "",
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
    arena: str | None = None,
    encoding: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
) -> FifteenState:
    """Play moves such as "LLUR" in a saved workbook, or on `tiles`. All are played, or none."""
    source = _source(path, tiles, size)
    if isinstance(source, Path):
        with editing(source, FIFTEEN, Flags(arena, encoding=encoding), output, force) as saved:
            actions.move(saved.sheet, moves)
        return state_of(load_play(saved.sheet))
    if output is not None:
        raise XlifeError("tiles are not saved; make a workbook with `xlife new fifteen --tiles`")
    return state_of(Playthrough(source).after(tidy_moves(moves)))


@public
def solve(
    path: Source | None = None,
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
    arena: str | None = None,
    encoding: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> solver.Solution:
    """Solve the board of a saved workbook, which stays as it is, or `tiles`."""
    source = _source(path, tiles, size)
    if isinstance(source, Path):
        with naming_file(source):
            saved = open_game(source, FIFTEEN, Flags(arena, encoding=encoding))
            source = load_play(saved.sheet).board
    return solver.solve(source, time_limit)


def _source(path: Source | None, tiles: Tiles | None, size: tuple[int, int] | None) -> Path | Board:
    if path is None and tiles is not None:
        return board_of(tiles, size)
    if path is None or tiles is not None or size is not None:
        raise XlifeError("give either a file, or --tiles with its --size")
    if isinstance(path, str | os.PathLike):
        return Path(path)
    return board_of(path.tiles if isinstance(path, HasTiles) else cast("Tiles", path), None)
