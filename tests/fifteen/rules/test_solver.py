import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

import xlife
from tests.fifteen.rules.test_board import deals
from tests.support.sliding import distances, goal, replayed
from xlife.fifteen.rules import tables
from xlife.fifteen.rules.board import Board, deal
from xlife.fifteen.rules.solver import solve

# One of the 17 boards that need 80 moves, the most that any does.
HARDEST = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"


def numbers(first, last):
    return " ".join(map(str, range(first, last + 1)))


@pytest.mark.parametrize(
    ("shape", "sample"), [((2, 2), 12), ((2, 3), 360), ((3, 2), 360), ((3, 3), 150), ((2, 4), 60)]
)
@pytest.mark.thorough
def test_solutions_are_as_short_as_breadth_first_search_finds(shape, sample):
    shortest = distances(*shape)
    for tiles in random.Random(0).sample(list(shortest), sample):
        found = solve(Board(tiles, shape[1]), 60)
        assert (len(found.solution), found.shortest) == (shortest[tiles], True)
        assert replayed(tiles, shape[1], found.solution) == goal(len(tiles))


def test_a_4x4_solution_is_no_longer_than_a_known_way():
    chance = random.Random(0)
    for _ in range(5):
        board = deal(4, 4, chance)
        found = solve(board, 100)
        assert found.shortest
        assert replayed(board.tiles, 4, found.solution) == goal(16)
        # The rest of a shortest solution is itself one.
        for made in (7, 20):
            rest = solve(board.after(found.solution[:made]), 100)
            assert len(rest.solution) == len(found.solution) - made


@settings(max_examples=25)
@given(deals)
@pytest.mark.thorough
def test_any_size_gets_a_valid_solution_even_with_no_time(board):
    found = solve(board, 0)
    assert replayed(board.tiles, board.columns, found.solution) == goal(len(board.tiles))


@pytest.mark.parametrize(
    ("tiles", "size", "expected"),
    [
        (f"{numbers(1, 13)} 15 14 0", None, None),
        (f"{numbers(1, 11)} 0 13 14 15 12", None, "U"),
        ("1 2 3 0 5 4", (2, 3), "U"),
        ("1 2 3 0 5 4", (3, 2), None),
        (f"{numbers(1, 12)} 0 13 14 15", None, "LLL"),
        ("1 2 3 0", None, ""),
    ],
)
def test_boards_that_other_programs_got_wrong(tiles, size, expected):
    found = xlife.solve(tiles=tiles, size=size)
    assert (found.solvable, found.solution) == (expected is not None, expected)


def test_the_estimate_does_not_overshoot():
    assert len(xlife.solve(tiles="7 8 0 6 5 4 1 2 3").solution) == 26


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
@pytest.mark.thorough
def test_the_hardest_board_gets_a_near_shortest_answer_in_little_memory():
    script = f"""
import pathlib, xlife
found = xlife.solve(tiles="{HARDEST}", time_limit=2)
status = pathlib.Path("/proc/self/status").read_text()
print(found.solution, found.shortest, status.partition("VmHWM:")[2].split()[0])
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    moves, proven, kilobytes = output.split()
    assert replayed(map(int, HARDEST.split()), 4, moves) == goal(16)
    assert (80 <= len(moves) <= 84, proven) == (True, "False")
    assert int(kilobytes) < 500_000


@pytest.mark.parametrize("harm", [lambda data: data[:-9], lambda data: b"\x07" + data[1:]])
def test_a_damaged_cache_is_rebuilt(monkeypatch, tmp_path, harm):
    # Small groups keep this quick.
    monkeypatch.setattr(tables, "groups_for", lambda *_: [(1, 2, 3), (4, 5)])
    monkeypatch.setenv("XLIFE_CACHE", str(tmp_path / "new folder"))
    load, path = tables.tables_for.__wrapped__, tables.cache_file()
    built, whole = np.concatenate(load(4, 4, 15)), path.read_bytes()
    path.write_bytes(harm(whole))
    assert np.array_equal(np.concatenate(load(4, 4, 15)), built)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], whole)

    monkeypatch.setattr(tables, "build_table", None)
    assert np.array_equal(np.concatenate(load(4, 4, 15)), built)


@pytest.mark.parametrize(("shape", "most"), [((5, 5), 170), ((3, 7), 190), ((6, 6), 330)])
def test_a_large_board_is_solved_in_stages(shape, most):
    board = deal(*shape, random.Random(0))
    moves = xlife.solve(tiles=board.tiles, size=shape[::-1]).solution
    assert replayed(board.tiles, shape[1], moves) == goal(len(board.tiles))
    assert len(moves) < most
