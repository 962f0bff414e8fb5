"""The buttons in a visible LibreOffice. Painting is much of the work, so it gets a screen."""

import random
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
from benchmarks.table import Row, agree, duration, race
from tests.support.screen import Screen, View
from xlife.life.rules.board import Laws, random_board
from xlife.life.rules.rule import CONWAY
from xlife.live.book import LiveBook
from xlife.live.libreoffice import engine
from xlife.live.libreoffice.office import Office
from xlife.saved.opening import open_game

SIDE, ROUNDS, CLICKS, RUN_SECONDS = 40, 3, 10, 4
# Under this rule a soup never settles, so that no run ends by itself.
RESTLESS = "B34/S34"
TIMES_THE_CLASSIC = {"sheet": 10, "python": 30}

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
            yield from bench.top_speed()
            for name in ("sheet", "python"):
                yield bench.paced(name, "B3/S23", "Speed 10")
                yield bench.paced(name, "B245/S3H", "Speed 10 with Honeycomb in front")
            yield bench.click("Step", bench.life, "Generation", _step, 1.1)
            yield bench.click("a tile", bench.puzzle, "Moves", _slide, 2)
    finally:
        office.leave()
        screen.close()


class Bench:
    def __init__(self, office: Office, screen: Screen, folder: Path) -> None:
        self._office, self._screen, self._folder = office, screen, folder

    def life(self, name: str, **settings: object) -> Path:
        path = self._folder / f"life-{name}.xlsm"
        xlife.new_life(path, random=SIDE * SIDE // 3, engine=name, force=True, **settings)
        return path

    def puzzle(self, name: str) -> Path:
        path = self._folder / f"fifteen-{name}.xlsm"
        xlife.new_fifteen(path, tiles=[*range(1, 16), 0], engine=name, force=True)
        return path

    def top_speed(self) -> Iterator[Row]:
        """Runs at Speed 1,000 beside the classic macro's. They take turns, on the same machine."""
        classic, runs = [], {name: [] for name in TIMES_THE_CLASSIC}
        for _ in range(ROUNDS):
            classic.append(self._classic_rate())
            for name, found in runs.items():
                found.append(self._run(self.life(name, rule=RESTLESS, speed=1000)))
        theirs = statistics.median(classic)
        for name, target in TIMES_THE_CLASSIC.items():
            rates, stops = zip(*runs[name], strict=True)
            rate, engine_name = statistics.median(rates), f"{name.capitalize()} engine"
            row = race(f"top speed, {engine_name}", 1 / rate, "", 1 / theirs, target)
            peer = f"the classic macro: {theirs:.0f} a second"
            yield row._replace(ours=f"{rate:.0f} a second", peer=peer)
            stop = statistics.median(stops)
            work = f"Stop at top speed, {engine_name}"
            yield Row(work, duration(stop), "the clock", "", "300 ms", stop <= 0.3)

    def paced(self, name: str, rule: str, work: str) -> Row:
        rate, _ = self._run(self.life(name, rule=rule), by_mouse=False)
        work = f"{work}, {name.capitalize()} engine"
        return Row(work, f"{rate:.1f} a second", "the clock", "", "9 to 11", 9 <= rate <= 11)

    def _classic_rate(self) -> float:
        path = self._folder / "classic.xlsm"
        make_classic(path, start := random_board((SIDE, SIDE), SIDE * SIDE // 3, 0))
        with self._opened(path) as game:
            game.call("LifeStep")
            following = Laws(CONWAY, True).next_board(start).tolist()
            agree("the classic macro", [[*map(bool, r)] for r in game.read("Arena")], following)
            return game.call("RunFor", RUN_SECONDS)

    def _run(self, path: Path, *, by_mouse: bool = True) -> tuple[float, float]:
        """Start and stop a run. Returns its generations a second, and the seconds to stop."""
        with self._opened(path) as game:
            if by_mouse:
                View(self._screen, (SIDE, SIDE)).press("Start")
            press = ("click", "--delay", 0, 1) if by_mouse else ("key", "--delay", 0, "space")
            if not by_mouse:
                self._screen.run("xdotool", *press)
            time.sleep(1)
            first, began = game.value("Generation"), time.perf_counter()
            time.sleep(RUN_SECONDS)
            rate = (game.value("Generation") - first) / (time.perf_counter() - began)
            # At any moment of a frame. Looking takes time too, and counts.
            time.sleep(random.uniform(0, 0.3))
            began = time.perf_counter()
            self._screen.run("xdotool", *press)
            _wait_until(lambda: not game.value("Running"))
            stop = time.perf_counter() - began
            time.sleep(0.5)
            last, history = game.value("Generation"), game.read("History")
        xlife.step(path, int(last))
        agree("the history", history, [list(row) for row in open_game(path).book.read("History")])
        return rate, stop

    def click(
        self,
        what: str,
        make: Callable[[str], Path],
        counter: str,
        press: Callable[[LiveBook, int], None],
        times_as_long: float,
    ) -> Row:
        times, boards = {"python": [], "sheet": []}, set()
        for name in [*times] * ROUNDS:
            with self._opened(make(name)) as game:
                for count in range(1, CLICKS + 1):
                    # Not in step with Python's polling.
                    time.sleep(0.2 + count / 500)
                    began = time.perf_counter()
                    press(game, count)
                    _wait_until(lambda count=count: game.value(counter) == count)
                    game.call("Settle")
                    times[name].append(time.perf_counter() - began)
                boards.add(game.value("BoardCode"))
        agree(what, len(boards), 1)
        ours, theirs = map(statistics.median, times.values())
        work = f"a click on {what}, Python engine"
        return race(work, ours, "the Sheet engine", theirs, 1 / times_as_long)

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
