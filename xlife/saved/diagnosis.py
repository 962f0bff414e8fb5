"""What a saved workbook of ours is, however damaged: its kind, its sheets, the user's changes."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from xlife.errors import XlifeError
from xlife.frame.game import Kind
from xlife.frame.inserted import Inserted
from xlife.frame.recording import read_record
from xlife.frame.texts import LANGUAGES, read_texts
from xlife.saved.building import blueprint_for, build, read_state
from xlife.saved.formats import likeliest_format
from xlife.saved.opening import kind_of
from xlife.spreadsheet.cells.area import Area, CellSet
from xlife.spreadsheet.cells.sheet import as_text, value_of
from xlife.spreadsheet.repair import worksheets
from xlife.spreadsheet.repair.keeping import Edit, lifted
from xlife.spreadsheet.repair.record import SheetRecord, edits, restyled, restyled_on
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN

_EMPTY_WORKSHEET = f'<worksheet xmlns="{MAIN[1:-1]}"><sheetData/></worksheet>'.encode()


class Diagnosis:
    """A workbook, matched with the record of its build. `notes` collects what it has lost."""

    def __init__(self, book: XlsxBook) -> None:
        self._book, self.notes = book, list[str]()
        for title, part in book.sheet_parts.items():
            if part not in book.package.parts:
                book.package.parts[part] = _EMPTY_WORKSHEET
                self.notes.append(f"the sheet {title!r} was missing from the file")
        self.kind = kind = _repairable_kind(book)
        self.format = likeliest_format(book, kind)
        try:
            own = self.format.names(book, kind)
        except XlifeError:
            own = dict.fromkeys([*book.names, *map(str.lower, kind.ranges)], "")
        self.own_names = {name for name, alias in own.items() if not alias}
        self.ranges = [name for name in kind.ranges if name.lower() in self.own_names]
        board = self._framed() or book.find(kind.game.board)
        self.blueprint = replace(
            blueprint_for(read_state(book, self.ranges), self._shape(), self._language()),
            colours=self._colours(),
            inserted=Inserted.before(board, book.find("Status")),
        )
        try:
            self.built = self.format.record(book, kind, lambda: self.todays)
        except XlifeError:
            self.built = read_record(self.todays)
        self._note_size_chosen_by_macros()
        self.titles = self._match_sheets()  # the workbook's own, by their code names
        # Those whose cells lie where the record has them.
        self.whole = {code: own for code, own in self.titles.items() if self._find_layout(code)}

    @cached_property
    def todays(self) -> XlsxBook:
        """A blank workbook like this one, as xlife builds it today."""
        return build(self.kind, self.blueprint)

    def edits(self) -> list[Edit]:
        """What the user has changed in the cells of our sheets."""
        book, found = self._book, []
        board, spare = self._framed(), book.find(f"Spare{self.kind.game.board}")
        rewritten = CellSet(self.kind.rewrites(book))
        for code, own in self.whole.items():
            built = self.built[code]
            typed = [at for at in edits(book, own, built) if not rewritten.touches(Area(own, *at))]
            styled = restyled(book, own, built)
            if board and spare and board.sheet == own and board.shape == spare.shape:
                styled += restyled_on(book, board, spare)
            found += lifted(book, own, typed, styled)
        return found

    def find_lost_state(self) -> None:
        """Point each lost name at its recorded place, and also a board that Cut has resized."""
        homes = {
            name: area.on(own)
            for code, own in self.whole.items()
            for name, area in self.built[code].names.items()
        }
        for name in self.ranges:
            now, home = self._book.find(name), homes.get(name.lower())
            if name == self.kind.stored_board:
                home = home and home.part(0, 0, *self.blueprint.shape)
                now = now if now and now.shape == self.blueprint.shape else None
            if home and not now:
                self._book.names[name.lower()] = home.qualified
            elif not now:
                self.notes.append(f"{name} was lost")

    def _shape(self) -> tuple[int, int]:
        """The board's shape, which rows or columns that were inserted into it make larger."""
        if board := self._framed():
            return board.shape
        for name in (*self.kind.board_shaped_ranges, self.kind.stored_board):
            if area := self._book.find(name):
                return area.shape
        raise XlifeError("too little of it is left to tell its size; use another copy")

    def _framed(self) -> Area | None:
        """Where the board belongs. Cut can move its name, but not its frame's."""
        frame = self._book.find(f"{self.kind.game.board}Frame")
        return frame and frame.grown(-1)

    def _language(self) -> str:
        """The workbook's language, told from its sheets' titles if its own cell is lost."""
        book, package = self._book, self.kind.game.package
        if book.find("XlifeLanguage") and (named := value_of(book, "XlifeLanguage")) in LANGUAGES:
            return as_text(named)
        labels = {code: set(read_texts(package, code).labels.values()) for code in LANGUAGES}
        return max(LANGUAGES, key=lambda code: len(labels[code].intersection(book.titles)))

    def _colours(self) -> str | None:
        """The name of the palette of which the workbook's styles hold the most colours."""
        package, palettes = self._book.package, self.kind.game.palettes
        parts = package.related(package.workbook_part, "styles").values()
        styles = b"".join(package.parts.get(part, b"") for part in parts).upper()
        counts = {name: sum(c.encode() in styles for c in palettes[name]) for name in palettes}
        return max(counts, key=lambda name: counts[name], default=None)

    def _note_size_chosen_by_macros(self) -> None:
        """A board that has a room may have been given another size in it, which is no damage."""
        board = self.kind.game.board.lower()
        for sheet in self.built.values() if f"{board}room" in self.own_names else ():
            for name, margin in ((board, 0), (f"spare{board}", 0), (f"{board}frame", 2)):
                if name in sheet.names:
                    rows, columns = (side + margin for side in self.blueprint.shape)
                    sheet.names[name] = sheet.names[name].part(0, 0, rows, columns)

    def _match_sheets(self) -> dict[str, str]:
        """Find each recorded sheet: by its defined names, or else by its code name or title."""
        book, titles = self._book, dict[str, str]()
        found = ((code, book.find(name)) for code in self.built for name in self.built[code].names)
        votes = Counter((code, area.sheet) for code, area in found if area)
        pairs = [pair for pair, _ in votes.most_common()]
        pairs += [(worksheets.code_name(book, own), own) for own in book.titles]
        pairs += [("SettingsSheet", own) for own in book.titles if own == "xlwings.conf"]
        for code, own in pairs:
            if code in self.built and code not in titles and own not in titles.values():
                titles[code] = own
        return titles

    def _find_layout(self, code: str) -> bool:
        """Whether a sheet is laid out as it was built, or else as it would be with its new rows."""

        def fits(sheet: SheetRecord) -> bool:
            places = (
                (self._book.find(name), built)
                for name, built in sheet.names.items()
                if name != board
            )
            return all(
                now.corner == built.corner for now, built in places if now and now.sheet == own
            )

        board, own = self.kind.stored_board.lower(), self.titles[code]
        if not fits(self.built[code]):
            self.built[code] = read_record(self.todays).get(code, self.built[code])
        return fits(self.built[code])


def _repairable_kind(book: XlsxBook) -> Kind:
    kind = kind_of(book, damaged=True)
    if kind is None:
        raise XlifeError(
            "xlife did not make this workbook, or its defined names are gone; use a copy"
        )
    if not isinstance(kind, Kind):
        raise XlifeError("a lesson is not repaired; `xlife lesson` with its --seed makes it again")
    return kind
