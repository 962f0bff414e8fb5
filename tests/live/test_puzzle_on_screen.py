"""The puzzle by real clicks and keys, in a LibreOffice window on a virtual screen."""

import time

import pytest

from tests.live.conftest import opener
from tests.support.player import wait_until
from tests.support.screen import PuzzleView
from tests.support.sliding import goal, replayed
from xlife.fifteen.options import FAULT, FRAME, HINT, HOME, TILE


@pytest.fixture
def show(on_screen, screen, make_puzzle):
    def show(**options):
        game = on_screen(make_puzzle(**options))
        return game, PuzzleView(screen, game.range("Board").shape)

    return show


@pytest.mark.parametrize("engine", ["sheet", "python"])
def test_a_game_is_won_by_clicks_and_keys(show, screen, engine):
    game, view = show(tiles=replayed(goal(16), 4, "RRRDDLUL"), engine=engine)
    view.press("Hint")
    wait_until(lambda: view.places_in(HINT) == {9})
    # The keys work although a button was clicked last.
    screen.keys("Right")
    wait_until(lambda: view.places_in(FRAME) == {9} and not view.places_in(HINT))
    view.press("Down")
    screen.keys("Right", "Right")
    wait_until(lambda: game.value("Moves") == 3)
    screen.click(view.cell(12))
    wait_until(lambda: game.value("Moves") == 5)
    wait_until(lambda: view.places_in(HOME) == set(range(12)))
    screen.click(view.cell(15))
    wait_until(lambda: game.status.startswith("Solved! Moves made: 8."))
    wait_until(lambda: view.places_in(HOME) == set(range(15)))

    view.press("Undo")
    wait_until(lambda: game.value("Moves") == 7)
    screen.keys("ctrl+z", "ctrl+z", "ctrl+y")
    wait_until(lambda: game.value("Moves") == 6)
    wait_until(lambda: game.value("Clock") >= "0:02")
    # With no Enter.
    screen.click(view.at(view.layout.line(0).part(0, 1)))
    screen.keys("5")
    view.press("Shuffle")
    wait_until(
        lambda: (game.value("Moves"), game.value("Par"), game.value("Clock")) == (0, 5, "0:00")
    )
    screen.keys("End", "Left")
    wait_until(lambda: game.status == "Solved! Moves made: 1.")


@pytest.mark.parametrize("engine", ["sheet", "python"])
def test_solve_can_be_stopped_and_resumed(show, engine):
    game, view = show(engine=engine)
    view.press("Solve")
    wait_until(lambda: game.value("Moves") >= 2)
    view.press("Solve")
    wait_until(lambda: not game.value("Running"))
    stopped_at = game.value("Moves")
    time.sleep(0.6)
    assert game.value("Moves") == stopped_at < 30
    game.set(Speed=30)
    view.press("Solve")
    wait_until(
        lambda: "made: 57. Hint or Solve helped" in game.status and not game.value("Running")
    )


def test_keys_are_held_only_on_this_sheet_and_until_escape(show, screen):
    game, view = show(tiles="1 2 3 4 0 6 7 5 8")
    screen.keys("Left")
    wait_until(lambda: game.value("Moves") == 1)
    screen.keys("ctrl+Next", "Down", "Right", "ctrl+Prior", "Right")
    wait_until(lambda: game.tiles[4] == 0)
    screen.keys("Escape", "End", "ctrl+Home", *["Down"] * 4, *["Right"] * 3)
    assert game.value("Moves") == 2
    screen.click(view.cell(7))
    screen.keys("Left")
    wait_until(lambda: game.status == "Solved! Moves made: 4.")


def test_typing_a_board_and_moving_tiles_by_cut_and_paste(show, screen):
    game, view = show(tiles="1 2 3 4 0 6 7 5 8")
    screen.click(view.at(view.layout.line(1).part(0, 7)))
    screen.keys("End", "Left")
    screen.click(view.cell(0))
    screen.keys("2", "Right")
    wait_until(lambda: view.places_in(FAULT) == {1})
    screen.keys("1", "Return")
    wait_until(lambda: "cannot be solved" in game.status and not view.places_in(FAULT))

    screen.click(view.cell(7))
    screen.keys("ctrl+x", "Up", "ctrl+v", "Up")
    wait_until(lambda: game.tiles == [2, 1, 3, 4, 5, 6, 7, 0, 8])
    wait_until(lambda: view.places_in(FRAME) == {7})
    assert (view.places_in(TILE), view.places_in(HOME)) == ({0, 1, 8}, {2, 3, 4, 5, 6})
    screen.click(view.at(view.layout.line(1).part(0, 7)))
    screen.keys("Left")
    wait_until(lambda: game.tiles[-1] == 0)


def test_the_buttons_stay_in_their_places_at_every_size(show, screen):
    game, view = show(engine="sheet")
    for side in (3, 5, 4):
        view.press(f"Size{side}")
        wait_until(lambda: len(game.tiles) == side * side)  # noqa: B023
        time.sleep(1)
        sized = PuzzleView(screen, (side, side))
        view.press("Hint")
        wait_until(lambda: sized.places_in(HINT) == {game.value("HintAt") - 1})  # noqa: B023
        screen.click(sized.cell(int(game.value("HintAt")) - 1))
        wait_until(lambda: game.value("Moves") == 1)


def test_without_macros_no_entry_is_completed_to_an_earlier_one(office, screen, make_puzzle):
    with opener(office.app) as open_file:
        game = open_file(make_puzzle("a.xlsx", tiles=replayed(goal(16), 4, "RRRDD")), "never")
        screen.fill_and_find(FRAME)
        screen.type("lu")
        wait_until(lambda: not screen.is_in_front("a.xlsx"))
        screen.keys("Return")
        wait_until(lambda: screen.is_in_front("a.xlsx"))
        for entry in ("(lu)", "l", "(lu)", "r"):
            screen.type(entry)
        wait_until(lambda: game.value("Letters") == "LULLUR")
        assert game.value("Moves") == 6
