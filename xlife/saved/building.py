"""Making a workbook of any kind: a new one, or one that takes over the game of another."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from xlife.errors import XlifeError
from xlife.frame.game import Blueprint, Export, Game, Kind, Start
from xlife.frame.named_formulas import AT_REST, engine_caption, engine_named, interpreter_setting
from xlife.frame.options import MAX_SPEED
from xlife.frame.texts import read_texts
from xlife.games import kind_for, worksheet_functions
from xlife.saved.formats import as_today, format_of
from xlife.saved.opening import SavedGame
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import (
    Change,
    OwnNames,
    Rows,
    Sheet,
    as_count,
    as_switch,
    as_text,
    value_of,
)
from xlife.spreadsheet.evaluate import stale_results
from xlife.spreadsheet.evaluate.calculator import CannotEvaluate
from xlife.spreadsheet.evaluate.dependencies import Dependencies
from xlife.spreadsheet.repair.record import formula_digest
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.system.interpreter import verified_interpreter

if TYPE_CHECKING:
    from xlife.frame.draft import Draft

# Adds sheets before the game's. They count as the user's own.
Preface = Callable[["Draft"], None]


def build(kind: Kind, blueprint: Blueprint, preface: Preface | None = None) -> XlsxBook:
    """Build a workbook with its game's builder, which only now brings in openpyxl."""
    from xlife.frame.draft import Draft
    from xlife.saved.macros import modules_of

    game, language = kind.game, blueprint.language
    modules = modules_of(game) if kind.macros else None
    draft = Draft(game.name, language, read_texts(game.package, language), modules)
    if preface:
        preface(draft)
        draft.unrecorded = draft.book.sheetnames
    book: XlsxBook = import_module(f"{game.package}.workbook.build").build(draft, blueprint)
    return book


def finished_bytes(book: XlsxBook, kind: Kind | None, *, rebuilt: bool = False) -> bytes:
    """The file at rest, with its formulas' results. `kind` is None for a user's own board."""
    edited = store_our_results(book, kind) if kind else []
    sheets = [book.area(name).sheet for name in (kind.compiled if kind else ())]
    stale_results.refresh(book, worksheet_functions(), edited, rebuilt=rebuilt, completing=sheets)
    book.ask_for_recalculation()
    return book.package.to_bytes()


def store_our_results(book: XlsxBook, kind: Kind) -> list[Area]:
    """Put a workbook at rest, and store what xlife's own formulas then give.

    Returns the named formulas that are left out: for the compiler, or since edits reach them.
    """
    digests = format_of(book).digests(book, kind)
    kind, sheet = as_today(book, kind)
    sheet.write([Change.cell(name, at) for name, at in AT_REST.items() if book.find(name)])
    kind.catch_up(sheet)
    facts, results = kind.facts(sheet), dict[str, Rows]()
    sheet.write([Change.cell(name, value) for name, value in facts.kept_by_macros().items()])
    cells = {name: book.area(name) for name in kind.formulas}
    left_out = _reached_by_edits(book, list(cells.values()), digests) if digests else set()
    for name, formula in kind.formulas.items():
        with suppress(CannotEvaluate):
            if cells[name] not in left_out and formula.result is not None:
                results[name] = [[formula.result_for(facts)]]
    with suppress(CannotEvaluate):
        results |= {name: rows for name, rows in kind.tables(facts).items() if sheet.has(name)}
    book.store_all([(book.area(name), rows) for name, rows in results.items()])
    return [cell for name, cell in cells.items() if name not in results]


def _reached_by_edits(book: XlsxBook, cells: list[Area], digests: Collection[str]) -> set[Area]:
    """Those of these cells whose formulas are not xlife's, or read one that is not."""
    texts = {cell: book.formulas(cell.sheet).get(cell.corner) for cell in cells}
    edited = {
        c for c, text in texts.items() if not text or formula_digest(text, c.corner) not in digests
    }
    formulas = [cell for cell, text in texts.items() if text]
    return edited and edited | Dependencies(book).dependents(formulas, edited)


def new_file(
    game: Game, suffix: str, start: Start, *, portable: bool = True, preface: Preface | None = None
) -> bytes:
    """A new workbook's bytes. Unless it is to be portable, it names this Python for the add-in."""
    kind = kind_for(game, suffix)
    book = build(kind, start.blueprint, preface)
    start.begin(as_today(book, kind)[1], kind)
    if kind.macros and not portable and (interpreter := verified_interpreter()):
        book.write([interpreter_setting(interpreter)])
    return finished_bytes(book, kind)


def exported(game: Game, position: object, wanted: Export) -> bytes:
    """A position as a file of any format that its game has."""
    made = game.export(position, wanted)
    return made if isinstance(made, bytes) else new_file(game, wanted.suffix, made)


def converted(saved: SavedGame, suffix: str) -> bytes:
    """A new file that holds the game and its settings, and nothing else of the old one."""
    game = saved.game
    # A game that is played by no named board has only its position to hand on.
    if suffix in game.exports or not game.actions or saved.sheet.area(game.board).size == 1:
        return exported(game, game.position(saved.sheet), Export(suffix))
    kind = kind_for(game, suffix)
    state = read_state(saved.sheet, kind.ranges)
    language = read_state(saved.sheet, ["XlifeLanguage"]).get("XlifeLanguage", [[None]])[0][0]
    book = build(
        kind, blueprint_for(state, saved.sheet.shape(game.board), as_text(language) or "en")
    )
    write_state(book, state)
    if game.convert:
        game.convert(saved.sheet, as_today(book, kind)[1])
    return finished_bytes(book, kind)


def read_state(sheet: Sheet, names: Iterable[str]) -> dict[str, Rows]:
    """Read those of these ranges that are there and can be read."""
    state = {}
    for name in names:
        with suppress(XlifeError):
            if not isinstance(sheet, OwnNames) or sheet.has(name):
                state[name] = sheet.read(name)
    return state


def blueprint_for(state: Mapping[str, Rows], shape: tuple[int, int], language: str) -> Blueprint:
    """The blueprint of a workbook whose controls are set for that state."""
    settings = {name: rows[0][0] for name, rows in state.items()}
    speed = as_count(settings.get("Speed"))
    speed = None if speed is None else min(speed, MAX_SPEED)
    return Blueprint(shape, language, speed=speed, settings=settings)


def write_state(book: XlsxBook, state: Mapping[str, Rows]) -> None:
    """Write a state into a new workbook. What is empty, or has lost its shape, stays as new."""
    for name, rows in state.items():
        if (len(rows), len(rows[0])) == book.area(name).shape and rows != [[None]]:
            if isinstance(book.read(name)[0][0], bool):
                rows = [[as_switch(rows[0][0]) is not False]]
            elif name == "Engine" and (engine := engine_named(rows[0][0])):
                rows = [[engine_caption(engine, as_text(value_of(book, "XlifeLanguage")))]]
            book.write([Change(name, rows)])
