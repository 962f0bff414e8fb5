"""The built-in patterns, all for Conway's rule."""

import difflib
import re

from xlife.errors import XlifeError
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rle import parse_rle

# The still lifes, oscillators and spaceships that a census calls by name.
OBJECTS = {
    "glider": "bo$2bo$3o!",
    "LWSS": "bo2bo$o$o3bo$4o!",
    "MWSS": "3bo$bo3bo$o$o4bo$5o!",
    "HWSS": "3b2o$bo4bo$o$o5bo$6o!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "clock": "2bo$obo$bobo$bo!",
    "pulsar": (
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"
    ),
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "loaf": "b2o$o2bo$bobo$2bo!",
    "boat": "2o$obo$bo!",
    "ship": "2o$obo$b2o!",
    "tub": "bo$obo$bo!",
    "pond": "b2o$o2bo$o2bo$b2o!",
    "barge": "bo$obo$bobo$2bo!",
    "long-boat": "2o$obo$bobo$2bo!",
    "mango": "b2o$o2bo$bo2bo$2b2o!",
    "snake": "2obo$ob2o!",
    "aircraft-carrier": "2o$o2bo$2b2o!",
    "eater": "2o$obo$2bo$2b2o!",
}

LIBRARY = {
    "R-pentomino": "b2o$2o$bo!",
    "acorn": "bo$3bo$2o2b3o!",
    "diehard": "6bo$2o$bo3b3o!",
    "Gosper-gun": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
        "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
    ),
    "Cheshire-cat": "bo2bo$b4o$o4bo$ob2obo$o4bo$b4o!",
    **OBJECTS,
    "triplet-a": "o$bo$bo!",
    "triplet-b": "obo$bo!",
    "triplet-c": "o$bo$2bo!",
    "triplet-d": "2o$o!",
    "triplet-e": "3o!",
    "tetromino-O": "2o$2o!",
    "tetromino-I": "4o!",
    "tetromino-S": "b2o$2o!",
    "tetromino-L": "3o$o!",
    "tetromino-T": "3o$bo!",
    "pentomino-F": "b2o$2o$bo!",
    "pentomino-I": "5o!",
    "pentomino-L": "4o$o!",
    "pentomino-N": "2o$b3o!",
    "pentomino-P": "2o$2o$o!",
    "pentomino-T": "3o$bo$bo!",
    "pentomino-U": "obo$3o!",
    "pentomino-V": "o$o$3o!",
    "pentomino-W": "o$2o$b2o!",
    "pentomino-X": "bo$3o$bo!",
    "pentomino-Y": "4o$bo!",
    "pentomino-Z": "2o$bo$b2o!",
    **{f"row-{length}": f"{length}o!" for length in range(1, 21)},
    "diagonal-8": "o$bo$2bo$3bo$4bo$5bo$6bo$7bo!",
}

_ALSO_KNOWN_AS = {
    "Gosper glider gun": "Gosper-gun",
    "glider gun": "Gosper-gun",
    "lightweight spaceship": "LWSS",
    "middleweight spaceship": "MWSS",
    "heavyweight spaceship": "HWSS",
    "die hard": "diehard",
}


class UnknownName(XlifeError):
    def __init__(self, typed: str, nearest: list[str]) -> None:
        hint = f"did you mean {' or '.join(nearest)}?" if nearest else "see `xlife patterns`"
        super().__init__(f"{typed!r} is neither a file nor a pattern in the library; {hint}")
        self.nearest = nearest


def library_name(typed: str) -> str:
    """Find a pattern's name, whatever its case, punctuation, word order or bracketed remarks."""
    names = {name: name for name in LIBRARY} | _ALSO_KNOWN_AS
    by_words = {_words(spelling): name for spelling, name in names.items()}
    if name := by_words.get(_words(typed)):
        return name
    close = difflib.get_close_matches(_words(typed), by_words)
    close += [words for words in by_words if _words(typed) in words.split()]
    raise UnknownName(typed, list(dict.fromkeys(by_words[words] for words in close))[:3])


def from_library(typed: str) -> Pattern:
    return parse_rle(LIBRARY[library_name(typed)])


def _words(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", name.partition("(")[0].lower())))
