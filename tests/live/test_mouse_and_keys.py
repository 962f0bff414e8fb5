"""Real clicks and keys, in a LibreOffice window on a virtual 1366x768 screen."""

import time
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import xlife
from tests.live.conftest import opener
from tests.support import files
from tests.support.judges import plain_step
from tests.support.player import wait_until
from tests.support.screen import HEIGHT, WIDTH, View, rgb
from xlife.frame.panel import BUTTON
from xlife.grids.workbook.layout import PANEL_COLUMNS
from xlife.life.options import BORN, DYING, PALETTES
from xlife.life.rules.rle import parse_rle
from xlife.spreadsheet.build.draft import INK

GREEN = PALETTES["green"]


@pytest.fixture
def show(on_screen, screen, make):
    def show(**options):
        game = on_screen(make(**options))
        return game, View(screen, game.shape)

    return show


@pytest.mark.parametrize("engine", ["sheet", "python"])
def test_a_game_by_mouse(show, screen, engine):
    game, view = show(pattern="glider", engine=engine)
    glider = game.cells
    assert view.cells_in(GREEN.alive) == glider

    view.press("Step")
    wait_until(lambda: view.cells_in(GREEN.alive) == plain_step(glider, game.shape))
    view.press("Back")
    wait_until(lambda: game.generation == 0)

    view.press("Start")
    wait_until(lambda: game.generation >= 3)
    view.press("Slower")
    view.press("Torus")
    wait_until(lambda: game.value("Speed") == 5 and not game.value("Torus"))
    screen.drag(view.cell(2, 30), view.cell(3, 31))
    block, then = {(2, 30), (2, 31), (3, 30), (3, 31)}, game.generation
    wait_until(lambda: game.generation > then + 2)
    assert game.value("Running")
    view.press("Start")
    wait_until(lambda: not game.value("Running"))
    stopped_at = game.generation
    time.sleep(0.5)
    assert game.generation == stopped_at
    assert block < game.cells
    assert game.read("History")[int(stopped_at)][5] == "B3/S23 bounded"

    view.press("Reset")
    wait_until(lambda: (game.generation, game.cells) == (0, glider))
    view.press("Random")
    wait_until(lambda: len(game.cells) == 400)
    view.press("Clear")
    wait_until(lambda: not game.cells)


def test_speed_0_ends_a_run_and_an_oscillator_can_be_resumed(show):
    game, view = show(size=(20, 20), pattern="blinker")
    view.press("Start")
    wait_until(lambda: game.generation == 2 and not game.value("Running"))
    view.press("Start")
    wait_until(lambda: game.generation > 6)
    game.set(Speed=0)
    wait_until(lambda: not game.value("Running"))


def test_drawing_and_the_tint(show, screen):
    game, view = show(random=0)
    for expected in ({(5, 5)}, set()):
        screen.click(view.cell(5, 5))
        wait_until(lambda: game.cells == expected)  # noqa: B023
        time.sleep(0.5)
    screen.drag(view.cell(8, 14), view.cell(8, 10))
    wait_until(lambda: game.cells == {(8, column) for column in range(10, 15)})
    screen.drag(view.cell(8, 13), view.cell(9, 20))
    wait_until(lambda: game.cells == {(8, 10), (8, 11), (8, 12)})

    view.press("Tint")
    wait_until(lambda: view.cells_in(BORN) == {(7, 11), (9, 11)})
    assert view.cells_in(DYING) == {(8, 10), (8, 12)}
    assert view.cells_in(GREEN.alive) == {(8, 11)}

    # The keys are the game's again, though a check box was clicked last.
    screen.keys("Right", "Right", "Left")
    wait_until(lambda: game.generation == 1)
    game.set(Colours="night", TintChanges=False)
    wait_until(lambda: view.cells_in(PALETTES["night"].alive) == {(7, 11), (8, 11), (9, 11)})
    assert len(view.cells_in(PALETTES["night"].dead)) == 1600 - 3
    screen.keys(*["ctrl+Next"] * 3, "Right", "space", "Escape", *["ctrl+Prior"] * 3, "space")
    wait_until(lambda: game.status.startswith("Periodic"))


