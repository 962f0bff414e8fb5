"""What Life's buttons and commands do, and the table from which the buttons are made."""

import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

from xlife.game import RUN, Action, Button
from xlife.life.rules.board import Board, random_board
from xlife.life.rules.history import History
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.playthrough import LAST_GENERATION, Playthrough
from xlife.life.rules.rule import Rule
from xlife.life.store import LifeStore
from xlife.life.wording import tell_fate, texts_in
from xlife.spreadsheet.sheet import Change, Refusal, Sheet, as_count, as_text, value_of

# How long a click may think: less than `Bridge.bas` waits for a Python that is at work.
CLICK_SECONDS = 15
CLICK_GENERATIONS = 20_000

# Called after each step. Returning True ends the work early, keeping the steps made so far.
Watcher = Callable[[Playthrough], bool]


def step(sheet: Sheet, count: int = 1, watcher: Watcher | None = None) -> None:
    store = LifeStore(sheet)
    play = store.play()
    target = play.generation + count
    while play.generation < target:
        play.step_towards(target)
        if watcher and watcher(play):
            break
    store.save(play.board, play.generation, play.history)


def run(sheet: Sheet, limit: int, watcher: Watcher | None = None) -> None:
    """Step until the game dies out, stands still or repeats, but at most `limit` times."""
    store = LifeStore(sheet)
    play = store.play()
    target = play.generation + limit
    while play.generation < target and not play.record.period:
        play.step()
        if watcher and watcher(play):
            break
    store.save(play.board, play.generation, play.history)


def tick(sheet: Sheet, steps: int) -> None:
    """Make a frame of a run. An oscillator stops it once, and may then be resumed."""
    store = LifeStore(sheet)
    play = store.play()
    known, target = play.record.period, play.generation + steps

    def settled() -> bool:
        return known == 1 or play.record.period != known

    while not settled() and play.generation < target:
        play.step()
    stop = [Change.cell("Running", False)] if settled() else []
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
    board = store.decoded(record.code)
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
    store.save(store.decoded(store.history.start.code), 0, History())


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


def load(sheet: Sheet, pattern: Pattern) -> None:
    begin(sheet, pattern.centred(LifeStore(sheet).shape))
    set_laws(sheet, pattern.rule, pattern.torus)


def set_laws(sheet: Sheet, rule: Rule | None, torus: bool | None) -> None:
    laws = {"Rule": rule and str(rule), "Torus": torus}
    sheet.write([Change.cell(name, value) for name, value in laws.items() if value is not None])


def load_chosen(sheet: Sheet) -> None:
    """Load the pattern named beside Load, by its code in the sheet's library, if it fits."""
    wanted = as_text(value_of(sheet, "Pattern")).strip(" ").lower()
    for name, code, excuse in sheet.read("Library"):
        if as_text(name).lower() == wanted:
            if excuse:
                return _report(sheet, as_text(excuse))
            return begin(sheet, LifeStore(sheet).decoded(as_text(code)))
    raise Refusal("bad_pattern", "the library has no such pattern")


def jump(sheet: Sheet) -> None:
    steps, now = as_count(value_of(sheet, "JumpBy")), LifeStore(sheet).generation()
    if steps is None or now + steps > LAST_GENERATION:
        raise Refusal("bad_jump", "a jump needs a whole number of generations")
    out_of_time = timer(CLICK_SECONDS)
    step(sheet, steps, lambda _: out_of_time())
    if value_of(sheet, "Generation") != now + steps and out_of_time():
        raise Refusal("jump_cut", "the jump ran out of time")


def identify(sheet: Sheet) -> None:
    pattern, language = LifeStore(sheet).pattern(), as_text(value_of(sheet, "XlifeLanguage"))
    _report(sheet, *tell_fate(pattern, language, CLICK_GENERATIONS, timer(CLICK_SECONDS)))


def parent(sheet: Sheet) -> None:
    """Put a parent in place of the generation before, so that Step leads back to this board."""
    if find_spec("pysat") is None:
        language = as_text(value_of(sheet, "XlifeLanguage"))
        return _report(sheet, texts_in(language).findings["no_solver"])
    from xlife.life.rules.parents import ParentSearch

    store = LifeStore(sheet)
    play = store.play()
    verdict, boards = ParentSearch(play.board, play.laws, timer(CLICK_SECONDS)).find(1)
    if not boards:
        raise Refusal(f"parent_{verdict}", "no parent was found")
    play.history.forget(play.generation)
    notice = [] if play.generation else [Change.cell("Notice", "parent_first")]
    return store.save(boards[0], max(0, play.generation - 1), play.history, *notice)


def timer(seconds: float) -> Callable[[], bool]:
    """A function that tells whether so many seconds have passed since now."""
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def _report(sheet: Sheet, headline: str, detail: str = "") -> None:
    cells = {"Finding": headline, "FindingDetail": detail, "FindingLaws": value_of(sheet, "Laws")}
    sheet.write([Change.cell(name, text) for name, text in (cells | {"Notice": "finding"}).items()])


ACTIONS = (
    Action(RUN, None, "LifeStartStop", Button(3, 0, lines=2, bold=True)),
    Action("step", step, "LifeStep", Button(3, 3, lines=2), "StepForward"),
    Action("back", back, "LifeBack", Button(3, 6, lines=2), "StepBack", any_board=True),
    Action("reset", reset, "LifeReset", Button(3, 9, lines=2), "ReturnToStart", any_board=True),
    Action("random", randomize, "LifeRandom", Button(5, 0), "FillAtRandom", any_board=True),
    Action("load", load_chosen, "LifeLoad", Button(6, 0), "LoadPattern", any_board=True),
    Action("jump", jump, "LifeJump", Button(7, 0), slow=True),
    Action("clear", clear, "LifeClear", Button(5, 9), "ClearArena", any_board=True),
    Action("identify", identify, "LifeIdentify", Button(6, 9), slow=True),
    Action("parent", parent, "LifeParent", Button(7, 9), slow=True),
)
