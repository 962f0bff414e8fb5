"""An automaton's saved workbook, with no spreadsheet program."""

import json

import numpy as np
import pytest
from PIL import Image

import xlife
from tests.support import files
from xlife import Automaton, XlifeError
from xlife.automaton.options import COLOURS
from xlife.cli import main

SIZE = 12, 9
SICK = {"set": {"Ill": 0.1}}


def board(state):
    return [list(row) for row in state.states]


def rules_in(path):
    book = files.load(path, data_only=False)
    return {files.value(book, "RuleFormula"), *np.ravel(files.values(book, "NextGeneration"))}


def test_the_commands_play_it_and_back_retraces_chance(tmp_path, capsys):
    def command(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    path, game = tmp_path / "a.xlsm", Automaton("epidemic", SIZE, seed=3, Ill=0.1)
    made = command("new", "automaton", path, "--size", "12x9", "--seed", 3, "--set", "Ill=0.1")
    keys = "game rows columns rule edges generation population states status period since counts"
    assert (list(made), made["states"]) == (keys.split(), game.array.tolist())
    ahead = command("step", path, "-n", 9)
    assert (ahead["states"], ahead["counts"]) == (game.step(9).array.tolist(), game.step(9).counts)
    assert command("back", path, "-n", 4)["states"] == game.step(5).array.tolist()
    assert command("step", path, "-n", 4) == ahead
    ended = command("run", path)
    assert (ended["status"], ended["counts"][1]) == ("still", 0)
    assert files.value(files.load(path), "Counts") == ended["counts"][0]


def test_a_typed_rule_and_its_parameter_are_obeyed(make_automaton):
    path = make_automaton(rule="brain")
    start, rule = xlife.show(path).states, "=IF(Noise<Chance,_xlfn.BITXOR(North,1),Self)"
    files.type_into(path, RuleFormula=rule, ParameterName2="Chance", ParameterValue2=0.5)
    game = Automaton(rule, pattern=start, Chance=0.5)
    assert board(xlife.step(path, 3)) == game.step(3).array.tolist()
    assert (rules_in(path), files.value(files.load(path), "Model")) == ({rule}, "Own rule")


@pytest.mark.thorough
def test_a_chosen_model_begins_its_game_in_the_workbooks_language(make_automaton):
    files.type_into(path := make_automaton(lang="uk"), Model="Forest fire")
    assert board(xlife.step(path)) == Automaton("fire", SIZE).step().array.tolist()
    assert files.values(files.load(path), "StateLooks")[1] == ["дерево", "зелений"]


@pytest.mark.thorough
def test_a_parameter_sows_only_a_start_that_is_untouched(make_automaton):
    path, dense = make_automaton(rule="fire"), Automaton("fire", SIZE, Density=0.9)
    assert board(xlife.set_options(path, set={"Density": 0.9})) == dense.array.tolist()
    files.type_into(path, Arena={(4, 4): 3}, ParameterValue1=0.1)
    assert np.argwhere(np.array(xlife.show(path).states) != dense.array).tolist() == [[4, 4]]


def test_set_keeps_the_board_and_its_history(make_automaton):
    before = xlife.step(path := make_automaton(rule="brain"), 2)
    after = xlife.set_options(path, rule="345/2/4")
    assert (after.states, after.generation, after.rule) == (before.states, 2, "345/2/4")
    assert xlife.back(path).generation == 1


@pytest.mark.thorough
def test_single_cells_tables_and_computed_parameters_are_the_rule_too(make_automaton):
    path = make_automaton(rule="=Self", pattern=((0,) * 12,) * 9)
    book = files.load(path, data_only=False, keep_vba=True)
    book.create_sheet("Mine").append([5, 6, 7])
    book.save(path)
    rule = "=INDEX(Mine!$A$1:$C$1,Turn)"
    files.type_into(path, RuleFormula=rule, ParameterName1="Turn", ParameterValue1="=1+Generation")
    assert xlife.step(path).counts[5] == 108
    files.type_into(path, NextGeneration={(1, 2): "=9"})
    state = xlife.step(path, 2)
    assert (state.counts[7:], state.states[1][2], state.rule) == ((107, 0, 1), 9, "own formulas")
    with pytest.raises(XlifeError, match="needs its own workbook"):
        xlife.export(path, path.with_name("other.xlsm"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"RuleFormula": "=IF(AND(X=2,Y=3),NA(),0)"}, r"#N/A for the cell D7 \(X=2, Y=3\), whose"),
        ({"RuleFormula": "=C6"}, "reads C6, which would move"),
        ({"StartFormula": "=300"}, "gives 300 at X=1, Y=1"),
        ({"Arena": {(0, 1): "x"}}, "cell D5 holds x"),
        ({"Arena": {(0, 1): 256}}, "cell D5 holds 256"),
        ({"Seed": "a"}, "Seed .* holds 'a'"),
        ({"ParameterValue1": "0,6"}, "Infection cannot be '0,6'; give a number from 0 to 1"),
        ({"ParameterValue2": 62}, "Recovery cannot be 62"),
        ({"States": 1}, "from 2 to 256"),
        ({"ParameterName6": "Speed"}, "cannot be called 'Speed'"),
        ({"ParameterName6": "p1"}, "cannot be called 'p1'"),
        ({"Model": "Flood"}, "'Flood' is no rule"),
    ],
)
def test_what_cannot_be_obeyed_is_named_and_nothing_changes(make_automaton, typed, message):
    files.type_into(path := make_automaton(**SICK), **typed)
    before = path.read_bytes()
    with pytest.raises(XlifeError, match=message):
        xlife.step(path)
    assert path.read_bytes() == before


