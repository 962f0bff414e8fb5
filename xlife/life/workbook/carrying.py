"""Carrying a game into a fresh workbook: from a damaged one, or to another kind or size."""

from xlife.errors import note
from xlife.frame.game import Kind, ReadOptions
from xlife.grids.resizing import LAST_IN_HISTORY, move_game, salvage_board
from xlife.life.own_rule.formulas import LEFT_BEHIND
from xlife.life.rules.pattern import lies_across_a_seam
from xlife.life.starts import set_laws
from xlife.life.store import LifeStore
from xlife.life.wording import language_of, palette_named, pattern_name, pattern_named, texts_in
from xlife.life.workbook.plain_formulas import PlainSheet
from xlife.spreadsheet.cells.book import Book
from xlife.spreadsheet.cells.sheet import Change, Sheet, as_count, value_of


def salvage(damaged: Book, fresh: Sheet, kind: Kind) -> list[str]:
    """Drop a history that is of another size, or else take a lost board from it."""
    built, store = damaged.find(kind.board_shaped_ranges[0]), LifeStore(fresh)
    done = salvage_board(built, bool(damaged.find("Arena")), store)
    if done != LAST_IN_HISTORY:
        return [done] if done else []
    last = max(filter(None, store.history.slots))
    rule, _, edges = last.laws.partition(" ")
    set_laws(fresh, ReadOptions(rule=None if rule == "own" else rule, edges=edges))
    return ["the board and its laws are the last that history holds"]


def convert(source: Sheet, target: Sheet) -> None:
    """Set Pattern, which with macros names what was loaded, and without stands in for the board."""
    if LifeStore(source).play().laws.own:
        note(LEFT_BEHIND)
    drawing = texts_in(language_of(target)).labels["own_drawing"]
    if isinstance(target, PlainSheet):
        target.write([Change.cell("Pattern", drawing)])
    elif value_of(target, "Pattern") == drawing:
        target.write([Change.cell("Pattern", None)])


def refit(old: Sheet, fresh: Sheet, kind: Kind) -> list[str]:
    """Translate the names that settings hold, and move the boards into the fresh arena."""
    language, chosen = language_of(fresh), value_of(fresh, "Pattern")
    if palette := palette_named(value_of(fresh, "Colours")):
        fresh.write([Change.cell("Colours", texts_in(language).labels[f"colours_{palette}"])])
    if name := pattern_named(chosen):
        fresh.write([Change.cell("Pattern", pattern_name(name, language))])
    elif not kind.macros:
        fresh.write([Change.cell("Pattern", texts_in(language).labels["own_drawing"])])
    if kind.macros:
        loads = [[_translated(typed, language), code] for typed, code in fresh.read("Loads")]
        followed = _translated(value_of(fresh, "Followed"), language)
        fresh.write([Change("Loads", loads), Change.cell("Followed", followed)])
    return [] if old.shape("Arena") == fresh.shape("Arena") else _resize(old, fresh)


def _translated(typed: object, language: str) -> object:
    return pattern_name(name, language) if (name := pattern_named(typed)) else typed


def _resize(old: Sheet, fresh: Sheet) -> list[str]:
    play = (store := LifeStore(old)).play()
    dropped, (rows, columns) = move_game(store, fresh), play.board.shape
    if play.laws.torus and lies_across_a_seam(play.board):
        note(
            "live cells that touched across the torus's edges now lie apart; "
            f"--size {columns}x{rows} joins them again"
        )
    if (as_count(value_of(fresh, "RandomCount")) or 0) > (cells := fresh.area("Arena").size):
        fresh.write([Change.cell("RandomCount", cells // 4)])
    return dropped
