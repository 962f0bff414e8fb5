"""How an automaton lies in a workbook's named ranges, and which formulas step it."""

from contextlib import suppress

import numpy as np

from xlife.automaton import code
from xlife.automaton.code import States
from xlife.automaton.laws import Laws
from xlife.automaton.options import MAX_STATES
from xlife.automaton.position import Position
from xlife.automaton.settings import SLOTS, check_parameters, rule_in, setup_in
from xlife.automaton.setup import Rule, is_same
from xlife.automaton.state import AutomatonState, state_of
from xlife.automaton.stepping import BookFormulas, Formulas, SheetsStep, formulas_of
from xlife.automaton.stock import PRESENT, RELATIVE_NAMES, WORKINGS, Places, seen_by
from xlife.errors import XlifeError, repair_needed
from xlife.grids.rules.history import HISTORY_ROWS
from xlife.grids.rules.playthrough import Playthrough
from xlife.grids.store import Store
from xlife.spreadsheet.cells.area import Place
from xlife.spreadsheet.cells.book import Book
from xlife.spreadsheet.cells.sheet import Refusal, Rows, Sheet, as_count, as_text, value_of
from xlife.spreadsheet.evaluate.calculator import CannotEvaluate
from xlife.spreadsheet.formulas.compiler.values import from_rows
from xlife.spreadsheet.xlsx.book import XlsxBook

_KEPT_CELLS = 10**7  # of all the boards in history


def history_rows(shape: tuple[int, ...]) -> int:
    return min(HISTORY_ROWS, _KEPT_CELLS // (shape[0] * shape[1]))


class AutomatonStore(Store[Laws]):
    settings = ("PendingSetup", "Torus", "StopOnRepeat")

    def play(self) -> Playthrough[Laws]:
        self.torus()
        board, rule, generation = self.board(), rule_in(self.sheet), self.generation()
        book = self.sheet.whole()
        if not value_of(self.sheet, "PendingSetup"):
            check_parameters(self.sheet, rule)
        if isinstance(book, XlsxBook):
            formulas = _in_a_file(book, rule)
        elif isinstance(book, Book):
            formulas = self._by_its_macros(book, rule, board, generation)
        else:
            formulas = formulas_of(rule)
        arena = self.sheet.area("Arena") if isinstance(book, Book) else None
        return Playthrough(board, Laws(rule, formulas, generation, arena), generation, self.history)

    def rule_text(self) -> str:
        return setup_in(self.sheet).to_text()

    def board(self) -> States:
        rows = self.sheet.read("Arena")
        values = from_rows(rows)
        for row, column in np.argwhere((values < 0) | (values >= MAX_STATES) | (values % 1 > 0)):
            raise Refusal(
                "bad_cell",
                f"the arena's cell {self.sheet.address('Arena', row, column)} holds "
                f"{rows[row][column]}; type a whole number from 0 to {MAX_STATES - 1}",
            )
        return values.astype(np.uint8)

    def code(self) -> str:
        with suppress(Refusal):
            if value_of(self.sheet, "Problem") != "bad_cell":
                return code.encode(self.board())
        return as_text(value_of(self.sheet, "BoardCode"))

    def _by_its_macros(self, book: Book, rule: Rule, board: States, generation: int) -> Formulas:
        """For a workbook that is open, or whose formulas cannot be read: its macros have looked."""
        with suppress(XlifeError):
            if not value_of(self.sheet, "NeedsSheet"):
                (formulas := formulas_of(rule)).following(board, generation)
                return formulas
        if not book.is_open:
            return SheetsStep(board, -1, board, rule.formula)
        following = from_rows(self.sheet.read("NextStates"))
        sheets = SheetsStep(board, generation, following, rule.formula)
        sheets.is_timed = bool(as_count(value_of(self.sheet, "Varying")))
        return sheets

    def _history_size(self) -> int:
        return history_rows(self.shape)

    def _rows(self, board: States, laws: Laws | None) -> Rows:
        rows: Rows = board.tolist()
        return rows

    def _decode(self, text: str, /) -> States | None:
        return code.decode(text, self.shape)


def state_in(sheet: Sheet) -> AutomatonState:
    return state_of(AutomatonStore(sheet).play(), setup_in(sheet))


def position_in(sheet: Sheet) -> Position:
    return Position.of_play(AutomatonStore(sheet).play(), setup_in(sheet))


def check_layout(book: Book) -> None:
    following, present = book.area("NextGeneration"), book.area("Present")
    if seen_by(following).on(present.sheet) != present:
        raise repair_needed(f"rows or columns of the sheet {following.sheet!r} have been moved")


def cells_with(book: Book, formula: str) -> list[Place]:
    """The cells of `NextGeneration` that hold this formula."""
    following = book.area("NextGeneration")
    texts = {one.place: one.text for one in book.written(following.sheet)}
    alike = {text for text in set(texts.values()) if is_same(text, formula)}
    return [place for place in following.places() if texts.get(place) in alike]


def is_even(book: Book, rule: Rule) -> bool:
    """Whether every cell has the rule, and no setting is a formula."""
    if (key := ("even", rule.formula)) not in book.remembered:
        settings = map(book.area, ["States", "Seed", "Torus", *(value for _, value in SLOTS)])
        is_computed = any(cell.corner in book.formulas(cell.sheet) for cell in settings)
        is_filled = len(cells_with(book, rule.formula)) == book.area("NextGeneration").size
        book.remembered[key] = is_filled and not is_computed
    return bool(book.remembered[key])


def _in_a_file(book: XlsxBook, rule: Rule) -> Formulas:
    check_layout(book)
    with suppress(CannotEvaluate):
        if is_even(book, rule) and _has_our_workings(book):
            return formulas_of(rule)
    return BookFormulas(book, "NextGeneration", seed=rule.seed)


def _has_our_workings(book: XlsxBook) -> bool:
    """Whether the names that a rule reads mean what xlife made them mean."""
    present = book.area("Present")
    wanted = {cell.on(present.sheet): own for cell, own in Places("", present.shape).grid_cells()}
    wanted |= {book.area(name): f"={text}" for name, text in WORKINGS.items()}
    wanted[present.part(0, 0)] = f"={PRESENT}"
    sheets = {cell.sheet for cell in wanted}
    texts = {(title, one.place): one.text for title in sheets for one in book.written(title)}
    return all(
        is_same(book.names.get(n.lower(), ""), t) for n, t in RELATIVE_NAMES.items()
    ) and all(
        is_same(texts.get((cell.sheet, cell.corner), ""), own[1:])
        if isinstance(own, str)
        else book.cells(cell) == [[own]]
        for cell, own in wanted.items()
    )
