"""The laboratory's buttons: Load, Jump, Identify and Parent."""

import time
from collections.abc import Callable

from xlife.life import actions as life
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.playthrough import LAST_GENERATION
from xlife.life.store import LifeStore
from xlife.life.wording import tell_fate
from xlife.spreadsheet.sheet import Refusal, Sheet, cell_change, value_of
from xlife.spreadsheet.values import as_count, as_text

# Less than `Bridge.bas` waits for a Python that is at work.
SECONDS = 15
GENERATIONS = 20_000


def load(sheet: Sheet) -> None:
    """The sheet's library holds each pattern's code, or else why it does not fit."""
    wanted = as_text(value_of(sheet, "Pattern")).strip(" ").lower()
    for name, code, excuse in sheet.read("Library"):
        if as_text(name).lower() == wanted:
            if excuse:
                return _report(sheet, as_text(excuse))
            return life.begin_with_code(sheet, as_text(code))
    raise Refusal("bad_pattern", "the library has no such pattern")


def jump(sheet: Sheet) -> None:
    steps, now = as_count(value_of(sheet, "JumpBy")), LifeStore(sheet).generation()
    if steps is None or now + steps > LAST_GENERATION:
        raise Refusal("bad_jump", "a jump needs a whole number of generations")
    out_of_time = timer()
    life.step(sheet, steps, lambda _: out_of_time())
    if value_of(sheet, "Generation") != now + steps and out_of_time():
        raise Refusal("jump_cut", "the jump ran out of time")


def identify(sheet: Sheet) -> None:
    play, language = LifeStore(sheet).play(), as_text(value_of(sheet, "XlifeLanguage"))
    pattern = Pattern.of_board(play.board, play.laws)
    _report(sheet, *tell_fate(pattern, language, GENERATIONS, timer()))


def parent(sheet: Sheet) -> None:
    """The parent takes the place of the generation before, so Step leads back to this board."""
    from xlife.life.rules.parents import ParentSearch

    store = LifeStore(sheet)
    play = store.play()
    verdict, boards = ParentSearch(play.board, play.laws, timer()).find(1)
    if not boards:
        raise Refusal(f"parent_{verdict}", "no parent was found")
    play.history.forget(play.generation)
    notice = [] if play.generation else [cell_change("Notice", "parent_first")]
    store.save(boards[0], max(0, play.generation - 1), play.history, *notice)


def timer() -> Callable[[], bool]:
    deadline = time.monotonic() + SECONDS
    return lambda: time.monotonic() > deadline


def _report(sheet: Sheet, headline: str, detail: str = "") -> None:
    cells = {"Finding": headline, "FindingDetail": detail, "FindingLaws": value_of(sheet, "Laws")}
    sheet.write([cell_change(name, text) for name, text in (cells | {"Notice": "finding"}).items()])
