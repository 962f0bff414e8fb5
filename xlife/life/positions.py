"""A pattern apart from any workbook: reading it from a SOURCE, and exporting it."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from xlife.errors import XlifeError, note
from xlife.frame.game import Blueprint, Export, Kind, ReadOptions, Start
from xlife.frame.options import MAX_SPEED
from xlife.frame.sources import (
    STANDARD_STREAM,
    HasCells,
    HasTiles,
    Source,
    numbers_in,
    table_at,
    text_in,
)
from xlife.grids import options as limits
from xlife.grids.files.drawing import check_size
from xlife.grids.rules.history import History
from xlife.grids.rules.playthrough import LAST_GENERATION
from xlife.life import options
from xlife.life.foreign.csv_grid import is_grid, read_grid
from xlife.life.own_rule.formulas import LEFT_BEHIND, FormulaRule
from xlife.life.rules.apgcodes import APGCODE, parse_apgcode
from xlife.life.rules.board import OWN_RULE
from xlife.life.rules.cycles import jump
from xlife.life.rules.library import apgcode_named, from_library, library_name
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.pattern_files import WRITERS, parse_pattern
from xlife.life.rules.playthrough import LifeState
from xlife.life.rules.rule import parse_rule
from xlife.life.rules.tiles import future
from xlife.life.starts import noting_load
from xlife.life.store import LifeStore
from xlife.life.wording import palette_named
from xlife.spreadsheet.cells.sheet import Change, Sheet, as_count, as_text
from xlife.spreadsheet.read import is_workbook
from xlife.spreadsheet.read.text import read_text
from xlife.system.files import PathLike, naming_file

_MARGIN = 10
_INLINE_RLE = re.compile(r"(?s)[\d\sbo$]*o[\d\sbo$]*!?\s*|(#.*\n)?\s*x *=.*\n.*!\s*|#.*\n.*!\s*")


def read(source: Source, flags: ReadOptions) -> Pattern:
    """Read a SOURCE that is no workbook. A rule or edges that are given replace its own."""
    pattern = _read(source, flags)
    if flags.rule is not None:
        pattern = replace(pattern, rule=parse_rule(flags.rule), own=None)
    if flags.edges is not None:
        pattern = replace(pattern, torus=flags.edges == "torus")
    return pattern


def with_bs_rule(pattern: Pattern, flags: ReadOptions | None = None) -> Pattern:
    """Pass on a pattern to work that needs a B/S rule. Own formulas give way only to `--rule`."""
    if pattern.own and not (flags and flags.rule):
        raise XlifeError(
            "this needs a B/S rule, and the workbook's rule is its own formulas; pass --rule"
        )
    return replace(pattern, own=None)


def in_arena(pattern: Pattern, size: tuple[int, int] | None = None) -> Pattern:
    """Put a pattern in an arena: of that size, else its own, else the default, grown to fit."""
    largest = limits.MAX_SIDE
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
        rows, columns = map(_side_for, (height, width))
    limits.check_size(rows, columns)
    laws = replace(pattern.laws, torus=pattern.torus is not False)
    return replace(Pattern.of_board(pattern.centred((rows, columns)), laws), notes=pattern.notes)


def _side_for(cells: int) -> int:
    grown = min(limits.MAX_SIDE, cells + 2 * _MARGIN)
    return options.DEFAULT_SIDE if cells <= options.DEFAULT_SIDE else grown


def library_name_of(source: Source) -> str | None:
    """The name in the library that a SOURCE stands for. One that can be nothing else must be."""
    if not isinstance(source, str | os.PathLike) or _is_file(source):
        return None
    text = os.fspath(source)
    is_typed = text == STANDARD_STREAM or APGCODE.fullmatch(text) or _INLINE_RLE.fullmatch(text)
    return None if is_typed or apgcode_named(text) else library_name(text)


def _is_file(source: PathLike) -> bool:
    # Unlike Path.is_file, this takes any name, however long.
    return is_workbook(source) or os.path.isfile(source)  # noqa: PTH113


def _read(source: Source, flags: ReadOptions) -> Pattern:
    if not isinstance(source, str | os.PathLike):
        return _pattern_of(source)
    if name := library_name_of(source):
        return from_library(name)
    path, typed = Path(source), os.fspath(source)
    if typed == STANDARD_STREAM:
        return _parsed(text_in(sys.stdin.buffer, flags.encoding), flags)
    if not _is_file(source):
        typed = apgcode_named(typed) or typed
        return parse_apgcode(typed) if APGCODE.fullmatch(typed) else parse_pattern(typed)
    with naming_file(path):
        return _parsed(read_text(path, flags.encoding), flags, is_csv=bool(table_at(path)))


def _parsed(text: str, flags: ReadOptions, *, is_csv: bool = False) -> Pattern:
    if is_csv or is_grid(text):
        board = read_grid(text, flags)
        return Pattern(np.argwhere(board), board.shape)
    return parse_pattern(text)


def _pattern_of(value: object) -> Pattern:
    """Read a game of Life with its arena, or an array as a pattern on the plane."""
    if isinstance(pattern := getattr(value, "_position", None), Pattern):
        return pattern
    if isinstance(value, HasCells):
        value = cast("LifeState", value)
        cells, shape = np.array(value.cells, np.int64).reshape(-1, 2), (value.rows, value.columns)
        torus = value.edges == "torus"
        if value.rule == OWN_RULE:
            lost = FormulaRule(None, Pattern(cells, shape).board.astype(float), value.generation)
            return Pattern(cells, shape, None, torus, shape, (), value.generation, lost)
        rule = parse_rule(value.rule)
        if value.edges == "plane":
            return Pattern(cells, shape, rule)
        return Pattern(cells, shape, rule, torus, shape, generation=value.generation)
    if isinstance(value, HasTiles):
        raise XlifeError("that is a puzzle; give a pattern of Life")
    numbers = numbers_in(value)
    if len(np.unique(numbers[numbers != 0])) > 1:
        raise XlifeError("the array holds more than dead and live cells; try array > 0")
    check_size(max(numbers.shape), int(np.count_nonzero(numbers)))
    return Pattern(np.argwhere(numbers), numbers.shape)


def export(pattern: Pattern, wanted: Export) -> bytes | Start:
    pattern = start = in_given_arena(pattern, wanted.size, wanted.reading)
    if wanted.after and pattern.arena:
        pattern = Pattern.of_board(*jump(pattern.board, pattern.laws, wanted.after))
    elif wanted.after:
        pattern = future(pattern, wanted.after).pattern()
    if pattern.own and wanted.suffix not in (".png", ".gif", ".csv"):
        note(LEFT_BEHIND)
    if write := WRITERS.get(wanted.suffix):
        return write(replace(pattern, notes=start.notes)).encode()
    if wanted.suffix in (".png", ".gif"):
        return _picture(pattern, wanted)
    return _workbook(in_arena(pattern), wanted)


def in_given_arena(pattern: Pattern, size: tuple[int, int] | None, flags: ReadOptions) -> Pattern:
    """Put a pattern in an arena if it is given a size, or edges that it lacks."""
    return in_arena(pattern, size) if size or (flags.edges and not pattern.arena) else pattern


def start_with(pattern: Pattern, blueprint: Blueprint, generation: int = 0) -> Start:
    """A workbook that begins with this pattern in its arena, under its laws."""

    def begin(sheet: Sheet, kind: Kind) -> None:
        LifeStore(sheet).save(pattern.board, generation, History())
        if kind.macros and (name := as_text(blueprint.settings.get("Pattern"))):
            named = [Change.cell(cell, name) for cell in ("Pattern", "Followed")]
            sheet.write([*named, noting_load(sheet, name, pattern.board)])

    laws = {"Rule": str(pattern.laws.rule), "Torus": pattern.laws.torus}
    return Start(replace(blueprint, settings={**blueprint.settings, **laws}), begin)


def _picture(pattern: Pattern, wanted: Export) -> bytes:
    from xlife.frame.images import to_gif, to_png
    from xlife.life.pictures import boards_of, draw

    animated = wanted.suffix == ".gif"
    boards = boards_of(pattern, wanted.frames if animated else 1)
    images = draw(boards, pattern.laws.rule, options.PALETTES[wanted.colours or "green"])
    return (
        to_gif(images, wanted.speed or limits.DEFAULT_SPEED) if animated else to_png(next(images))
    )


def _workbook(pattern: Pattern, wanted: Export) -> Start:
    """A workbook that keeps its source's generation, language, speed and colours."""
    kept = wanted.settings
    generation = (as_count(kept.get("Generation")) or 0) + wanted.after if kept else 0
    if generation > LAST_GENERATION:
        raise XlifeError(f"a game ends at generation {LAST_GENERATION:,}; take fewer steps")
    own_speed = as_count(kept.get("Speed"))
    blueprint = Blueprint(
        pattern.shape,
        as_text(kept.get("XlifeLanguage")) or "en",
        speed=wanted.speed or (own_speed and min(own_speed, MAX_SPEED)),
        colours=wanted.colours or palette_named(kept.get("Colours")),
    )
    return start_with(pattern, blueprint, generation)
