"""Playing a workbook's requests, and the frames of its run, with the Python engine."""

from collections.abc import Callable
from functools import partial

from xlife.games import games
from xlife.live.sheet import LiveBook
from xlife.spreadsheet.sheet import Change, Refusal, Sheet, as_text, value_of


def answer_requests(live: LiveBook) -> None:
    """Play the waiting clicks, in their order. A run's steps are left to `tick`."""
    for request in as_text(live.call("XlifeTake")).split():
        for game in games().values():
            if action := game.action_for(request):
                if action.slow:
                    live.call("XlifeWorking")
                _play(live, partial(game.answer, request=request))


def _tick(sheet: Sheet, steps: int) -> None:
    if not value_of(sheet, "Running"):
        return
    if value_of(sheet, "Problem") or not value_of(sheet, "SpeedNow"):
        sheet.write([Change.cell("Running", False)])
    else:
        games()[as_text(value_of(sheet, "XlifeGame"))].tick(sheet, steps)


def is_pythons_run(live: LiveBook) -> bool:
    return bool(live.value("Running")) and live.value("EngineAtWork") == "Python"


def tick(live: LiveBook, steps: int) -> None:
    _play(live, lambda sheet: _tick(sheet, steps))


def stop_with_notice(live: LiveBook, text_key: str) -> None:
    changes = [Change.cell("Running", False), Change.cell("Notice", text_key)]
    live.transact(lambda sheet: sheet.write(changes))


def _play(live: LiveBook, action: Callable[[Sheet], None]) -> None:
    try:
        live.transact(action)
    except Refusal as refusal:
        stop_with_notice(live, refusal.text_key)
