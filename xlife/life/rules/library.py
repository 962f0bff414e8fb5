"""The built-in patterns, all for Conway's rule, and what each needs in order to shine."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from xlife.errors import XlifeError
from xlife.life.rules.board import Laws
from xlife.life.rules.pattern import TURNS, Pattern, oriented
from xlife.life.rules.rle import parse_rle
from xlife.life.rules.rule import CONWAY, NEIGHBOURS, Rule

GROUPS = ("spaceship", "gun", "puffer", "oscillator", "methuselah", "still", "small", "row")


class Entry(NamedTuple):
    """A pattern, and what is known of it on the endless plane."""

    group: str
    rle: str
    period: int = 1
    speed: str = ""  # a spaceship's or a puffer's, such as "c/4 diagonal"
    lifespan: int | None = None  # the generation at which it settles, unless it always repeats
    dies: bool = False
    rake: bool = False  # a puffer that leaves only ships
    apgcode: str = ""  # if it is a single object, which a census calls by name
    also: Sequence[str] = ()  # its other names


_TABLE = tomllib.loads(files("xlife.life.rules").joinpath("library.toml").read_text("utf-8"))
LIBRARY = {name: Entry(**fields) for name, fields in _TABLE.items()}
_MORE: dict[str, str] = tomllib.loads(
    files("xlife.life.rules").joinpath("objects.toml").read_text("utf-8")
)
OBJECTS = {entry.apgcode: name for name, entry in LIBRARY.items() if entry.apgcode} | _MORE

ALSO_KNOWN_AS = {other: name for name, entry in LIBRARY.items() for other in entry.also}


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


def apgcode_named(typed: str) -> str | None:
    """The apgcode of an object that a census calls by that name, and that the library lacks."""
    return next((code for code, name in _MORE.items() if _words(name) == _words(typed)), None)


@cache
def from_library(typed: str) -> Pattern:
    return parse_rle(LIBRARY[library_name(typed)].rle)


def _words(name: str) -> str:
    plain = re.sub("['’]", "", name.partition("(")[0].lower())
    return " ".join(sorted(re.findall(r"[^\W_]+", plain)))


_MARGIN, _GUN_CELLS = 8, range(20, 300)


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
    if entry.group == "puffer":
        return Needs(torus=True, counts=spelled(CONWAY))
    # A gun's gliders would come round a torus and wreck it; a ship would crash into a wall.
    torus = {"gun": False, "spaceship": True}.get(entry.group)
    laws, phases = Laws(CONWAY, bool(torus)), [np.pad(from_library(name).board, _MARGIN)]
    while len(phases) < entry.period:
        phases.append(laws.next_board(phases[-1]))
    cells, met = np.array(phases, np.int8), np.zeros(18, bool)
    met[9 * cells + sum(np.roll(cells, move, (1, 2)) for move in NEIGHBOURS[""])] = True
    counts = (digit if used else "?" for digit, used in zip(spelled(CONWAY), met, strict=True))
    return Needs(torus, entry.period > 1, "".join(counts))


def gun_in(pattern: Pattern) -> str | None:
    """The library's name for a gun on the plane, however it is turned, and in any phase."""
    guns = [name for name, entry in LIBRARY.items() if entry.group == "gun"]
    if pattern.arena or pattern.laws.rule != CONWAY or len(pattern.cells) not in _GUN_CELLS:
        return None
    turned = (oriented(pattern, turn, flip=flip) for turn in TURNS for flip in (False, True))
    forms = {one.cells.tobytes() for one in turned}
    return next((name for name in guns if forms & _phases(name)), None)


@cache
def _phases(name: str) -> set[bytes]:
    period = LIBRARY[name].period
    board, found = np.pad(from_library(name).board, period // 2), set()
    for _ in range(period):
        found.add(Pattern.of_cells(np.argwhere(board)).cells.tobytes())
        board = Laws(CONWAY, False).next_board(board)
    return found
