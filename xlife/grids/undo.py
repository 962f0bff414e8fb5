"""Undo and Redo for what replaces or edits the board. `Undoing.bas` keeps the same cells."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from xlife.grids.rules.history import History, Landmark
from xlife.grids.store import Store, records_in, rows_of
from xlife.spreadsheet.cells.sheet import Change, Refusal, as_count, as_switch, as_text, value_of

UNDO_ROWS = 30


class Entry(NamedTuple):
    """The game before a change. The last three are its former `settings`, if they changed."""

    generation: object
    code: object
    start: object
    new_game: object
    rule: object = None
    torus: object = None
    stop_on_repeat: object = None


class Way(NamedTuple):
    """The names of what Undo, or Redo, brings back.

    The `stack` is a ring, and `counter` numbers its entries. Of one entry that is a whole game, the
    one numbered `owner`, there is also the `history`.
    """

    stack: str
    counter: str
    history: str
    owner: str


UNDO = Way("UndoStack", "UndoCount", "FormerHistory", "FormerFor")
REDO = Way("RedoStack", "RedoCount", "LaterHistory", "LaterFor")
UNDO_TABLES = (UNDO.stack, UNDO.history, REDO.stack, REDO.history)
UNDO_CELLS = (UNDO.counter, UNDO.owner, REDO.counter, REDO.owner)


def remembering(
    store: Store[Any], *, new_game: bool, former: Mapping[str, object] | None = None
) -> list[Change]:
    """The changes that let Undo return to the game as it is, and to these `former` settings."""
    settings = [(former or {}).get(name) for name in store.settings]
    no_redo = [Change.cell(name, None) for name in (REDO.counter, REDO.owner)]
    return _pushing(store, UNDO, new_game, settings) + no_redo


def undo(store: Store[Any]) -> None:
    _travel(store, UNDO, REDO, Refusal("no_undo", "there is nothing to undo"))


def redo(store: Store[Any]) -> None:
    _travel(store, REDO, UNDO, Refusal("no_redo", "there is nothing to redo"))


def _count(store: Store[Any], name: str) -> int:
    return as_count(value_of(store.sheet, name)) or 0


def _pushing(store: Store[Any], way: Way, new_game: bool, settings: list[object]) -> list[Change]:
    count, history = _count(store, way.counter), store.history
    start = history.start.code if history.start else None
    entry = Entry(_count(store, "Generation"), store.code(), start, int(new_game), *settings)
    changes = [Change(way.stack, [entry], count % UNDO_ROWS), Change.cell(way.counter, count + 1)]
    if new_game and any(history.slots):
        changes += [Change(way.history, rows_of(history)), Change.cell(way.owner, count + 1)]
    return changes


def _travel(store: Store[Any], way: Way, back: Way, refusal: Refusal) -> None:
    """Go to the last game of one way, and keep the present one for the way back."""
    sheet, count = store.sheet, _count(store, way.counter)
    row = (count - 1) % UNDO_ROWS
    if not count or not (entry := Entry(*sheet.read(way.stack)[row])).code:
        raise refusal
    board = store.decoded(as_text(entry.code))
    generation, now = as_count(entry.generation) or 0, _count(store, "Generation")
    changes = [Change(way.stack, [[None] * len(entry)], row), Change.cell(way.counter, count - 1)]
    replaced: list[object] = []
    for name, value in zip(store.settings, entry[-len(store.settings) :], strict=True):
        if value in (None, ""):
            replaced.append(None)
        elif name == store.settings[0]:
            replaced.append(store.rule_text())
            changes.append(Change.cell(name, value))
        else:
            replaced.append(bool(as_switch(value_of(sheet, name))))
            changes.append(Change.cell(name, bool(value)))
    changes += _pushing(store, back, bool(entry.new_game) or generation != now, replaced)
    if not entry.new_game:
        history = store.history
        history.forget_after(generation, now)
    elif value_of(sheet, way.owner) == count:
        history = History(records_in(sheet.read(way.history)))
        changes.append(Change.cell(way.owner, None))
    else:
        history = store.history.emptied()
    history.start = Landmark(0, as_text(entry.start)) if entry.start else None
    store.save(board, generation, history, *changes)
