"""Format 2, whose workbooks keep no record of what xlife wrote into them.

`format2.json.gz` supplies one. For each kind it has the defined names and, in each language, what
`survey` found on that release's sheets whose layout does not follow the board's size. Of the
panels and of the puzzle's tables, it has the digests of all that they may hold, and `surveying.py`
finds their places. The other sheets are laid out as today's build makes them, and a test of the
frozen workbooks says when that ends.
"""

import gzip
import json
from collections.abc import Callable, Collection
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar

from xlife.errors import damaged, repair_needed
from xlife.frame.game import Kind
from xlife.frame.recording import read_record
from xlife.lesson.plan import Entry, Lesson, Plan
from xlife.lesson.workbook.identity import read_identity
from xlife.saved.formats.surveying import names_on, old_panel, title_with, with_digests, with_looks
from xlife.saved.formats.today import Format
from xlife.spreadsheet.cells.area import Area, CellSet
from xlife.spreadsheet.cells.book import Book
from xlife.spreadsheet.cells.sheet import Sheet, as_text, value_of
from xlife.spreadsheet.repair.procedures import Digests
from xlife.spreadsheet.repair.record import UNKNOWN, Record, SheetRecord, from_json
from xlife.spreadsheet.xlsx.book import XlsxBook

if TYPE_CHECKING:
    from xlife.lesson.classroom import Dealt

_LESSONS = {
    "life": ("by_hand", "rule", "torus", "fate"),
    "fifteen": ("inversions", "distance", "search", "deal"),
}


class Format2(Format):
    takes_own_buttons = False
    trusted_macros: ClassVar = {
        "life": "795372ce34a95f98821b736a38337734a4e375dac648c712a964e72f6ace9211",
        "fifteen": "4eb470341661bbf5d5987623d68dbd806353fc9370f927413bc49e91df79aea8",
    }
    _file = "format2.json.gz"

    def names(self, sheet: Sheet, kind: Kind) -> dict[str, str]:
        return dict(self._released(kind)["names"])

    def record(self, book: XlsxBook, kind: Kind, rebuilt: Callable[[], XlsxBook]) -> Record:
        today, released = read_record(rebuilt()), self._released(kind)
        frozen = from_json(released.get(value_of(rebuilt(), "XlifeLanguage"), released["en"]))
        own = {name for name, alias in released["names"].items() if not alias}
        frozen["WorkingsSheet"] = self._workings(book, kind, frozen["WorkingsSheet"], today, own)
        (front, panel), *_ = today.items()
        frozen[front] = self._panel(book, kind, front, panel, own)
        record, placed = {}, frozen[front].names.keys()
        for code, sheet in (today | frozen).items():
            mine = own if code == front else own - placed
            if names := {name: area for name, area in sheet.names.items() if name in mine}:
                formerly = released.get("panels", {}).get(code, ())
                newer = [area for name, area in sheet.names.items() if name not in own]
                cells = {key: [*set(areas).difference(newer)] for key, areas in sheet.cells.items()}
                record[code] = sheet._replace(names=names, cells=cells, formerly=formerly)
        record.pop("MoreSheet", None)
        return record

    def _panel(
        self, book: XlsxBook, kind: Kind, code: str, today: SheetRecord, own: set[str]
    ) -> SheetRecord:
        released, board = self._released(kind), kind.game.board.lower()
        if not (title := title_with(book, own & today.names.keys())):
            return today._replace(names={})
        # Cut may have taken the board's name away.
        steady = {
            name: today.names[name] for name in (board, f"{board}frame") if name in today.names
        }
        known = {*released.get("panels", {}).get(code, ()), *today.cells}
        panel = old_panel(book, title, names_on(book, title, own) | steady, today, known)
        if "panels" not in released:
            return panel
        panel = with_looks(
            book, title, with_digests(book, title, panel, kind, known), released["looks"]
        )
        return panel._replace(rules={digest: [] for digest in released["rules"]})

    def _workings(
        self, book: XlsxBook, kind: Kind, frozen: SheetRecord, today: Record, own: set[str]
    ) -> SheetRecord:
        """Beside the named cells, the puzzle's sheet has tables that follow the board's size."""
        tables = own - frozen.names.keys()
        if "tiles" not in tables or not (title := title_with(book, frozen.names)):
            return _with_tables(frozen, today["WorkingsSheet"], own)
        names = names_on(book, title, tables)
        # With their headings.
        areas = [area.joined(area.part(-1, 0)) for area in names.values()]
        sheet = frozen._replace(names=names | frozen.names, cells=frozen.cells | {UNKNOWN: areas})
        known = self._released(kind).get("tables")
        return with_digests(book, title, sheet, kind, known) if known else sheet

    def digests(self, book: XlsxBook, kind: Kind) -> Collection[str]:
        released = self._released(kind)
        panels = [digest for digests in released.get("panels", {}).values() for digest in digests]
        return panels and {*panels, *from_json(released["en"])["WorkingsSheet"].cells}

    def lesson(self, book: Book) -> tuple[Lesson, int]:
        game = as_text(value_of(book, "LessonGame")) if book.find("LessonGame") else "life"
        if game not in _LESSONS:
            raise damaged("its hidden sheet no longer says which lesson it is")
        language = as_text(value_of(book, "XlifeLanguage"))
        return read_identity(book, Plan(game, language, tuple(map(Entry, _LESSONS[game]))))

    def dealt(self, lesson: Lesson) -> "Dealt":
        from xlife.saved.formats.lessons import dealt

        game, is_first = lesson.known_plan.game, lesson.edition == 1
        return dealt(game, lesson.seed, len(lesson.pupils), is_first=is_first)

    def marks(self, book: Book) -> tuple[Area, int, bool]:
        return Area(book.titles[0], 2, 2, 1, 4), 8, False

    def macros(self, book: XlsxBook, kind: Kind) -> Digests:
        return dict(self._released(kind)["macros"])

    def _released(self, kind: Kind) -> Any:
        if (label := kind.game.name + kind.suffix) not in _table(self._file):
            raise repair_needed("XlifeFormat has been changed")
        return _table(self._file)[label]


@cache
def _table(file: str) -> Any:
    return json.loads(gzip.decompress(files("xlife.saved.formats").joinpath(file).read_bytes()))


def _with_tables(frozen: SheetRecord, today: SheetRecord, own: set[str]) -> SheetRecord:
    last, cells = max(area.right for area in frozen.covered), dict(frozen.cells)
    names = {name: area for name, area in today.names.items() if area.left > last}
    # With their headings.
    newer = CellSet(
        area.joined(area.part(-1, 0)) for name, area in names.items() if name not in own
    )
    for digest, areas in today.cells.items():
        tables = [area for area in areas if area.left > last and not newer.touches(area)]
        cells[digest] = [*cells.get(digest, []), *tables]
    return frozen._replace(names=names | frozen.names, cells=cells, layout=today.layout)
