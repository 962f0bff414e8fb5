"""The hidden sheet that says which lesson a workbook belongs to, and to which pupil."""

from enum import Enum
from typing import TYPE_CHECKING

from xlife.lesson.names import MAX_PUPILS
from xlife.lesson.variants import Lesson
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.package import damaged
from xlife.spreadsheet.sheet import as_count, as_text, value_of

if TYPE_CHECKING:
    from xlife.spreadsheet.draft import Draft

# A lesson has nothing that a later format added, so every release can mark it.
_FORMAT = 1


class Role(Enum):
    """The sorts of workbook in a lesson, by what they hold in XlifeGame."""

    PUPIL, KEY, MARKS = "lesson", "lesson key", "lesson marks"


def add_identity(draft: "Draft", role: Role, lesson: Lesson | None, pupil: int = 0) -> None:
    """Add the hidden sheet. It lists the class, so that marking can tell who is missing."""
    title = draft.add_worksheet("Lesson", "LessonSheet", hidden=True).title
    values: dict[str, object] = {"XlifeFormat": _FORMAT, "XlifeGame": role.value}
    if lesson:
        values |= {"XlifeLanguage": lesson.language, "Seed": lesson.seed, "PupilNumber": pupil + 1}
        draft.name("Pupils", Area(title, 1, 3, len(lesson.pupils)))
        for row, name in enumerate(lesson.pupils, 1):
            draft.put_text(Area(title, row, 3), name)
    for row, (name, value) in enumerate(values.items(), 1):
        draft.put(Area(title, row, 1), name)
        draft.put(Area(title, row, 2), value, name)


def read_identity(book: Book) -> tuple[Lesson, int]:
    """The lesson, and the pupil's place in its list."""
    seed, number = (as_count(value_of(book, name)) for name in ("Seed", "PupilNumber"))
    pupils = tuple(as_text(row[0]) for row in book.read("Pupils"))
    if seed is None or number is None or not 1 <= number <= len(pupils) <= MAX_PUPILS:
        raise damaged("its hidden sheet no longer says whose it is")
    return Lesson(seed, pupils, as_text(value_of(book, "XlifeLanguage"))), number - 1
