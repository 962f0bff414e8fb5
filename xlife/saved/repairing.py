"""The repair of a whole workbook, or of its controls alone."""

from collections import Counter

from lxml import etree

from xlife.errors import XlifeError
from xlife.games import KINDS, Kind
from xlife.life import actions as life
from xlife.life.options import PALETTES, Palette
from xlife.life.rules.board import Shape
from xlife.life.wording import texts_in
from xlife.saved.building import blank, carry_over
from xlife.saved.editing import finished_bytes
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.book import FORMAT_VERSION
from xlife.spreadsheet.inserted import Inserted
from xlife.spreadsheet.package import MAIN, Package
from xlife.spreadsheet.repair.drawings import restore_chart, restore_controls
from xlife.spreadsheet.repair.styles import StyleGraft
from xlife.spreadsheet.repair.worksheets import add_sheet, code_name, overlay, set_code_name
from xlife.spreadsheet.sheet import value_of
from xlife.spreadsheet.texts import LANGUAGES
from xlife.spreadsheet.values import as_count, as_text
from xlife.spreadsheet.vba_project import with_macros
from xlife.spreadsheet.xlsx_book import XlsxBook

# Names that only one kind has, and the names that have a board's shape, the surest first.
_TELLTALES = {
    ("life", ".xlsx"): {"ahead", "view"},
    ("fifteen", ".xlsx"): {"typed", "deal"},
    ("life", ".xlsm"): {"sparearena", "alive", "rowcodes"},
    ("fifteen", ".xlsm"): {"spareboard", "tiles", "playedto"},
}
_SHAPED_LIKE_THE_BOARD = ("SpareArena", "SpareBoard", "Alive", "View", "Deal", "Arena", "Board")
_MAX_INSERTED = 10_000


