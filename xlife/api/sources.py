"""A SOURCE of Life: a workbook, a pattern file or a library name."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from xlife.api.common import checked_flags, is_workbook
from xlife.errors import XlifeError
from xlife.life import options
from xlife.life.foreign.layout import Flags
from xlife.life.rules.library import from_library
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.pattern_files import parse_pattern, read_text
from xlife.life.rules.rule import parse_rule
from xlife.life.store import LifeStore
from xlife.saved.editing import TABLE_SUFFIXES, read_game
from xlife.spreadsheet.files import PathLike, naming_file
from xlife.spreadsheet.readers.delimited import read_grid

_MARGIN = 10


def read_pattern(
    source: PathLike, *, rule: str | None = None, edges: str | None = None, arena: str | None = None
) -> Pattern:
    """A rule or edges that are given replace the source's own."""
    pattern = _read(source, checked_flags(arena, rule, edges))
    if rule is not None:
        pattern = replace(pattern, rule=parse_rule(rule))
    if edges is not None:
        pattern = replace(pattern, torus=edges == "torus")
    return pattern


def in_arena(pattern: Pattern, size: tuple[int, int] | None = None) -> Pattern:
    """In an arena of the size asked for, else its own, else the default, grown to fit."""
    largest = options.MAX_SIDE
    height, width = pattern.cropped().shape
    if max(height, width) > largest:
        raise XlifeError(
            f"the pattern is {width}x{height}, and the largest arena {largest}x{largest}; "
            "`identify` and `export` take it as it is"
        )
    if size is not None:
        columns, rows = size
    elif pattern.arena:
        rows, columns = pattern.arena
    else:
        rows, columns = (
            options.DEFAULT_SIDE
            if side <= options.DEFAULT_SIDE
            else min(largest, side + 2 * _MARGIN)
            for side in (height, width)
        )
    options.check_size(rows, columns)
    laws = replace(pattern.laws, torus=pattern.torus is not False)
    return Pattern.of_board(pattern.centred((rows, columns)), laws)


def _read(source: PathLike, flags: Flags) -> Pattern:
    path = Path(source)
    # Unlike Path.is_file, this takes any name, however long.
    if not is_workbook(path) and not os.path.isfile(path):  # noqa: PTH113
        return from_library(os.fspath(source))
    with naming_file(path):
        if path.suffix.lower() in TABLE_SUFFIXES:
            board = read_grid(path, flags.arena)
            return Pattern(np.argwhere(board), board.shape)
        if not is_workbook(path):
            return parse_pattern(read_text(path))
        play = LifeStore(read_game(path, "life", flags)).play()
    return Pattern.of_board(play.board, play.laws)
