"""The record of an old panel or table that today's build lays out otherwise, from the file."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from xlife.frame.game import Kind
from xlife.spreadsheet.cells.area import Area, CellSet, Place, rectangles
from xlife.spreadsheet.repair import record
from xlife.spreadsheet.repair.record import IN_PLAY, RANGED, UNKNOWN, SheetRecord
from xlife.spreadsheet.repair.worksheets import merged_areas
from xlife.spreadsheet.xlsx.book import XlsxBook

# A digest that nothing has, for a cell that the user has changed.
_LOST = "lost"


def title_with(book: XlsxBook, names: Iterable[str]) -> str | None:
    """The sheet that has the most of these names."""
    titles = Counter(area.sheet for area in map(book.find, names) if area)
    return max(titles, key=titles.__getitem__, default=None)


def names_on(book: XlsxBook, title: str, names: Iterable[str]) -> dict[str, Area]:
    return {name: at.on("") for name in names if (at := book.find(name)) and at.sheet == title}


def old_panel(
    book: XlsxBook, title: str, names: dict[str, Area], today: SheetRecord, known: Collection[str]
) -> SheetRecord:
    """A panel is its named cells, and its merged or `known` ones above or beside the board."""
    frame = next((area for name, area in names.items() if name.endswith("frame")), None)
    frame = frame or today.names["honeycomb"].grown(1)
    named = [area for area in names.values() if area != frame]
    header = min(area.top for area in today.layout["mergeCell"])
    merged, digests = (
        [one.on("") for one in merged_areas(book, title)],
        record.digests_on(book, title),
    )
    right = max((area.right for area in merged if area.top == header), default=frame.right)
    bottom = max(frame.bottom, *(area.bottom for area in today.layout["mergeCell"])) + 1
    bottom = max(bottom, *(area.bottom for area in named))
    touched = CellSet(named)

    def is_on_the_panel(area: Area) -> bool:
        is_header = area.top in (header, header + 1, frame.top - 1)
        is_beside = area.left > frame.right and frame.top <= area.top <= bottom
        is_caption = digests.get(area.corner) in known and touched.touches(area.part(1, 0))
        return area.right <= right and (
            is_header or is_beside or is_caption or touched.touches(area)
        )

    labels = [Area("", *place) for place, digest in digests.items() if digest in known]
    ours = [*named, *filter(is_on_the_panel, [*merged, *labels])]
    layout = today.layout | dict.fromkeys(RANGED, ours)
    return SheetRecord(today.title, names, {UNKNOWN: ours}, layout, {}, {})


def with_digests(
    book: XlsxBook, title: str, sheet: SheetRecord, kind: Kind, known: Collection[str]
) -> SheetRecord:
    """Say what each cell in `UNKNOWN` should hold, from the digests that are `known` as ours."""
    digests, formulas = record.digests_on(book, title), book.formulas(title)
    computed = {name.lower() for name in kind.formulas}
    named = CellSet(area for name, area in sheet.names.items() if name not in computed)
    shown = CellSet(area for name, area in sheet.names.items() if name in computed)
    found = defaultdict[str, list[Place]](list)
    for place in sorted({place for area in sheet.cells[UNKNOWN] for place in area.places()}):
        digest, cell = digests.get(place), Area("", *place)
        is_setting = named.touches(cell) and not (place in formulas and digest in known)
        if is_setting or not (digest or shown.touches(cell)):
            found[IN_PLAY if is_setting else UNKNOWN].append(place)
        else:
            found[digest if digest and digest in known else _LOST].append(place)
    cells = {key: areas for key, areas in sheet.cells.items() if key != UNKNOWN}
    for digest, places in found.items():
        cells[digest] = [*cells.get(digest, []), *rectangles(places)]
    return sheet._replace(cells=cells)


def with_looks(
    book: XlsxBook, title: str, sheet: SheetRecord, known: Collection[str]
) -> SheetRecord:
    """Say which of a panel's labels and fields have a look that xlife could not have given them."""
    ranges = CellSet(area for area in sheet.names.values() if area.size > 1)
    corners = {area.corner for area in sheet.layout["mergeCell"] if not ranges.touches(area)}
    hidden = {at for one in merged_areas(book, title) for at in one.places() if at != one.corner}
    filled = set(record.digests_on(book, title))
    looks = record.looks_on(book, title, sorted(corners & filled - hidden))
    return sheet._replace(looks={_LOST: [Area("", *at) for at, look in looks if look not in known]})