def test_lines_stamps_the_gallery_and_the_clipboard(show, screen):
    game, view = show(random=0)
    view.press("Line")
    screen.drag(view.cell(12, 10), view.cell(10, 14))
    line = {(12, 10), (12, 11), (11, 12), (11, 13), (10, 14)}
    wait_until(lambda: game.cells == line)

    screen.keys("ctrl+Next", "ctrl+Next")
    wait_until(lambda: tuple(screen.pixels()[view.top + 226, view.left + 170]) == rgb(BUTTON))
    screen.click((view.left + 170, view.top + 226))
    wait_until(lambda: (game.value("Pattern"), game.value("Tool")) == ("glider", "Stamp"))
    view.press("Flip")
    screen.click(view.cell(20, 20))
    drawn = line | {(20, 21), (21, 20), (22, 20), (22, 21), (22, 22)}
    wait_until(lambda: view.cells_in(GREEN.alive) == drawn)

    with view.on_more() as more:
        more.press("Copy")
        wait_until(lambda: "copied" in game.status)
        # With no Enter.
        more.press("RandomCount")
        screen.keys("7", "7")
    view.press("Random")
    wait_until(lambda: len(game.cells) == 77)
    view.press("Box")
    view.press("Pattern")
    screen.keys("ctrl+v")
    wait_until(lambda: game.cells == drawn)
    assert parse_rle(game.value("Pattern")).arena == (40, 40)


def test_a_choice_from_a_list_gives_the_keys_back(show, screen):
    game, view = show(pattern="glider", engine="sheet")

    def choose(view, field, column):
        before = game.value(field)
        screen.click(view.at(view.layout.panel(view.PLACES[field][0], column)))
        time.sleep(0.5)
        screen.keys("Down", "Down", "Return")
        wait_until(lambda: game.value(field) != before)

    with view.on_more() as more:
        choose(more, "Rule", 11)
        more.press("Torus")
        wait_until(lambda: not game.value("Torus"))
    choose(view, "Pattern", 8)
    x, y = view.at(view.layout.panel(8, 9, 5, 3))
    assert (screen.pixels()[y - 30 : y + 30, x - 40 : x + 40] == rgb(INK)).all(axis=2).any()
    rule = game.value("Rule")
    screen.keys("space")
    wait_until(lambda: game.generation > 0)
    assert (game.value("Rule"), game.value("DrawingOn")) == (rule, True)


def test_a_hexagonal_rule_brings_the_honeycomb_to_the_front(show, screen):
    game, view = show(pattern="glider")
    with view.on_more() as more:
        for rule, front in (("Maze", "More"), ("B2/S34H", "Honeycomb")):
            more.press("Rule")
            screen.type(rule)
            wait_until(lambda typed=rule: game.value("Rule") == typed)
            wait_until(lambda title=front: game.book.sheets.active.name == title)


def test_a_selection_by_mouse_and_keys(show, screen):
    game, view = show(pattern="glider")
    glider = game.cells
    view.press("Select")
    screen.drag(view.cell(17, 17), view.cell(22, 21))
    screen.drag(view.cell(20, 20), view.cell(26, 15))
    wait_until(lambda: game.cells == {(row + 6, column - 5) for row, column in glider})
    screen.click(view.cell(38, 38))
    wait_until(lambda: "does not fit" in game.status)
    screen.click(view.cell(2, 7))
    moved = {(row - 15, column - 10) for row, column in glider}
    wait_until(lambda: game.cells == moved)
    assert view.cells_in(GREEN.alive) | view.cells_in(GREEN.dead) == set(np.ndindex(game.shape))
    screen.keys("Delete")
    wait_until(lambda: not game.cells)
    screen.keys("ctrl+z", "ctrl+z", "ctrl+y")
    wait_until(lambda: view.cells_in(GREEN.alive) == moved)
    screen.drag(view.cell(1, 1), view.cell(12, 12))
    screen.keys("ctrl+c")
    wait_until(lambda: game.value("Tool") == "Stamp")
    screen.click(view.cell(30, 30))
    wait_until(lambda: len(game.cells) == 10)


