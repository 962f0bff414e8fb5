"""`Pace.bas` on made-up clocks, so that no test depends on how fast the machine is."""

from collections import Counter
from itertools import pairwise

import pytest

TURNS_A_SECOND = 100


@pytest.fixture
def step_times(make, open_file):
    game = open_file(make(size=(12, 9), random=0))

    def run(speed, seconds, clock):
        game.book.macro("StartPace")(clock(0))
        is_due = game.book.macro("StepIsDue")
        times = [turn / TURNS_A_SECOND for turn in range(1, seconds * TURNS_A_SECOND)]
        return [time for time in times if is_due(clock(time), float(speed))]

    return run


def test_a_fine_clock_gives_the_speed_asked_for_even_across_midnight(step_times):
    times = step_times(7, 4, lambda time: (86_398.001 + time) % 86_400)
    assert times == pytest.approx([step / 7 for step in range(1, 28)], abs=0.011)


def test_a_clock_of_whole_seconds_gives_it_too_and_evenly(step_times):
    times = step_times(5, 5, lambda time: float(int(86_398 + time) % 86_400))
    assert Counter(map(int, times)) == {1: 5, 2: 5, 3: 5, 4: 5}
    assert all(0.15 < later - earlier < 0.3 for earlier, later in pairwise(times))
