"""Marking a class's handed-in files: whose each one is, and whose is missing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from xlife.game import Checked
from xlife.lesson.class_lists import pupil_named_in
from xlife.lesson.marking import FULL_MARK, Work
from xlife.lesson.variants import Lesson
from xlife.lesson.wording import texts_in
from xlife.lesson.workbook.identity import read_identity
from xlife.spreadsheet.xlsx_book import XlsxBook


class Classroom:
    """`labels` gives each file's path within the folder that was named."""

    def __init__(self, lesson: Lesson, labels: Mapping[Path, str]) -> None:
        self.lesson, self._labels = lesson, labels
        self._texts = texts_in(lesson.language).findings
        self._owners: dict[str, int] = {}

    def mark(self, path: Path, book: XlsxBook) -> Checked:
        lesson, stamped = read_identity(book)
        notes, owner = [], stamped
        if (
            lesson.seed != self.lesson.seed
            or lesson.pupils[stamped] not in self.lesson.pupils[stamped : stamped + 1]
        ):
            notes.append(self._texts["other_lesson"])
        else:
            lesson, named = self.lesson, self._named(path)
            owner = self._owners[str(path)] = stamped if named is None else named
        work = Work(book, lesson.variants[owner], lesson.language)
        tasks, changes = work.marked(), work.changes()
        if owner != stamped:
            notes.append(self._texts["variant"].format(name=lesson.pupils[stamped]))
        elif not np.array_equal(changes, lesson.variants[owner].changes):
            notes += [
                self._texts["copied"].format(name=name)
                for name, variant in zip(lesson.pupils, lesson.variants, strict=True)
                if np.array_equal(changes, variant.changes)
            ]
        numbered = list(enumerate(tasks, 1))
        notes += [self._texts["pasted"].format(number=n) for n, task in numbered if task.pasted]
        number, first = next(
            (entry for entry in numbered if entry[1].mark < FULL_MARK), (0, tasks[0])
        )
        problem = (
            self._texts["task"].format(number=number, mistake=first.mistake) if number else None
        )
        return Checked(
            str(path),
            not (problem or notes),
            first.wrong_cells,
            problem or " ".join(notes) or None,
            pupil=lesson.pupils[owner],
            marks=tuple(task.mark for task in tasks),
            notes=tuple(notes),
        )

    def register(self, reports: list[Checked], *, whole_class: bool) -> list[Checked]:
        """In the order of the class list, with an entry of no path for each missing file."""
        rows = [self._placed(report) for report in reports]
        counts = Counter(owner for owner, _ in rows)
        rows = [
            (
                owner,
                _noted(report, self._texts["twice"])
                if owner is not None and counts[owner] > 1
                else report,
            )
            for owner, report in rows
        ]
        missing = Checked(
            "", False, problem=self._texts["missing"], notes=(self._texts["missing"],)
        )
        pupils = enumerate(self.lesson.pupils if whole_class else ())
        rows += [
            (index, replace(missing, pupil=name)) for index, name in pupils if not counts[index]
        ]
        rows.sort(key=lambda row: len(self.lesson.pupils) if row[0] is None else row[0])
        return [report for _, report in rows]

    def _placed(self, report: Checked) -> tuple[int | None, Checked]:
        if report.marks:
            return self._owners.get(report.path), report
        owner = self._named(Path(report.path))
        note = self._texts["unreadable"].format(reason=report.problem)
        report = _noted(report, self._texts["not_a_lesson"] if report.ok else note)
        return owner, replace(report, pupil=None if owner is None else self.lesson.pupils[owner])

    def _named(self, path: Path) -> int | None:
        """A folder with one file comes first: a school's site may file each under its sender."""
        folder, _, name = self._labels[path].rpartition("/")
        alone = sum(label.startswith(f"{folder}/") for label in self._labels.values()) == 1
        owners = (pupil_named_in(text, self.lesson.pupils) for text in (folder * alone, name))
        return next((owner for owner in owners if owner is not None), None)


def _noted(report: Checked, note: str) -> Checked:
    return replace(report, notes=(*report.notes, note))