@pytest.mark.thorough
def test_set_replaces_what_cannot_be_obeyed_and_a_rule_may_come_with_a_model(make_automaton):
    files.type_into(path := make_automaton(), RuleFormula="=C6", Model="Fyre")
    assert xlife.set_options(path, rule="brain").rule == "brain"
    files.type_into(path, RuleFormula="=North", Model="fire")
    assert board(xlife.show(path)) == Automaton("fire", SIZE).array.tolist()
    assert xlife.show(path).rule == "=North"


@pytest.mark.thorough
def test_check_proves_a_rule_and_finds_a_stray_cell_and_a_rare_failure(make_automaton):
    path = make_automaton(rule="brain")
    assert [(one.ok, one.proven) for one in xlife.check(path)] == [(True, True)]
    assert [xlife.check(path, rule=rule)[0].ok for rule in ("/2/3", "/23/3")] == [True, False]
    files.type_into(path, NextGeneration={(1, 1): 0})
    assert xlife.check(path)[0].wrong_cells == ("M21",)
    files.type_into(path, RuleFormula="=IF(SUM(Block)=18,-1,0)")
    assert xlife.check(path)[0].counter_example == ("2 2 2",) * 3


def test_pictures_have_the_states_colours(make_automaton, tmp_path):
    files.type_into(path := make_automaton(rule="fire"), StateLooks={(1, 1): "Pink"})
    xlife.export(path, tmp_path / "a.png")
    xlife.export(path, tmp_path / "a.gif", frames=4)
    with Image.open(tmp_path / "a.png") as picture, Image.open(tmp_path / "a.gif") as film:
        shown = {bytes(colour).hex().upper() for _, colour in picture.convert("RGB").getcolors()}
        assert (shown, film.n_frames) == ({COLOURS[c] for c in ("paper", "pink", "orange")}, 4)


@pytest.mark.thorough
def test_a_value_and_a_run_are_saved_with_their_generation(tmp_path):
    game = Automaton("epidemic", SIZE, Ill=0.1).step(5)
    game.save(tmp_path / "value.xlsm")
    xlife.run(game, 3, output=tmp_path / "run.xlsm")
    xlife.back(tmp_path / "run.xlsm", 3)
    assert Automaton(tmp_path / "value.xlsm") == game == Automaton(tmp_path / "run.xlsm")


@pytest.mark.thorough
def test_repair_keeps_the_game_and_its_rule_and_says_nothing_of_them(make_automaton):
    path = make_automaton(**SICK)
    files.type_into(path, RuleFormula="=IF(Noise<Ill,North,Self)", StateLooks={(0, 0): "mine"})
    before, rules = xlife.step(path, 4), rules_in(path)
    book = files.load(path, data_only=False)
    del book["Grid"], book.defined_names["Noise"], book.defined_names["Ill"]
    book.save(path)
    assert xlife.repair(path).notes == ()
    assert (xlife.show(path), rules_in(path)) == (before, rules)
    assert files.value(files.load(path), "StateLooks") == "mine"
    xlife.back(path, 2)
    assert xlife.step(path, 2) == before


@pytest.mark.thorough
def test_another_size_and_language_keep_the_game(make_automaton):
    path = make_automaton(**SICK)
    sown = xlife.set_options(path, size=(20, 5), lang="ru")
    assert board(sown) == Automaton("epidemic", (20, 5), Ill=0.1).array.tolist()
    before = xlife.step(path, 3)
    after = xlife.set_options(path, size=(22, 9), lang="uk")
    assert (np.pad(before.states, ((2, 2), (1, 1))).tolist(), after.rule) == (
        board(after),
        "epidemic",
    )
    assert files.value(files.load(path), "Model") == "Епідемія"
    assert (xlife.back(path, 3).counts[1], len(rules_in(path))) == (sown.counts[1], 1)
    assert xlife.step(path, 5).counts[2] > 0
    with pytest.raises(XlifeError, match="would cut"):
        xlife.set_options(path, size=(3, 3))
