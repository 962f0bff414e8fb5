"""The hidden sheet on which a game's workbook records what xlife wrote into it."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from xlife.errors import repair_needed
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import Change, Sheet, as_text, value_of
from xlife.spreadsheet.repair.procedures import Digests, digests_of
from xlife.spreadsheet.repair.record import Record, SheetRecord, from_json, survey, to_json
from xlife.spreadsheet.repair.worksheets import code_name
from xlife.spreadsheet.xlsx.book import XlsxBook

if TYPE_CHECKING:
    from xlife.frame.draft import Draft

NAMES, RECORD, MACROS = "XlifeNames", "XlifeRecord", "XlifeMacros"
_LINES, _LINE_LENGTH = 30, 30_000  # a cell holds 32,767 characters
Parsed = TypeVar("Parsed")


def add_record_sheet(draft: "Draft") -> None:
    first = Area(draft.add_worksheet("Record", "RecordSheet", hidden=True).title, 1, 1)
    draft.name(NAMES, first)
    draft.name(RECORD, first.part(1, 0, _LINES))
    draft.name(MACROS, first.part(1, 1, _LINES))


def recording(draft: "Draft", blank: XlsxBook) -> list[Change]:
    """The changes that fill that sheet. `blank` is the draft before its grids are laid out."""
    grids = [(area, formulas[0][0]) for area, formulas in draft.grids]
    record = survey(blank, [*grids, *((area, None) for _, area in draft.tilings)])
    for title in draft.unrecorded:
        del record[code_name(blank, title)]
    text = to_json(record)
    macros = json.dumps(digests_of(draft.modules or {}), separators=(",", ":"))
    return [Change.cell(NAMES, " ".join(blank.names)), _cut(RECORD, text), _cut(MACROS, macros)]


def _cut(name: str, text: str) -> Change:
    lines = [[text[start : start + _LINE_LENGTH]] for start in range(0, len(text), _LINE_LENGTH)]
    assert len(lines) <= _LINES
    return Change(name, lines)


def recorded_names(sheet: Sheet) -> list[str]:
    """The defined names that xlife gave a workbook, in lower case."""
    names = as_text(value_of(sheet, NAMES)).split()
    if RECORD.lower() not in names:
        raise repair_needed(f"{NAMES} has been changed")
    return names


def read_record(sheet: Sheet) -> Record:
    return _read(sheet, RECORD, from_json)


def recorded_digests(sheet: Sheet) -> set[str]:
    """The digests of all the record's cells. This is spared reading their places."""
    cells = SheetRecord._fields.index("cells")
    return _read(
        sheet, RECORD, lambda text: {d for s in json.loads(text).values() for d in s[cells]}
    )


def recorded_macros(sheet: Sheet) -> Digests:
    return _read(sheet, MACROS, lambda text: {k: dict(v) for k, v in json.loads(text).items()})


def _read(sheet: Sheet, name: str, parse: Callable[[str], Parsed]) -> Parsed:
    try:
        return parse("".join(as_text(row[0]) for row in sheet.read(name)))
    except (ValueError, TypeError, AttributeError, LookupError):
        raise repair_needed(f"{name} has been changed") from None
