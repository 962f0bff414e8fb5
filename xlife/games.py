"""The kinds of workbook that xlife makes, and what differs between them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from xlife.errors import XlifeError
from xlife.fifteen.workbook import formulas as fifteen
from xlife.fifteen.workbook import plain_formulas as plain_fifteen
from xlife.life.workbook import plain_formulas as plain_life
from xlife.life.workbook import results as life
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.sheet import Rows
from xlife.spreadsheet.xlsx_book import XlsxBook


@dataclass(frozen=True)
class Kind:
    """`state` names the cells that hold the game and its settings."""

    game: str
    suffix: str
    board: str
    state: tuple[str, ...]
    results: Callable[[XlsxBook], Mapping[str, Rows]]


_LIFE = ("Arena", "Generation", "Rule", "Torus", "History", "Landmarks")
_LIFE_SETTINGS = ("RandomCount", "Pattern", "JumpBy", "TintChanges", "ClickDraws")
_PUZZLE = ("Board", "Played", "PlayedTo", "Plans", "ClickSlides")
_ENGINE = ("Speed", "Engine", "PythonInterpreter")

KINDS = [
    Kind("life", ".xlsm", "Arena", _LIFE + _LIFE_SETTINGS + _ENGINE, life.results),
    Kind("fifteen", ".xlsm", "Board", _PUZZLE + _ENGINE, fifteen.results),
    Kind("life", ".xlsx", "Arena", (*_LIFE, "Ahead", "TintChanges"), plain_life.results),
    Kind("fifteen", ".xlsx", "Deal", ("Deal", "Typed"), plain_fifteen.results),
]


def kind_for(game: str, suffix: str) -> Kind:
    for kind in KINDS:
        if (kind.game, kind.suffix) == (game, suffix.lower()):
            return kind
    if game.startswith("lesson"):
        raise XlifeError("it belongs to a lesson, and holds no game; `xlife check` marks lessons")
    raise XlifeError(f"its game is {game!r}; this needs a life or fifteen workbook")


def kind_of(book: Book) -> Kind:
    """By its names, since a file may have been saved under any extension."""
    return kind_for(book.game, ".xlsx" if {"ahead", "typed"} & book.names.keys() else ".xlsm")
