"""Selecting, opening and saving."""

from tests.support import files

SMALL = {"size": (12, 9), "random": 0}


def test_a_selection_toggles_and_paints_only_inside_the_arena(make, open_file):
    game = open_file(make(**SMALL))
    game.cell(2, 3).select()
    assert game.cells == {(2, 3)}
    game.cell(2, 3).select()
    assert game.cells == set()

    game.cell(7, 10).resize(4, 6).select()
    assert game.cells == {(7, 10), (7, 11), (8, 10), (8, 11)}
    assert game.cell(9, 12).value is None
    game.cell(8, 10).resize(1, 2).select()
    assert game.cells == {(7, 10), (7, 11)}

    game.set(ClickDraws=False)
    game.cell(0, 0).select()
    assert game.cells == {(7, 10), (7, 11)}


def test_opening_ends_a_run_that_was_saved(make, open_file):
    path = make(**SMALL)
    files.type_into(path, Running=True, PythonReady=True, Requests="life_clear")
    game = open_file(path)
    assert not any(game.value(name) for name in ("Running", "PythonReady", "Requests"))


def test_the_macro_warning_shows_only_while_macros_are_off(libreoffice, make, open_file):
    assert open_file(make("on.xlsm", **SMALL)).value("MacrosWarning") is None
    off = open_file(make("off.xlsm", **SMALL), macros="never")
    assert off.value("MacrosWarning").startswith("Macros are off")


def test_with_macros_off_the_counters_follow_the_first_edit(libreoffice, make, open_file):
    game = open_file(make(size=(12, 9), pattern="block"), macros="never")
    game.cell(0, 0).value = "x"
    assert (game.value("Population"), game.value("Deaths")) == (5, 1)
