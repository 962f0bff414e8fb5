"""The textbook's searches, against published facts and a breadth-first search of every board."""

import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlife
from tests.support import files
from tests.support.sliding import distances, goal, replayed, slid
from xlife import XlifeError
from xlife.cli import main
from xlife.fifteen.options import ESTIMATES, METHODS
from xlife.fifteen.rules import problem as problems
from xlife.fifteen.rules import textbook
from xlife.fifteen.rules.board import Board
from xlife.fifteen.rules.depths import layers
from xlife.fifteen.rules.problem import Problem
from xlife.fifteen.rules.textbook import BLIND_METHODS

HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
RING = (1, 2, 3, 8, 0, 4, 7, 6, 5)


@pytest.mark.thorough
def test_the_published_facts_of_the_3x3():
    counts = [len(layer) for layer in layers(Board.goal(3, 3))]
    assert (sum(counts), len(counts) - 1, counts[-1]) == (181_440, 31, 2)
    for method, estimate in (("bfs", None), ("astar", "conflicts"), ("idastar", "tables")):
        found = xlife.solve(tiles=HARDEST, method=method, estimate=estimate, time_limit=100)
        assert (len(found.solution), found.shortest) == (31, True)
        assert replayed(HARDEST, 3, found.solution) == goal(9)


@pytest.mark.parametrize("name", ESTIMATES)
@pytest.mark.thorough
def test_no_estimate_is_too_high_on_any_board_of_the_3x3(name):
    estimate = problems.ESTIMATES[name](Problem(Board.goal(3, 3), Board.goal(3, 3)))
    slack = {moves - estimate(bytes(tiles)) for tiles, moves in distances(3, 3).items()}
    assert min(slack) == 0


