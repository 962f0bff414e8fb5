"""B/S rules: how many live neighbours give birth to a cell, and how many keep one alive."""

import re
from dataclasses import dataclass

from xlife.errors import XlifeError

# A Russian or Ukrainian keyboard gives a Cyrillic letter that looks just like B.
_NORMAL_LETTERS = str.maketrans("bsвВlife", "BSBBLIFE", " ")
_SPELLINGS = [
    re.compile(r"B(?P<born>[0-8]*)/?S(?P<survives>[0-8]*)"),
    re.compile(r"S(?P<survives>[0-8]*)/?B(?P<born>[0-8]*)"),
    re.compile(r"(?P<survives>[0-8]*)/(?P<born>[0-8]*)"),
]


@dataclass(frozen=True)
class Rule:
    born: frozenset[int]
    survives: frozenset[int]

    def __str__(self) -> str:
        return f"B{_digits(self.born)}/S{_digits(self.survives)}"


CONWAY = Rule(born=frozenset({3}), survives=frozenset({2, 3}))


def tidy_rule(text: str) -> str:
    """The rule in capitals, without spaces, and with `Life` spelled out."""
    tidy = text.translate(_NORMAL_LETTERS)
    return str(CONWAY) if tidy == "LIFE" else tidy


def parse_rule(text: str) -> Rule:
    """Read `B3/S23`, `b3s23`, `S23/B3`, `23/3` or `Life`: the spellings that the sheet takes."""
    tidy = tidy_rule(text)
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(tidy):
            return Rule(frozenset(map(int, match["born"])), frozenset(map(int, match["survives"])))
    raise XlifeError(
        f"{text!r} is not a B/S rule; write it like B3/S23: after B the neighbour counts "
        "(0 to 8) that give birth, after S those that keep a cell alive"
    )


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))
