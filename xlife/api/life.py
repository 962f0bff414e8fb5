"""The public functions that make and play a Life workbook."""

import os
from dataclasses import replace
from typing import Unpack

from xlife.api.any_game import export, find
from xlife.api.arguments import BoardKeywords, CellKeywords, public
from xlife.errors import XlifeError, note
from xlife.frame.game import Blueprint, ReadOptions
from xlife.frame.sources import Source
from xlife.grids import options as limits
from xlife.life import actions, options, starts
from xlife.life.game import LIFE
from xlife.life.own_rule.formulas import LEFT_BEHIND
from xlife.life.positions import in_arena, library_name_of, start_with
from xlife.life.rules.board import random_board
from xlife.life.rules.library import LIBRARY, Needs, gun_in, needs_of
from xlife.life.rules.pattern import Pattern, oriented, with_pattern
from xlife.life.rules.playthrough import LifeState, state_of_pattern
from xlife.life.store import state_in
from xlife.life.wording import language_of, pattern_name
from xlife.saved.building import new_file
from xlife.saved.editing import WRITABLE, editing
from xlife.saved.opening import NO_OPTIONS
from xlife.spreadsheet.cells.sheet import Change
from xlife.system.files import PathLike, check_new, replace_file


@public
def new_life(
    path: PathLike,
    *,
    size: tuple[int, int] | None = None,
    pattern: Source | None = None,
    random: int | None = None,
    seed: int | None = None,
    engine: str = "auto",
    lang: str = "en",
    colours: str = "green",
    speed: int = limits.DEFAULT_SPEED,
    portable: bool = True,
    force: bool = False,
    **reading: Unpack[BoardKeywords],
) -> LifeState:
    """Make a Life workbook. `size` is (columns, rows); the rest are the flags of `xlife new`."""
    if pattern is not None and random is not None:
        raise XlifeError("a pattern and random cells are two different starts; choose one")
    if seed is not None and random is None:
        raise XlifeError("a seed picks random cells; say how many with --random")
    target, flags = check_new(path, WRITABLE, force), ReadOptions(**reading)

    source = options.DEFAULT_PATTERN if pattern is None else pattern
    if (given := read_pattern(source, flags)).own:
        note(LEFT_BEHIND)
    start = in_arena(replace(given, own=None), size)
    if random is not None:
        start = Pattern.of_board(random_board(start.shape, random, seed or 0), start.laws)
    name = library_name_of(source) if random is None else None
    if random is None and given.torus is None and gun_in(given):
        note("on a torus its own gliders will wreck the gun; --edges bounded lets them go")
    settings = {"RandomCount": random, "Pattern": name and pattern_name(name, lang)}
    blueprint = Blueprint(start.shape, lang, engine, speed, colours, settings)
    replace_file(
        target,
        new_file(LIFE, target.suffix, start_with(start, blueprint), portable=portable),
        force,
    )
    return state_of_pattern(start)


@public
def load(
    path: PathLike,
    pattern: Source,
    *,
    output: PathLike | None = None,
    force: bool = False,
    **reading: Unpack[CellKeywords],
) -> LifeState:
    """Begin a new game in a saved workbook. A rule and edges that the pattern names come along.

    A gun of the library makes the edges bounded, since on a torus it would wreck itself.
    """
    start = read_pattern(pattern, ReadOptions(**reading))
    name = library_name_of(pattern)
    needs = needs_of(known) if (known := name or gun_in(start)) else Needs()
    # Unlike the button, this keeps a rule or edges that a script has chosen, where it can.
    needs = Needs(False if needs.torus is False else None, needs.repeats)
    with editing(path, [LIFE], output=output, force=force) as saved:
        has_box = saved.kind and saved.kind.macros
        shown = pattern_name(name, language_of(saved.sheet)) if name and has_box else None
        starts.load(saved.sheet, starts.Choice(name or "", start, needs, typed=shown or ""))
        if has_box:
            saved.sheet.write([Change.cell("Pattern", shown), Change.cell("Preview", None)])
    return state_in(saved.sheet)


@public
def place(
    path: Source,
    pattern: Source,
    *,
    at: tuple[int, int],
    turn: int = 0,
    flip: bool = False,
    output: PathLike | None = None,
    force: bool = False,
    **reading: Unpack[CellKeywords],
) -> LifeState:
    """Add a pattern's cells to the present generation, its box's top left at (row, column) from 0.

    `flip` mirrors it left to right, and then `turn` turns it clockwise by so many degrees.
    """
    flags = ReadOptions(**reading)
    stamp = oriented(read_pattern(pattern, flags), turn, flip=flip)
    if not isinstance(path, str | os.PathLike):
        own = read_pattern(path)
        laws = replace(own.laws, torus=own.torus is not False)
        placed = Pattern.of_board(with_pattern(own.board, stamp, at, torus=laws.torus), laws)
        state = state_of_pattern(replace(placed, generation=own.generation))
        if output is not None:
            export(state, output, force=force)
        return state
    with editing(path, [LIFE], output=output, force=force) as saved:
        actions.place(saved.sheet, stamp, at)
    return state_in(saved.sheet)


def read_pattern(source: Source, flags: ReadOptions = NO_OPTIONS) -> Pattern:
    pattern: Pattern = find(source, flags, [LIFE]).position
    return pattern


def patterns() -> list[str]:
    """The names in the built-in library."""
    return list(LIBRARY)
