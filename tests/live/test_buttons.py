"""Each macro, in each engine."""

import pytest

import xlife
from tests.support.judges import plain_step

BLINKER = {(4, 4), (4, 5), (4, 6)}
GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}


def test_step_back_reset_and_clear(play):
    game = play(random=40)
    boards = [game.cells]
    for generation in (1, 2, 3):
        game.press("LifeStep")
        boards.append(plain_step(boards[-1], game.shape))
        assert (game.generation, game.cells) == (generation, boards[-1])
    coming = plain_step(boards[3], game.shape)
    counters = [game.value(name) for name in ("Population", "Births", "Deaths")]
    assert counters == [len(boards[3]), len(coming - boards[3]), len(boards[3] - coming)]
    assert [(at, count) for _, count, at in game.read("ChartData")[:5]] == [
        *enumerate(map(len, boards)),
        (3, len(boards[3])),
    ]

    game.press("LifeBack")
    assert (game.generation, game.cells) == (2, boards[2])
    game.press("LifeReset")
    assert (game.generation, game.cells) == (0, boards[0])
    game.press("LifeBack")
    assert (game.generation, game.cells) == (0, boards[0])
    assert game.status == "History holds no earlier generation."

    game.press("LifeStep")
    game.press("LifeClear")
    assert (game.generation, game.cells) == (0, set())
    assert game.status.startswith("No life")
    game.draw(boards[0])
    game.press("LifeStep")
    assert (game.generation, game.cells) == (1, boards[1])


def test_random_places_exactly_the_number_asked_for(real_program, play):
    game, boards = play(), []
    for count in (1, 37, 37, 108, 0, 5):
        game.press("LifeStep")
        game.set(RandomCount=count)
        game.press("LifeRandom")
        assert (game.generation, len(game.cells)) == (0, count)
        boards.append(game.cells)
    assert boards[1] != boards[2]

    for bad in (109, -1, 2.5, "many", None):
        game.set(RandomCount=bad)
        game.press("LifeRandom")
        assert game.cells == boards[-1]
        assert "give Random a whole number" in game.status


def test_a_run_stops_and_says_why(play):
    game = play()
    for cells, generation, status in (
        ({(2, 2), (3, 3), (4, 4)}, 2, "No life: all died at generation 2."),
        ({(2, 2), (2, 3), (3, 2)}, 2, "Still life: stable since generation 1."),
        (BLINKER, 2, "Periodic with period 2, since generation 0."),
    ):
        game.press("LifeClear")
        game.draw(cells)
        game.press("LifeStartStop")
        assert (game.generation, game.status) == (generation, status)
        assert not game.value("Running")


def test_start_does_not_run_a_game_that_cannot_change(play):
    game = play()
    game.press("LifeStartStop")
    assert (game.generation, bool(game.value("Running"))) == (0, False)


def test_speed_0_is_step_mode(play):
    game = play()
    game.draw(GLIDER)
    assert game.value("SpeedMode") == "generations a second"
    game.set(Speed=0)
    game.press("LifeStartStop")
    assert (game.generation, bool(game.value("Running"))) == (1, False)
    assert game.value("SpeedMode") == "step mode: one step a press"


def test_an_edit_keeps_its_number_and_restarts_the_search(play):
    game = play()
    game.draw(BLINKER)
    game.press("LifeStep", 4)
    assert "since generation 0" in game.status
    game.cell(0, 0).value = "x"
    assert game.status.startswith("Evolving")
    game.press("LifeStep", 3)
    assert game.status == "Periodic with period 2, since generation 5."

    game.set(Torus=False)
    assert game.status.startswith("Evolving")
    game.press("LifeStep", 2)
    assert "since generation 7" in game.status
    game.set(Rule="B36/S23")
    game.press("LifeStep", 2)
    assert "since generation 9" in game.status

    game.press("LifeBack", 7)
    assert (game.generation, game.cells) == (4, BLINKER | {(0, 0)})
    game.press("LifeBack")
    assert game.cells == plain_step(BLINKER, game.shape)


def test_bad_input_is_explained_and_stops_everything(play):
    game = play()
    game.draw(GLIDER)
    for name, bad, good, status in (
        ("Rule", "B3/S239", "B3/S23", "Write the rule like B3/S23"),
        ("Torus", "perhaps", True, "Torus must be TRUE or FALSE"),
        ("Generation", -3, 0, "The generation must be a whole number"),
    ):
        game.set(**{name: bad})
        game.press("LifeStep")
        game.press("LifeStartStop")
        assert game.status.startswith(status)
        assert (game.cells, bool(game.value("Running"))) == (GLIDER, False)
        game.set(**{name: good})

    game.cell(6, 1).formula = game.cell(5, 3).formula = "=1/0"
    game.press("LifeStep")
    assert game.status == "Cell F10 of the arena holds an error. Delete it."
    assert game.generation == 0
    game.press("LifeClear")
    assert game.status.startswith("No life")


def test_a_period_longer_than_history_is_found(play, make, open_file):
    engine = "python" if play().python else "sheet"
    path = make("long.xlsm", size=(17, 16), pattern="glider", speed=30)
    # The period is 4 * 17 * 16 = 1088. The milestone rests on generation 2000 long enough.
    xlife.step(path, 2000 + 1088 - 2)
    game = open_file(path).use(engine)
    game.press("LifeStartStop")
    assert game.generation == 3088
    assert game.status.startswith("Periodic with period 1088")


@pytest.mark.parametrize("engine", ["sheet", "python"])
def test_a_glider_on_the_default_torus_has_period_160(real_program, make, open_file, engine):
    path = make(pattern="glider", speed=30)
    xlife.step(path, 150)
    game = open_file(path).use(engine)
    game.press("LifeStartStop")
    assert (game.generation, game.status) == (160, "Periodic with period 160, since generation 0.")


def test_the_largest_arena_steps_and_goes_back(real_program, make, open_file):
    path = make(size=(200, 200), random=15000)
    start = set(xlife.show(path).cells)
    game = open_file(path).use("sheet")
    game.press("LifeStep")
    assert game.cells == plain_step(start, (200, 200))
    game.use("python").press("LifeBack")
    assert game.cells == start