def test_more_shows_the_board_and_the_gallerys_index_scrolls(show, screen):
    game, view = show(pattern="glider")
    following = plain_step(game.cells, game.shape)
    with view.on_more() as more:
        screen.keys("Right")
        wait_until(lambda: more.cells_in(GREEN.alive) == following)
    screen.keys("ctrl+Next", "ctrl+Next")
    time.sleep(1)
    # The index's button for the rows, the way back, and the rows again.
    for across, down in ((950, -2), (1080, -28), (950, -2)):
        screen.click((view.left + across, view.top + down))
        time.sleep(1)
    for _ in range(2):
        screen.click((view.left + 360, view.top + 72))
        wait_until(lambda: (game.value("Pattern"), game.generation) == ("row 7", 0))
        view.press("Step")
        wait_until(lambda: game.generation == 1)
        screen.keys("ctrl+Next", "ctrl+Next")
        time.sleep(1)


def test_the_spinner_goes_through_the_usual_speeds(show):
    game, view = show(speed=120)
    for arrow, speed in (("Slower", 100), ("Faster", 200), ("Faster", 500), ("Faster", 1000)):
        view.press(arrow)
        wait_until(lambda: game.value("Speed") == speed)  # noqa: B023
    view.press("Faster")
    view.press("Slower")
    wait_until(lambda: game.value("Speed") == 500)


def test_typing_cut_paste_and_delete_break_nothing(on_screen, make, screen):
    game = on_screen(files.with_macro(make(size=(20, 20), random=0), "Mine = Selection.Address"))
    view = View(screen, game.shape)

    def wait_for_selection(*corners):
        address = ":".join(game.cell(*corner).address for corner in corners if corner)
        wait_until(lambda: game.call("Mine") == address)

    def select(first, last=None):
        if last:
            screen.drag(view.cell(*first), view.cell(*last))
        else:
            screen.click(view.cell(*first))
        wait_for_selection(first, last)

    view.press("ClickDraws")
    wait_until(lambda: not game.value("ClickDraws"))
    select((3, 3))
    for column, key in enumerate(["x", "1", "space"], 4):
        screen.keys(key, "Right")
        # LibreOffice lets in a key that is already waiting as an event begins, ahead of the move.
        wait_for_selection((3, column))
    wait_until(lambda: game.value("Population") == 3)

    def move(first, last, to):
        select(first, last)
        screen.keys("ctrl+x")
        wait_until(lambda: not game.cells)
        select(to)
        screen.keys("ctrl+v")

    move((3, 3), (3, 5), (10, 3))
    wait_until(lambda: game.cells == {(10, 3), (10, 4), (10, 5)})
    move((0, 0), (19, 19), (1, 0))
    wait_until(lambda: game.cells == {(11, 3), (11, 4), (11, 5)})
    wait_until(lambda: game.range("Arena").address == "$C$5:$V$24")

    game.draw({(3, 3), (3, 4), (3, 5), (0, 0), (11, 4)})
    game.cell(3, 4).value = "x"
    select((11, 4))
    screen.keys("Delete")
    wait_until(lambda: game.value("Population") == 4)
    select((15, 15))
    wait_until(lambda: view.cells_in(GREEN.alive) == {(3, 3), (3, 4), (3, 5), (0, 0)})
    wait_until(lambda: len(view.cells_in(GREEN.dead)) == 400 - 4)
    view.press("Step")
    wait_until(lambda: game.cells == {(2, 4), (3, 4), (4, 4)})