@settings(max_examples=40)
@given(
    st.permutations(range(6)),
    st.permutations(range(6)),
    st.sampled_from([2, 3]),
    st.sampled_from([None, *METHODS]),
    st.sampled_from(ESTIMATES),
)
def test_every_method_reaches_any_goal(tiles, target, columns, method, estimate):
    given = {"tiles": tiles, "goal": target, "size": (columns, 6 // columns)}
    estimate = estimate if method and method not in BLIND_METHODS else None
    found = xlife.solve(**given, method=method, estimate=estimate)
    reached, layer, moves = set(), {tuple(tiles)}, 0
    while layer and tuple(target) not in layer:
        reached |= layer
        layer = {
            replayed(one, columns, move)
            for one in layer
            for move in "LRUD"
            if slid(one, columns, move)
        } - reached
        moves += 1
    assert found.solvable == bool(layer)
    if found.solvable:
        assert replayed(tiles, columns, found.solution) == tuple(target)
        assert found.shortest or method in ("greedy", "dfs", "wastar")
        assert not found.shortest or len(found.solution) == moves
    else:
        one, other = found.swap
        swapped = [other if tile == one else one if tile == other else tile for tile in tiles]
        assert xlife.solve(**given | {"tiles": swapped}).solvable


def test_a_better_estimate_expands_fewer_boards():
    runs = [xlife.solve(tiles="7 2 4 5 0 6 8 3 1", estimate=name) for name in ESTIMATES]
    assert {len(run.solution) for run in runs} == {20}
    assert [run.expanded for run in runs[:3]] == sorted(
        {run.expanded for run in runs[:3]}, reverse=True
    )
    # Russell and Norvig's example.
    assert len(xlife.solve(tiles="7 2 4 5 0 6 8 3 1", goal=range(9)).solution) == 26


def test_a_large_board_reaches_a_goal_with_its_gap_in_the_middle():
    target = replayed(goal(25), 5, "RRDD")
    start = replayed(target, 5, "LULDDRRUULDR")
    assert replayed(start, 5, xlife.solve(tiles=start, goal=target).solution) == target


def test_a_method_that_gives_up_says_how_far_it_got(capsys, monkeypatch):
    flags = ["solve", "--tiles", " ".join(map(str, HARDEST)), "--json", "--method"]
    assert main([*flags, "iddfs", "--time-limit", "0.05"]) == 2
    out, error = capsys.readouterr()
    assert (json.loads(out)["solution"], json.loads(out)["shortest"]) == (None, False)
    assert "iddfs gave up for lack of time" in error
    monkeypatch.setattr(textbook, "_MAX_BYTES", 100_000)
    assert main([*flags, "bfs"]) == 2
    assert "lack of memory" in (error := capsys.readouterr().err)
    assert "no solution has fewer than" in error


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
def test_memory_stays_under_500_mb():
    script = """
import pathlib, xlife
tiles = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]
print(xlife.solve(tiles=tiles, method="astar", estimate="tables", time_limit=100).explanation)
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    why, peak = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert ("lack of memory" in why, int(peak) < 500_000) == (True, True)


def test_an_unsolvable_board_is_explained(capsys):
    assert main(["solve", "--tiles", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"]) == 1
    said = " ".join(capsys.readouterr().out.split())
    assert "has 1 inversion and the gap in row 4" in said
    assert "Swapping 14 and 15" in said


def test_a_comparison(tmp_path, capsys):
    tiles = "2 8 3 1 6 4 7 0 5"
    flags = ["--tiles", tiles, "--goal", " ".join(map(str, RING)), "--compare"]
    assert main(["solve", *flags, "--json", "-o", str(tmp_path / "a.xlsx")]) == 0
    runs = json.loads(capsys.readouterr().out)["runs"]
    assert {run["method"] for run in runs} == set(METHODS)
    assert {run["estimate"] for run in runs} == {None, *ESTIMATES}
    # Nilsson's example takes five moves.
    assert {len(run["solution"]) for run in runs} == {5}
    table, effort, trace = files.load(tmp_path / "a.xlsx")
    assert [cell.value for cell in table["F"][4:]] == [run["expanded"] for run in runs]
    assert ([cell.value for cell in effort["B"][24:]], len(effort._charts)) == ([1, 2, 3, 4, 5], 1)
    assert [cell.value for cell in trace["C"][3:7]] == [2, 1, 7, "g 0 + h 5 = f 5"]
    assert main(["solve", *flags]) == 0
    assert capsys.readouterr().out.count("proven shortest") == len(runs) + 1


@pytest.mark.parametrize(
    ("size", "depth"), [((3, 3), 31), ((2, 2), 6), ((4, 4), 30), ((5, 5), 12), ((4, 3), 35)]
)
@pytest.mark.thorough
def test_a_deal_has_exactly_its_depth(tmp_path, size, depth):
    state = xlife.new_fifteen(path := tmp_path / "a.xlsm", size=size, depth=depth, seed=1)
    found = xlife.solve(state, method="idastar", estimate="conflicts", time_limit=100)
    assert len(found.solution) == files.value(files.load(path), "Par") == depth


@pytest.mark.parametrize(("size", "depth"), [((3, 3), 32), ((4, 4), 81)])
def test_a_depth_that_no_board_has_is_refused(tmp_path, size, depth):
    with pytest.raises(XlifeError, match=f"more than {depth - 1} moves"):
        xlife.new_fifteen(tmp_path / "a.xlsm", size=size, depth=depth)


def test_a_large_board_near_another_goal_is_solved_with_no_detour():
    goal = [*range(1, 13), 0, *range(13, 25)]
    boards = goal, list(slid(tuple(goal), 5, "R"))
    assert [xlife.solve(tiles=tiles, goal=goal).solution for tiles in boards] == ["", "L"]


@pytest.mark.parametrize("goal", ["0 1 2 3 4 5", "1 2 0 3 4 5", "1 2 3 0 4 5", "1 0 2 3 4 5"])
def test_a_mirrored_goal_is_reached_as_breadth_first_search_reaches_it(goal):
    tiles = xlife.move(tiles=goal, size=(3, 2), moves="").tiles
    start = np.array(tiles)[::-1, ::-1].tolist()
    start = (
        start if xlife.solve(tiles=start, goal=goal).solvable else np.array(tiles)[::-1].tolist()
    )
    fast, blind = (xlife.solve(tiles=start, goal=goal, method=way) for way in (None, "bfs"))
    assert (len(fast.solution), fast.shortest) == (len(blind.solution), True)
    assert xlife.move(tiles=start, moves=fast.solution).tiles == tiles


@pytest.mark.thorough
def test_korfs_first_board_towards_his_own_goal():
    found = xlife.solve(tiles="14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", goal=list(range(16)))
    assert (len(found.solution), found.shortest) == (57, True)


def test_a_method_narrows_the_comparison():
    runs = xlife.solve(tiles="1 2 3 4 0 6 7 5 8", compare=True, method="astar").runs
    assert {run.method for run in runs} == {"astar"}
