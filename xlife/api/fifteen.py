"""The public functions that are about the sliding puzzle."""

import math
import random
import re
from collections.abc import Sequence
from pathlib import Path

from xlife.api.common import check_new, check_seconds, has_macros, save_new
from xlife.errors import XlifeError
from xlife.fifteen import actions as fifteen
from xlife.fifteen.foreign.tiles import read_board
from xlife.fifteen.options import DEFAULT_SIDE, DEFAULT_SPEED, DEFAULT_TIME_LIMIT
from xlife.fifteen.rules import solver
from xlife.fifteen.rules.board import Board, check_size, deal, tidy_moves
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.rules.state import FifteenState, state_of
from xlife.fifteen.store import load_play
from xlife.saved.editing import edit_saved, read_game
from xlife.spreadsheet.files import PathLike, naming_file
from xlife.spreadsheet.sheet import Sheet

Tiles = str | Sequence[int]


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
    from xlife.fifteen.workbook.build import build

    if tiles is not None and seed is not None:
        raise XlifeError("tiles and a seed are two different deals; choose one")
    check_new(path, engine, lang, speed, force)
    if tiles is None:
        columns, rows = size or (DEFAULT_SIDE, DEFAULT_SIDE)
        check_size(rows, columns)
        board = deal(rows, columns, random.Random(seed))
    else:
        board = _board_of(tiles, size)

    play = Playthrough(board)
    if has_macros(path):
        # Beyond 4x4 a proof may or may not come in time, and the same deal must give the same file.
        provable = max(board.rows, board.columns) <= DEFAULT_SIDE
        found = solver.solve(board, DEFAULT_TIME_LIMIT if provable else 0)
        play = play.with_plan(found.solution, shortest=found.shortest) if found.solution else play
    save_new(path, build(play, engine, speed, lang, macros=has_macros(path)), portable)
    return state_of(play)


def move(
    path: PathLike | None = None,
    moves: str = "",
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
    output: PathLike | None = None,
    force: bool = False,
) -> FifteenState:
    """Play moves such as "LLUR" in a saved workbook, or on `tiles`. All are played, or none."""
    source = _source(path, tiles, size)
    if isinstance(source, Path):

        def play(book: Sheet) -> None:
            fifteen.move(book, moves)

        return state_in(edit_saved(source, play, game="fifteen", output=output, force=force))
    if output is not None:
        raise XlifeError("tiles are not saved; make a workbook with `xlife new fifteen --tiles`")
    return state_of(Playthrough(source).after(tidy_moves(moves)))


def solve(
    path: PathLike | None = None,
    *,
    tiles: Tiles | None = None,
    size: tuple[int, int] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> solver.Solution:
    """Solve the board of a saved workbook, which stays as it is, or `tiles`."""
    check_seconds(time_limit)
    source = _source(path, tiles, size)
    if isinstance(source, Path):
        with naming_file(source):
            source = load_play(read_game(source, "fifteen")).board
    return solver.solve(source, time_limit)


def state_in(book: Sheet) -> FifteenState:
    return state_of(load_play(book))


def _source(
    path: PathLike | None, tiles: Tiles | None, size: tuple[int, int] | None
) -> Path | Board:
    if path is None and tiles is not None:
        return _board_of(tiles, size)
    if path is None or tiles is not None or size is not None:
        raise XlifeError("give either a file, or --tiles with its --size")
    return Path(path)


def _board_of(tiles: Tiles, size: tuple[int, int] | None) -> Board:
    words: Sequence[object] = tiles
    if isinstance(tiles, str):
        words = [0 if word in ("_", ".") else word for word in re.findall(r"[^\s,;/|\[\]]+", tiles)]
    columns, rows = size or (math.isqrt(len(words)),) * 2
    if size is None and rows * columns != len(words):
        raise XlifeError(f"{len(words)} tiles make no square; count the gap as 0, or pass --size")
    check_size(rows, columns)
    if rows * columns != len(words):
        raise XlifeError(
            f"{columns}x{rows} takes {rows * columns} tiles with the 0, not {len(words)}"
        )
    grid = [words[start : start + columns] for start in range(0, len(words), columns)]
    return read_board(grid, lambda row, column: str(row * columns + column + 1))
