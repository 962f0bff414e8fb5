"""The public functions that are about Life."""

from collections.abc import Callable

from xlife.api.common import (
    check_choice,
    check_count,
    check_new,
    checked_flags,
    has_macros,
    save_new,
)
from xlife.api.sources import in_arena, read_pattern
from xlife.errors import XlifeError
from xlife.life import actions as life
from xlife.life import options
from xlife.life.foreign.layout import Flags
from xlife.life.rules.board import random_board
from xlife.life.rules.library import LIBRARY
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rule import parse_rule
from xlife.life.rules.state import LifeState, state_of
from xlife.life.store import LifeStore
from xlife.saved.editing import edit_saved
from xlife.spreadsheet.files import PathLike
from xlife.spreadsheet.sheet import Sheet
from xlife.spreadsheet.xlsx_book import XlsxBook


def new_life(
    path: PathLike,
    *,
    size: tuple[int, int] | None = None,
    pattern: PathLike | None = None,
    arena: str | None = None,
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
    check_choice("colours", colours, options.PALETTES)
    if pattern is not None and random is not None:
        raise XlifeError("a pattern and random cells are two different starts; choose one")
    if seed is not None and random is None:
        raise XlifeError("a seed picks random cells; say how many with --random")
    check_new(path, engine, lang, speed, force)

    source = options.DEFAULT_PATTERN if pattern is None else pattern
    start = in_arena(read_pattern(source, rule=rule, edges=edges, arena=arena), size)
    if random is not None:
        start = Pattern.of_board(random_board(start.shape, random, seed or 0), start.laws)
    book = build_workbook(start, engine, lang, colours, speed, random, macros=has_macros(path))
    return state_in(save_new(path, book, portable))


def build_workbook(
    start: Pattern,
    engine: str = "auto",
    lang: str = "en",
    colours: str = "green",
    speed: int = options.DEFAULT_SPEED,
    random: int | None = None,
    *,
    macros: bool = True,
) -> XlsxBook:
    from xlife.life.workbook.build import build
    from xlife.life.workbook.panel import Settings

    board, palette = start.board, options.PALETTES[colours]
    return build(
        board,
        Settings(start.laws, speed, engine, random or board.size // 4, palette),
        lang,
        macros=macros,
    )


def state_in(sheet: Sheet) -> LifeState:
    return state_of(LifeStore(sheet).play())


def step(
    path: PathLike,
    n: int = 1,
    *,
    arena: str | None = None,
    rule: str | None = None,
    edges: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
) -> LifeState:
    """Advance a saved workbook by `n` generations, in place or into `output`."""
    check_count("n", n)
    return play(
        path, lambda sheet: life.step(sheet, n), checked_flags(arena, rule, edges), output, force
    )


def run(
    path: PathLike,
    limit: int = options.DEFAULT_RUN_LIMIT,
    *,
    arena: str | None = None,
    rule: str | None = None,
    edges: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
) -> LifeState:
    """Step until the game dies out, stands still or repeats, but at most `limit` times."""
    check_count("limit", limit)
    flags = checked_flags(arena, rule, edges)
    return play(path, lambda sheet: life.run(sheet, limit), flags, output, force)


def play(
    path: PathLike,
    action: Callable[[Sheet], None],
    flags: Flags,
    output: PathLike | None,
    force: bool,
) -> LifeState:
    def under_those_laws(sheet: Sheet) -> None:
        apply_laws(sheet, flags)
        action(sheet)

    return state_in(
        edit_saved(path, under_those_laws, game="life", flags=flags, output=output, force=force)
    )


def apply_laws(sheet: Sheet, flags: Flags) -> None:
    """A rule or edges in the hints become the workbook's own."""
    rule = None if flags.rule is None else parse_rule(flags.rule)
    life.set_laws(sheet, rule, None if flags.edges is None else flags.edges == "torus")


def load(
    path: PathLike, pattern: PathLike, *, output: PathLike | None = None, force: bool = False
) -> LifeState:
    """Begin a new game in a saved workbook. A rule and edges that the pattern names come along."""
    start = read_pattern(pattern)
    return play(path, lambda sheet: life.load(sheet, start), Flags(), output, force)


def patterns() -> list[str]:
    """The names in the built-in library."""
    return list(LIBRARY)
