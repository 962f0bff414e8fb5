"""The puzzle's macros and formulas, in each engine."""

import random
from collections import Counter

import pytest

import xlife
from tests.live.conftest import ENGINES
from tests.support import files
from tests.support.player import assert_results_are_right
from tests.support.sliding import distances, goal, replayed, slid
from xlife.fifteen.rules.board import deal
from xlife.saved.editing import editing

EIGHT = replayed(goal(9), 3, "RRDDLLURDR")
ARROWS = {"L": "FifteenLeft", "R": "FifteenRight", "U": "FifteenUp", "D": "FifteenDown"}


@pytest.fixture(params=ENGINES)
def puzzle(request, make_puzzle, open_file):
    return lambda **options: open_file(make_puzzle(speed=30, **options)).use(request.param)


def follow_hints(game):
    columns = game.range("Board").shape[1]
    while not game.value("Solved"):
        game.press("FifteenHint")
        assert f"Moves to go: {len(game.value('Remaining'))}" in game.status
        game.click_tile(*divmod(int(game.value("HintAt")) - 1, columns))


def test_arrows_undo_and_restart(puzzle):
    game, chance = puzzle(size=(3, 2)), random.Random(0)
    boards = [tuple(game.tiles)]
    for move in chance.choices("LRUD", k=20):
        game.press(ARROWS[move])
        if following := slid(boards[-1], 3, move):
            boards.append(following)
        assert (tuple(game.tiles), game.value("Moves")) == (boards[-1], len(boards) - 1)
    assert 5 < len(boards) < 20
    game.press("FifteenUndo", 2)
    assert tuple(game.tiles) == boards[-3]
    game.press("FifteenRestart")
    assert (tuple(game.tiles), game.value("Moves")) == (boards[0], 0)
    game.press("FifteenUndo")
    assert game.status == "There is no move to undo."


def test_a_click_slides_the_whole_run_and_nothing_across_a_rows_end(puzzle):
    game = puzzle(tiles=[*range(1, 13), 0, 13, 14, 15])
    for cell in ((2, 3), (1, 1), (3, 0)):
        game.click_tile(*cell)
    assert game.value("Moves") == 0
    game.click_tile(0, 0)
    assert game.tiles[::4] == [0, 1, 5, 9]
    game.click_tile(3, 0)
    game.click_tile(3, 3)
    assert (tuple(game.tiles), game.status) == (goal(16), "Solved! Moves made: 9.")


def test_hints_and_solve_follow_the_deals_plan(puzzle):
    game = puzzle(tiles=EIGHT)
    follow_hints(game)
    assert game.status.startswith("Solved! Moves made: 10.")
    game.press("FifteenUndo", 8)
    game.press("FifteenSolve")
    assert (tuple(game.tiles), game.value("Moves")) == (goal(9), 10)
    assert not game.value("Running")


def test_hints_lead_home_from_off_the_plan(puzzle):
    game = puzzle(tiles="1 2 3 4 0 6 7 5 8")
    for move in "DLUR":
        game.press(ARROWS[move])
    follow_hints(game)
    assert game.status.startswith("Solved!")


