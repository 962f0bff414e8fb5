"""Today's format. An adapter for an older one overrides what was different then."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from xlife.errors import XlifeError
from xlife.frame.game import Kind
from xlife.frame.options import MAX_SPEED
from xlife.frame.recording import read_record, recorded_digests, recorded_macros, recorded_names
from xlife.lesson.plan import Lesson
from xlife.lesson.workbook.identity import plan_in, read_identity
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.book import Book
from xlife.spreadsheet.cells.sheet import OwnNames, Rows, Sheet, as_count, value_of
from xlife.spreadsheet.repair.procedures import Digests
from xlife.spreadsheet.repair.record import Record
from xlife.spreadsheet.xlsx.book import XlsxBook

if TYPE_CHECKING:
    from xlife.lesson.classroom import Dealt


class Format:
    trusted_macros: ClassVar[Mapping[str, str]] = {}  # by game, the fingerprint of its release's
    lacking_macros: Collection[str] = ()  # those that Python would otherwise call
    max_speed = MAX_SPEED
    has_todays_tabs = True
    takes_own_buttons = True
    stand_ins: ClassVar[Mapping[str, Rows]] = {}  # for names that it lacks, if not an empty cell

    def names(self, sheet: Sheet, kind: Kind) -> dict[str, str]:
        """The workbook's defined names that are xlife's, as `OwnNames` takes them."""
        return dict.fromkeys(recorded_names(sheet), "")

    def record(self, book: XlsxBook, kind: Kind, rebuilt: Callable[[], XlsxBook]) -> Record:
        """What xlife wrote into a workbook. `rebuilt` gives today's of its size and language."""
        return read_record(book)

    def digests(self, book: XlsxBook, kind: Kind) -> Collection[str]:
        """The digests of all that xlife wrote into cells, or none where they are not known."""
        with suppress(XlifeError):
            return recorded_digests(book)
        return ()

    def macros(self, book: XlsxBook, kind: Kind) -> Digests:
        """The VBA that xlife wrote into a workbook."""
        return recorded_macros(book)

    def present(self, sheet: Sheet, kind: Kind) -> tuple[Kind, OwnNames]:
        """The kind, less what xlife has gained since the workbook was built, and its `Sheet`."""
        own = kind.view(sheet, self.names(sheet, kind), self.stand_ins)
        formulas = {name: formula for name, formula in kind.formulas.items() if own.has(name)}
        return replace(kind, ranges=list(filter(own.has, kind.ranges)), formulas=formulas), own

    def lesson(self, book: Book) -> tuple[Lesson, int]:
        """The lesson that a workbook belongs to, and its pupil's place in the class."""
        return read_identity(book, plan_in(book))

    def dealt(self, lesson: Lesson) -> "Dealt":
        """Each pupil's tasks."""
        from xlife.lesson.course import dealt

        return dealt(lesson.known_plan, lesson.seed, len(lesson.pupils))

    def marks(self, book: Book) -> tuple[Area, int, bool]:
        """Of a lesson's marks: the tasks' cells, the most, and whether totals were formulas."""
        return book.area("TaskMarks"), as_count(value_of(book, "OutOf")) or 0, True
