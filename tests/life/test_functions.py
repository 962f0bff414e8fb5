"""LIFE_NEXT, with values as Excel passes them through xlwings."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.life.rules.test_board import boards
from tests.support.judges import cells_of, plain_step
from xlife.life.functions import life_after, life_identify, life_next, life_pattern, life_period

NAN = float("nan")


@given(
    boards,
    st.sampled_from([None, 0.0, False, ".", "", NAN]),
    st.sampled_from([1.0, True, " ", "x"]),
)
def test_any_spelling_of_dead_and_alive(board, dead, alive):
    cells = tuple(tuple(alive if value else dead for value in row) for row in board)
    assert cells_of(life_next(cells)) == plain_step(cells_of(board), board.shape)


@pytest.mark.parametrize(
    ("torus", "wraps"),
    [(None, True), ("", True), (1.0, True), (False, False), (0.0, False), ("false", False)],
)
def test_rule_and_torus(torus, wraps):
    cells = [[1.0, 1.0, None, None], [None] * 4, [None] * 4]
    assert cells_of(life_next(cells, "b2/s", torus)) == plain_step(
        {(0, 0), (0, 1)}, (3, 4), "B2/S", wraps
    )


def test_one_cell_and_one_row():
    assert life_next(1.0, None, False) == [[0]]
    assert life_next([1.0, 1.0, 1.0], None, False) == [[0, 1, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1.0, None], [None, "#DIV/0!"]],), "Row 2, column 2 of the range holds #DIV/0!"),
        (([[1.0]], "B3/S9"), "Write the rule like B3/S23"),
        (([[1.0]], datetime(2026, 3, 23)), "Write the rule like B3/S23"),
        (([[1.0]], [["B3/S23"], ["B2/S"]]), "Write the rule like B3/S23"),
        (([[1.0]], None, "maybe"), "Torus must be TRUE or FALSE"),
        (([[1.0]], None, [1.0, 0.0]), "Torus must be TRUE or FALSE"),
        (([[1.0]], 3.0, None, "ru"), "Пишите правило"),
    ],
)
def test_bad_arguments_give_a_message(arguments, message):
    assert life_next(*arguments).startswith(message)


def test_the_laboratorys_functions():
    glider = [
        [float(v) or None for v in [*row, 0, 0]]
        for row in [*life_pattern("Glider"), *[[0] * 3] * 3]
    ]
    assert cells_of(life_after(glider, 4.0)) == {(r + 1, c + 1) for r, c in cells_of(glider)}
    assert (life_period(glider), life_period(glider, None, False)) == (120, 1)
    assert cells_of(life_after(glider, 12e9)) == cells_of(glider)
    assert "c/4 diagonal ↘" in life_identify(glider)
    assert "1 × планер" in life_identify(life_pattern("планер", "ru"), None, "ru")
    assert "whole number" in life_after(glider, -1.0)
    assert "like B3/S23" in life_period(glider, "B9")
    assert "Nearest: glider" in life_pattern("glidder")