@pytest.mark.parametrize("size", [(2, 2), (2, 5), (5, 2), (3, 3), (4, 4), (7, 3), (10, 10)])
def test_the_sheet_engine_plans_a_way_from_any_position(make_puzzle, open_file, size, pytestconfig):
    game, chance, (columns, rows) = open_file(make_puzzle(size=size)), random.Random(0), size
    # The planner has no lines for Excel alone, and the emulator is slow.
    most = 3 if pytestconfig.getoption("--emulator") else 12
    for _ in range(min(most, 150 // (rows * columns))):
        board = deal(rows, columns, chance)
        game.set(Board=[[tile or None for tile in row] for row in board.grid])
        game.press("FifteenHint")
        assert replayed(board.tiles, columns, game.value("Remaining")) == goal(rows * columns)


@pytest.mark.parametrize(("side", "most"), [(3, 28), (4, 80), (5, 165)])
def test_the_sheet_engines_plans_are_short(make_puzzle, open_file, side, most):
    game, lengths = open_file(make_puzzle(size=(side, side))), []
    for seed in range(3):
        board = deal(side, side, random.Random(seed))
        game.set(Board=[[tile or None for tile in row] for row in board.grid])
        game.press("FifteenHint")
        lengths.append(len(game.value("Remaining")))
    assert sum(lengths) / 3 < most


@pytest.mark.parametrize("side", [4, 7])
def test_a_hint_is_never_longer_than_the_way_back(puzzle, side):
    game = puzzle(size=(side, side))
    game.set(Depth=20)
    game.press("FifteenShuffle")
    assert len(game.value("Remaining")) <= 20
    for strays in (4, 7):
        for move in random.Random(strays).choices("LRUD", k=strays):
            game.press(ARROWS[move])
        game.press("FifteenHint")
        assert len(game.value("Remaining")) <= 20 + game.value("Moves")
        assert replayed(game.tiles, side, game.value("Remaining")) == goal(side * side)


def test_each_size_keeps_its_own_game_and_best(puzzle):
    game = puzzle(size=(4, 4))
    game.set(Depth=2)
    game.press("FifteenShuffle")
    for move in game.value("Remaining"):
        game.press(ARROWS[move])
    kept = {4: (game.tiles, game.value("Moves"), game.value("Best"))}
    for side in (3, 5):
        game.press(f"FifteenSize{side}")
        assert (sorted(game.tiles), game.value("Best")) == (list(range(side * side)), "–")
        game.press(ARROWS[game.value("Remaining")[0]])
        kept[side] = game.tiles, 1, "–"
    for side in (4, 3, 5, 3):
        game.press(f"FifteenSize{side}")
        assert (game.tiles, game.value("Moves"), game.value("Best")) == kept[side]
    game.press("FifteenSolve")
    assert (tuple(game.tiles), kept[4][2][:2]) == (goal(9), "2 ")


def test_a_size_keeps_the_plan_of_its_last_hint(puzzle):
    game = puzzle(size=(4, 4))
    game.press("FifteenShuffle")
    for move in "LURDRD":
        game.press(ARROWS[move])
    game.press("FifteenHint")
    plans = game.read("Plans")
    game.press("FifteenSize3")
    game.press("FifteenSize4")
    assert game.read("Plans") == plans
    assert plans[1][0]


@pytest.mark.parametrize("side", [3, 5])
def test_the_commands_take_a_size_that_the_workbook_chose(make_puzzle, open_file, side):
    game = open_file(path := make_puzzle())
    first = game.tiles
    game.press(f"FifteenSize{side}")
    game.book.save()
    game.book.close()
    assert xlife.check(path)[0].ok
    assert xlife.move(path, xlife.solve(path).solution).solved
    assert xlife.set_options(path, lang="uk").array.shape == (side, side)
    assert xlife.repair(path).notes == ()
    game = open_file(path)
    game.press("FifteenSize4")
    assert game.tiles == first


def test_python_shortens_the_sheet_engines_plan(make_puzzle, open_file):
    game, tiles = open_file(make_puzzle()), deal(4, 4, random.Random(1)).tiles
    game.set(Board=[tiles[at : at + 4] for at in range(0, 16, 4)])
    game.press("FifteenHint")
    by_rows = game.value("Remaining")
    game.press(ARROWS[by_rows[0]])
    game.use("python").press("FifteenHint")
    shortest = len(xlife.solve(tiles=game.tiles).solution)
    assert len(game.value("Remaining")) == shortest < len(by_rows) - 1
    assert "fewer may do" not in game.status


def test_undo_and_redo_go_through_moves_and_games(puzzle):
    game, seen = puzzle(tiles="1 2 3 4 0 6 7 5 8"), []
    macros = ["FifteenLeft", "FifteenShuffle", "FifteenNearlySolved", "FifteenDown", "FifteenRight"]
    for macro in [*macros, None]:
        seen.append((game.tiles, game.value("Moves")))
        if macro:
            game.press(macro)
    for expected in seen[-2::-1]:
        game.press("FifteenUndo")
        assert (game.tiles, game.value("Moves")) == expected
    assert game.value("Par") == 2
    for expected in seen[1:]:
        game.press("FifteenRedo")
        assert (game.tiles, game.value("Moves")) == expected

    game.press("FifteenUndo", 4)
    game.press("FifteenUp")
    game.press("FifteenRedo")
    assert (game.value("Moves"), game.status) == (2, "There is no move to redo.")


def test_depth_par_and_the_best_result(puzzle):
    game = puzzle(size=(3, 3))

    def win(*detour):
        game.set(Depth=4)
        game.press("FifteenShuffle")
        assert game.value("Par") == distances(3, 3)[tuple(game.tiles)] == 4
        for macro in detour:
            game.press(macro)
        for move in game.value("Remaining") or "":
            game.press(ARROWS[move])

    win("FifteenSolve", "FifteenUndo")
    assert ("does not count" in game.status, game.value("Best")) == (True, "–")
    win("FifteenHint")
    assert ("does not count" in game.status, game.value("Best")) == (True, "–")
    win()
    assert game.status == "Solved! Moves made: 4. That is your best."
    game.press("FifteenNearlySolved")
    game.press("FifteenLeft")
    assert (game.status, game.value("Best")) == ("Solved! Moves made: 1.", "–")
    game.press("FifteenShuffle")
    assert game.value("Best").startswith("4 · 0:")

    for bad in (51, 2.5, "easy"):
        game.set(Depth=bad)
        game.press("FifteenShuffle")
        assert game.status.startswith("Depth is a whole number")


def test_a_walk_that_comes_full_circle_is_still_a_puzzle(puzzle):
    game = puzzle(size=(2, 2))
    game.set(Depth=12)
    game.press("FifteenShuffle")
    assert distances(2, 2)[tuple(game.tiles)] == 1


def test_deals_cover_the_solvable_boards_but_the_goal(puzzle):
    game, counts = puzzle(size=(2, 2)), Counter()
    wanted = distances(2, 2).keys() - {goal(4)}
    while counts.keys() != wanted:
        game.press("FifteenShuffle")
        counts[tuple(game.tiles)] += 1
        assert counts.keys() <= wanted
        assert counts.total() < 300
    game.press("FifteenNearlySolved")
    assert (game.tiles, game.value("Moves")) == ([1, 2, 0, 3], 0)
    follow_hints(game)


def test_a_typed_board_is_checked(puzzle):
    game = puzzle(tiles="1 2 3 4 5 0", size=(3, 2))
    for typed, status in (
        ([[1, 2, 3], [2, 5, None]], "Cell C6 repeats tile 2."),
        ([[1, None, 3], [4, 5, None]], "Cell E6 is a second gap: tile 2 is missing."),
        ([[1, "two", 3], [4, 5, None]], "Cell D5 must hold a tile from 1 to 5"),
        ([[1, 2, 3], [4, 6, None]], "Cell D6 must hold a tile from 1 to 5"),
    ):
        game.set(Board=typed)
        for macro in ("FifteenRight", "FifteenHint", "FifteenSolve"):
            game.press(macro)
            assert (game.read("Board"), game.status[: len(status)]) == (typed, status)
    game.set(Board=[[2, "1 ", 3], [4, 4.9999999, None]])
    game.press("FifteenSolve")
    game.press("FifteenRight")
    assert (game.tiles, game.value("Moves")) == ([2, 1, 3, 4, 0, 5], 1)
    assert game.status.startswith("This board cannot be solved")


def test_one_game_passes_through_every_engine(make_puzzle, open_file):
    path = make_puzzle("Zoë's пятнашки.xlsm", size=(5, 4))
    start, moves = xlife.show(path), xlife.solve(path).solution
    xlife.move(path, moves[:3])
    game = open_file(path)
    for index, move in enumerate(moves[3:9]):
        game.use("python" if index % 2 else "sheet").press(ARROWS[move])
    game.book.save()
    game.book.close()
    assert xlife.move(path, moves[9:]).solved
    assert xlife.back(path, len(moves)) == start


@pytest.mark.parametrize(
    ("options", "moves", "typed"),
    [
        ({}, "", {"Seconds": 754, "Bests": {(0, 0): 90, (0, 1): 61}}),
        ({"tiles": "1 2 0 3"}, "L", {"Level": 3, "Bests": {(3, 0): 1, (3, 1): 0}}),
        ({"tiles": "1 2 0 3"}, "L", {"Helped": 1}),
        ({"size": (10, 10), "lang": "ru"}, "", {"ClickSlides": False}),
        ({"tiles": "1 2 3 4 0 6 7 5 8", "lang": "uk"}, "UL", {}),
        ({"tiles": "1 2 3 4 0 6 7 5 8"}, "U", {"HintFor": "t 1 2 3 4 5 6 7 0 8"}),
        ({"tiles": "2 1 3 0", "engine": "python"}, "RD", {"Speed": 0}),
    ],
)
def test_stored_results_equal_recalculated_ones(
    libreoffice, make_puzzle, open_file, options, moves, typed
):
    path = make_puzzle(**options)
    xlife.move(path, moves)
    files.type_into(path, **typed)
    with editing(path):
        pass
    assert_results_are_right(path, open_file)
