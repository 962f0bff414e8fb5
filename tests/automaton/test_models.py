"""The models and chance, judged by published facts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlife
from xlife import Automaton, XlifeError
from xlife.automaton import code
from xlife.automaton.models import MODELS
from xlife.automaton.setup import Setup, setup_for
from xlife.frame.texts import LANGUAGES


@pytest.mark.thorough
def test_the_ant_builds_a_highway_of_period_104():
    def around_the_ant(game):
        ((row, column),) = np.argwhere(game.array > 1)
        return (row, column), game.array[row - 3 : row + 4, column - 3 : column + 4].tolist()

    game = Automaton("ant", (120, 120)).step(10_400)
    (place, seen), (later, again) = around_the_ant(game), around_the_ant(game.step(104))
    assert (seen, np.abs(np.subtract(later, place)).tolist()) == (again, [2, 2])
    assert all(around_the_ant(game.step(n))[1] != seen for n in (8, 52))


@pytest.mark.parametrize("rule", ["wolfram", "W30"])
def test_rule_30_has_its_middle_column(rule):
    column = Automaton(rule, (61, 28)).step(27).array[:, 30] == 1
    # OEIS A051023
    assert "".join(map(str, column.astype(int))) == "1101110011000101100100111010"


@given(st.integers(0, 10**6))
def test_a_sandpile_ends_alike_in_any_order(seed):
    chance = np.random.default_rng(seed)
    pile = np.pad(start := chance.integers(0, 9, (5, 6)), 1)
    while len(high := np.argwhere(pile[1:-1, 1:-1] >= 4) + 1):
        row, column = chance.choice(high)
        pile[row - 1 : row + 2, column - 1 : column + 2] += [[0, 1, 0], [1, -4, 1], [0, 1, 0]]
    assert (
        Automaton("sandpile", pattern=start).step(10**6).array.tolist() == pile[1:-1, 1:-1].tolist()
    )


def test_fire_crosses_only_above_the_threshold_of_site_percolation():
    def crossings(density):
        forests = (Automaton("fire", (100, 100), seed=s, Density=density) for s in range(6))
        return sum(forest.step(10**4).array[:, -1].max() == 3 for forest in forests)

    # On the square lattice it is 0.5927.
    assert (crossings(0.53), crossings(0.66)) == (0, 6)


def test_life_by_age_is_life():
    game = Automaton("age", (30, 20))
    assert np.array_equal(game.step(40).array > 0, xlife.Life(game.array).step(40).array)


def test_wireworlds_diodes_and_gates_do_what_its_text_says():
    game, ends = Automaton("wireworld").step(120), []
    for _ in range(72):
        game = game.step()
        ends.append(game.array == 1)
    heads, wires = np.sum(ends, axis=0), np.argwhere(game.array)
    right, left = wires[:, 1].max(), wires[:, 1].min()
    diodes, either, only_one = np.flatnonzero(game.array[:, right])
    assert (heads[diodes, left + 30], heads[diodes, right]) == (6, 0)
    # The clocks have the periods 12 and 18, and so meet twice.
    first, second = (heads[either + side, left + 18] for side in (-3, 3))
    together = first + second - heads[either, right]
    assert (first, second, together) == (6, 4, 2)
    assert heads[only_one, right] == first + second - 2 * together


def test_noise_is_even_and_new_in_each_cell_generation_and_seed():
    def bits(seed, generation):
        return Automaton("=INT(Noise*16)", (100, 100), seed=seed).step(generation).array

    first = bits(1, 1)
    # With 15 degrees of freedom, chance alone passes 38 once in a thousand.
    assert ((np.bincount(first.ravel()) - 625) ** 2 / 625).sum() < 38
    for other in (np.roll(first, 1, 0), np.roll(first, 1, 1), first.T, bits(2, 1), bits(1, 2)):
        assert abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.04
    assert np.array_equal(first, bits(1, 1))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("rule", "status"),
    [
        ("=IF(Noise<0.000001,1-Self,Self)", "evolving"),
        ("=IF(AND(Noise>0.5,Noise<0.500001),1-Self,Self)", "evolving"),
        ("=IF(Generation=1000,1-Self,Self)", "evolving"),
        ("=IF(Noise<2,1-Self,Self)", "evolving"),
        ("=IF(Noise<0,1-Self,Self)", "still"),
        ("=IF(Self=1,IF(Noise<0.5,0,1),0)", "extinct"),
        ("epidemic", "still"),
    ],
)
def test_chance_claims_no_period_and_ends_only_when_nothing_can_change(rule, status):
    state = xlife.run(Automaton(rule, (20, 20)), 300)
    assert (state.status, state.period) == (status, None if status == "evolving" else 1)


def test_steps_taken_together_or_apart_give_one_board():
    game = Automaton("epidemic", (30, 20), seed=5, Ill=0.02)
    assert game.step(40) == game.step(7).step(33) != game.set(Infection=0.2).step(40)
    assert xlife.run(game, 40).states == tuple(map(tuple, game.step(40).array.tolist()))
    assert game.step(40)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        (
            "=1/North",
            {},
            r"gives #DIV/0! for the cell X=\d+, Y=\d+, whose neighbourhood is \d 0 \d /",
        ),
        ("=Self-1", {}, "gives -1 for"),
        ("=Self/2", {}, "gives 0.5 for"),
        ('="a"', {}, "gives 'a' for"),
        ("=IF(Noise<Rate,1,0)", {}, "Rate=0.5"),
        ("=IF(Self=1;1;0)", {}, "commas"),
        ("=SUM(--(Block=1))", {}, "a range where one cell belongs"),
        ("=IF(Noise<P1,1,0)", {"P1": 0.5}, "takes P1 for a cell"),
        ("=", {}, "empty"),
        ("fier", {}, "name one of epidemic, fire"),
        ("fire", {"Densty": 0.5}, "it has Density"),
        ("fire", {"Density": 62}, "from 0 to 1"),
        ("B2x/S", {}, "is no rule"),
        ("B1k/S", {}, "1k is no shape"),
        ("=Self", {"states": 257}, "from 2 to 256"),
        ("=Self", {"size": (5000, 5000)}, "smaller"),
    ],
)
def test_a_bad_rule_is_refused_by_its_cause(rule, options, message):
    with pytest.raises(XlifeError, match=message):
        Automaton(rule, **options).step()


@settings(max_examples=25)
@given(
    st.sampled_from(["1", '">0"', '"<2"', '"<>1"', "0", "Self"]),
    st.lists(st.sampled_from(["Self", "{}", "{}*2", "1", "North"]), min_size=1, max_size=3),
    st.sampled_from(["torus", "bounded"]),
)
def test_the_short_cuts_give_what_the_formula_gives_in_each_cell(counted, terms, edges):
    rule = f"=MOD({'+'.join(terms)},4".replace("{}", f"COUNTIF(Block,{counted})")
    # A rule that reads its place is worked out cell by cell.
    quick, slow = (Automaton(rule + end, (7, 5), edges=edges, states=4) for end in (")", "+0*X)"))
    assert np.array_equal(quick.step(3).array, slow.step(3).array)


@given(st.integers(0, 10**6), st.integers(1, 7), st.integers(1, 7))
def test_a_code_gives_its_board_back(seed, rows, columns):
    board = np.random.default_rng(seed).integers(0, 256, (rows, columns), np.uint8)
    assert np.array_equal(code.decode(code.encode(board), board.shape), board)
    assert code.decode(code.encode(board)[:-1], board.shape) is None


@pytest.mark.parametrize("name", MODELS)
def test_a_model_has_its_words_in_each_language_and_survives_as_text(name):
    model = MODELS[name]
    assert [*model.languages] == [*LANGUAGES]
    assert len({len(words.states) for words in model.languages.values()}) == 1
    for setup in map(setup_for(name).in_language, LANGUAGES):
        assert (Setup.of_text(setup.to_text()), setup.name) == (setup, name)
        assert setup.colours == setup_for(name).colours
