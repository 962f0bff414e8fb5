"""What Life's buttons and commands do, and the table from which the buttons are made."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from xlife.frame.game import RUN, Action, Button
from xlife.grids import actions as grid
from xlife.grids import undo as undoing
from xlife.grids.rules.playthrough import LAST_GENERATION
from xlife.grids.undo import remembering
from xlife.life import starts
from xlife.life.rules.patience import CLICK_GENERATIONS, CLICK_SECONDS, timer
from xlife.life.rules.pattern import Pattern, with_pattern
from xlife.life.store import LifeStore, telling
from xlife.life.wording import language_of, tell_fate, texts_in
from xlife.spreadsheet.cells.sheet import Change, Refusal, Sheet, as_count, value_of

step, run = LifeStore.doing(grid.step), LifeStore.doing(grid.run)
tick, back = LifeStore.doing(grid.tick), LifeStore.doing(grid.back)
clear, reset = LifeStore.doing(grid.clear), LifeStore.doing(grid.reset)
undo, redo = LifeStore.doing(undoing.undo), LifeStore.doing(undoing.redo)


def place(sheet: Sheet, pattern: Pattern, at: tuple[int, int]) -> None:
    """Add a pattern's cells to the present generation, as a stamp does."""
    store = LifeStore(sheet)
    play = store.play()
    board = with_pattern(play.board, pattern, at, torus=play.laws.torus)
    undoable = remembering(store, new_game=False)
    store.save(board, play.generation, play.history, *undoable, laws=play.laws)


def jump(sheet: Sheet) -> None:
    steps, now = as_count(value_of(sheet, "JumpBy")), LifeStore(sheet).generation()
    if steps is None or now + steps > LAST_GENERATION:
        raise Refusal("bad_jump", "a jump needs a whole number of generations")
    out_of_time = timer(CLICK_SECONDS)
    step(sheet, steps, lambda *_: out_of_time())
    if value_of(sheet, "Generation") != now + steps and out_of_time():
        raise Refusal("jump_cut", "the jump ran out of time")


def identify(sheet: Sheet) -> None:
    pattern, language = LifeStore(sheet).pattern(), language_of(sheet)
    if pattern.own:
        return sheet.write(_reporting(sheet, texts_in(language).findings["needs_bs_rule"]))
    fate = tell_fate(pattern, language, CLICK_GENERATIONS, timer(CLICK_SECONDS))
    return sheet.write(_reporting(sheet, *fate))


def parent(sheet: Sheet) -> None:
    """Put a parent in place of the generation before, so that Step leads back to this board."""
    texts = texts_in(language_of(sheet)).findings
    if find_spec("pysat") is None:
        return sheet.write(_reporting(sheet, texts["no_solver"]))
    from xlife.life.rules.parents import ParentSearch

    store = LifeStore(sheet)
    play = store.play()
    if play.laws.own:
        return sheet.write(_reporting(sheet, texts["needs_bs_rule"]))
    verdict, boards = ParentSearch(play.board, play.laws, timer(CLICK_SECONDS)).find(1)
    if not boards:
        raise Refusal(f"parent_{verdict}", "no parent was found")
    changes = remembering(store, new_game=False)
    changes += _reporting(sheet, texts["parent_found" if play.generation else "parent_first"])
    play.history.forget(play.generation)
    return store.save(boards[0], max(0, play.generation - 1), play.history, *changes)


def _reporting(sheet: Sheet, headline: str, detail: str = "") -> list[Change]:
    """The changes that show a finding, which holds for as long as the laws do."""
    laws = Change.cell("FindingLaws", value_of(sheet, "Laws"))
    return [laws, *telling(headline, detail, notice="finding")]


def _large(line: int, column: int, columns: int = 3) -> Button:
    return Button(line, column, columns, lines=2)


def _more(line: int, column: int, columns: int = 6) -> Button:
    return Button(line, column, columns, panel="More")


_any, _aside = partial(Action, any_board=True), partial(Action, any_board=True, aside=True)

ACTIONS = (
    Action(RUN, None, "LifeStartStop", Button(4, 0, 6, 2, prominent=True), key=" "),
    Action("step", step, "LifeStep", _large(4, 6), "StepForward", key="{RIGHT}"),
    _any("back", back, "LifeBack", _large(4, 9), "StepBack", key="{LEFT}"),
    _any("reset", reset, "LifeReset", Button(6, 9, 3), "ReturnToStart"),
    _any("load", starts.load_chosen, "LifeLoad", _large(9, 0), "LoadPattern"),
    _any("random", starts.randomize, "LifeRandom", _large(9, 3), "FillAtRandom"),
    _any("clear", clear, "LifeClear", _large(9, 6), "ClearArena"),
    _aside("turn", None, "LifeTurn", Button(16, 0, 3), "TurnChosen"),
    _aside("flip", None, "LifeFlip", Button(16, 3, 3), "FlipChosen"),
    _aside("duplicate", None, "LifeDuplicate", Button(16, 6, 3), "StampMarked"),
    _aside("erase", None, "LifeErase", Button(16, 9, 3), "EraseMarked"),
    _any("undo", undo, "LifeUndo", _large(18, 0), "UndoChange", key="^z"),
    _any("redo", redo, "LifeRedo", _large(18, 3), "RedoChange", key="^y"),
    _aside("more", None, "LifeMore", _large(18, 6, 6), 'ShowSheetOf "MoreView"'),
    _aside("paste", None, "LifePaste", vba="PastePattern"),
    _aside("keys", None, "LifeTakeKeys", vba="TakeKeysBack"),
    _aside("to_board", None, "LifeToBoard", Button(0, 0, 12, 2, panel="More"), "ShowBoard"),
    _aside("reset_rule", None, "LifeResetRule", _more(4, 6), "ResetRule"),
    Action("keep", None, "LifeKeep", _more(15, 0), "KeepBoard", aside=True),
    Action("copy", None, "LifeCopy", _more(15, 6), "CopyBoard", aside=True),
    Action("jump", jump, "LifeJump", _more(13, 13), "JumpAhead", slow=True),
    Action("identify", identify, "LifeIdentify", _more(14, 13), slow=True),
    Action("parent", parent, "LifeParent", _more(14, 19), slow=True),
)


def buttons_at(places: Mapping[str, Button]) -> list[Action]:
    """These requests' actions, with their buttons in other places."""
    return [replace(one, button=places[one.request]) for one in ACTIONS if one.request in places]
