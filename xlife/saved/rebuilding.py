"""Rebuilding a saved workbook of ours: to mend it, or to give it another size or language.

A fresh workbook is built around the same game. What the record says that xlife wrote is taken off
the user's file, and the fresh sheets are laid over it. So whatever else it holds stays as it is.
The user's changes to xlife's own cells and macros are then put back.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from xlife.errors import XlifeError
from xlife.frame.recording import read_record
from xlife.frame.texts import read_texts
from xlife.saved.building import blueprint_for, build, finished_bytes, read_state, write_state
from xlife.saved.diagnosis import Diagnosis
from xlife.saved.formats import as_today
from xlife.saved.macros import modules_of
from xlife.spreadsheet.cells.area import Area, CellSet, ranges
from xlife.spreadsheet.cells.sheet import Rows
from xlife.spreadsheet.repair import drawings, worksheets
from xlife.spreadsheet.repair.following import Moves, follow, rename_names, rename_sheets
from xlife.spreadsheet.repair.keeping import (
    Edit,
    lift_out_of_the_way,
    own_rules,
    put_back,
    put_beside,
    put_rules_back,
)
from xlife.spreadsheet.repair.procedures import Digests, Merged, digests_of, merged
from xlife.spreadsheet.repair.record import Record, erase
from xlife.spreadsheet.repair.styles import StyleGraft, restore_theme, take_language
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import Package
from xlife.spreadsheet.xlsx.vba_project import name_workbook, sources_in, with_macros


class Rebuild:
    """One rebuild of a workbook. `notes` collects what could not be kept."""

    def __init__(self, book: XlsxBook) -> None:
        self._book, self._found = book, Diagnosis(book)
        self.kind, self.notes = self._found.kind, self._found.notes
        self._built, self._whole = self._found.built, self._found.whole
        self._titles = dict(self._found.titles)  # which sheets that are added will join
        self._sources, self._built_macros = sources_in(book.package) or {}, Digests()
        with suppress(XlifeError):
            self._built_macros = self._found.format.macros(book, self.kind)
        self._former_links: list[Area] = []
        self._lacks_chart = False
        self.dropped: list[str] = []  # what of the game has had no room in a new size

    def repaired(self) -> bytes:
        """The file with all of ours put back, but for a rule and settings of the user's own."""
        self._found.find_lost_state()
        fresh = self._found.todays
        write_state(fresh, read_state(self._book, self._found.ranges))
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
            for names in (self.kind.rule, self._found.ranges)
        )
        changes = self._found.edits()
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
        old, state = (
            self._found.blueprint,
            {**read_state(self._book, self._found.ranges), **settings},
        )
        new = blueprint_for(state, shape or old.shape, language or old.language)
        fresh = build(self.kind, replace(new, colours=old.colours, inserted=old.inserted))
        write_state(fresh, state)
        if refit := self.kind.game.refit:
            before, after = (as_today(book, self.kind)[1] for book in (self._book, fresh))
            self.dropped = refit(before, after, self.kind)
        self._former_links = list(filter(None, map(self._book.find, self._found.ranges)))
        self._free_names(fresh)
        covered, homeless = self._lay_over(fresh, self._found.edits(), make_room=False)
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
        (code, front), *_ = read_record(self._found.todays).items()
        return code in self._whole and self._built[code].layout == front.layout

    def with_controls(self) -> XlsxBook:
        """The workbook with its controls and code names put back: all that a save can spoil."""
        self._restore_controls(self._found.todays)
        # Its macros may be older than today's buttons.
        code = "".join(self._sources.values())
        for title in self._titles.values():
            drawings.remove_buttons(self._book, title, lambda macro: f"Sub {macro}(" not in code)
        name_workbook(self._book.package)
        return self._book.read_anew()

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
        if not self._found.format.has_todays_tabs:
            worksheets.arrange(fresh, book, titles)
        self._book = book.read_anew()
        return covered, homeless

    def _take_off(self, fresh: XlsxBook, new: Record) -> Moves:
        """Remove what xlife wrote. Gives the places that it will have."""
        book, (front, *_) = self._book, new
        state = list(filter(None, map(book.find, self._found.ranges)))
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
        board, old = new[front].names[self.kind.game.board.lower()], self._found.blueprint.shape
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
            if name.lower() in taken.keys() - self._found.own_names:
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
        texts = read_texts(game.package, self._found.blueprint.language)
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


def _named(cells: Iterable[Area]) -> list[str]:
    """Spell these cells as ranges, a text for each sheet."""
    by_sheet = defaultdict(list)
    for cell in cells:
        by_sheet[cell.sheet].append(cell.corner)
    return [f"{title}!{ranges(sorted(places))}" for title, places in sorted(by_sheet.items())]
