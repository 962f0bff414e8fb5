"""Checking many files at once, each according to its kind."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from xlife.errors import XlifeError
from xlife.fifteen.checking import check_puzzle
from xlife.game import Checked
from xlife.lesson.classroom import Classroom, lesson_of, role_of
from xlife.lesson.workbook.identity import KEY, MARKS, PUPIL
from xlife.life.checking import check_life
from xlife.life.foreign.layout import Flags
from xlife.spreadsheet.calculator import CannotEvaluate
from xlife.spreadsheet.converting import with_formulas
from xlife.spreadsheet.xlsx_book import XlsxBook

_MAX_WORKERS = 4


@dataclass
class Batch:
    """`labels` gives each file's path within the folder that was named. `strict` raises."""

    labels: Mapping[Path, str]
    flags: Flags
    strict: bool

    def __post_init__(self) -> None:
        self._books = with_formulas(self.labels)
        lesson = lesson_of([book for book in self._books.values() if isinstance(book, XlsxBook)])
        self.classroom = Classroom(lesson, self.labels) if lesson else None

    def run(self, progress: Callable[[int, int], None] | None) -> list[Checked]:
        reports = []
        pool = ThreadPoolExecutor(min(_MAX_WORKERS, os.cpu_count() or 1))
        try:
            for done, report in enumerate(pool.map(self._check, self.labels), 1):
                reports += [report] if report else []
                if progress:
                    progress(done, len(self.labels))
        finally:
            pool.shutdown(cancel_futures=True)
        return reports

    def _check(self, path: Path) -> Checked | None:
        """None for the teacher's own files."""
        book = self._books.pop(path)
        try:
            if isinstance(book, XlifeError):
                raise book
            role = role_of(book)
            if role in (KEY, MARKS):
                return None
            if role == PUPIL and self.classroom:
                return self.classroom.mark(path, book)
            if role == "fifteen":
                return check_puzzle(str(path), book)
            return check_life(str(path), book, self.flags)
        except XlifeError as error:
            if self.strict and not isinstance(error, CannotEvaluate):
                raise XlifeError(f"{path}: {error}") from None
            return Checked(str(path), False, problem=str(error))
