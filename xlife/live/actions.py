"""What the Python engine does for each request that a workbook's buttons can make."""

from collections.abc import Callable

from xlife.live.sheet import LiveBook
from xlife.play import life
from xlife.play.sheet import Refusal, Sheet, single, value_of
from xlife.play.values import as_text


def _step(sheet: Sheet) -> None:
    # xlwings reads an error value as an empty cell, so the sheet's own formula has to report it.
    if not value_of(sheet, "Problem"):
        life.step(sheet)


def _tick(sheet: Sheet, steps: int) -> None:
    if not value_of(sheet, "Running"):
        return
    if value_of(sheet, "Problem") or not value_of(sheet, "SpeedNow"):
        sheet.write([single("Running", False)])
    else:
        life.tick(sheet, steps)


# `life_run` is not here: it only wakes Python, which then sees that Running is TRUE.
_ACTIONS: dict[str, Callable[[Sheet], None]] = {
    "life_step": _step,
    "life_back": life.back,
    "life_reset": life.reset,
    "life_clear": life.clear,
    "life_random": life.scatter,
}


def answer_requests(live: LiveBook) -> None:
    """Play the waiting clicks, in their order."""
    for request in as_text(live.call("XlifeTake")).split():
        if request in _ACTIONS:
            _play(live, _ACTIONS[request])


def is_pythons_run(live: LiveBook) -> bool:
    return bool(live.value("Running")) and live.value("EngineAtWork") == "Python"


def tick(live: LiveBook, steps: int) -> None:
    _play(live, lambda sheet: _tick(sheet, steps))


def stop_with_notice(live: LiveBook, text_key: str) -> None:
    live.transact(lambda sheet: sheet.write([single("Running", False), single("Notice", text_key)]))


def _play(live: LiveBook, action: Callable[[Sheet], None]) -> None:
    try:
        live.transact(action)
    except Refusal as refusal:
        stop_with_notice(live, refusal.text_key)
