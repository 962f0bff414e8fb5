"""What an automaton's buttons and commands do, and the table from which the buttons are made."""

from dataclasses import replace

from xlife.automaton.catching_up import change_setup, is_as_sown
from xlife.automaton.position import Position
from xlife.automaton.settings import language_of, setup_in, with_formula
from xlife.automaton.setup import Setup, setup_for
from xlife.automaton.stepping import check_formula, formulas_of
from xlife.automaton.store import AutomatonStore
from xlife.errors import XlifeError
from xlife.frame.game import RUN, Action, Button, ReadOptions
from xlife.grids import actions as grid
from xlife.grids import undo as undoing
from xlife.spreadsheet.cells.sheet import Change, Sheet, value_of
from xlife.spreadsheet.xlsx.book import XlsxBook

step, run = AutomatonStore.doing(grid.step), AutomatonStore.doing(grid.run)
tick, back = AutomatonStore.doing(grid.tick), AutomatonStore.doing(grid.back)
clear, undo, redo = map(AutomatonStore.doing, (grid.clear, undoing.undo, undoing.redo))


def reset(sheet: Sheet) -> None:
    """Return to generation 0. With no history there, the macros plant it under today's settings."""
    store = AutomatonStore(sheet)
    if value_of(sheet, "Generation") not in (0, None):
        grid.reset(store)
    elif is_as_sown(sheet):
        store.save(store.board(), 0, store.history.emptied())


def put(sheet: Sheet, position: Position) -> None:
    """Make a position the game, at its own generation and under its own setup."""
    store, former = AutomatonStore(sheet), setup_in(sheet)
    changes = undoing.remembering(store, new_game=True, former={"PendingSetup": former.to_text()})
    if position.setup != former:
        setup = position.setup.in_language(language_of(sheet))
        changes.append(Change.cell("PendingSetup", setup.to_text()))
    grid.put(store, position.board, position.laws, position.generation, *changes)


def obey(sheet: Sheet, given: ReadOptions) -> None:
    """Make a rule, edges, a seed or parameters that the user has given the workbook's own."""
    if (given.rule, given.edges, given.seed) == (None, None, None) and not given.parameters:
        return None
    setup = as_given(setup_in(sheet), given).in_language(language_of(sheet))
    if not isinstance(book := sheet.whole(), XlsxBook):
        return sheet.write([Change.cell("PendingSetup", setup.to_text())])
    # A formula for a workbook may read that workbook's cells.
    unknown = [n for n in setup.rule.strangers(setup.rule.formula) if n.lower() not in book.names]
    if given.rule and any(name.isidentifier() for name in unknown):
        formulas_of(setup.rule)
    return change_setup(book, setup)


def as_given(setup: Setup, given: ReadOptions) -> Setup:
    """A setup with what the user has said. A formula keeps the states and parameters."""
    if given.alive:
        raise XlifeError("an automaton's states are numbers; leave --alive out")
    if given.rule is not None and given.rule.lstrip().startswith("="):
        setup = with_formula(setup, setup_for(given.rule).rule.formula)
        check_formula(setup.rule.formula)
    elif given.rule is not None:
        named = setup_for(given.rule)
        setup = replace(named, rule=replace(named.rule, seed=setup.rule.seed))
    if given.edges is not None:
        setup = setup.with_rule(torus=given.edges == "torus")
    seed = {} if given.seed is None else {"Seed": given.seed}
    return setup.with_settings({**given.parameters, **seed})


def _wide(line: int, column: int) -> Button:
    return Button(line, column, 4)


ACTIONS = (
    Action(RUN, None, "AutomatonStartStop", Button(1, 0, 4, 2, prominent=True), key=" "),
    Action("step", step, "AutomatonStep", _wide(1, 4), "StepForward", key="{RIGHT}"),
    Action("back", back, "AutomatonBack", _wide(1, 8), "StepBack", any_board=True, key="{LEFT}"),
    Action("reset", reset, "AutomatonReset", _wide(2, 4), "ResetBoard", any_board=True),
    Action("undo", undo, "AutomatonUndo", Button(2, 8), "UndoChange", any_board=True, key="^z"),
    Action("redo", redo, "AutomatonRedo", Button(2, 10), "RedoChange", any_board=True, key="^y"),
    Action("new", None, "AutomatonNew", _wide(4, 4), "NewBoard", any_board=True, aside=True),
    Action("clear", clear, "AutomatonClear", _wide(4, 8), "ClearArena", any_board=True),
    Action("rule", None, "AutomatonRule", Button(0, 9, 3), "ShowRule", any_board=True, aside=True),
    Action("keys", None, "AutomatonTakeKeys", vba="TakeKeysBack", any_board=True, aside=True),
)
