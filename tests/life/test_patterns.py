from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.life.test_board import boards
from tests.support.judges import at_origin, cells_of, plain_step
from xlife import XlifeError
from xlife.life.library import load_pattern
from xlife.life.rle import parse_rle

GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}


@given(boards, st.integers(1, 70))
def test_rle_round_trip_wherever_its_lines_break(board, width):
    body = "$".join(
        "".join(f"{len(list(run))}{'o' if alive else 'b'}" for alive, run in groupby(row))
        for row in board
    )
    lines = [body[start : start + width] for start in range(0, len(body), width)]
    text = "\n".join([f"x = {board.shape[1]}, y = {board.shape[0]}", *lines, "!"])
    assert parse_rle(text).box.tolist() == board.tolist()


@given(st.text("xy=,rule:TPBS/ob$!#0123456789 \n²", max_size=25))
def test_mangled_rle_gives_a_board_or_our_own_error(text):
    with suppress(XlifeError):
        assert parse_rle(text).box.ndim == 2


@pytest.mark.parametrize(
    "data",
    [
        b"bo$2bo$3o!",
        b"#N Glider\r\nx=3,y=3,rule=b3s23\r\nbo$2bo$3o!\r\n",
        b"#C caf\xe9\rx = 3, y = 3\rb o $ 2b o $ 3 o ! the end",
        b"\xef\xbb\xbfFound on the web:\nx = 1, y = 1\nbx$2by$3o",
        "x = 3, y = 3\nbo$2bo$3o!".encode("utf-16"),
    ],
)
def test_files_as_people_have_them(tmp_path, data):
    (tmp_path / "glider.rle").write_bytes(data)
    assert cells_of(load_pattern(tmp_path / "glider.rle").box) == GLIDER


def test_a_count_before_the_end_of_a_row():
    box = parse_rle("2o$2o3$2o$2o!").box
    assert (box.shape, box.sum()) == ((6, 2), 8)


def test_a_pattern_is_centred_by_its_header_or_else_by_its_cells():
    assert cells_of(parse_rle("x = 8, y = 6\n3o!").centred((6, 8))) == {(0, 0), (0, 1), (0, 2)}
    assert cells_of(parse_rle("$4b3o!").centred((5, 7))) == {(2, 2), (2, 3), (2, 4)}


def test_a_file_brings_its_rule_and_edges():
    pattern = parse_rle("x = 3, y = 1, rule = B36/S23:P30,20\n3o!")
    assert (str(pattern.rule), pattern.torus, pattern.field) == ("B36/S23", False, (20, 30))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999999999o!", "cells across"),
        ("x = 99999, y = 1\no!", "cells across"),
        ("x = 3, y = 1, rule = B3/S23:K40,40\n3o!", "K40,40"),
        ("x = 3, y = 1, rule = B3/S23:T40+1,40\n3o!", "topology"),
        ("x = 3, y = 1, rule = WireWorld\n3o!", "WireWorld"),
        ("hello", "'h' in row 1"),
        ("bo$2", "breaks off"),
        ("#C only a comment", "no pattern"),
        ("!Name: Glider\n.O\n..O\nOOO", "no pattern"),
    ],
)
def test_what_cannot_be_played_is_refused_by_cause(text, cause):
    with pytest.raises(XlifeError, match=cause):
        parse_rle(text)


@pytest.mark.parametrize(
    ("name", "period", "growth"),
    [
        ("block", 1, 0),
        ("Beehive", 1, 0),
        ("blinker", 2, 0),
        ("toad", 2, 0),
        ("pentadecathlon", 15, 0),
        ("glider", 4, 0),
        ("LWSS", 4, 0),
        ("Gosper gun", 30, 5),
    ],
)
def test_library_patterns_behave_as_published(name, period, growth):
    first = cells = cells_of(load_pattern(name).centred((30, 50)))
    for _ in range(period):
        cells = plain_step(cells, (30, 50))
    assert at_origin(first) <= at_origin(cells)
    assert len(cells) - len(first) == growth


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(XlifeError, match="did you mean glider"):
        load_pattern("glidder")
