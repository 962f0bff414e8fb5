"""Fates on the plane. `fates.tsv` was cross-checked with Golly."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlife
from tests.life.rules.test_board import boards, rules
from tests.support.judges import at_origin, cells_of, plain_step
from xlife.life.rules.board import Laws
from xlife.life.rules.cycles import find_cycle, jump
from xlife.life.rules.fate import identify
from xlife.life.rules.hashlife import HashLife
from xlife.life.rules.library import OBJECTS, from_library
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.plane import next_colony, to_cells, to_colony
from xlife.life.rules.rle import parse_rle
from xlife.life.rules.tiles import future

with Path(__file__).with_name("fates.tsv").open(encoding="utf-8") as table:
    FATES = list(csv.DictReader(table, delimiter="\t"))


def on_plane(row):
    return int(row["generation"]), int(row["period"]), int(row["population"])


def on_torus(row):
    return tuple(map(int, re.findall(r"\d+", row["torus40"])[:3])) or on_plane(row)


def as_set(cells):
    return set(map(tuple, cells.tolist()))


@pytest.mark.parametrize("row", FATES, ids=lambda row: row["name"])
def test_the_survey(row):
    pattern = from_library(row["name"])
    assert pattern.board.tolist() == parse_rle(row["rle"]).board.tolist()
    fate = identify(
        Pattern.of_board(pattern.centred((40, 40)), Laws(pattern.laws.rule, True)), 5000
    )
    assert (fate.fate, fate.since, fate.period, fate.population) == (row["fate"], *on_plane(row))
    objects = re.findall(r"(\d+) (\w+?)s?\b", row["objects"])
    assert fate.census == {name: int(count) for count, name in objects}
    assert fate.in_arena == (None if row["torus40"] == "same" else on_torus(row))


def test_the_acorn_as_published():
    fate = xlife.identify("acorn")
    assert (fate.since, fate.population, fate.census["glider"]) == (5206, 633, 13)
    assert xlife.identify("acorn", after=5206).population == 633


def test_every_named_object_is_one_of_itself():
    for code, name in OBJECTS.items():
        fate = xlife.identify(name)
        census = {called.replace("-", " "): count for called, count in fate.census.items()}
        assert (fate.since, fate.apgcode, census) == (0, code, {name.replace("-", " "): 1})
    ship = xlife.identify("LWSS")
    assert (ship.displacement, ship.speed) == ((0, -2), "c/2 orthogonal")


@pytest.mark.parametrize(
    ("rle", "expected"),
    [
        # A glider that hits a block only after a long flight.
        ("bo$2bo$3o200$202b2o$202b2o!", lambda fate: fate.since > 790),
        # Two that fly apart, and leave nothing.
        ("3o$o$bo9$11bo$12bo$10b3o!", lambda f: (f.fate, f.since) == ("emits gliders", 0)),
        ("bo9bo$2bo9bo$3o7b3o!", lambda f: (f.fate, f.census) == ("spaceship", {"glider": 2})),
        ("2ob2o$2ob2o!", lambda fate: fate.census == {"block": 2}),
        ("o2bo$4o2$4o$o2bo!", lambda fate: fate.census == {"mirrored table": 1}),
        ("x = 2, y = 4, rule = B2/S\no$bo$bo$o!", lambda fate: fate.speed == "c orthogonal"),
    ],
)
def test_colonies_that_mislead(rle, expected):
    assert expected(identify(parse_rle(rle), 5000))


def test_at_its_limit_the_fate_is_unknown():
    assert xlife.identify("r-pentomino", limit=1000) == xlife.Fate("unknown")


@given(boards, rules.filter(lambda rule: 0 not in rule.born), st.integers(0, 70))
def test_the_plane_tiles_and_hashlife_agree_with_a_wide_arena(board, rule, steps):
    wide = np.pad(board, steps)
    expected = cells_of(Laws(rule, False).after(wide, steps))
    colony = to_colony(np.argwhere(wide))
    for _ in range(steps):
        colony = next_colony(colony, rule)
    assert as_set(to_cells(colony)) == expected
    pattern = Pattern.of_cells(np.argwhere(board), rule)
    for later in (HashLife(pattern, steps), future(pattern, steps)):
        assert as_set(later.pattern().cells) == at_origin(expected)
        assert later.population == len(expected)


def test_tiles_hand_a_growing_pattern_over_to_hashlife():
    puffer = from_library("blinker-puffer")
    later, alone = future(puffer, 12_345), HashLife(puffer, 12_345)
    assert isinstance(later, HashLife)
    assert as_set(later.pattern().cells) == as_set(alone.pattern().cells)


def test_a_long_flight():
    colony = start = to_colony(from_library("glider").cells)
    for _ in range(6000):
        colony = next_colony(colony, from_library("glider").laws.rule)
    assert (to_cells(colony) - to_cells(start) == 1500).all()


@given(boards, rules, st.booleans())
def test_a_jump_lands_where_walking_would(board, rule, torus):
    board = board[:3, :4]
    seen, cells = [], cells_of(board)
    while cells not in seen:
        seen.append(cells)
        cells = plain_step(cells, board.shape, str(rule), torus)
    since, laws = seen.index(cells), Laws(rule, torus)
    assert find_cycle(board, laws) == (since, len(seen) - since, len(cells))
    assert (
        cells_of(jump(board, laws, 10**9)[0]) == seen[since + (10**9 - since) % (len(seen) - since)]
    )


def test_a_ship_on_a_seam_is_still_a_ship():
    board = np.roll(from_library("glider").centred((12, 20)), (7, 10), axis=(0, 1))
    assert board[0].any() and board[-1].any()  # noqa: PT018
    laws = Laws(from_library("glider").laws.rule, torus=True)
    assert identify(Pattern.of_board(board, laws), 100).census == {"glider": 1}


def test_a_ship_on_a_seam_keeps_its_population(make):
    xlife.step(path := make(size=(12, 9), pattern="glider"), 16)
    assert {0, 8} <= {row for row, _ in xlife.show(path).cells}
    assert xlife.identify(path, after=100).population == 5
