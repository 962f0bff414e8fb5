"""Running Python as a whole process."""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
# A small process in between, since on Linux a child's peak of memory starts at its parent's size.
_STOPWATCH = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[1:])
print(status, time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: int  # the peak of its largest process
    output: str


class Shell(NamedTuple):
    """A folder in which to run commands."""

    folder: Path

    def python(self, *words: object) -> Run:
        command = [sys.executable, "-S", "-c", _STOPWATCH, sys.executable, *map(str, words)]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        printed = subprocess.check_output(command, cwd=self.folder, env=environment, text=True)
        *output, figures = printed.splitlines()
        status, seconds, kibibytes = map(float, figures.split())
        if status not in (0, 1):
            sys.exit(f"{words} failed")
        return Run(seconds, round(kibibytes * 1024 / 10**6), "\n".join(output))

    def xlife(self, *words: object) -> Run:
        return self.python("-m", "xlife", *words)


@contextmanager
def shell() -> Iterator[Shell]:
    """With xlife compiled, as after an install."""
    compileall.compile_dir(ROOT / "xlife", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        yield Shell(Path(folder))


def best_of(rounds: int, works: Sequence[Callable[[], Run]]) -> list[Run]:
    """The quickest run of each. They take turns, so that all meet the same machine."""
    runs = [[work() for work in works] for _ in range(rounds)]
    return [min(own) for own in zip(*runs, strict=True)]
