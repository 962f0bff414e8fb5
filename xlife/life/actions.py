"""The actions of the Life workbook. A click with the Python engine and a command both end here."""

from collections.abc import Callable

import numpy as np

from xlife.life.rules.board import Board, random_board
from xlife.life.rules.code import decode
from xlife.life.rules.history import History
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.playthrough import Playthrough
from xlife.life.rules.rule import Rule, parse_rule
from xlife.life.store import LifeStore
from xlife.spreadsheet.sheet import Refusal, Sheet, cell_change, value_of
from xlife.spreadsheet.values import as_count

# Called after each step. Returning True ends the work early, keeping the steps made so far.
Watcher = Callable[[Playthrough], bool]


def step(sheet: Sheet, count: int = 1, watcher: Watcher | None = None) -> None:
    _advance(sheet, count, watcher, until_settled=False)


def run(sheet: Sheet, limit: int, watcher: Watcher | None = None) -> None:
    """Step until the game dies out, stands still or repeats, but at most `limit` times."""
    _advance(sheet, limit, watcher, until_settled=True)


def tick(sheet: Sheet, steps: int) -> None:
    """A frame of a run begun with Start. An oscillator stops it once, and may then be resumed."""
    store = LifeStore(sheet)
    play = store.play()
    known, target = play.record.period, play.generation + steps
    while not (settled := known == 1 or play.record.period != known) and play.generation < target:
        play.step()
    stop = [cell_change("Running", False)] if settled else []
    store.save(play.board, play.generation, play.history, *stop)


def back(sheet: Sheet, count: int = 1) -> None:
    store = LifeStore(sheet)
    history, now = store.history, store.generation()
    if count == 0:
        return
    oldest = history.oldest_before(now)
    record = history.at(now - count) if now - count >= oldest else None
    if record is None:
        raise Refusal(
            "no_earlier",
            f"cannot go back {count} from generation {now}: history begins at generation {oldest}",
        )
    board = _decoded(record.code, store)
    for generation in range(record.generation + 1, now + 1):
        history.forget(generation)
    store.save(board, record.generation, history)


def reset(sheet: Sheet) -> None:
    """Return to generation 0, however long ago that was."""
    store = LifeStore(sheet)
    if value_of(sheet, "Generation") in (0, None):
        return
    if store.history.start is None:
        raise Refusal("no_earlier", "this game has no stored generation 0")
    store.save(_decoded(store.history.start.code, store), 0, History())


def resume(sheet: Sheet) -> bool:
    """Put the last stored generation back on the board, if there is one."""
    store = LifeStore(sheet)
    last = max(
        filter(None, store.history.slots), key=lambda record: record.generation, default=None
    )
    if last:
        store.save(_decoded(last.code, store), last.generation, store.history)
        rule, _, edges = last.laws.partition(" ")
        set_laws(sheet, parse_rule(rule), edges == "torus")
    return bool(last)


def clear(sheet: Sheet) -> None:
    store = LifeStore(sheet)
    store.save(np.zeros(store.shape, bool), 0, History())


def randomize(sheet: Sheet) -> None:
    """Begin a new game with exactly `RandomCount` live cells."""
    store = LifeStore(sheet)
    count, most = as_count(value_of(sheet, "RandomCount")), store.shape[0] * store.shape[1]
    if count is None or count > most:
        raise Refusal("bad_count", f"the number of random cells must be from 0 to {most}")
    store.save(random_board(store.shape, count), 0, History())


def begin(sheet: Sheet, board: Board) -> None:
    """Begin a new game with this board."""
    LifeStore(sheet).save(board, 0, History())


def begin_with_code(sheet: Sheet, code: str) -> None:
    begin(sheet, _decoded(code, LifeStore(sheet)))


def load(sheet: Sheet, pattern: Pattern) -> None:
    begin(sheet, pattern.centred(LifeStore(sheet).shape))
    set_laws(sheet, pattern.rule, pattern.torus)


def set_laws(sheet: Sheet, rule: Rule | None, torus: bool | None) -> None:
    laws = {"Rule": rule and str(rule), "Torus": torus}
    sheet.write([cell_change(name, value) for name, value in laws.items() if value is not None])


def _advance(sheet: Sheet, count: int, watcher: Watcher | None, *, until_settled: bool) -> None:
    store = LifeStore(sheet)
    play = store.play()
    target = play.generation + count
    while play.generation < target and not (until_settled and play.record.period):
        if until_settled:
            play.step()
        else:
            play.step_towards(target)
        if watcher and watcher(play):
            break
    store.save(play.board, play.generation, play.history)


def _decoded(code: str, store: LifeStore) -> Board:
    board = decode(code, store.shape)
    if board is None:
        raise Refusal("bad_history", "the stored generation is damaged; go on from the present one")
    return board
