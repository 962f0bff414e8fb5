"""Making references follow cells that move, and sheets and names that are renamed.

The book must be read anew after any of these.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from xlife.errors import XlifeError
from xlife.spreadsheet.cells.area import LAST_COLUMN, LAST_ROW, Area, CellSet
from xlife.spreadsheet.formulas.parser import parts_of, with_references
from xlife.spreadsheet.formulas.references import (
    area_of,
    is_fixed,
    pointed_at,
    with_names,
    with_titles,
)
from xlife.spreadsheet.repair.record import Record
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN, Element


class Moves:
    """From the `old` build to the `new`. `titles` gives the workbook's for each code name.

    A range that changes its shape by `growth`, in rows and columns, keeps its cells in its middle.
    """

    def __init__(
        self, old: Record, new: Record, titles: Mapping[str, str], growth: tuple[int, int]
    ) -> None:
        self._growth, self._ours = growth, CellSet()
        self._labels: dict[Area, Area] = {}
        self._room: dict[str, tuple[int, int]] = {}
        self._settled: set[str] = set()  # the sheets on which every name stays where it is
        named: dict[Area, Area] = {}
        homes = {name: code for code, sheet in new.items() for name in sheet.names}
        for code in old.keys() & new.keys() & titles.keys():
            before, title = old[code], titles[code]
            for area in before.covered:
                self._ours.add(area.on(title))
            heirs = {code}  # the sheets to which its cells go
            for name in sorted(before.names.keys() & homes.keys()):
                heirs.add(home := homes[name])
                named[before.names[name].on(title)] = new[home].names[name].on(titles[home])
            for digest, areas in before.cells.items():
                copies = {heir: new[heir].cells.get(digest, []) for heir in heirs}
                found = [
                    at.on(titles[h])
                    for h in ([code] if copies[code] else heirs)
                    for at in copies[h]
                ]
                if sum(area.size for area in areas) == len(found) == 1:
                    self._labels[areas[0].on(title)] = found[0].part(0, 0)
            if before.names == new[code].names:
                self._settled.add(title)
        self._named = dict(sorted(named.items(), key=lambda pair: pair[0].size))
        self.reshaped = [(was, now) for was, now in self._named.items() if was.shape != now.shape]
        self._boards = [was for was, now in self.reshaped if _growth(was, now) == growth]
        pairs = [*self._named.items(), *self._labels.items()]
        self.sheets = {source.sheet.lower(): source.sheet for source, to in pairs if source != to}

    def make_room(self, title: str, first: int, columns: int) -> None:
        """Have the user's own cells on a sheet go to the right, from the column `first` on."""
        self._room[title], self.sheets[title.lower()] = (first, columns), title

    def place_of(self, cell: Area) -> Area | None:
        """The cell that takes over the job of one of ours, if there is such a one."""
        if any(was.contains(cell) for was, _ in self.reshaped):
            return self._labels.get(cell)
        return self._labels.get(cell) or (cell if cell.sheet in self._settled else self._cell(cell))

    def in_formula(self, formula: str, home: str, to: str = "", *, corner: bool = False) -> str:
        """A formula of the sheet `home`, with each reference pointed at where its cells go.

        The formula itself may go `to` another sheet.
        In the `corner` of a block, a relative one keeps its place from the corner of what it reads.
        """

        def followed(reference: str) -> str:
            sheet, bang, cells = reference.rpartition("!")
            area = area_of(tidy := sheet + bang + cells.upper())
            title = area and self.sheets.get((area.sheet or home).lower())
            if not area or not title:
                return reference
            moved = (self._from_corner if corner and not is_fixed(reference) else self.of)(
                area.on(title)
            )
            inside = (now for was, now in self._named.items() if area.on(title).contains(was))
            if area.size > 1 and not corner and not all(map(moved.overlaps, inside)):
                raise XlifeError(
                    f"a formula or chart of yours reads {title}!{area.relative}, some of whose "
                    "cells would move out of it; have it read those cells alone, or by their names"
                )
            if moved.sheet.lower() != (area.sheet or to or home).lower():
                sheet, bang, _ = moved.qualified.rpartition("!")
                return pointed_at(sheet + bang + cells.upper(), moved)
            return reference if moved == area.on(title) else pointed_at(tidy, moved)

        return with_references(formula, followed)

    def can_refill(self, formula: str, home: str) -> bool:
        """Whether all that a formula's copies read in step with them changes its shape too."""
        parts = parts_of(formula)
        moving = (
            area_of(text) for text in (parts.references if parts else ()) if not is_fixed(text)
        )
        read = (area.on(area.sheet or home) for area in moving if area)
        return all(any(was.overlaps(area) for was, _ in self.reshaped) for area in read)

    def of(self, area: Area) -> Area:
        """Where an area's cells go. A user's own stay, unless they must make room."""
        if area.sheet in self._room and not self._ours.touches(area):
            column, by = self._room[area.sheet]
            left, right = (
                min(LAST_COLUMN, at + by * (at >= column)) for at in (area.left, area.right)
            )
            return Area(area.sheet, area.top, left, area.rows, right - left + 1)
        if area.size > 1 and area in self._named:
            return self._named[area]
        for board in self._boards:
            if area.overlaps(board) and area.size > 1:
                return self._with_board(area, board, self._named[board])
        first, last = area.part(0, 0), area.part(area.rows - 1, area.columns - 1)
        if not (self._ours.touches(first) and self._ours.touches(last)):
            return self._around(area)
        start, end = self._cell(first), self._cell(last)
        if start and end and start.sheet == end.sheet:
            return start.joined(end)
        # Merged cells are known by their first.
        return start.part(0, 0, *area.shape) if start else area

    def _around(self, area: Area) -> Area:
        """Whole columns or rows follow the named cells in them, if those stay together."""
        inside = [(was, now) for was, now in self._named.items() if area.contains(was)]
        steps = {(now.top - was.top, now.left - was.left) for was, now in inside}
        if len(steps) != 1 or any(now.sheet != area.sheet for _, now in inside):
            return area
        ((down, across),) = steps
        if area.rows == LAST_ROW or area.columns == LAST_COLUMN:
            down, across = down * (area.rows < LAST_ROW), across * (area.columns < LAST_COLUMN)
            return area.part(down, across, *area.shape)
        return area

    def _with_board(self, area: Area, old: Area, new: Area) -> Area:
        """Each way, a range that spans the board goes on spanning it, and any other its cells."""

        def along(side: Callable[[Area], tuple[int, int]], limit: int) -> tuple[int, int]:
            (first, last), (start, end), (new_start, new_end) = side(area), side(old), side(new)
            if first <= start and last >= end:
                first = first if first == 1 else max(1, first + new_start - start)
                return first, last if last == limit else min(limit, last + new_end - end)
            shift = new_start - start + (new_end - new_start - end + start) // 2
            low = first + new_start - start if first < start else max(new_start, first + shift)
            high = last + new_end - end if last > end else min(new_end, last + shift)
            if max(low, new_start) > min(high, new_end):
                raise _cut_off(area)
            return low, high

        top, bottom = along(lambda one: (one.top, one.bottom), LAST_ROW)
        left, right = along(lambda one: (one.left, one.right), LAST_COLUMN)
        return Area(area.sheet, top, left, bottom - top + 1, right - left + 1)

    def _from_corner(self, area: Area) -> Area:
        old = next((was for was in self._named if was.overlaps(area)), area)
        new = self._named.get(old, area)
        return area.part(new.top - old.top, new.left - old.left, *area.shape)

    def _cell(self, cell: Area) -> Area | None:
        old = next((area for area in self._named if area.contains(cell)), None)
        if old is None:
            return self._labels.get(cell) or self._beside_a_name(cell)
        new = self._named[old]
        down, across = (count // 2 if old in self._boards else 0 for count in self._growth)
        moved = new.part(cell.top - old.top + down, cell.left - old.left + across)
        if not new.contains(moved):
            raise _cut_off(cell)
        return moved

    def _beside_a_name(self, cell: Area) -> Area | None:
        """A label whose words have changed goes with the named cell below it, or on its right."""
        for down, across in ((1, 0), (0, 1), (0, 2)):
            if (field := cell.part(down, across)) in self._named:
                return self._named[field].part(-down, -across)
        return None


def _growth(old: Area, new: Area) -> tuple[int, int]:
    return new.rows - old.rows, new.columns - old.columns


def _cut_off(area: Area) -> XlifeError:
    return XlifeError(
        f"a formula or chart of yours reads {area.sheet}!{area.relative}, which would be "
        "cut off; change that first, or choose a larger --size"
    )


_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula")
_WITH_REFERENCES = ("chart+xml", "table+xml", "pivotCacheDefinition+xml")


def rename_sheets(book: XlsxBook, titles: Mapping[str, str]) -> None:
    _rename(book, titles, with_titles, {"sheet": "name", "worksheetSource": "sheet"})


def rename_names(book: XlsxBook, names: Mapping[str, str]) -> None:
    _rename(book, names, with_names, {"definedName": "name", "worksheetSource": "name"})


def follow(book: XlsxBook, moves: Moves) -> None:
    """Point each reference at the place to which its cells are moving."""
    _rewrite(book, moves.sheets, lambda home, reference: moves.in_formula(reference, home))


def _rename(
    book: XlsxBook,
    renamed: Mapping[str, str],
    in_reference: Callable[[Mapping[str, str], str], str],
    attributes: Mapping[str, str],
) -> None:
    by_lower = {old.lower(): new for old, new in renamed.items()}
    for root in _rewrite(book, by_lower, lambda _, reference: in_reference(by_lower, reference)):
        for tag, attribute in attributes.items():
            for element in root.iter(MAIN + tag):
                if new := by_lower.get(element.get(attribute, "").lower()):
                    element.set(attribute, new)


def _rewrite(
    book: XlsxBook, words: Collection[str], respell: Callable[[str, str], str]
) -> list[Element]:
    """Respell the references that hold one of these words, or lie on a sheet that is so called.

    `respell` gets that sheet's title and a reference. Returns the parts that were looked at.
    """

    def rewritten(home: str, formula: str) -> str:
        # Most formulas hold none of the words, and are spared the parser.
        if not any(word in f"{home} {formula}".lower().replace("''", "'") for word in words):
            return formula
        parts = parts_of(formula)
        # A reference in a text may be put together in any way.
        texts = parts.texts if parts and {"INDIRECT", "HYPERLINK"} & {*parts.functions} else []
        if not parts or any(
            f"{word}!" in text.lower().replace("'", "") for word in words for text in texts
        ):
            raise XlifeError(
                f"cannot follow the references in your formula ={formula[:60]}; "
                "mend it, or spell it with defined names, first"
            )
        return with_references(formula, partial(respell, home))

    if not words:
        return []
    package = book.package
    others = {part for ending in _WITH_REFERENCES for part in package.parts_of_type(ending)}
    homes = dict.fromkeys(map(package.edit_xml, package.parts.keys() & others), "")
    homes[package.edit_xml(package.workbook_part)] = ""
    for title in book.titles:
        book.edit(title).respell(partial(rewritten, title))
        homes[book.worksheet(title).root] = title
    for root, home in homes.items():
        for formula in root.iter(*(f"{{*}}{tag}" for tag in _FORMULA_TAGS)):
            if formula.text and next(formula.iterancestors(f"{MAIN}c"), None) is None:
                formula.text = rewritten(home, formula.text)
        for link in root.iterfind(".//{*}hyperlink[@location]"):
            link.set("location", respell(home, link.get("location", "")))
    return list(homes)
