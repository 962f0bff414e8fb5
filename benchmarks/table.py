"""Timing, and the rows of the table."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from benchmarks.processes import Run

Result = TypeVar("Result")


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:-1])} | {'met' if self.met else '**missed**'} |"


def timed(work: Callable[[], Result], rounds: int = 1) -> tuple[float, Result]:
    """The shortest of so many rounds, in seconds."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"{work}: the answers differ")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def race(work: str, ours: float, peer: str, theirs: float, times_as_fast: float) -> Row:
    """A target below 1 allows us so many times the peer's time."""

    def worded(ratio: float) -> str:
        return f"{ratio:,.2f}x its speed" if ratio >= 1 else f"{1 / ratio:.2f}x its time"

    ratio = theirs / ours
    beside = f"{peer}: {duration(theirs)}"
    return Row(
        work, duration(ours), beside, worded(ratio), worded(times_as_fast), ratio >= times_as_fast
    )


def grown(work: str, large: Run, small: Run, times: float) -> Row:
    """The target is that neither time nor memory grows by more than the job, so many `times`."""
    longer, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    ours, usual = (f"{duration(run.seconds)}, {run.megabytes} MB" for run in (large, small))
    result, met = f"{longer:.1f}x the time, {larger:.1f}x the memory", max(longer, larger) <= times
    return Row(work, ours, f"a tenth of it: {usual}", result, f"{times:.1f}x, as the job", met)
