"""Golly's rules and files, judged by `bgolly`."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlife
from tests.support.judges import GOLLY, golly_rle, rle_states
from tests.support.tools import missing
from xlife import XlifeError
from xlife.api.any_game import find
from xlife.automaton.golly import shapes
from xlife.cli import main
from xlife.grids.files import rule_in


def algorithm_for(path):
    rule = rule_in(path.read_text("latin-1"))
    if rule in ("WireWorld", "Langtons-Ant"):
        return "RuleLoader"
    return "Generations" if rule.count("/") == 2 else "HashLife"


def assert_steps_as_golly(start, steps, folder):
    """Golly is given our own RLE of the start, which `start` itself must have been read as."""
    xlife.export(start, folder / "start.rle", force=True)
    xlife.export(start, folder / "end.rle", after=steps, force=True)
    theirs = golly_rle(folder / "start.rle", steps, algorithm_for(folder / "start.rle"))
    assert rle_states((folder / "end.rle").read_text("utf-8")) == rle_states(theirs), start
    return rle_states(theirs)


@pytest.mark.parametrize("edges", ["torus", "bounded"])
@pytest.mark.parametrize(
    "rule",
    [
        "brain",
        "star-wars",
        "wireworld",
        "23/3/40",
        "B2-a/S12",
        "2-c3/2ae3aijr/5",
        "12/13/4H",
        "1/13/3V",
    ],
)
def test_a_soup_steps_as_in_golly(tmp_path, rule, edges):
    soup = np.random.default_rng(1).integers(0, len(xlife.Automaton(rule).counts), (17, 24))
    soup[np.random.default_rng(2).random(soup.shape) < 0.5] = 0
    assert assert_steps_as_golly(xlife.Automaton(rule, pattern=soup, edges=edges), 9, tmp_path)


def test_the_ant_walks_as_in_golly(tmp_path):
    assert assert_steps_as_golly(xlife.Automaton("ant", (30, 30)), 700, tmp_path)


@pytest.mark.thorough
@settings(max_examples=12)
@given(st.lists(st.booleans(), min_size=100, max_size=100))
def test_any_isotropic_rule_steps_as_in_golly(tmp_path_factory, chosen):
    named = sorted(set(shapes()) - {"0"})
    born, survives = (
        [s for s, is_in in zip(named, chosen[at:], strict=False) if is_in] for at in (0, 50)
    )
    spelled = [
        "".join(n + "".join(s[1:] for s in part if s[0] == n) for n in sorted({s[0] for s in part}))
        for part in (born, survives)
    ]
    soup = np.random.default_rng(0).integers(0, 2, (40, 40))
    game = xlife.Automaton("B{}/S{}".format(*spelled), pattern=soup)
    assert_steps_as_golly(game, 2, tmp_path_factory.mktemp("isotropic"))


@pytest.mark.parametrize("number", [30, 110])
def test_wolframs_rules_step_as_in_golly(tmp_path, number):
    (path := tmp_path / "row.rle").write_text(f"x = 7, y = 1, rule = W{number}\nob2o2bo!")
    assert len(assert_steps_as_golly(path, 20, tmp_path)) > 100


@pytest.mark.thorough
@given(st.integers(), st.integers(1, 9), st.integers(1, 80))
def test_rle_keeps_every_state_and_the_rule(tmp_path_factory, seed, rows, columns):
    board = np.random.default_rng(abs(seed)).choice([0, 0, 1, 24, 25, 48, 49, 255], (rows, columns))
    game = xlife.Automaton("=IF(Noise<Rate,West,Self)", pattern=board, seed=7, Rate=0.25).step(2)
    game.save(path := tmp_path_factory.mktemp("rle") / "game.rle")
    assert xlife.Automaton(path) == game


@pytest.mark.parametrize("formula", ['=WEBSERVICE("x")', "=cmd|a!A1", "=Mine!$A$1", "=IF("])
def test_a_file_cannot_bring_a_formula_that_does_more_than_calculate(tmp_path, formula):
    xlife.Automaton("=North", (3, 3)).save(path := tmp_path / "game.rle")
    path.write_text(path.read_text().replace("=North", formula.replace('"', r"\"")))
    with pytest.raises(XlifeError, match=r"formula|function"):
        xlife.new_automaton(tmp_path / "new.xlsm", pattern=path)


def test_a_file_is_taken_as_it_is_and_life_points_here(tmp_path, capsys):
    (path := tmp_path / "brain.mcl").write_text(
        "#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L BA$BA\n"
    )
    shown = xlife.show(path)
    assert (shown.states, shown.edges, shown.counts) == (((2, 1), (2, 1)), "plane", (0, 2, 2))
    assert xlife.run(path, size=(10, 10)).period == 10
    assert main(["new", "life", str(tmp_path / "life.xlsm"), "--pattern", str(path)]) == 2
    assert "xlife new automaton" in capsys.readouterr().err


@pytest.mark.thorough
def test_a_run_on_the_plane_has_no_edges(tmp_path):
    (path := tmp_path / "ant.rle").write_text("x = 1, y = 1, rule = Langtons-Ant\nB!")
    ended = xlife.run(path, 11_000, output=tmp_path / "end.xlsm")
    assert ended.population == len(rle_states(golly_rle(path, 11_000, "RuleLoader")))
    assert (ended.edges, xlife.show(tmp_path / "end.xlsm").counts[1:]) == (
        "plane",
        ended.counts[1:],
    )
    clock = xlife.run("x = 5, y = 3, rule = WireWorld\n.CBA$C3.C$.3C!")
    assert (clock.status, clock.period, clock.since) == ("oscillating", 8, 0)


@pytest.mark.thorough
@pytest.mark.timeout(400)
def test_gollys_collection_opens_or_is_refused_by_its_kind(tmp_path):
    paths = sorted(path for path in GOLLY.glob("Patterns/**/*") if path.is_file())
    if not paths:
        missing("Debian's golly package is not installed")
    kinds = "rule table|Larger than Life|zip archive|topology|choose a smaller|script"
    found = Counter()
    for path in paths:
        try:
            game, position, _ = find(path)
        except XlifeError as error:
            found[re.findall(kinds, str(error))[0]] += 1
            continue
        found[game.name] += 1
        if game.name == "automaton":
            assert_steps_as_golly(path, 6, tmp_path)
        elif len(position.cells) < 200_000 and path.suffix in (".mc", ".mcl"):
            xlife.export(path, tmp_path / "start.rle", force=True)
        else:
            continue
        ours = (tmp_path / "start.rle").read_text("utf-8")
        theirs = golly_rle(path, 0, algorithm_for(tmp_path / "start.rle"))
        assert rle_states(ours) == rle_states(theirs), path
    assert found == {
        **{"life": 180, "automaton": 46, "rule table": 86, "Larger than Life": 18},
        **{"zip archive": 10, "choose a smaller": 6, "topology": 5, "script": 2},
    }


@pytest.mark.parametrize("blank", ["\n", "  \n"])
def test_a_blank_line_among_full_rows_of_states_is_no_row(tmp_path, blank):
    (path := tmp_path / "a.csv").write_text(f"0,1,2\n{blank}2,0,1\n")
    assert np.asarray(xlife.show(path, rule="brain")).tolist() == [[0, 1, 2], [2, 0, 1]]
    path.write_text(blank)
    with pytest.raises(xlife.XlifeError, match="holds no cells"):
        xlife.show(path, rule="brain")
