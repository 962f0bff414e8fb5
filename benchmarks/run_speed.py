"""Start at a given Speed in LibreOffice, in each engine, beside the clock.

Needs a screen, because painting is most of the work: `xvfb-run python benchmarks/run_speed.py`.
"""

import tempfile
import threading
import time
from pathlib import Path

import xlife
from xlife.live.libreoffice import engine
from xlife.live.libreoffice.office import Office, require_screen
from xlife.live.server import serve
from xlife.live.sheet import LiveBook

SECONDS = 5
CASES = [(40, 5), (40, 10), (40, 30), (100, 10)]


def measure(office: Office, path: Path, python: bool) -> float:
    watcher = LiveBook(engine.open_book(office.app, path, macros="run"))
    # The Sheet engine's Start returns only when the run ends, so it gets its own connection.
    player = LiveBook(engine.connect(office.pipe).books[path.name])

    def play() -> None:
        if python:
            player.call("XlifeHeartbeat")
        player.call("LifeStartStop")
        if python:
            serve(player, lambda: True, until_idle=True)

    run = threading.Thread(target=play)
    run.start()
    time.sleep(2)
    first, began = watcher.value("Generation"), time.monotonic()
    time.sleep(SECONDS)
    rate = (watcher.value("Generation") - first) / (time.monotonic() - began)
    assert watcher.value("Running"), "the game settled too early to be measured"
    watcher.call("LifeStartStop")
    run.join()
    watcher.book.close()
    return rate


def main() -> None:
    require_screen()
    office = Office()
    print("| arena | Speed | engine | generations a second | ratio to Speed |")
    print("| --- | --- | --- | --- | --- |")
    try:
        with tempfile.TemporaryDirectory() as folder:
            for side, speed in CASES:
                for name in ("Sheet", "Python"):
                    path = Path(folder, f"{side}-{speed}-{name}.xlsm")
                    options = {"size": (side, side), "random": side * side // 3, "speed": speed}
                    xlife.new_life(path, engine=name.lower(), **options)
                    rate = measure(office, path, python=name == "Python")
                    print(f"| {side}x{side} | {speed} | {name} | {rate:.1f} | {rate / speed:.2f} |")
    finally:
        office.leave()


if __name__ == "__main__":
    main()
