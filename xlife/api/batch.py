"""Checking many files at once, each according to its kind."""

import os
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from xlife.api.common import Progress
from xlife.errors import XlifeError
from xlife.game import Checked, Flags
from xlife.games import kind_of, playable
from xlife.lesson.classroom import Classroom
from xlife.lesson.variants import Lesson
from xlife.lesson.workbook.identity import Role, read_identity
from xlife.life import checking as life
from xlife.spreadsheet.calculator import CannotEvaluate
from xlife.spreadsheet.converting import with_formulas
from xlife.spreadsheet.xlsx_book import XlsxBook

_MAX_WORKERS = 4


@dataclass
class Batch:
    """Files to check, with `labels` that give their paths in a folder. `strict` lets errors out."""

    labels: Mapping[Path, str]
    flags: Flags
    strict: bool

    def __post_init__(self) -> None:
        self._books = with_formulas(self.labels)
        lesson = self._commonest_lesson()
        self.classroom = Classroom(lesson, self.labels) if lesson else None

    def run(self, progress: Progress | None) -> list[Checked]:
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

    def _commonest_lesson(self) -> Lesson | None:
        votes = Counter[Lesson]()
        for book in self._books.values():
            with suppress(XlifeError):
                if isinstance(book, XlsxBook) and kind_of(book) in (Role.PUPIL, Role.KEY):
                    votes[read_identity(book)[0]] += 1
        return votes.most_common(1)[0][0] if votes else None

    def _check(self, path: Path) -> Checked | None:
        """Check or mark one file. The teacher's own files give None."""
        book = self._books.pop(path)
        try:
            if isinstance(book, XlifeError):
                raise book
            found = kind_of(book)
            if found in (Role.KEY, Role.MARKS):
                return None
            if found is Role.PUPIL and self.classroom:
                return self.classroom.mark(path, book)
            if (kind := playable(found)) is None:
                return life.check(str(path), book, None, self.flags)
            if kind.game.check is None:
                raise XlifeError(f"the game {kind.game.name!r} has no check")
            return kind.game.check(str(path), book, kind, self.flags)
        except XlifeError as error:
            if self.strict and not isinstance(error, CannotEvaluate):
                raise XlifeError(f"{path}: {error}") from None
            return Checked(str(path), False, problem=str(error))
