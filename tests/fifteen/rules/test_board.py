import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sliding import distances, goal, slid
from xlife.fifteen.rules.board import BadMove, Board, deal, undoing, walk

sides = st.integers(2, 10)
deals = st.builds(deal, sides, sides, st.integers().map(random.Random))


@given(deals, st.text("LRUD", max_size=30))
def test_moves_equal_the_obvious_ones_and_can_be_undone(board, moves):
    tiles = board.tiles
    for place, move in enumerate(moves, 1):
        if (following := slid(tiles, board.columns, move)) is None:
            with pytest.raises(BadMove, match=f"move {place}, '{move}'"):
                board.after(moves)
            moves = moves[: place - 1]
            break
        tiles = following
    assert board.after(moves).tiles == tiles
    assert board.after(moves).solvable
    assert board.after(moves + undoing(moves)) == board


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)])
def test_solvable_means_reachable(rows, columns):
    every = permutations(range(rows * columns))
    assert {t for t in every if Board(t, columns).solvable} == distances(rows, columns).keys()


@pytest.mark.parametrize(("shape", "critical"), [((2, 2), 29.6), ((2, 3), 446.5)])
def test_deals_are_uniform_and_never_solved(shape, critical):
    """`critical` is the 99.9% point of chi-squared, for 10 and 358 degrees of freedom."""
    wanted, chance = distances(*shape).keys() - {goal(shape[0] * shape[1])}, random.Random(0)
    counts = Counter(deal(*shape, chance).tiles for _ in range(100 * len(wanted)))
    assert counts.keys() == wanted
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < critical


def test_a_click_slides_a_run_but_never_across_a_rows_end():
    board = Board((*range(1, 13), 0, 13, 14, 15), 4)
    assert [board.moves_for_click(cell) for cell in (11, 12, 15, 0, 5)] == [
        "",
        "",
        "LLL",
        "DDD",
        "",
    ]


def test_moves_may_be_typed_loosely():
    assert Board.goal(3, 3).after("r, d л В") == Board.goal(3, 3).after("RDLU")


@given(st.integers(1, 50), st.randoms())
def test_a_walk_is_shortest_where_it_says_so(depth, chance):
    moves = walk(2, 3, depth, chance)
    board = Board.goal(2, 3).after(moves)
    assert 0 < distances(2, 3)[board.tiles] <= len(moves) <= depth
    assert board.distance != depth or distances(2, 3)[board.tiles] == depth
