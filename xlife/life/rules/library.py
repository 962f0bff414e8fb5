"""The built-in patterns, all for Conway's rule."""

import difflib
import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from xlife.errors import XlifeError
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rle import parse_rle

GROUPS = ("spaceship", "gun", "oscillator", "methuselah", "still", "small", "row")


class Entry(NamedTuple):
    """A pattern, and what is known of it on the endless plane."""

    group: str
    rle: str
    period: int = 1
    speed: str = ""  # a spaceship's, such as "c/4 diagonal"
    lifespan: int | None = None  # the generation at which it settles, unless it always repeats
    dies: bool = False
    apgcode: str = ""  # if it is a single object, which a census calls by name


_TABLE = tomllib.loads(files("xlife.life.rules").joinpath("library.toml").read_text("utf-8"))
LIBRARY = {name: Entry(**fields) for name, fields in _TABLE.items()}
OBJECTS = {entry.apgcode: name for name, entry in LIBRARY.items() if entry.apgcode}

ALSO_KNOWN_AS = {
    "Gosper glider gun": "Gosper-gun",
    "glider gun": "Gosper-gun",
    "lightweight spaceship": "LWSS",
    "middleweight spaceship": "MWSS",
    "heavyweight spaceship": "HWSS",
    "die hard": "diehard",
    "Simkin glider gun": "Simkin-gun",
    "galaxy": "Koks-galaxy",
    "figure eight": "figure-8",
}


class UnknownName(XlifeError):
    def __init__(self, typed: str, nearest: list[str]) -> None:
        hint = f"did you mean {' or '.join(nearest)}?" if nearest else "see `xlife patterns`"
        super().__init__(f"{typed!r} is neither a file nor a pattern in the library; {hint}")
        self.nearest = nearest


def library_name(typed: str) -> str:
    """Find a pattern's name, whatever its case, punctuation, word order or bracketed remarks."""
    if typed in LIBRARY:
        return typed
    names = {name: name for name in LIBRARY} | ALSO_KNOWN_AS
    by_words = {_words(spelling): name for spelling, name in names.items()}
    if name := by_words.get(_words(typed)):
        return name
    close = difflib.get_close_matches(_words(typed), by_words)
    close += [words for words in by_words if _words(typed) in words.split()]
    raise UnknownName(typed, list(dict.fromkeys(by_words[words] for words in close))[:3])


@cache
def from_library(typed: str) -> Pattern:
    return parse_rle(LIBRARY[library_name(typed)].rle)


def _words(name: str) -> str:
    plain = re.sub("['’]", "", name.partition("(")[0].lower())
    return " ".join(sorted(re.findall(r"[^\W_]+", plain)))
