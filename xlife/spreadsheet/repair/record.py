"""A record of what a build wrote into a workbook.

By it a later build tells apart what an older one made, what a user has changed, and damage. It has
digests of each cell and its looks, each defined name's place, and where the layout's parts lie.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from xlife.spreadsheet.cells.area import Area, CellSet, Place, parse_area, rectangles
from xlife.spreadsheet.cells.book import MAX_CELLS
from xlife.spreadsheet.formulas.references import respelled, seen_from
from xlife.spreadsheet.repair.worksheets import areas_of, code_name, remove_overlapping
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.colouring import cell_looks
from xlife.spreadsheet.xlsx.package import Element
from xlife.spreadsheet.xlsx.sheet_parts import remove_with_empty_parents

# In place of a digest: for a cell that holds the game's values, and for one of which an old
# format's record cannot say what it held.
IN_PLAY, UNKNOWN = "play", "any"
RANGED = ("mergeCell", "dataValidation", "conditionalFormatting")
_EMPTY = "empty"


class SheetRecord(NamedTuple):
    """One sheet as it was built. Its areas name no sheet."""

    title: str
    names: dict[str, Area]  # in lower case
    cells: dict[str, list[Area]]  # by the digest of what they hold
    layout: dict[str, list[Area]]  # by the tag of an element: those in `RANGED`, `row` and `col`
    looks: dict[str, list[Area]]  # by the digest of their fill and font
    rules: dict[str, list[Area]]  # where conditional formats apply, by their digests
    formerly: Collection[str] = ()  # digests that are no edit in any cell: an old release's own

    @property
    def covered(self) -> list[Area]:
        return [
            area for areas in (*self.cells.values(), self.layout["mergeCell"]) for area in areas
        ]


Record = dict[str, SheetRecord]  # by the sheets' code names


def survey(book: XlsxBook, grids: Iterable[tuple[Area, object]] = ()) -> Record:
    """Record a blank workbook, and the `grids` to come: areas filled with one formula, or none."""
    record = {code_name(book, title): _surveyed(book, title) for title in book.titles}
    for area, formula in grids:
        digest = formula_digest(str(formula), area.corner) if formula else IN_PLAY
        record[code_name(book, area.sheet)].cells.setdefault(digest, []).append(area.on(""))
    return record


def edits(book: XlsxBook, title: str, built: SheetRecord) -> list[Place]:
    """The cells of a sheet that no longer hold what was written, or a formula for a value."""
    now = digests_on(book, title)
    formulas = {area.corner for area, _ in book.worksheet(title).spelled_out()}
    # A cell may be listed as in play too, and then its digest counts.
    listed = sorted(built.cells.items(), key=lambda pair: pair[0] != IN_PLAY)
    expected = {place: own for own, areas in listed for one in areas for place in one.places()}

    def is_edited(place: Place, own: str) -> bool:
        if own == IN_PLAY:
            return place in formulas
        return own != UNKNOWN and now.get(place, _EMPTY) not in (own, *built.formerly)

    return sorted(place for place, own in expected.items() if is_edited(place, own))


def restyled(book: XlsxBook, title: str, built: SheetRecord) -> list[Place]:
    """The cells that have another fill or font than they were given."""
    given = {at: own for own, areas in built.looks.items() for one in areas for at in one.places()}
    return sorted(place for place, look in looks_on(book, title, given) if look != given[place])


def restyled_on(book: XlsxBook, board: Area, spare: Area) -> list[Place]:
    """The cells of a board that look unlike those of its spare. Cut leaves some with no format."""
    own, given = (looks_on(book, area.sheet, area.places()) for area in (board, spare))
    pairs, sheet = zip(own, given, strict=True), book.worksheet(board.sheet)
    return [at for (at, look), (_, usual) in pairs if look != usual and sheet.style_at(*at)]


def erase(book: XlsxBook, title: str, built: SheetRecord, also: Iterable[Area]) -> None:
    """Take from a sheet all that was built there, and `also` these cells."""
    sheet = book.edit(title)
    sheet.remove_cells(place for area in (*built.covered, *also) for place in area.places())
    sheet.forget_heights(row for area in built.layout["row"] for row, _ in area.places())
    for tag in RANGED:
        remove_overlapping(sheet.root.iter(f"{{*}}{tag}"), built.layout[tag])
    for column in list(sheet.root.iter("{*}col")):
        if any(int(column.get("max", "0")) <= area.right for area in built.layout["col"]):
            remove_with_empty_parents(column)


def to_json(record: Record) -> str:
    return json.dumps(record, default=lambda area: area.relative, separators=(",", ":"))


def from_json(text: str) -> Record:
    """Read a record. One that is spoilt raises `ValueError`, `TypeError` or `AttributeError`."""

    def as_areas(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: as_areas(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(as_areas, value))
        if (area := parse_area(value)) is None or area.size > MAX_CELLS:
            raise ValueError(value)
        return area

    sheets = json.loads(text).items()
    return {code: SheetRecord(title, *as_areas(rest)) for code, (title, *rest) in sheets}


def _surveyed(book: XlsxBook, title: str) -> SheetRecord:
    sheet, digests = book.worksheet(title), digests_on(book, title)
    names = {
        name: at.on("") for name in book.names if (at := book.find(name)) and at.sheet == title
    }
    named, settings = CellSet(names.values()), {a.corner for a in names.values() if a.size == 1}
    cells = defaultdict[str, list[Place]](list)
    for place in sorted(sheet.places()):
        is_setting = place in settings and place not in sheet.formulas
        is_room = place not in digests and named.touches(Area("", *place))
        cells[IN_PLAY if is_setting or is_room else digests.get(place, _EMPTY)].append(place)
    layout = {tag: areas_of(sheet.root.iter(f"{{*}}{tag}")) for tag in RANGED}
    layout["row"] = rectangles((row, 1) for row in sheet.sized_rows())
    layout["col"] = [Area("", 1, int(c.get("max", "1"))) for c in sheet.root.iter("{*}col")][-1:]
    looks = defaultdict[str, list[Place]](list)
    # Play takes formats about within a range, and programs differ on a merged one's hidden cells.
    ranges = CellSet(area for area in names.values() if area.size > 1)
    hidden = {at for area in layout["mergeCell"] for at in area.places() if at != area.corner}
    steady = (at for at in sorted(sheet.places() - hidden) if not ranges.touches(Area("", *at)))
    for place, look in looks_on(book, title, steady):
        looks[look].append(place)
    rules = {
        rule_digest(rule): areas_of([group])
        for group in sheet.root.iter("{*}conditionalFormatting")
        for rule in group
    }
    by_digest = [{key: rectangles(at) for key, at in one.items()} for one in (cells, looks)]
    return SheetRecord(title, names, by_digest[0], layout, by_digest[1], rules)


def looks_on(book: XlsxBook, title: str, places: Iterable[Place]) -> Iterator[tuple[Place, str]]:
    sheet, digests = book.worksheet(title), dict(enumerate(map(digest_of, cell_looks(book))))
    return ((place, digests.get(sheet.style_at(*place), "")) for place in places)


def rule_digest(rule: Element) -> str:
    """A conditional format's digest, without the addresses, which follow its range."""
    formulas = (_plainly(one.text or "", (1, 1)) for one in rule.iter("{*}formula"))
    return digest_of(re.sub(r"R[][\d-]+C[][\d-]+", "", " ".join([rule.get("type", ""), *formulas])))


def digests_on(book: XlsxBook, title: str) -> dict[Place, str]:
    sheet = book.worksheet(title)
    formulas = dict(sheet.spelled_out())
    typed = sheet.places(filled=True).difference(*map(Area.places, formulas))
    values = {place: sheet.read(Area("", *place))[0][0] for place in typed}
    digests = {
        place: digest_of(repr(value)) for place, value in values.items() if value is not None
    }
    for area, formula in formulas.items():
        digests[area.corner] = formula_digest(formula, area.corner)
    return digests


def formula_digest(formula: str, place: Place) -> str:
    """A digest that a formula's copies share, and that outlives any program's way of saving it."""
    return digest_of(f"={_plainly(formula, place)}")


def _plainly(formula: str, place: Place) -> str:
    return respelled(formula, lambda piece: seen_from(piece, place))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
