"""The formula engine's process: it always ends, and nobody waits for it without a limit."""

from contextlib import suppress

import psutil
import pytest

from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.evaluate import calculator
from xlife.spreadsheet.evaluate.calculator import CannotEvaluate, calculator_for

# As a virtual environment's python.exe does on Windows, it leaves the work to a child.
LAUNCHER = """
import subprocess, sys
subprocess.call([sys.executable, "-c", {code!r}, *sys.argv[1:]], stdin=sys.stdin, stdout=sys.stdout)
"""
REAL = f"import runpy; runpy.run_path({str(calculator._WORKER)!r}, run_name='__main__')"
STUCK = "import ironcalc, time; ironcalc.load_from_xlsx = lambda _: time.sleep(100); " + REAL
DEAF = "import time; time.sleep(100)"


EARLIER = set()


@pytest.fixture(autouse=True)
def _note_earlier_workers():
    """A game that an earlier test stepped by IronCalc may still have its worker."""
    EARLIER.update(psutil.Process().children(recursive=True))


@pytest.fixture
def behind_a_launcher(tmp_path, monkeypatch):
    def use(code):
        (tmp_path / "launcher.py").write_text(LAUNCHER.format(code=code), "utf-8")
        monkeypatch.setattr(calculator, "_WORKER", tmp_path / "launcher.py")

    return use


def workers():
    found = []
    for process in set(psutil.Process().children(recursive=True)) - EARLIER:
        # One may end while it is being asked.
        with suppress(psutil.NoSuchProcess):
            if "book.xlsx" in " ".join(process.cmdline()):
                found.append(process)
    return found


def test_closing_its_input_ends_a_worker_that_a_kill_would_miss(behind_a_launcher, frozen):
    behind_a_launcher(REAL)
    with calculator_for(frozen("fifteen.xlsx").read_bytes()) as engine:
        assert engine.evaluate([], []) == []
        started = workers()
    assert len(started) >= 2
    assert not psutil.wait_procs(started, timeout=20)[1]


@pytest.mark.parametrize("code", [STUCK, DEAF], ids=["stuck", "deaf"])
def test_a_worker_that_never_answers_is_given_up(behind_a_launcher, monkeypatch, code):
    behind_a_launcher(code)
    monkeypatch.setattr(calculator, "_SECONDS", 2)
    # More than a pipe holds, so that even writing would wait for the deaf one.
    board = Area("Life", 1, 1, 300, 300), [[1] * 300] * 300
    with calculator_for(b"") as engine:
        for _ in range(2):
            with pytest.raises(CannotEvaluate, match="took over 2 s"):
                engine.evaluate([board], [])
        started = workers()
    left = psutil.wait_procs(started, timeout=20 if code == STUCK else 0)[1]
    for process in left:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert code == DEAF or not left


def test_a_worker_that_dies_is_reported(behind_a_launcher):
    behind_a_launcher("pass")
    with calculator_for(b"") as engine, pytest.raises(CannotEvaluate, match="crashed"):
        engine.evaluate([], [])
