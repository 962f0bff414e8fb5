from itertools import product

import numpy as np
import pytest

import xlife
from tests.support.judges import at_origin, cells_of, golly_cells, plain_step
from xlife.life.rules.board import Laws, random_board
from xlife.life.rules.parents import ParentSearch
from xlife.life.rules.rule import CONWAY, parse_rule

SHAPE = (3, 4)


def has_isolated_cell(cells, rule, torus):
    return bool(plain_step(cells, SHAPE, f"B/S0{parse_rule(rule).neighbourhood}", torus))


@pytest.mark.parametrize(
    ("rule", "torus"), [("B3/S23", True), ("B3/S23", False), ("B2/S34H", True), ("B01/S2V", False)]
)
def test_all_parents_and_only_those_are_found(rule, torus):
    """Judged by stepping every 4x3 board."""
    parents = {}
    for bits in product((0, 1), repeat=12):
        cells = frozenset(cells_of(np.reshape(bits, SHAPE)))
        parents.setdefault(frozenset(plain_step(cells, SHAPE, rule, torus)), set()).add(cells)
    laws, verdicts = Laws(parse_rule(rule), torus), set()
    for seed in range(24):
        board, no_isolated = random_board(SHAPE, 1 + seed // 3, seed), seed % 3 == 0
        expected = {
            cells
            for cells in parents.get(frozenset(cells_of(board)), ())
            if not (no_isolated and has_isolated_cell(cells, rule, torus))
        }
        verdict, found = ParentSearch(board, laws, bool, no_isolated).find(5000)
        assert sorted(map(sorted, map(cells_of, found))) == sorted(map(sorted, expected))
        assert verdict == ("found" if expected else "none")
        verdicts.add(verdict)
    assert verdicts == {"found", "none"}


def test_a_parent_is_sparse_and_golly_steps_it_to_the_board(make, tmp_path):
    path = make(pattern="gosper-gun")
    found = xlife.parent(path, tmp_path / "parent.rle", no_isolated=True)
    assert len(found.parents[0]) < 80
    assert golly_cells(tmp_path / "parent.rle", 1) == at_origin(xlife.show(path).cells)


def test_a_parent_on_the_plane_as_a_workbook(tmp_path):
    xlife.parent("pulsar", tmp_path / "parent.xlsm")
    assert at_origin(xlife.step(tmp_path / "parent.xlsm").cells) == set(xlife.show("pulsar").cells)


def test_giving_up_is_not_a_proof():
    board = random_board((40, 40), 800, 1)
    assert ParentSearch(board, Laws(CONWAY, True), lambda: True).find(1) == ("unknown", [])
