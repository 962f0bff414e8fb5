"""The puzzle as a `Game`, and its two kinds of workbook."""

from xlife.fifteen import actions, checking, positions, undo
from xlife.fifteen.foreign.sheet import ForeignPuzzle, holds_tiles
from xlife.fifteen.functions import FUNCTIONS
from xlife.fifteen.options import DEFAULT_SIDE
from xlife.fifteen.rules.playthrough import Playthrough, state_of
from xlife.fifteen.store import load_play, save_play
from xlife.fifteen.workbook import formulas, plain_formulas
from xlife.fifteen.workbook.plain_formulas import PlainSheet
from xlife.frame.game import Game, Kind
from xlife.frame.named_formulas import ENGINE_STATE

FIFTEEN = Game(
    name="fifteen",
    package="xlife.fifteen",
    board="Board",
    shape=(DEFAULT_SIDE, DEFAULT_SIDE),
    actions=actions.ACTIONS,
    tick=actions.tick,
    state=lambda sheet: state_of(load_play(sheet)),
    position=lambda sheet: load_play(sheet).board,
    export=positions.export,
    exports=(".csv", ".png", ".gif"),
    back=actions.back,
    put=lambda sheet, board: undo.begin(sheet, Playthrough(board)),
    read=positions.read,
    describe=lambda board: state_of(Playthrough(board)),
    foreign=lambda book, flags, _: (book, ForeignPuzzle(book, flags)),
    recognises=holds_tiles,
    check=checking.check,
    functions=FUNCTIONS,
    convert=lambda source, target: save_play(target, load_play(source)),
    salvage=lambda _, fresh, kind: plain_formulas.bracket_runs(fresh),
    refit=lambda _, fresh, kind: plain_formulas.bracket_runs(fresh),
)

_SETTINGS = ("Depth", "ClickSlides", *ENGINE_STATE)
KINDS = (
    Kind(
        FIFTEEN,
        macros=True,
        ranges=("Board", "Plans", "Games", "Bests", "Parked", *formulas.STATE, *_SETTINGS),
        formulas=formulas.WORKINGS | formulas.DISPLAYS,
        board_shaped_ranges=("SpareBoard",),
        facts=formulas.Facts,
        tables=formulas.tables,
    ),
    Kind(
        FIFTEEN,
        macros=False,
        ranges=("Deal", "Typed", "Entries", "DealNumber"),
        formulas=plain_formulas.WORKINGS | plain_formulas.DISPLAYS,
        board_shaped_ranges=("Deal", "Board"),
        facts=plain_formulas.Facts,
        tables=plain_formulas.tables,
        view=PlainSheet,
    ),
)
