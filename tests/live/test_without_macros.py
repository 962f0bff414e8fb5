"""The .xlsx workbooks, recalculated by a spreadsheet program with its macros off."""

import random
import shutil
from pathlib import Path

import pytest

import xlife
from tests.saved.test_committed import WORKBOOKS
from tests.support import files
from tests.support.judges import cells_of, plain_step
from tests.support.player import assert_results_are_right
from tests.support.sliding import distances, goal, replayed, slid
from xlife.saved.editing import editing

SMALL = {"size": (12, 9), "random": 40}
EIGHT = "7 8 0 6 5 4 1 2 3"


def test_any_generation_shows_in_the_view(real_program, tmp_path, open_file):
    path = Path(shutil.copy(WORKBOOKS / "life.xlsx", tmp_path))
    assert path.stat().st_size < 2_000_000
    game = open_file(path, macros="never")
    game.cell(0, 0).resize(1, 3).value = ["x", " ", 1]
    for rule, torus in (("B3/S23", True), ("B2/S34H", False)):
        game.set(Rule=rule, Torus=torus)
        boards = [game.cells]
        for _ in range(50):
            boards.append(plain_step(boards[-1], (40, 40), rule, torus))
        for ahead in (50, 1, 0):
            game.set(Ahead=ahead)
            assert cells_of(game.read("View")) == boards[ahead]
            assert game.value("ViewPopulation") == len(boards[ahead])


def test_the_status_tells_the_fate(real_program, make, open_file):
    game = open_file(make("life.xlsx", size=(13, 13), random=0), macros="never")
    assert game.status.startswith("Choose a Pattern")
    for name, status in (
        ("tetromino-T", "Periodic with period 2, since generation 9."),
        ("row-4", "Still life: stable since generation 2."),
        ("row-6", "No life: all died at generation 12."),
    ):
        game.draw({(r + 5, c + 4) for r, c in xlife.show(name).cells})
        assert game.status == status
    game.set(Ahead=51)
    assert "from 0 to 50" in game.status
    game.set(Rule="B9")
    assert game.status.startswith("Write the rule")


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        (SMALL | {"lang": "ru"}, {"Ahead": 17, "Torus": False}),
        ({"size": (41, 3), "pattern": "blinker"}, {"Ahead": "x"}),
    ],
)
def test_a_headless_step_advances_the_arena_and_stores_every_result(
    libreoffice, make, open_file, options, typed
):
    path = make("life.xlsx", **options)
    files.type_into(path, **typed)
    before = xlife.show(path)
    xlife.step(path, 3)
    assert xlife.back(path, 3).cells == before.cells
    xlife.step(path, 2)
    assert [files.value(files.load(path), name) for name in ("Ahead", "Generation")] == [
        typed["Ahead"],
        2,
    ]
    assert_results_are_right(path, open_file)


def test_a_size_that_would_be_slow_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(xlife.XlifeError, match=r"such as 60x60, or make an \.xlsm"):
        xlife.new_life(tmp_path / "a.xlsx", size=(61, 60))


def test_the_board_follows_the_typed_moves(make_puzzle, open_file):
    game = open_file(make_puzzle("fifteen.xlsx", size=(5, 3)), macros="never")
    tiles, moves, chance = tuple(game.tiles), "", random.Random(0)
    while len(moves) < 500:
        if following := slid(tiles, 5, move := chance.choice("LRUD")):
            tiles, moves = (
                following,
                moves + chance.choice([move, move.lower(), "лпвн"["LRUD".index(move)]]),
            )
    game.set(Typed=moves[:9] + ", " + moves[9:])
    assert (tuple(game.tiles), game.value("Moves")) == (tiles, 500)
    game.set(Typed=moves + "L")
    assert game.status == "This workbook takes 500 moves."


def test_a_win_and_the_first_illegal_move(make_puzzle, open_file):
    game = open_file(make_puzzle("fifteen.xlsx", tiles=EIGHT), macros="never")
    game.set(Typed=xlife.solve(tiles=EIGHT).solution)
    assert (tuple(game.tiles), game.status) == (goal(9), "Solved! Moves made: 26.")
    for typed, status in (("R®RU", "Move 3, R, has no tile"), ("RR?U", "Move 3, ?, is none of")):
        game.set(Typed=typed)
        assert tuple(game.tiles) == replayed(map(int, EIGHT.split()), 3, "RR")
        assert game.status.startswith(status)


@pytest.mark.parametrize(("tiles", "moves"), [(EIGHT, "Ud"), ("1 2 3 0", ""), ("2 1 0 3", "")])
def test_headless_moves_are_typed_in(libreoffice, make_puzzle, open_file, tiles, moves):
    path = make_puzzle("fifteen.xlsx", tiles=tiles, lang="uk")
    if moves:
        files.type_into(path, Typed="п, r")
        assert xlife.move(path, moves).moves == 4
        xlife.back(path)
        assert files.values(files.load(path), "Entries")[:3] == [["п, r"], ["U"], [None]]
    with editing(path):
        pass
    assert_results_are_right(path, open_file)
    files.type_into(path, Typed="?")
    with pytest.raises(xlife.XlifeError, match=r"typed moves \(cell \w+\), move 1"):
        xlife.show(path)


def test_a_chosen_pattern_stands_in_for_the_drawing(libreoffice, make, open_file):
    path = make("life.xlsx", **SMALL)
    game = open_file(path, macros="never")
    drawing, toad = game.cells, {(r + 3, c + 4) for r, c in xlife.show("toad").cells}
    game.set(Pattern="toad", Ahead=1)
    assert cells_of(game.read("View")) == plain_step(toad, game.shape)
    game.set(Pattern="your drawing", Ahead=0)
    assert cells_of(game.read("View")) == drawing
    game.book.close()

    files.type_into(path, Pattern="Toad", Colours="red")
    assert (set(xlife.show(path).cells), xlife.check(path)[0].ok) == (toad, True)
    assert set(xlife.step(path).cells) == plain_step(toad, (9, 12))
    files.type_into(path, Pattern="glider")
    with editing(path):
        pass
    assert_results_are_right(path, open_file)


def test_entries_add_up_on_any_of_many_deals(libreoffice, make_puzzle, open_file):
    path = make_puzzle("fifteen.xlsx", tiles=EIGHT)
    game, deals = open_file(path, macros="never"), []
    for number in (1, 5, 21, 99):
        game.set(DealNumber=number)
        deals.append(distances(3, 3)[tuple(game.tiles)])
    assert deals[:2] == [3, 7]
    game.book.close()

    files.type_into(path, DealNumber=5)
    moves = xlife.solve(path).solution
    files.type_into(path, Entries={(0, 0): moves[:2], (1, 0): moves[2], (40, 0): moves[3:5]})
    assert xlife.move(path, moves[5:]).solved
    assert xlife.back(path, 5).moves == 2
    book = files.load(path)
    assert [row[0] for row in files.values(book, "Entries") if row[0]] == [moves[:2]]
    assert (
        book.active.sheet_view.selection[0].activeCell
        == files.cells(book, "Entries")[1][0].coordinate
    )
    files.type_into(path, Entries={(499, 0): moves[2:]})
    with editing(path):
        pass
    assert files.value(files.load(path), "Status") == "Solved! Moves made: 7."
    assert_results_are_right(path, open_file)
