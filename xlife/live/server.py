"""Python attached to an open workbook: it answers clicks, and makes the steps of a run.

It lives outside the spreadsheet program, which stays idle and so keeps taking clicks.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from filelock import BaseFileLock

from xlife.live import requests
from xlife.live.excel import is_busy
from xlife.live.sheet import LiveBook
from xlife.spreadsheet.files import lock_for
from xlife.spreadsheet.sheet import as_number

_POLL_SECONDS = 0.02
_HEARTBEAT_SECONDS = 1.0
_BACKLOG_SECONDS = 0.25
_RETRY_SECONDS = 0.5
_FAILURES_BEFORE_NOTICE = 3

_log = logging.getLogger(__name__)


def engine_lock(live: LiveBook) -> BaseFileLock:
    """The lock whose holder alone acts on the workbook, so that clicks keep their order."""
    return lock_for("engine", f"{live.book.app.pid} {live.book.name}")


def serve(live: LiveBook, is_open: Callable[[], bool], *, until_idle: bool = False) -> None:
    """Serve until the workbook closes or, with `until_idle`, until no run is going on."""
    server, failures = _Server(live), 0
    try:
        while True:
            try:
                if not server.turn() and until_idle:
                    return
                failures = 0
            except Exception as error:  # noqa: BLE001 - each platform has its own errors
                time.sleep(_RETRY_SECONDS)
                if is_busy(error):
                    continue
                if not is_open():
                    return
                failures += 1
                if failures == _FAILURES_BEFORE_NOTICE:
                    _log.exception("The workbook does not answer")
                    with suppress(Exception):
                        requests.stop_with_notice(live, "python_failed")
                    if until_idle:
                        return
    finally:
        with suppress(Exception):
            live.call("XlifeDetach")


class _Server:
    def __init__(self, live: LiveBook) -> None:
        self._live = live
        self._heard_at = -_HEARTBEAT_SECONDS
        self._stepped_at: float | None = None

    def turn(self) -> bool:
        """Do what is due, then wait a little. Returns whether a run is going on."""
        live = self._live
        if time.monotonic() - self._heard_at >= _HEARTBEAT_SECONDS:
            live.call("XlifeHeartbeat")
            self._heard_at = time.monotonic()
        if live.value("Requests"):
            requests.answer_requests(live)
        if not requests.is_pythons_run(live):
            self._stepped_at = None
            time.sleep(_POLL_SECONDS)
            return False

        speed = as_number(live.value("SpeedNow"))
        interval, now = 1 / speed if speed else _POLL_SECONDS, time.monotonic()
        due = now if self._stepped_at is None else self._stepped_at + interval
        if due - now > _POLL_SECONDS:
            time.sleep(_POLL_SECONDS)
            return True
        time.sleep(max(0, due - now))
        # Count from when the step was due, so that delays don't add up. A long one is written off.
        due = max(due, now - _BACKLOG_SECONDS)
        # When painting makes the run late, several generations go into one frame.
        late_steps = int(max(0, now - due) / interval)
        self._stepped_at = due + late_steps * interval
        requests.tick(live, 1 + late_steps)
        return True
