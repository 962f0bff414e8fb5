"""What the Python engine does for each request that a workbook's buttons can make."""

from collections.abc import Callable
from functools import partial

from xlife.fifteen import actions as fifteen
from xlife.life import actions as life
from xlife.life import lab
from xlife.live.sheet import LiveBook
from xlife.spreadsheet.sheet import Refusal, Sheet, cell_change, value_of
from xlife.spreadsheet.values import as_text

# These replace the board, whatever is wrong with it.
_FRESH_STARTS: dict[str, Callable[[Sheet], None]] = {
    "life_back": life.back,
    "life_reset": life.reset,
    "life_clear": life.clear,
    "life_random": life.randomize,
    "life_load": lab.load,
    "fifteen_shuffle": fifteen.shuffle,
    "fifteen_nearly": fifteen.nearly_solve,
}

# These read the board. Each also gets the text after the request's colon.
_MOVES: dict[str, Callable[[Sheet, str], None]] = {
    "life_step": lambda sheet, _: life.step(sheet),
    "life_jump": lambda sheet, _: lab.jump(sheet),
    "life_identify": lambda sheet, _: lab.identify(sheet),
    "life_parent": lambda sheet, _: lab.parent(sheet),
    "fifteen_run": lambda sheet, _: fifteen.hint(sheet),
    "fifteen_step": lambda sheet, _: fifteen.tick(sheet, 1),
    "fifteen_move": fifteen.press_arrow,
    "fifteen_click": lambda sheet, cell: fifteen.click(
        sheet, int(cell) if cell.isdecimal() else -1
    ),
    "fifteen_undo": lambda sheet, _: fifteen.back(sheet),
    "fifteen_restart": lambda sheet, _: fifteen.restart(sheet),
    "fifteen_hint": lambda sheet, _: fifteen.hint(sheet),
}

_SLOW = {"life_jump", "life_identify", "life_parent", "fifteen_hint", "fifteen_run"}
_TICKS = {"life": life.tick, "fifteen": fifteen.tick}


def answer_requests(live: LiveBook) -> None:
    """Play the waiting clicks, in their order. A run's steps are left to `tick`."""
    for request in as_text(live.call("XlifeTake")).split():
        if request in _SLOW:
            live.call("XlifeWorking")
        _play(live, partial(_answer, request))


def _answer(request: str, sheet: Sheet) -> None:
    name, _, argument = request.partition(":")
    if name in _FRESH_STARTS:
        _FRESH_STARTS[name](sheet)
    # xlwings reads an error value as an empty cell, so the sheet's own formula has to report it.
    elif name in _MOVES and not value_of(sheet, "Problem"):
        _MOVES[name](sheet, argument)


def _tick(sheet: Sheet, steps: int) -> None:
    if not value_of(sheet, "Running"):
        return
    if value_of(sheet, "Problem") or not value_of(sheet, "SpeedNow"):
        sheet.write([cell_change("Running", False)])
    else:
        _TICKS[as_text(value_of(sheet, "XlifeGame"))](sheet, steps)


def is_pythons_run(live: LiveBook) -> bool:
    return bool(live.value("Running")) and live.value("EngineAtWork") == "Python"


def tick(live: LiveBook, steps: int) -> None:
    _play(live, lambda sheet: _tick(sheet, steps))


def stop_with_notice(live: LiveBook, text_key: str) -> None:
    live.transact(
        lambda sheet: sheet.write([cell_change("Running", False), cell_change("Notice", text_key)])
    )


def _play(live: LiveBook, action: Callable[[Sheet], None]) -> None:
    try:
        live.transact(action)
    except Refusal as refusal:
        stop_with_notice(live, refusal.text_key)
