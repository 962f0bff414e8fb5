import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.support.judges import cells_of, plain_step
from xlife import XlifeError
from xlife.life.rules.board import Laws, random_board
from xlife.life.rules.code import decode, encode
from xlife.life.rules.rule import CONWAY, Rule, parse_rule

boards = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing())
rules = st.one_of(
    st.just(CONWAY),
    *(
        st.builds(Rule, *[st.frozensets(st.integers(0, most))] * 2, st.just(shape))
        for shape, most in (("", 8), ("H", 6), ("V", 4))
    ),
)


@given(boards, rules, st.booleans())
def test_a_step_equals_the_obvious_one(board, rule, torus):
    expected = plain_step(cells_of(board), board.shape, str(rule), torus)
    assert cells_of(Laws(rule, torus).next_board(board)) == expected


@given(boards)
def test_a_board_survives_its_code(board):
    assert np.array_equal(decode(encode(board), board.shape), board)


def test_the_code_is_as_documented():
    assert encode(np.array([[1, 0, 0, 0, 1, 1], [0, 0, 0, 1, 0, 0]], bool)) == "gHG20"
    assert len(encode(np.ones((200, 200), bool))) == 8001


@pytest.mark.parametrize("code", ["", "gHG2", "gHG2W", "xHG20", "gHG2é"])
def test_a_damaged_code_is_no_board(code):
    assert decode(code, (2, 6)) is None


@given(st.integers(0, 35), st.integers())
def test_a_random_board_has_exactly_so_many_cells(count, seed):
    board = random_board((5, 7), count, seed)
    assert board.sum() == count
    assert np.array_equal(board, random_board((5, 7), count, seed))


@given(rules)
def test_a_rule_survives_its_spelling(rule):
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize("text", ["b3/s23", "23/3", "s23/b3", "B3S23", "Life", " В3 / S32 "])
def test_spellings_of_conways_rule(text):
    assert parse_rule(text) == CONWAY


@pytest.mark.parametrize(
    "text", ["", "B3", "B9/S23", "B3/S23/C4", "B2/S37H", "B5/SV", "B2H/S3", "B2a/S12", "B٣/S23"]
)
def test_other_rules_are_refused_with_an_example(text):
    with pytest.raises(XlifeError, match="like B3/S23"):
        parse_rule(text)
