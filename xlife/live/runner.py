"""The process behind a run begun through the add-in: `python -m xlife.live.runner HOST KEY BOOK`.

A loop inside RunPython would freeze Excel on Windows, so RunPython starts this and returns.
"""

import subprocess
import sys
from functools import partial

import xlwings as xw
from filelock import Timeout

from xlife.live import excel, requests
from xlife.live.libreoffice import engine
from xlife.live.processes import start_apart
from xlife.live.server import engine_lock, serve
from xlife.live.sheet import LiveBook

_LOCK_SECONDS = 10


def answer_and_hand_over(live: LiveBook) -> None:
    # Whoever holds the lock answers every click. It looks once more after letting go, so a
    # process that finds the lock taken can simply leave.
    while live.value("Requests"):
        try:
            with engine_lock(live).acquire(timeout=0):
                requests.answer_requests(live)
                running = requests.is_pythons_run(live)
        except Timeout:
            return
        if running:
            command = [sys.executable, "-P", "-m", "xlife.live.runner", *_address_of(live.book)]
            start_apart(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def main(host: str, key: str, name: str) -> None:
    app = engine.connect(key) if host == engine.NAME else xw.apps[int(key)]
    live = LiveBook(app.books[name])
    try:
        with engine_lock(live).acquire(timeout=_LOCK_SECONDS):
            is_open = partial(engine.is_open if host == engine.NAME else excel.is_open, live.book)
            serve(live, is_open, until_idle=True)
    except Timeout:
        return
    if is_open():
        answer_and_hand_over(live)


def _address_of(book: xw.Book) -> list[str]:
    host = book.app.engine.name
    return [host, book.app.api.pipe if host == engine.NAME else str(book.app.pid), book.name]


if __name__ == "__main__":
    main(*sys.argv[1:])
