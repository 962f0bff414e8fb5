"""Marking the four tasks of one pupil's workbook: 2 for right, 1 for nearly, else 0."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlife.lesson.variants import LAWS, Variant, neighbour_counts
from xlife.lesson.wording import texts_in
from xlife.lesson.workbook.places import BIRTH_MARKS, DEATH_MARKS, PLACES
from xlife.life.foreign.layout import rim_of
from xlife.life.store import is_alive
from xlife.life.workbook.trials import Trial, trial_boards
from xlife.spreadsheet.area import Area, Place, addresses
from xlife.spreadsheet.calculator import Calculator, CannotEvaluate
from xlife.spreadsheet.formula_parts import parts_of
from xlife.spreadsheet.judging import Judge
from xlife.spreadsheet.package import damaged
from xlife.spreadsheet.sheet import Unreadable, as_text, value_of
from xlife.spreadsheet.xlsx_book import XlsxBook

FULL_MARK = 2

# The share of a task's cells that must hold right formulas for half its mark.
_NEARLY = 0.75
_Finder = Callable[[Calculator], dict[Place, str]]


class Marked(NamedTuple):
    mark: int
    mistake: str | None = None
    wrong_cells: tuple[str, ...] = ()
    pasted: bool = False
    doubt: str = ""  # why its formulas could not be judged, and have been given the benefit


class Work:
    """One pupil's workbook, from which nothing is taken but the answers."""

    def __init__(self, book: XlsxBook, variant: Variant, language: str) -> None:
        self._book, self._variant = book, variant
        self._texts, self._labels = texts_in(language).findings, texts_in(language).labels

    def marked(self) -> list[Marked]:
        answers, field = self._area("RuleAnswers"), self._area("TorusField")
        return [
            self._by_hand(),
            self._by_formula(self._area("RuleField"), answers, answers.places(), self._rule_faults),
            self._by_formula(field, field.grown(1), rim_of(field), self._rim_faults),
            self._fate(),
        ]

    def changes(self) -> NDArray[np.int64]:
        """The pupil's marks: 1 for a birth, -1 for a death and 2 for a mark that is neither."""
        signs = {"": 0} | dict.fromkeys(BIRTH_MARKS, 1) | dict.fromkeys(DEATH_MARKS, -1)
        rows = self._book.cells(self._area("Changes"))
        return np.array([[signs.get(as_text(mark).strip(" "), 2) for mark in row] for row in rows])

    def _by_hand(self) -> Marked:
        changes, following = self._variant.changes, LAWS.next_board(self._variant.by_hand)
        drawn = np.array([[*map(is_alive, row)] for row in self._book.cells(self._area("Drawn"))])
        if not drawn.any() and not self.changes().any():
            return Marked(0, self._texts["not_done"])
        keys = np.select([changes > 0, changes < 0], ["mark_birth", "mark_death"], "mark_none")
        wrong_marks = self._faults("Changes", self.changes() != changes, keys)
        keys = np.where(following, "should_live", "should_be_dead")
        wrong_cells = self._faults("Drawn", drawn != following, keys)
        faults = wrong_marks | wrong_cells
        mark = FULL_MARK - bool(wrong_marks) - bool(wrong_cells)
        return Marked(mark, next(iter(faults.values()), None), tuple(faults))

    def _faults(
        self, name: str, wrong: NDArray[np.bool_], keys: NDArray[np.str_]
    ) -> dict[str, str]:
        cells = {
            self._area(name).part(*at).relative: keys[*at] for at in np.argwhere(wrong).tolist()
        }
        return {cell: self._texts[key].format(cell=cell) for cell, key in cells.items()}

    def _by_formula(
        self, field: Area, area: Area, cells: Iterable[Place], faults_in: _Finder
    ) -> Marked:
        places, formulas = sorted(cells), self._book.formulas(area.sheet)
        values = dict(area.placed(self._book.cells(area)))
        bare = [place for place in places if _is_constant(formulas.get(place, "0"))]
        pasted = any(values[place] is not None or place in formulas for place in bare)
        if bare == places and not pasted:
            return Marked(0, self._texts["not_done"])

        def try_out(calculator: Calculator) -> tuple[dict[Place, str], list[Area]]:
            found = faults_in(calculator)
            return found, [Area(area.sheet, *place) for place in found if place not in bare]

        faults, doubt = dict[Place, str](), ""
        try:
            if bare != places:
                faults = Judge(self._book, [field], [area]).verdict(try_out)
        except CannotEvaluate as error:
            doubt = str(error)
        faults |= dict.fromkeys(bare, self._texts["no_formula"])
        wrong = addresses(sorted(faults))
        if not wrong:
            return Marked(FULL_MARK, doubt=doubt)
        mark = int(len(wrong) <= (1 - _NEARLY) * len(places))
        return Marked(mark, faults[min(faults)].replace("{cell}", wrong[0]), wrong, pasted, doubt)

    def _rule_faults(self, calculator: Calculator) -> dict[Place, str]:
        answers = self._area("RuleAnswers")
        trial = Trial(calculator, self._area("RuleField"), answers, LAWS.next_board, dead=0)
        faults: dict[Place, str] = {}
        for (row, column), board in trial.run(trial_boards(answers.shape)).items():
            text = self._texts["formula_live" if board[row, column] else "formula_dead"]
            if not faults and isinstance(result := trial.results(board)[row][column], Unreadable):
                text = self._texts["formula_error"].replace("{error}", str(result))
            count = str(neighbour_counts(board)[row, column])
            faults[answers.part(row, column).corner] = text.replace("{count}", count)
        return faults

    def _rim_faults(self, calculator: Calculator) -> dict[Place, str]:
        """Find the rim's wrong formulas, by numbers that show which cell each one reads."""
        field = self._area("TorusField")
        numbers, frame = 1000 + 7 * np.arange(field.size).reshape(field.shape), field.grown(1)
        (results,) = calculator.evaluate([(field, numbers.tolist())], [frame])
        faults: dict[Place, str] = {}
        for (row, column), result in frame.placed(results):
            source = (row - field.top) % field.rows, (column - field.left) % field.columns
            if result != numbers[source]:
                address = field.part(*source).relative
                faults[row, column] = self._texts["rim"].replace("{source}", address)
        return faults

    def _fate(self) -> Marked:
        film = self._variant.film
        right = {"fate": self._labels[film.fate], "since": film.since, "period": film.period}
        given = {key: value_of(self._book, f"{key}Answer") for key in right}
        if all(answer is None for answer in given.values()):
            return Marked(0, self._texts["not_done"])
        for key in list(right)[: 3 if film.period > 1 else 2]:
            if _plain(given[key]) != _plain(right[key]):
                cell = self._book.address(f"{key}Answer", 0, 0)
                return Marked(int(key != "fate"), self._texts[key].format(**right), (cell,))
        return Marked(FULL_MARK)

    def _area(self, name: str) -> Area:
        area = self._book.find(name)
        if area is None or area.shape != PLACES[name].shape or not area.grown(1).is_on_sheet:
            raise damaged(f"the cells of {name} were removed or resized")
        return area


def _is_constant(formula: str) -> bool:
    return bool((parts := parts_of(formula)) and parts.is_constant)


def _plain(answer: object) -> str:
    """Normalise an answer. A number may come as text, such as `08` or `9.`."""
    return re.sub(r"^0+|[.,]0*$", "", " ".join(as_text(answer).lower().split()))
