"""What a pattern of the library needs in order to show what it is known for."""

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

import numpy as np

from xlife.life.rules.board import Laws
from xlife.life.rules.library import LIBRARY, from_library
from xlife.life.rules.rule import CONWAY, NEIGHBOURS, Rule

_MARGIN = 8


class Needs(NamedTuple):
    """`counts` spells the rules that suit it, as `spelled` does, with `?` where any will do."""

    torus: bool | None = None
    repeats: bool = False  # a run should go on when it repeats
    counts: str = ""

    def suit(self, rule: Rule | None) -> bool:
        return not self.counts or (rule is not None and fnmatchcase(spelled(rule), self.counts))


def spelled(rule: Rule) -> str:
    """A rule as 1 or 0 for each count that gives birth, and then for each that keeps alive."""
    digits = (str(int(n in counts)) for counts in (rule.born, rule.survives) for n in range(9))
    return "".join(digits) + rule.neighbourhood


@cache
def needs_of(name: str) -> Needs:
    entry = LIBRARY[name]
    if entry.lifespan is not None:
        # The rest are small shapes, which are as worth trying under any other rule.
        return Needs(counts=spelled(CONWAY) if entry.group == "methuselah" else "")
    # A gun's gliders would come round a torus and wreck it; a ship would crash into a wall.
    torus = {"gun": False, "spaceship": True}.get(entry.group)
    laws, board = Laws(CONWAY, bool(torus)), np.pad(from_library(name).board, _MARGIN)
    met = np.zeros(18, bool)
    for _ in range(entry.period):
        cells = board.astype(np.int8)
        met[9 * cells + sum(np.roll(cells, move, (0, 1)) for move in NEIGHBOURS[""])] = True
        board = laws.next_board(board)
    counts = (digit if used else "?" for digit, used in zip(spelled(CONWAY), met, strict=True))
    return Needs(torus, entry.period > 1, "".join(counts))
