"""The automaton as a `Game`, and its kind of workbook."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from xlife.automaton import actions, catching_up, checking, positions
from xlife.automaton.options import DEFAULT_SHAPE
from xlife.automaton.plane import OnThePlane
from xlife.automaton.settings import FORMULA_CELLS, SLOTS, setup_in
from xlife.automaton.state import describe, state_of
from xlife.automaton.store import position_in, state_in
from xlife.automaton.trials import trials_of
from xlife.automaton.workbook import carrying, formulas, results
from xlife.frame.game import Game, Kind
from xlife.frame.named_formulas import ENGINE_STATE
from xlife.grids.undo import UNDO_TABLES
from xlife.spreadsheet.cells.sheet import Sheet


def _step(sheet: Sheet, count: int, tell: Callable[[int], None]) -> None:
    if isinstance(sheet, OnThePlane):
        return sheet.step(count)
    return actions.step(sheet, count, lambda _, done: tell(done))


def _run(sheet: Sheet, limit: int, tell: Callable[[int, Callable[[], Any]], bool]) -> None:
    if isinstance(sheet, OnThePlane):
        return sheet.run(limit, tell)
    setup = setup_in(sheet)
    return actions.run(sheet, limit, lambda play, done: tell(done, partial(state_of, play, setup)))


AUTOMATON = Game(
    name="automaton",
    package="xlife.automaton",
    base="xlife.grids",
    board="Arena",
    shape=DEFAULT_SHAPE,
    actions=actions.ACTIONS,
    tick=actions.tick,
    state=lambda sheet: sheet.state() if isinstance(sheet, OnThePlane) else state_in(sheet),
    position=lambda sheet: sheet.position if isinstance(sheet, OnThePlane) else position_in(sheet),
    export=positions.export,
    exports=positions.EXPORTS,
    step=_step,
    run=_run,
    back=actions.back,
    put=actions.put,
    obey=actions.obey,
    read=positions.read,
    describe=describe,
    in_memory=positions.in_memory,
    trials=trials_of,
    check=checking.check,
    logs=("History", "Landmarks"),
    convert=carrying.convert,
    salvage=carrying.salvage,
    refit=carrying.refit,
    resizable=True,
)

_GAME = ("Arena", "Generation", "Torus", "History", "Landmarks", *UNDO_TABLES)
_SETUP = ("Model", "States", "Seed", "StateLooks", "StartBoard", *FORMULA_CELLS, *chain(*SLOTS))
_SETTINGS = ("Example", "Brush", "ClickDraws", "StopOnRepeat", *ENGINE_STATE)
KINDS = (
    Kind(
        AUTOMATON,
        macros=True,
        ranges=(*_GAME, *_SETUP, *_SETTINGS, *formulas.KEPT_STATE),
        formulas=formulas.WORKINGS | formulas.DISPLAYS,
        board_shaped_ranges=("SpareArena", "Present", "NextGeneration"),
        facts=formulas.Facts,
        tables=results.tables,
        rule=("NextGeneration",),
        catch_up=catching_up.catch_up,
        rewrites=catching_up.rewrites,
        compiled=("Arena", "RuleFormula", "Present", "XlifeGame"),
    ),
)
