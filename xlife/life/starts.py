"""Beginning a new game: an empty one, a random one, or one with a pattern."""

import re
from contextlib import suppress
from typing import NamedTuple

from xlife.errors import XlifeError
from xlife.frame.game import ReadOptions
from xlife.grids import actions
from xlife.grids.options import MAX_SIDE
from xlife.grids.rules.history import History
from xlife.grids.undo import UNDO_ROWS, remembering
from xlife.life.rules.board import Board, random_board
from xlife.life.rules.code import encode
from xlife.life.rules.library import Needs
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rle import parse_rle
from xlife.life.rules.rule import CONWAY, Rule, parse_rule
from xlife.life.store import LifeStore, telling
from xlife.life.wording import language_of, texts_in
from xlife.spreadsheet.cells.sheet import (
    Change,
    Refusal,
    Sheet,
    as_count,
    as_switch,
    as_text,
    value_of,
)


class Choice(NamedTuple):
    """A pattern to load, with its name and its line in the player's language.

    `typed` is what the box beside Load shows for it.
    """

    name: str
    pattern: Pattern
    needs: Needs = Needs()
    about: str = ""
    typed: str = ""


def key_of(name: str) -> str:
    """A name without what people spell in many ways. `LifeLibrary.bas` makes the same."""
    return re.sub("[ _'’|-]", "", name.lower()).replace("ё", "е")


def randomize(sheet: Sheet) -> None:
    """Begin a new game with exactly `RandomCount` live cells."""
    rows, columns = sheet.shape("Arena")
    count, most = as_count(value_of(sheet, "RandomCount")), rows * columns
    if count is None or count > most:
        raise Refusal("bad_count", f"the number of random cells must be from 0 to {most}")
    actions.begin(LifeStore(sheet), random_board((rows, columns), count))


def set_laws(sheet: Sheet, given: ReadOptions) -> None:
    """Make a rule or edges that the user has given the workbook's own."""
    if given.parameters:
        raise XlifeError("Life has no parameters; `xlife new automaton` makes a game that has")
    if given.rule is not None:
        sheet.write([Change.cell("Rule", str(parse_rule(given.rule)))])
    if given.edges is not None:
        sheet.write([Change.cell("Torus", given.edges == "torus")])
    if given.seed is not None:
        sheet.write([Change.cell("ChanceSeed", given.seed)])


def load(sheet: Sheet, choice: Choice) -> None:
    """Begin a new game with a pattern, under the settings that it names or needs, and say so."""
    store = LifeStore(sheet)
    board, now = choice.pattern.centred(store.shape), _settings(sheet)
    wanted = _wanted(choice, now["Rule"])
    changed = {name: wanted[name] for name in now if wanted[name] not in (None, now[name])}
    changes = [Change.cell(name, _typed(value)) for name, value in changed.items()]
    former = {name: _typed(now[name]) for name in changed}
    changes += remembering(store, new_game=True, former=former)
    changes += telling(_news(choice, changed, language_of(sheet)), choice.about)
    if choice.typed:
        changes.append(noting_load(sheet, choice.typed, board))
    store.save(board, 0, History(), *changes)


def noting_load(sheet: Sheet, typed: str, board: Board) -> Change:
    """The change by which the workbook knows this board again, and can name it."""
    row = (as_count(value_of(sheet, "UndoCount")) or 0) % UNDO_ROWS
    return Change("Loads", [[typed, encode(board)]], row)


def load_chosen(sheet: Sheet) -> None:
    """Load what the box beside Load names or holds."""
    choice, shape = _chosen(sheet), sheet.shape("Arena")
    if (tight := choice.pattern.cropped()).fits(shape):
        return load(sheet, choice)
    rows, columns = map(max, shape, tight.shape)
    too_big = texts_in(language_of(sheet)).messages["too_big"]
    return sheet.write(telling(too_big.format(size=f"{columns}x{rows}"), notice="refused"))


def _chosen(sheet: Sheet) -> Choice:
    typed = as_text(value_of(sheet, "Pattern"))
    key = key_of(typed)
    for name, rle, keys, edges, repeats, counts, about, *_ in sheet.read("Library"):
        if f"|{key}|" in as_text(keys):
            needs = Needs(edges == "torus" if edges else None, bool(repeats), as_text(counts))
            title = as_text(name)
            return Choice(title, parse_rle(as_text(rle)), needs, as_text(about), title)
    title, shown = "RLE", typed
    for name, rle, _ in sheet.read("OwnPatterns"):
        if key and key_of(as_text(name)) == key:
            title = shown = as_text(name)
            typed = as_text(rle)
    with suppress(XlifeError):
        pattern = parse_rle(typed.replace("\r", ""))
        if "!" in typed and len(pattern.cells) and max(pattern.cropped().shape) <= MAX_SIDE:
            return Choice(title, pattern, typed=shown)
    raise Refusal("bad_pattern", "the library has no such pattern")


def _settings(sheet: Sheet) -> dict[str, Rule | bool | None]:
    """The settings that Load may change. One that is mistyped is None."""
    settings: dict[str, Rule | bool | None] = {"Rule": None}
    with suppress(XlifeError):
        settings["Rule"] = parse_rule(as_text(value_of(sheet, "Rule")))
    return settings | {name: as_switch(value_of(sheet, name)) for name in ("Torus", "StopOnRepeat")}


def _wanted(choice: Choice, rule: object) -> dict[str, Rule | bool | None]:
    pattern, needs = choice.pattern, choice.needs
    suits = needs.suit(rule if isinstance(rule, Rule) else None)
    return {
        "Rule": pattern.rule if suits else CONWAY,
        "Torus": needs.torus if pattern.torus is None else pattern.torus,
        "StopOnRepeat": False if needs.repeats else None,
    }


def _typed(setting: Rule | bool | None) -> object:
    return str(setting) if isinstance(setting, Rule) else setting


def _news(choice: Choice, changed: dict[str, Rule | bool | None], language: str) -> str:
    edges = "now_torus" if changed.get("Torus") else "now_bounded"
    keys = {"Rule": "now_rule", "Torus": edges, "StopOnRepeat": "now_repeating"}
    texts = texts_in(language).messages
    news = [texts[keys[name]].format(rule=value) for name, value in changed.items()]
    return " ".join([texts["loaded"].format(name=choice.name), *news])


def put(sheet: Sheet, pattern: Pattern) -> None:
    """Make a pattern in its arena the game, at its own generation and under its own laws."""
    store = LifeStore(sheet)
    laws = store.laws()
    former = {"Rule": str(laws.rule), "Torus": laws.torus}
    changes = remembering(store, new_game=True, former=former)
    changes += [Change.cell("Torus", pattern.laws.torus)]
    if pattern.laws.rule != laws.rule:
        changes.append(Change.cell("Rule", str(pattern.laws.rule)))
    actions.put(store, pattern.board, pattern.laws, pattern.generation, *changes)
