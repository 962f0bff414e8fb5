"""Rebuilding a saved workbook of ours: to mend it, or to give it another size or language.

A fresh workbook is built around the same game. What the record says that xlife wrote is taken off
the user's file, and the fresh sheets are laid over it. So whatever else it holds stays as it is.
The user's changes to xlife's own cells and macros are then put back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from xlife.errors import XlifeError
from xlife.frame.game import Kind
from xlife.frame.inserted import Inserted
from xlife.frame.recording import read_record
from xlife.frame.texts import LANGUAGES, read_texts
from xlife.saved.building import blueprint_for, build, finished_bytes, read_state, write_state
from xlife.saved.formats import as_today, likeliest_format
from xlife.saved.macros import modules_of
from xlife.saved.opening import kind_of
from xlife.spreadsheet.cells.area import Area, CellSet, ranges
from xlife.spreadsheet.cells.sheet import Rows, as_text, value_of
from xlife.spreadsheet.repair import drawings, worksheets
from xlife.spreadsheet.repair.following import Moves, follow, rename_names, rename_sheets
from xlife.spreadsheet.repair.keeping import (
    Edit,
    lift_out_of_the_way,
    lifted,
    own_rules,
    put_back,
    put_beside,
    put_rules_back,
)
from xlife.spreadsheet.repair.procedures import Digests, Merged, digests_of, merged
from xlife.spreadsheet.repair.record import Record, SheetRecord, edits, erase, restyled, restyled_on
from xlife.spreadsheet.repair.styles import StyleGraft, restore_theme, take_language
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN, Package
from xlife.spreadsheet.xlsx.vba_project import name_workbook, sources_in, with_macros

_EMPTY_WORKSHEET = f'<worksheet xmlns="{MAIN[1:-1]}"><sheetData/></worksheet>'.encode()


class Rebuild:
    """One rebuild of a workbook. `notes` collects what could not be kept."""

    def __init__(self, book: XlsxBook) -> None:
        self._book, self.notes = book, list[str]()
        for title, part in book.sheet_parts.items():
            if part not in book.package.parts:
                book.package.parts[part] = _EMPTY_WORKSHEET
                self.notes.append(f"the sheet {title!r} was missing from the file")
        self.kind = kind = _repairable_kind(book)
        self._format = likeliest_format(book, kind)
        try:
            own = self._format.names(book, kind)
        except XlifeError:
            own = dict.fromkeys([*book.names, *map(str.lower, kind.ranges)], "")
        self._own_names = {name for name, alias in own.items() if not alias}
        self._ranges = [name for name in kind.ranges if name.lower() in self._own_names]
        board = self._framed() or book.find(kind.game.board)
        self.blueprint = replace(
            blueprint_for(read_state(book, self._ranges), self._shape(), self._language()),
            colours=self._colours(),
            inserted=Inserted.before(board, book.find("Status")),
        )
        try:
            self._built = self._format.record(book, kind, lambda: self._todays)
        except XlifeError:
            self._built = read_record(self._todays)
        self._note_size_chosen_by_macros()
        self._sources, self._built_macros = sources_in(book.package) or {}, Digests()
        with suppress(XlifeError):
            self._built_macros = self._format.macros(book, kind)
        self._titles = self._match_sheets()  # the workbook's own, by their code names
        # Those whose cells lie where the record has them.
        self._whole = {code: own for code, own in self._titles.items() if self._find_layout(code)}
        self._former_links: list[Area] = []
        self._lacks_chart = False
        self.dropped: list[str] = []  # what of the game has had no room in a new size

    def repaired(self) -> bytes:
        """The file with all of ours put back, but for a rule and settings of the user's own."""
        self._find_lost_state()
        fresh = self._todays
        write_state(fresh, read_state(self._book, self._ranges))
        if salvage := self.kind.game.salvage:
            self.notes += salvage(self._book, as_today(fresh, self.kind)[1], self.kind)
        for code in sorted(self._titles.keys() - self._whole.keys() - {"SpareSheet"}):
            self.notes.append(
                f"the sheet {self._titles[code]!r} had lost its layout and was made anew; "
                "anything of yours on it is in the old file"
            )
        self._free_names(fresh)
        rule, state = (
            CellSet(filter(None, map(self._book.find, names)))
            for names in (self.kind.rule, self._ranges)
        )
        changes = self._edits()
        written = [edit for edit in changes if edit.content is not None]
        sound = [edit._replace(style=None) for edit in written if not edit.is_damage]
        kept = [e for e in sound if rule.touches(e.cell) or (e.formula and state.touches(e.cell))]
        covered, homeless = self._lay_over(fresh, kept, make_room=True)
        stayed = {edit.cell for edit in kept} - {edit.cell for edit in homeless}
        undone = [edit.cell for edit in written if edit.cell not in stayed]
        macros = self._macros(mend=True)
        self.notes += [
            *(f"your change to {cells} was undone" for cells in _named(undone)),
            *(
                f"your formatting of {cells} was undone"
                for cells in _named(edit.cell for edit in changes if edit.style)
            ),
            *(f"your change to the macro {name} was undone" for name in macros.lost),
            *(f"your {cells} had to make way, and is in the old file" for cells in covered),
            *(
                f"your own rule in {cells} was kept; to drop it, empty those cells and repair again"
                for cells in _named(filter(rule.touches, stayed))
            ),
        ]
        return self._finished(fresh, macros.modules)

    def refitted(
        self, shape: tuple[int, int] | None, language: str | None, settings: Mapping[str, Rows]
    ) -> bytes:
        """The file in another shape or language, with these settings; or else a refusal."""
        if self.notes or self._built.keys() - self._whole.keys():
            raise XlifeError("it needs `xlife repair` first, which keeps a backup")
        macros = self._macros(mend=False)
        for name in macros.lost:
            raise XlifeError(
                f"today's macros would undo your change to {name}; `xlife repair` does that"
            )
        old, state = self.blueprint, {**read_state(self._book, self._ranges), **settings}
        new = blueprint_for(state, shape or old.shape, language or old.language)
        fresh = build(self.kind, replace(new, colours=old.colours, inserted=old.inserted))
        write_state(fresh, state)
        if refit := self.kind.game.refit:
            before, after = (as_today(book, self.kind)[1] for book in (self._book, fresh))
            self.dropped = refit(before, after, self.kind)
        self._former_links = list(filter(None, map(self._book.find, self._ranges)))
        self._free_names(fresh)
        covered, homeless = self._lay_over(fresh, self._edits(), make_room=False)
        for cells in covered:
            raise XlifeError(f"the new layout needs {cells}; move what you keep there first")
        for cells in _named(edit.cell for edit in homeless):
            raise XlifeError(
                f"your change to {cells} has no place in the new layout; undo it, or empty those "
                "cells and run `xlife repair`. A rule that is one formula in all its cells is kept"
            )
        self._translate_titles(fresh)
        return self._finished(fresh, macros.modules)

    @property
    def has_todays_panel(self) -> bool:
        """Whether today's controls fit it."""
        (code, front), *_ = read_record(self._todays).items()
        return code in self._whole and self._built[code].layout == front.layout

    def with_controls(self) -> XlsxBook:
        """The workbook with its controls and code names put back: all that a save can spoil."""
        self._restore_controls(self._todays)
        # Its macros may be older than today's buttons.
        code = "".join(self._sources.values())
        for title in self._titles.values():
            drawings.remove_buttons(self._book, title, lambda macro: f"Sub {macro}(" not in code)
        name_workbook(self._book.package)
        return self._book.read_anew()

    @cached_property
    def _todays(self) -> XlsxBook:
        """A blank workbook like this one, as xlife builds it today."""
        return build(self.kind, self.blueprint)

    def _edits(self) -> list[Edit]:
        """What the user has changed in the cells of our sheets."""
        book, found = self._book, []
        board, spare = self._framed(), book.find(f"Spare{self.kind.game.board}")
        rewritten = CellSet(self.kind.rewrites(book))
        for code, own in self._whole.items():
            built = self._built[code]
            typed = [at for at in edits(book, own, built) if not rewritten.touches(Area(own, *at))]
            styled = restyled(book, own, built)
            if board and spare and board.sheet == own and board.shape == spare.shape:
                styled += restyled_on(book, board, spare)
            found += lifted(book, own, typed, styled)
        return found

    def _macros(self, *, mend: bool) -> Merged:
        """The modules to put in, and the user's changes that they lack."""
        if not self.kind.macros:
            return Merged({}, [])
        today = modules_of(self.kind.game)
        return merged(self._sources, self._built_macros or digests_of(today), today, mend=mend)

    def _lay_over(
        self, fresh: XlsxBook, kept: list[Edit], *, make_room: bool
    ) -> tuple[list[str], list[Edit]]:
        """Put the fresh sheets in place of ours, and these edits on them.

        Gives the user's own cells that are covered, and the edits for which there is no place.
        """
        book, new, covered = self._book, read_record(fresh), []
        rules = {own: own_rules(book, own, self._built[code]) for code, own in self._whole.items()}
        moves, aside = self._take_off(fresh, new), list[Edit]()
        for code, sheet in new.items() if make_room else ():
            aside += lift_out_of_the_way(book, self._titles[code], sheet, moves)
        follow(book, moves)
        styles = StyleGraft(fresh.package, book.package)
        for code, sheet in new.items():
            own = self._titles[code]
            needed = {place for area in sheet.covered for place in area.places()}
            if taken := needed.intersection(book.filled(own)):
                covered.append(f"{own}!{ranges(taken)}")
            worksheets.overlay(fresh, sheet.title, book, own, styles)
        put_beside(book, aside, moves)
        for cells in _named(moves.of(edit.cell) for edit in aside):
            self.notes.append(f"your cells had to make way, and are now in {cells}")
        homeless, titles = put_back(book, kept, moves), self._titles_for(fresh)
        for own, groups in rules.items():
            put_rules_back(book, own, groups, moves)
        worksheets.restore_names(fresh, book, titles)
        for title, own in titles.items():
            drawings.restore_chart(fresh, title, book, own, titles, anyway=self._lacks_chart)
        for code in new.keys() & self._built.keys():
            if self._built[code].layout != new[code].layout:
                worksheets.take_view(fresh, new[code].title, book, self._titles[code])
        if not self._format.has_todays_tabs:
            worksheets.arrange(fresh, book, titles)
        self._book = book.read_anew()
        return covered, homeless

    def _take_off(self, fresh: XlsxBook, new: Record) -> Moves:
        """Remove what xlife wrote. Gives the places that it will have."""
        book, (front, *_) = self._book, new
        state = list(filter(None, map(book.find, self._ranges)))
        if front in self._titles and self._built[front].layout != new[front].layout:
            self._former_links = state
            self._lacks_chart = drawings.remove_chart(
                book, self._titles[front], self._titles.values()
            )
            macros = {action.macro for action in self.kind.game.actions}
            drawings.remove_buttons(book, self._titles[front], macros.__contains__)
        for code, own in self._titles.items():
            if code not in self._whole:
                worksheets.clear(book, own)
                continue
            # Cut may have taken a range away, to among the user's cells.
            homes = {area.corner for area in self._built[code].names.values()}
            at_home = [area for area in state if area.sheet == own and area.corner in homes]
            erase(book, own, self._built[code], at_home)
        board, old = new[front].names[self.kind.game.board.lower()], self.blueprint.shape
        growth = board.rows - old[0], board.columns - old[1]
        for code in new:
            if code not in self._titles:
                self._titles[code] = worksheets.add_worksheet(book, new[code].title, fresh)
        built = {code: self._built[code] for code in self._whole}
        return Moves(built, new, self._titles, growth)

    def _free_names(self, fresh: XlsxBook) -> None:
        """Rename those of the user's defined names that xlife has come to need."""
        renamed, taken = {}, self._book.names
        for name in worksheets.spelled_names(fresh):
            if name.lower() in taken.keys() - self._own_names:
                renamed[name] = f"My{name}"
                while renamed[name].lower() in taken:
                    renamed[name] += "_"
                self.notes.append(
                    f"your defined name {name} is now {renamed[name]}, in your formulas too"
                )
        rename_names(self._book, renamed)

    def _translate_titles(self, fresh: XlsxBook) -> None:
        """A title that the user has chosen stays, and so does one whose translation is taken."""
        taken, translated = {title.lower() for title in self._book.titles}, {}
        for title, own in self._titles_for(fresh).items():
            built = self._built.get(code := worksheets.code_name(fresh, title))
            if built and own == built.title and title.lower() not in taken:
                translated[own] = self._titles[code] = title
        rename_sheets(self._book, translated)
        self._book = self._book.read_anew()

    def _finished(self, fresh: XlsxBook, modules: Mapping[str, str]) -> bytes:
        self._restore_controls(fresh)
        package = self._book.package
        is_edited = bool(modules) and modules != modules_of(self.kind.game)
        data = with_macros(package, modules, is_edited=is_edited) if modules else package.to_bytes()
        return finished_bytes(XlsxBook(Package(data)), self.kind, rebuilt=True)

    def _restore_controls(self, fresh: XlsxBook) -> None:
        book, game = self._book, self.kind.game
        texts = read_texts(game.package, self.blueprint.language)
        captions = [action.caption(texts) for action in game.actions if action.button]
        captions.append(texts.messages["stop"])
        macros = [action.macro for action in game.actions]
        former = drawings.FormerControls(captions, macros, self._former_links)
        for title, own in self._titles_for(fresh).items():
            drawings.restore_controls(fresh, title, book, own, former)
            worksheets.set_code_name(book, own, worksheets.code_name(fresh, title))
        drawings.mend_date_axes(book.package)
        restore_theme(fresh.package, book.package)
        take_language(fresh.package, book.package)
        book.name_xlife_as_writer()

    def _titles_for(self, fresh: XlsxBook) -> dict[str, str]:
        """The workbook's own title for each of the fresh sheets that it has."""
        codes = {title: worksheets.code_name(fresh, title) for title in fresh.titles}
        return {title: self._titles[code] for title, code in codes.items() if code in self._titles}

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
        for sheet in self._built.values() if f"{board}room" in self._own_names else ():
            for name, margin in ((board, 0), (f"spare{board}", 0), (f"{board}frame", 2)):
                if name in sheet.names:
                    rows, columns = (side + margin for side in self.blueprint.shape)
                    sheet.names[name] = sheet.names[name].part(0, 0, rows, columns)

    def _match_sheets(self) -> dict[str, str]:
        """Find each recorded sheet: by its defined names, or else by its code name or title."""
        book, titles = self._book, dict[str, str]()
        found = (
            (code, book.find(name)) for code in self._built for name in self._built[code].names
        )
        votes = Counter((code, area.sheet) for code, area in found if area)
        pairs = [pair for pair, _ in votes.most_common()]
        pairs += [(worksheets.code_name(book, own), own) for own in book.titles]
        pairs += [("SettingsSheet", own) for own in book.titles if own == "xlwings.conf"]
        for code, own in pairs:
            if code in self._built and code not in titles and own not in titles.values():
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

        board, own = self.kind.stored_board.lower(), self._titles[code]
        if not fits(self._built[code]):
            self._built[code] = read_record(self._todays).get(code, self._built[code])
        return fits(self._built[code])

    def _find_lost_state(self) -> None:
        """Point each lost name at its recorded place, and also a board that Cut has resized."""
        homes = {
            name: area.on(own)
            for code, own in self._whole.items()
            for name, area in self._built[code].names.items()
        }
        for name in self._ranges:
            now, home = self._book.find(name), homes.get(name.lower())
            if name == self.kind.stored_board:
                home = home and home.part(0, 0, *self.blueprint.shape)
                now = now if now and now.shape == self.blueprint.shape else None
            if home and not now:
                self._book.names[name.lower()] = home.qualified
            elif not now:
                self.notes.append(f"{name} was lost")


def _repairable_kind(book: XlsxBook) -> Kind:
    kind = kind_of(book, damaged=True)
    if kind is None:
        raise XlifeError(
            "xlife did not make this workbook, or its defined names are gone; use a copy"
        )
    if not isinstance(kind, Kind):
        raise XlifeError("a lesson is not repaired; `xlife lesson` with its --seed makes it again")
    return kind


def _named(cells: Iterable[Area]) -> list[str]:
    """Spell these cells as ranges, a text for each sheet."""
    by_sheet = defaultdict(list)
    for cell in cells:
        by_sheet[cell.sheet].append(cell.corner)
    return [f"{title}!{ranges(sorted(places))}" for title, places in sorted(by_sheet.items())]
