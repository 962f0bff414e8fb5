"""Life as a `Game`, and its two kinds of workbook."""

from collections.abc import Callable
from functools import partial

from xlife.game import Game, Kind
from xlife.life import actions, checking
from xlife.life.functions import FUNCTIONS
from xlife.life.options import PALETTES
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.pattern_files import WRITERS
from xlife.life.rules.rule import parse_rule
from xlife.life.store import LifeStore, state_in
from xlife.life.workbook import formulas, plain_formulas, results
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.named_formulas import ENGINE_STATE
from xlife.spreadsheet.sheet import Change, Sheet


def _as_text(write: Callable[[Pattern], str], sheet: Sheet) -> str:
    return write(LifeStore(sheet).pattern())


def _salvage(damaged: Book, fresh: Book, kind: Kind) -> list[str]:
    """Drop a history that is of another size, or else take a lost board from it."""
    built = damaged.find(kind.twins[0])
    if built and built.shape != fresh.area("Arena").shape:
        for name in ("History", "Landmarks"):
            fresh.write([Change(name, [[None] * len(row) for row in fresh.read(name)])])
        return ["the arena has changed its size, so its history begins afresh"]
    store = LifeStore(fresh)
    records = [record for record in store.history.slots if record]
    if damaged.find("Arena") or not records:
        return []
    last = max(records, key=lambda record: record.generation)
    store.save(store.decoded(last.code), last.generation, store.history)
    rule, _, edges = last.laws.partition(" ")
    actions.set_laws(fresh, parse_rule(rule), edges == "torus")
    return ["the board and its laws are the last that history holds"]


LIFE = Game(
    name="life",
    package="xlife.life",
    board="Arena",
    actions=actions.ACTIONS,
    tick=actions.tick,
    back=actions.back,
    state=state_in,
    check=checking.check,
    functions=FUNCTIONS,
    logs=("History", "Landmarks"),
    palettes=PALETTES,
    writers={suffix: partial(_as_text, write) for suffix, write in WRITERS.items()},
    salvage=_salvage,
)

_STATE = ("Arena", "Generation", "Rule", "Torus", "History", "Landmarks")
_SETTINGS = ("RandomCount", "Pattern", "JumpBy", "TintChanges", "ClickDraws")

KINDS = (
    Kind(
        LIFE,
        macros=True,
        ranges=(*_STATE, *_SETTINGS, *ENGINE_STATE),
        formulas=formulas.WORKINGS | formulas.DISPLAYS,
        twins=("SpareArena", "Alive"),
        results=results.results,
    ),
    Kind(
        LIFE,
        macros=False,
        ranges=(*_STATE, "Ahead", "TintChanges"),
        formulas=plain_formulas.WORKINGS | plain_formulas.DISPLAYS,
        twins=("View", "Alive"),
        results=plain_formulas.results,
    ),
)
