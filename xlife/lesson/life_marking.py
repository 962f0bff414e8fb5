"""Marking the Life lesson. Edition 1 has signs for marks, and neither counts nor an own rule."""

import numpy as np
from numpy.typing import NDArray

from xlife.lesson.marking import FULL_MARK, Marked, Work, plain
from xlife.lesson.variants import LAWS, Lesson, neighbour_counts
from xlife.lesson.wording import case_text
from xlife.lesson.workbook.places import BIRTH_MARKS, DEATH_MARKS, PLACES
from xlife.life.foreign.layout import rim_of
from xlife.life.rules.board import Laws, random_board
from xlife.life.store import is_alive
from xlife.life.workbook.trials import Trial, trial_boards
from xlife.spreadsheet.area import Area, Place
from xlife.spreadsheet.calculator import Calculator
from xlife.spreadsheet.sheet import Unreadable, as_text, value_of
from xlife.spreadsheet.xlsx_book import XlsxBook

_COUNTED_BOARDS = 6


class LifeWork(Work):
    def __init__(self, book: XlsxBook, lesson: Lesson, pupil: int) -> None:
        super().__init__(book, lesson.language)
        self._lesson, self._variant, self._edition = lesson, lesson.variants[pupil], lesson.edition

    def marked(self) -> list[Marked]:
        field = self._area("TorusField")
        torus = self.by_formula(field, field.grown(1), rim_of(field), self._rim_faults)
        return [self._by_hand(), self._formulas(), torus, self._fate()]

    def copied_from(self) -> list[int]:
        """The other pupils whose answers to task 1 these are."""
        changes, variants = self._changes(), enumerate(self._lesson.variants)
        fitting = [pupil for pupil, variant in variants if np.array_equal(changes, variant.changes)]
        return [] if np.array_equal(changes, self._variant.changes) else fitting

    def did_extra(self) -> bool:
        if self._edition == 1:
            return False
        board = np.pad(self._drawing("Sketch"), 1)
        is_still = np.array_equal(LAWS.next_board(board), board)
        return is_still and bool(board.sum() == self._variant.extra_cells)

    def _changes(self) -> NDArray[np.int64]:
        """The pupil's marks: 1 for a birth, -1 for a death and 2 for a mark that is neither."""
        births, deaths = BIRTH_MARKS[self._edition], DEATH_MARKS[self._edition]
        signs = {"": 0} | dict.fromkeys(births, 1) | dict.fromkeys(deaths, -1)
        rows = self.book.cells(self._area("Changes"))
        return np.array(
            [[signs.get(as_text(mark).strip(" ").upper(), 2) for mark in row] for row in rows]
        )

    def _drawing(self, name: str) -> NDArray[np.bool_]:
        return np.array([[*map(is_alive, row)] for row in self.book.cells(self._area(name))])

    def _by_hand(self) -> Marked:
        board, changes = self._variant.by_hand, self._variant.changes
        following, drawn = LAWS.next_board(board), self._drawing("Drawn")
        if not drawn.any() and not self._changes().any():
            return Marked(0, self.texts["not_done"])
        keys = np.select([changes > 0, changes < 0], ["mark_birth", "mark_death"], "mark_none")
        wrong_marks = self._faults("Changes", self._changes() != changes, keys)
        keys = np.where(following, "should_live", "should_be_dead")
        wrong_cells = self._faults("Drawn", drawn != following, keys)
        faults = wrong_marks | wrong_cells
        mark = FULL_MARK - bool(wrong_marks) - bool(wrong_cells)
        return Marked(mark, next(iter(faults.values()), None), tuple(faults))

    def _faults(
        self, name: str, wrong: NDArray[np.bool_], keys: NDArray[np.str_]
    ) -> dict[str, str]:
        board, faults = self._variant.by_hand, {}
        for row, column in np.argwhere(wrong).tolist():
            cell = self._area(name).part(row, column).relative
            text = self._case(board, (row, column), LAWS) or self.texts[keys[row, column]]
            faults[cell] = text.replace("{cell}", cell)
        return faults

    def _case(self, board: NDArray[np.bool_], at: Place, laws: Laws) -> str:
        """What becomes of a cell, as its mistake is explained after edition 1."""
        case = board[at], neighbour_counts(board)[at], laws.next_board(board)[at]
        reason = case_text(self.language, *map(int, case))
        return self.texts["case"].replace("{reason}", reason) if self._edition > 1 else ""

    def _formulas(self) -> Marked:
        """Task 2. Its second mark needs the pupil's own rule, which no neighbour has."""
        conway = self._rule("RuleField", "RuleAnswers", LAWS)
        if self._edition == 1:
            return conway
        if conway.mark < FULL_MARK:
            field, area = self._area("RuleField"), self._area("Counts")
            counts = self.by_formula(field, area, area.places(), self._count_faults)
            if counts.mark == FULL_MARK:
                return conway._replace(mark=1, formula=conway.formula or counts.formula)
            return counts._replace(mark=0) if counts.formula and not conway.mark else conway
        own = self._rule("OwnField", "OwnAnswers", Laws(self._variant.own_rule, torus=False))
        own = own._replace(doubt=own.doubt or conway.doubt, formula=own.formula or conway.formula)
        if own.mark == FULL_MARK:
            return own
        return own._replace(mark=1, mistake=self.texts["own_rule"].format(mistake=own.mistake))

    def _rule(self, field_name: str, answers_name: str, laws: Laws) -> Marked:
        field, answers = self._area(field_name), self._area(answers_name)

        def faults_in(calculator: Calculator) -> dict[Place, str]:
            trial, faults = (
                Trial(calculator, field, answers, laws.next_board, dead=0),
                dict[Place, str](),
            )
            for (row, column), board in trial.run(trial_boards(answers.shape)).items():
                text = self.texts["formula_live" if board[row, column] else "formula_dead"]
                text = self._case(board, (row, column), laws) or text
                if not faults and isinstance(
                    result := trial.results(board)[row][column], Unreadable
                ):
                    text = self.texts["formula_error"].replace("{error}", str(result))
                count = str(neighbour_counts(board)[row, column])
                faults[answers.part(row, column).corner] = text.replace("{count}", count)
            return faults

        return self.by_formula(field, answers, answers.places(), faults_in)

    def _count_faults(self, calculator: Calculator) -> dict[Place, str]:
        field, area, faults = self._area("RuleField"), self._area("Counts"), dict[Place, str]()
        for seed in range(_COUNTED_BOARDS):
            board = random_board(field.shape, field.size // 2, seed)
            (results,) = calculator.evaluate([(field, board.astype(int).tolist())], [area])
            for (row, column), count in np.ndenumerate(neighbour_counts(board)):
                if (result := results[row][column]) != count:
                    key = (
                        "counts_itself"
                        if board[row, column] and result == count + 1
                        else "miscounted"
                    )
                    faults.setdefault(area.part(row, column).corner, self.texts[key])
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
                faults[row, column] = self.texts["rim"].replace("{source}", address)
        return faults

    def _fate(self) -> Marked:
        film = self._variant.film
        right = {"fate": self.labels[film.fate], "since": film.since, "period": film.period}
        given = {key: value_of(self.book, f"{key}Answer") for key in right}
        if all(answer is None for answer in given.values()):
            return Marked(0, self.texts["not_done"])
        for key in list(right)[: 3 if film.period > 1 else 2]:
            if plain(given[key]) != plain(right[key]):
                cell = self.book.address(f"{key}Answer", 0, 0)
                return Marked(int(key != "fate"), self.texts[key].format(**right), (cell,))
        return Marked(FULL_MARK)

    def _area(self, name: str) -> Area:
        return self.area(name, PLACES[name].shape)