def test_ctrl_z_is_the_games_while_a_click_draws_and_else_the_spreadsheets(show, screen):
    game, view = show(size=(20, 20), pattern="block")
    screen.click(view.cell(1, 1))
    wait_until(lambda: len(game.cells) == 5)
    screen.keys("ctrl+z")
    wait_until(lambda: len(game.cells) == 4)
    game.press("LifeStep")
    screen.keys("ctrl+z", "ctrl+z", "ctrl+z")
    assert (game.generation, len(game.cells)) == (1, 4)

    view.press("ClickDraws")
    screen.click(view.cell(3, 3))
    screen.keys("x", "Return", "x", "Return", "ctrl+z")
    wait_until(lambda: len(game.cells) == 5)
    view.press("ClickDraws")
    screen.click(view.at(view.layout.across(3)))
    screen.keys("ctrl+z", "ctrl+y", "ctrl+z")
    game.press("LifeStep")
    assert (game.generation, len(game.cells)) == (2, 4)


def test_step_leaves_the_clipboard_and_the_selection_alone(show, screen):
    game, view = show(size=(20, 20), pattern="block")
    game.set(ClickDraws=False)
    screen.click(view.cell(9, 9))
    screen.keys("ctrl+c")
    screen.click(view.cell(1, 1))
    game.press("LifeStep")
    screen.keys("ctrl+v")
    wait_until(lambda: (1, 1) in game.cells)
    assert (game.generation, len(game.cells)) == (1, 5)


@pytest.mark.parametrize("size", [(40, 40), (12, 9)])
def test_cells_are_square_and_everything_is_on_the_screen(show, size):
    _, view = show(size=size, random=0)
    assert view.width / size[0] == pytest.approx(view.height / size[1], abs=0.25)
    x, y = view.at(view.layout.panel(view.layout.lines - 1, PANEL_COLUMNS - 1))
    # The scroll bars, the side bar and the sheet tabs take the rest.
    assert x + 21 < WIDTH - 70
    assert y + 11 < HEIGHT - 60
    # It fills the window, across or down.
    assert x > WIDTH - 200 or y > HEIGHT - 110


def test_the_honeycomb_shows_the_board_and_maps_clicks_back(on_screen, make, screen):
    rows, columns = 9, 12
    game = on_screen(make(size=(columns, rows), random=0, rule="B2/S34H"))
    left, top, width, height = screen.fill_and_find(GREEN.dead)
    half = width / (2 * columns + rows - 1)

    def point(row, column, side=0):
        x = left + half * (rows - 1 - row + 2 * column + side + 0.5)
        return int(x), int(top + height * (row + 0.5) / rows)

    def shown():
        pixels = screen.pixels()
        halves = product(range(rows), range(columns), (0, 1))
        return {h for h in halves if tuple(pixels[point(*h)[::-1]]) == rgb(GREEN.alive)}

    for place in ((0, 0, 0), (8, 11, 1), (4, 5, 1), (4, -1, 1)):
        screen.click(point(*place))
    screen.drag(point(6, 2, 1), point(6, 4))
    cells = {(0, 0), (8, 11), (4, 5), (6, 2), (6, 3), (6, 4)}
    wait_until(lambda: game.cells == cells)
    # The Step button lies above the view.
    screen.click((left + 170, top - 20))
    cells = plain_step(cells, (rows, columns), "B2/S34H")
    wait_until(lambda: shown() == {(*cell, side) for cell in cells for side in (0, 1)})


def test_a_pupils_first_marks_are_taken_as_typed(office, screen, tmp_path):
    with opener(office.app) as open_file:
        game = open_file(Path(xlife.new_lesson(tmp_path, 1, seed=0).files[0]), macros="never")
        screen.fill_and_find(GREEN.dead)
        screen.keys("ctrl+Next", "b", "Right", "d", "Return")
        wait_until(lambda: game.read("Changes")[0][:2] == ["b", "d"])
        assert game.value("Task1Verdict").startswith("Look at K5: a dead cell with")
