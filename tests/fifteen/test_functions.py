"""The puzzle's worksheet functions, with values as Excel passes them through xlwings."""

import pytest

from xlife.fifteen.functions import fifteen_move, fifteen_solvable, fifteen_solve

# As Excel passes a range: floats, None for a blank, and now and then a number as text.
TILES = [[1.0, 2.0, "3"], [4.0, None, 4.9999999]]


def test_the_puzzles_functions():
    assert fifteen_move(TILES, "l") == [[1, 2, 3], [4, 5, ""]]
    assert fifteen_move(fifteen_move(TILES, "D"), None) == [[1, "", 3], [4, 2, 5]]
    assert (fifteen_solvable(TILES), fifteen_solve(TILES)) == (True, "L")
    assert fifteen_solvable([[2.0, 1.0], [3.0, float("nan")]]) is False


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (lambda: fifteen_move(TILES, "LL"), "Move 2, L, has no tile"),
        (lambda: fifteen_move(TILES, 5.0), "Move 1, 5, is none of"),
        (lambda: fifteen_solve([[2.0, 1.0], [3.0, None]]), "cannot be solved"),
        (lambda: fifteen_solvable([1.0, 2.0, None]), "from 2x2 to 10x10"),
        (lambda: fifteen_solvable([[1.0, "#N/A"], [3.0, None]]), "R1C2 must hold"),
        (lambda: fifteen_solve([[1.0, 1.0], [3.0, None]], "ru"), "R1C2"),
    ],
)
def test_the_puzzles_functions_explain_bad_arguments(result, message):
    assert message in result()
