"""The buttons in a visible LibreOffice. Painting is much of the work, so it gets a screen."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyopenvba import ExcelFile

import xlife
from benchmarks.classic import make_classic
from benchmarks.table import Row, agree, duration, race, timed
from tests.support.screen import Screen, View
from xlife.life.rules.board import Laws, random_board
from xlife.life.rules.rule import CONWAY
from xlife.live.book import LiveBook
from xlife.live.libreoffice import engine
from xlife.live.libreoffice.office import Office

STEPS = {40: 12, 100: 6}
ROUNDS, CLICKS, RUN_SECONDS = 4, 20, 5

# Each step is painted before the next, in both workbooks alike.
STOPWATCH = """Public Sub Settle()
    CreateUnoService("com.sun.star.awt.Toolkit").processEventsToIdle
End Sub
"""
SERVE = """
import sys
from xlife.live import book, server
from xlife.live.libreoffice import engine
opened = engine.connect(sys.argv[1]).books[sys.argv[2]]
server.serve(book.LiveBook(opened), lambda: engine.is_open(opened))
"""


def rows() -> Iterator[Row]:
    screen = Screen()
    office = Office(env=screen.env)
    try:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(office, screen, Path(folder))
            yield from map(bench.sheet_step, STEPS)
            for name in ("sheet", "python"):
                yield from bench.run(name)
            yield bench.click("Step", lambda name: bench.life(40, name), "Generation", _step)
            yield bench.click("a tile", bench.puzzle, "Moves", _slide)
    finally:
        office.leave()
        screen.close()


class Bench:
    def __init__(self, office: Office, screen: Screen, folder: Path) -> None:
        self._office, self._screen, self._folder = office, screen, folder

    def life(self, side: int, name: str) -> Path:
        path = self._folder / f"life-{name}.xlsm"
        xlife.new_life(path, size=(side, side), random=side * side // 3, engine=name, force=True)
        return path

    def puzzle(self, name: str) -> Path:
        path = self._folder / f"fifteen-{name}.xlsm"
        xlife.new_fifteen(path, tiles=[*range(1, 16), 0], engine=name, force=True)
        return path

    def sheet_step(self, side: int) -> Row:
        """They take turns, so that both meet the same machine."""
        classic = self._folder / "classic.xlsm"
        make_classic(classic, start := random_board((side, side), side * side // 3, 0))
        times, boards = {self.life(side, "sheet"): [], classic: []}, []
        for path in [*times] * ROUNDS:
            with self._opened(path) as game:
                for _ in range(STEPS[side]):
                    stepping = timed(lambda: game.call("LifeStep"))[0]
                    times[path].append((stepping + timed(lambda: game.call("Settle"))[0], stepping))
                boards.append([list(map(bool, row)) for row in game.read("Arena")])
        agree(
            "a step", boards, [Laws(CONWAY, True).after(start, STEPS[side]).tolist()] * len(boards)
        )
        (ours, in_macro), (theirs, _) = (
            map(statistics.median, zip(*t, strict=True)) for t in times.values()
        )
        row = race(f"a Sheet-engine step, {side}x{side}", ours, "the classic macro", theirs, 1)
        return row._replace(ours=f"{row.ours} ({duration(in_macro)} before painting)")

    def run(self, name: str) -> Iterator[Row]:
        path = self.life(40, name)
        with self._opened(path) as game:
            view = View(self._screen, (40, 40))
            view.press("Start")
            time.sleep(2)
            first, began = game.value("Generation"), time.perf_counter()
            time.sleep(RUN_SECONDS)
            rate = (game.value("Generation") - first) / (time.perf_counter() - began)
            # The mouse is still on the button. Looking takes time too, and counts.
            began = time.perf_counter()
            self._screen.run("xdotool", "click", "--delay", 0, 1)
            _wait_until(lambda: not game.value("Running"))
            stop = time.perf_counter() - began
            last = game.value("Generation")
            time.sleep(0.5)
            agree("Stop", (game.value("Generation"), bool(game.value("Running"))), (last, False))
            cells = tuple(
                (r, c) for r, row in enumerate(game.read("Arena")) for c, v in enumerate(row) if v
            )
        agree("a run", cells, xlife.step(path, int(last)).cells)
        work = f"{name.capitalize()} engine"
        yield Row(
            f"Start at Speed 10, {work}",
            f"{rate:.1f} a second",
            "the clock",
            "",
            "9 to 11",
            9 <= rate <= 11,
        )
        yield Row(f"Stop, {work}", duration(stop), "the clock", "", "300 ms", stop <= 0.3)

    def click(
        self,
        what: str,
        make: Callable[[str], Path],
        counter: str,
        press: Callable[[LiveBook, int], None],
    ) -> Row:
        times, boards = [], []
        for name in ("python", "sheet"):
            with self._opened(make(name)) as game:
                clicks = []
                for count in range(1, CLICKS + 1):
                    # Not in step with Python's polling.
                    time.sleep(0.1 + count / 1000)
                    began = time.perf_counter()
                    press(game, count)
                    _wait_until(lambda count=count: game.value(counter) == count)
                    game.call("Settle")
                    clicks.append(time.perf_counter() - began)
                times.append(statistics.median(clicks))
                boards.append(game.value("BoardCode"))
        agree(what, *boards)
        more, peer = times[0] - times[1], f"the Sheet engine: {duration(times[1])}"
        work = f"a click on {what}, Python engine"
        return Row(
            work, duration(times[0]), peer, f"{duration(more)} more", "150 ms more", more <= 0.15
        )

    @contextmanager
    def _opened(self, path: Path) -> Iterator[LiveBook]:
        """With the loop that `xlife open` runs, if its engine is Python."""
        with ExcelFile(path) as file:
            if "Stopwatch" not in file.vba_modules():
                file.vba_project().add_module("Stopwatch", STOPWATCH.replace("\n", "\r\n"))
                file.save()
        game, server = LiveBook(engine.open_book(self._office.app, path, macros="run")), None
        try:
            if "python" in path.name:
                server = subprocess.Popen(
                    [sys.executable, "-c", SERVE, self._office.pipe, path.name]
                )
                _wait_until(lambda: game.value("PythonReady"))
            time.sleep(1)
            yield game
        finally:
            if server:
                server.terminate()
                server.wait()
            game.book.close()


def _step(game: LiveBook, _: int) -> None:
    game.call("LifeStep")


def _slide(game: LiveBook, count: int) -> None:
    game.range("Board")(4, 4 - count % 2).select()


def _wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("LibreOffice does not answer")
        time.sleep(0.005)