class Repair:
    def __init__(self, book: XlsxBook) -> None:
        self._book, self.kind = book, _kind(book)
        self.notes: list[str] = []
        for title, part in book.sheet_parts.items():
            if part not in book.package.parts:
                book.package.parts[part] = (
                    f'<worksheet xmlns="{MAIN[1:-1]}"><sheetData/></worksheet>'.encode()
                )
                self.notes.append(f"the sheet {title!r} was missing from the file")
        if (
            book.find("XlifeFormat")
            and (as_count(value_of(book, "XlifeFormat")) or 0) > FORMAT_VERSION
        ):
            raise XlifeError("the workbook has a newer format; upgrade xlife")
        shape = self._shape()
        self._fresh = blank(
            self.kind, shape, book, _language(book), _palette(book), self._inserted()
        )
        self._titles = self._match_sheets()

    def everything(self) -> bytes:
        book, fresh = self._book, self._fresh
        moved = self._moved_sheets()
        self._find_lost_state(moved)
        spare = book.find("SpareArena") or book.find("View")
        if spare and spare.shape != fresh.area("Arena").shape:
            book.names |= {"history": "", "landmarks": ""}
            self.notes.append("the arena has changed its size, so its history begins afresh")
        carry_over(book, fresh, self.kind)
        if self.kind.game == "life" and not book.find("Arena") and life.resume(fresh):
            self.notes.append("the board and its laws are the last that history holds")
        styles = StyleGraft(fresh.package, book.package)
        for title in fresh.titles:
            if title not in self._titles:
                self._titles[title] = add_sheet(book, title, fresh)
            elif title in moved and code_name(fresh, title) != "SpareSheet":
                self.notes.append(
                    f"the sheet {self._titles[title]!r} had lost its layout and was made anew; "
                    "anything of yours on it is in the old file"
                )
            overlay(fresh, title, book, self._titles[title], styles, clear=title in moved)
        self._restore_names()
        for title, own in self._titles.items():
            restore_chart(fresh, title, book, own, self._titles)
        return finished_bytes(XlsxBook(Package(self.controls())))

    def controls(self) -> bytes:
        """The controls, code names and macros, which is all that LibreOffice's Save spoils."""
        book, fresh = self._book, self._fresh
        for title, own in self._titles.items():
            restore_controls(fresh, title, book, own)
            set_code_name(book, own, code_name(fresh, title))
        book.name_xlife_as_writer()
        if self.kind.suffix == ".xlsx":
            return book.package.to_bytes()
        return with_macros(book.package, self.kind.game)

    def _shape(self) -> Shape:
        """Rows or columns inserted into the board make it larger, and it is rebuilt so."""
        if board := self._framed():
            return board.shape
        for name in _SHAPED_LIKE_THE_BOARD:
            if area := self._book.find(name):
                return area.shape
        raise XlifeError("too little of it is left to tell its size; use another copy")

    def _framed(self) -> Area | None:
        """Where the board belongs. Cut can move its name, but not its frame's."""
        frame = self._book.find("ArenaFrame") or self._book.find("BoardFrame")
        return frame and frame.grown(-1)

    def _inserted(self) -> Inserted:
        board = self._framed() or self._book.find("Board") or self._book.find("Arena")
        status = self._book.find("Status")
        rows, columns = (board.top - 5, board.left - 3) if board else (0, 0)
        rows, columns = (count if 0 < count < _MAX_INSERTED else 0 for count in (rows, columns))
        above = min(max(0, status.top - 2), rows) if status else rows
        return Inserted(above, rows - above, columns)

    def _match_sheets(self) -> dict[str, str]:
        """The damaged workbook's title for each fresh sheet: by names, code name or content."""
        book, fresh = self._book, self._fresh
        votes = Counter(
            (fresh.area(name).sheet, area.sheet)
            for name in fresh.names
            if (area := book.find(name))
        )
        pairs = [pair for pair, _ in votes.most_common()]
        for title in fresh.titles:
            pairs += [
                (title, own)
                for own in book.titles
                if code_name(book, own) == code_name(fresh, title)
            ]
        pairs += [
            (title, title) for title in fresh.titles if title == "xlwings.conf" in book.titles
        ]
        titles: dict[str, str] = {}
        for title, own in pairs:
            if title not in titles and own not in titles.values():
                titles[title] = own
        return titles

    def _moved_sheets(self) -> set[str]:
        """Those on which cells were shifted in ways that the fresh layout does not follow."""
        moved = set()
        for name in self._fresh.names.keys() - {self.kind.board.lower()}:
            built, now = self._fresh.area(name), self._book.find(name)
            if now and now.sheet == self._titles.get(built.sheet) and now.corner != built.corner:
                moved.add(built.sheet)
        return moved

    def _find_lost_state(self, moved: set[str]) -> None:
        """A lost name is looked for in its usual place. So is a board that Cut has resized."""
        for name in self.kind.state:
            built, now = self._fresh.area(name), self._book.find(name)
            lost = now is None or (name == self.kind.board and now.shape != built.shape)
            if lost and built.sheet in self._titles.keys() - moved:
                self._book.names[name.lower()] = built.on(self._titles[built.sheet]).qualified
            elif lost:
                self.notes.append(f"{name} was lost")

    def _restore_names(self) -> None:
        package = self._book.package
        fresh_names = self._fresh.package.read_xml(self._fresh.package.workbook_part)
        workbook = package.edit_xml(package.workbook_part)
        names = workbook.find(f"{MAIN}definedNames")
        assert names is not None, "it was recognised by its names"
        for entry in list(names):
            if entry.get("name", "").lower() in self._fresh.names and not entry.get("localSheetId"):
                names.remove(entry)
        for entry in fresh_names.iter(f"{MAIN}definedName"):
            area = self._fresh.area(name := entry.get("name", ""))
            restored = etree.SubElement(names, f"{MAIN}definedName", name=name)
            restored.text = area.on(self._titles[area.sheet]).qualified


def _language(book: XlsxBook) -> str:
    """Told from the sheets' titles if the cell that names it is lost."""
    if book.find("XlifeLanguage") and (named := value_of(book, "XlifeLanguage")) in LANGUAGES:
        return as_text(named)
    titles = set(book.titles)
    return max(LANGUAGES, key=lambda code: len(titles & {*texts_in(code).labels.values()}))


def _kind(book: XlsxBook) -> Kind:
    if {"pupils", "byhand"} & book.names.keys():
        raise XlifeError("a lesson is not repaired; `xlife lesson` with its --seed makes it again")
    for (game, suffix), telltales in _TELLTALES.items():
        if (
            telltales & book.names.keys()
            and {"xlifeformat", "xlifegame", "texts"} & book.names.keys()
        ):
            return next(kind for kind in KINDS if (kind.game, kind.suffix) == (game, suffix))
    raise XlifeError("xlife did not make this workbook, or its defined names are gone; use a copy")


def _palette(book: XlsxBook) -> Palette:
    parts = book.package.related(book.package.workbook_part, "styles").values()
    styles = b"".join(book.package.parts.get(part, b"") for part in parts).upper()
    return max(
        PALETTES.values(), key=lambda colours: sum(c.encode() in styles for c in colours[:4])
    )


def saved_by_libreoffice(book: XlsxBook) -> bool:
    """It drops the code names, without which no event reaches the macros."""
    return not code_name(book, book.area(_kind(book).board).sheet)
