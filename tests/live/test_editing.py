"""Redo, the tool Select, and what follows the tool and the board."""

import pytest

import xlife
from tests.support import files
from tests.support.judges import at_origin, plain_step

GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}


def moved(cells, down, across):
    return {(row + down, column + across) for row, column in cells}


@pytest.fixture
def marked(make, open_file):
    """A glider at (1, 1) in a selection of 3x4, and a block beside it."""
    is_outlined = 'Mine = IIf(ShapeNamed("Life", "SelectionOutline") Is Nothing, 0, 1)'
    game = open_file(files.with_macro(make(size=(12, 9), random=0), is_outlined))
    game.draw(moved(GLIDER, 1, 1) | {(7, 10), (7, 11), (8, 10), (8, 11)})
    game.set(Tool="Select")
    game.cell(1, 1).resize(3, 4).select()
    return game, game.cells - moved(GLIDER, 1, 1)


def test_redo_retraces_every_undo_with_history_and_settings(play):
    game, seen = play(size=(38, 16), random=200, rule="B36/S23"), []

    def state():
        return game.generation, game.cells, game.value("Laws"), bool(game.value("StopOnRepeat"))

    game.press("LifeStep", 2)
    for change in ("draw", "LifeClear", "draw", "load"):
        seen.append(state())
        if change == "draw":
            game.cell(4, 2).resize(2, 5).select()
        elif change == "load":
            game.set(Pattern="Gosper gun")
            game.press("LifeLoad")
        else:
            game.press(change)
    gun = game.cells
    game.press("LifeStep", 3)
    seen.append(state())
    game.press("LifeUndo", 4)
    assert state() == seen[0]
    for expected in seen[1:]:
        game.press("LifeRedo")
        assert state() == expected
    game.press("LifeRedo")
    assert game.status.startswith("There is nothing to redo")
    game.press("LifeBack", 2)
    assert game.cells == plain_step(gun, game.shape, torus=False)

    game.press("LifeUndo")
    game.cell(0, 0).select()
    game.press("LifeRedo")
    assert (game.cells, game.status[:16]) == (seen[3][1] | {(0, 0)}, "There is nothing")


def test_redo_returns_to_the_generation_that_undo_left(play):
    game = play(pattern="glider")
    game.cell(0, 0).select()
    game.press("LifeStep", 2)
    before = game.cells
    game.press("LifeStep")
    game.press("LifeUndo")
    game.press("LifeRedo")
    game.press("LifeBack")
    assert (game.generation, game.cells) == (2, before)


def test_a_click_moves_the_selection_and_undo_brings_it_back(marked):
    game, block = marked
    game.cell(2, 2).select()
    assert game.cells == moved(GLIDER, 2, 2) | block
    game.cell(7, 3).select()
    assert (game.cells, "does not fit" in game.status) == (moved(GLIDER, 2, 2) | block, True)
    game.cell(6, 8).select()
    assert game.cells == moved(GLIDER, 6, 8) | block
    game.press("LifeUndo", 2)
    # The selection ends with any other change, so this click moves nothing.
    game.cell(5, 5).select()
    assert game.cells == moved(GLIDER, 1, 1) | block


def test_a_drag_moves_the_selection_and_no_outline_stays(marked):
    game, block = marked
    game.cell(2, 3).resize(3, 2).select()
    assert game.cells == moved(GLIDER, 3, 2) | block
    game.cell(3, 2).resize(6, 1).select()
    assert (game.cells, "does not fit" in game.status) == (moved(GLIDER, 3, 2) | block, True)
    outlined = [game.call("Mine")]
    game.press("LifeUndo")
    assert (game.cells, [*outlined, game.call("Mine")]) == (moved(GLIDER, 1, 1) | block, [1, 0])


def test_an_outline_that_was_saved_is_gone_on_opening(libreoffice, marked, open_file):
    game, _ = marked
    path = game.book.fullname
    # As with AutoSave, the macros get no word of this.
    game.book.save()
    game.book.close()
    assert open_file(path).call("Mine") == 0


def test_the_honeycomb_puts_select_away(marked):
    game, _ = marked
    game.set(Rule="Hexagonal")
    game.press("LifeToBoard")
    assert (game.value("Tool"), game.call("Mine")) == ("Box", 0)


def test_the_selection_turns_and_flips_in_its_place(marked):
    game, block = marked
    game.press("LifeTurn")
    assert at_origin(game.cells - block) == {(column, 2 - row) for row, column in GLIDER}
    game.press("LifeTurn", 3)
    assert game.cells == moved(GLIDER, 1, 1) | block
    game.press("LifeFlip")
    assert game.cells == {(row + 1, 4 - column) for row, column in GLIDER} | block
    game.press("LifeErase")
    assert game.cells == block


def test_a_copy_becomes_the_stamp(marked):
    game, block = marked
    game.press("LifeDuplicate")
    game.cell(5, 5).select()
    assert game.cells == moved(GLIDER, 1, 1) | moved(GLIDER, 5, 5) | block
    assert game.status.startswith("Stamp: click")
    game.press("LifeErase")
    assert (len(game.cells), game.status[:12]) == (14, "Select: drag")


def test_the_load_box_names_the_board(play):
    game, named = play(pattern="glider"), []
    for change in ("LifeStep", "LifeClear", "LifeUndo", "draw", "LifeUndo", "LifeRandom"):
        game.cell(0, 0).select() if change == "draw" else game.press(change)
        named.append(game.value("Pattern"))
    assert named == ["glider", None, "glider", None, "glider", None]
    game.set(Pattern="TOAD")
    game.press("LifeClear")
    assert game.value("Pattern") == "TOAD"
    game.press("LifeLoad")
    assert game.value("Pattern") == "toad"
    game.set(Tool="Stamp")
    game.press("LifeClear")
    assert (game.value("Pattern"), game.status[:6]) == ("toad", "Stamp:")
    game.set(Pattern="beacon")
    # With nothing selected, this takes up the tool Select.
    game.press("LifeErase")
    assert game.value("Pattern") == "beacon"
    game.press("LifeRandom")
    assert game.value("Pattern") is None


def test_redo_brings_back_a_rule_that_looks_like_a_date(play):
    game = play(size=(38, 16), rule="B36/S23")
    game.set(Pattern="Gosper gun")
    game.press("LifeLoad")
    game.set(Rule="23/3")
    game.press("LifeUndo")
    game.press("LifeRedo")
    assert game.value("Rule") == "23/3"


def test_a_gun_and_its_board_each_have_their_period(make, open_file):
    path = make(pattern="Gosper-gun", edges="bounded")
    assert xlife.run(path).period == 60
    xlife.set_options(path, lang="uk")
    xlife.set_options(path, lang="en")
    both = "The gun has period 30. With the wall, the whole board has period 60."
    assert files.value(files.load(path), "Status") == both
    game = open_file(path)
    game.press("LifeStep")
    assert game.status == both
