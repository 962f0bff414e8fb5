"""Life as a `Game`, and its two kinds of workbook."""

from functools import partial

from xlife.frame.game import Game, Kind
from xlife.frame.named_formulas import ENGINE_STATE
from xlife.grids.undo import UNDO_TABLES
from xlife.life import actions, checking, positions, starts
from xlife.life.foreign.sheet import open_foreign
from xlife.life.functions import FUNCTIONS
from xlife.life.options import DEFAULT_SIDE, PALETTES
from xlife.life.rules.pattern_files import WRITERS
from xlife.life.rules.playthrough import state_of, state_of_pattern
from xlife.life.store import LifeStore, state_in
from xlife.life.trials import trials_of
from xlife.life.workbook import carrying, formulas, plain_formulas, results
from xlife.life.workbook.plain_formulas import PlainSheet

LIFE = Game(
    name="life",
    package="xlife.life",
    base="xlife.grids",
    board="Arena",
    shape=(DEFAULT_SIDE, DEFAULT_SIDE),
    actions=actions.ACTIONS,
    tick=actions.tick,
    state=state_in,
    position=lambda sheet: LifeStore(sheet).pattern(),
    export=positions.export,
    exports=(*WRITERS, ".png", ".gif"),
    step=lambda sheet, count, tell: actions.step(sheet, count, lambda _, done: tell(done)),
    run=lambda sheet, limit, tell: actions.run(
        sheet, limit, lambda play, done: tell(done, partial(state_of, play))
    ),
    back=actions.back,
    put=starts.put,
    obey=starts.set_laws,
    read=positions.read,
    describe=state_of_pattern,
    trials=trials_of,
    foreign=open_foreign,
    check=checking.check,
    check_foreign=checking.check_foreign,
    functions=FUNCTIONS,
    logs=("History", "Landmarks"),
    palettes=PALETTES,
    convert=carrying.convert,
    salvage=carrying.salvage,
    refit=carrying.refit,
    resizable=True,
)

_GAME = ("Arena", "Generation", "Rule", "Torus", "History", "Landmarks")
_SETTINGS = ("Pattern", "TintChanges", "Colours")
_FOR_BUTTONS = ("RandomCount", "JumpBy", "ClickDraws", "StopOnRepeat", *ENGINE_STATE)
_KEPT_BY_MACROS = (*formulas.KEPT_STATE, *UNDO_TABLES, "OwnPatterns", "Loads")
_TABLES = ("RuleTable", "Neighbours")
KINDS = (
    Kind(
        LIFE,
        macros=True,
        ranges=(*_GAME, *_SETTINGS, *_FOR_BUTTONS, *_KEPT_BY_MACROS),
        formulas=formulas.WORKINGS | formulas.DISPLAYS,
        board_shaped_ranges=("SpareArena", "Alive", "NextGeneration"),
        facts=formulas.Facts,
        tables=results.tables,
        rule=("NextGeneration", "Grid", *_TABLES),
    ),
    Kind(
        LIFE,
        macros=False,
        ranges=(*_GAME, *_SETTINGS, "Ahead"),
        formulas=plain_formulas.WORKINGS | plain_formulas.DISPLAYS,
        board_shaped_ranges=("View", "Alive", "NextGeneration"),
        facts=plain_formulas.Facts,
        tables=plain_formulas.tables,
        view=PlainSheet,
        rule=("NextGeneration", "Chain", *_TABLES),
    ),
)
