"""Format 1: another panel, a smaller library, and no Undo, gallery or clock.

Its record comes as format 2's does, from `format1.json.gz`, which knows no panel's digests.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from xlife.fifteen.undo import GAME_COLUMNS, GAME_ROWS
from xlife.frame.game import Kind
from xlife.grids.actions import begin
from xlife.grids.workbook.formulas import AXIS_SPAN, CHART_POINTS
from xlife.life.store import LifeStore, telling
from xlife.life.workbook.formulas import Facts
from xlife.saved.formats.format2 import Format2
from xlife.saved.formats.surveying import names_on, old_panel, title_with
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import Change, OwnNames, Refusal, Rows, Sheet, as_text, value_of
from xlife.spreadsheet.repair.record import UNKNOWN, Record, SheetRecord, formula_digest
from xlife.spreadsheet.xlsx.book import XlsxBook

_STEP = "INDEX(RuleTable,1+{cell},1+SUMPRODUCT({block},Neighbours))"


class Format1(Format2):
    trusted_macros: ClassVar = {
        "life": "8bdfca1889b11ddc4a7b19f2baa72c72129af1187f8a4e2b7e2a5c5353549968",
        "fifteen": "69a676c0edf5cba8f67c8ab36b4f115a5c09e7648e438375312d795b3af1558b",
    }
    lacking_macros = ("XlifeLook", "XlifeStaysAlive", "XlifeDone")
    max_speed = 30
    has_todays_tabs = False
    stand_ins: ClassVar = {
        "StopsOnRepeat": [[True]],
        "Games": [[None] * GAME_COLUMNS] * GAME_ROWS,
    }
    _file = "format1.json.gz"

    def record(self, book: XlsxBook, kind: Kind, rebuilt: Callable[[], XlsxBook]) -> Record:
        record = super().record(book, kind, rebuilt)
        for code, sheet in record.items():
            if "honeycomb" in sheet.names and (title := title_with(book, sheet.names)):
                record[code] = old_panel(book, title, names_on(book, title, sheet.names), sheet, ())
            elif following := sheet.names.get("nextgeneration"):
                cell = sheet.names["alive"].part(0, 0)
                step = _STEP.format(cell=cell.relative, block=cell.grown(1).relative)
                _respell(sheet, following.part(0, 0), formula_digest(step, following.corner))
                if not kind.macros:
                    _respell(sheet, sheet.names["alive"], UNKNOWN)
        return {code: sheet._replace(looks={}, rules={}) for code, sheet in record.items()}

    def present(self, sheet: Sheet, kind: Kind) -> tuple[Kind, OwnNames]:
        class OldFacts(kind.facts):  # type: ignore[name-defined, misc]
            @property
            def speed(self) -> float:
                return float(min(super().speed, Format1.max_speed))

            def shown_key(self, key: str) -> str:
                return key

        kind, own = super().present(sheet, replace(kind, facts=OldFacts))
        if not own.has("Library"):
            return kind, own
        actions = [replace(a, python=_load) if a.name == "load" else a for a in kind.game.actions]
        tables = partial(_with_old_chart, kind.tables)
        return replace(kind, game=replace(kind.game, actions=actions), tables=tables), own


def _load(sheet: Sheet) -> None:
    """Load from a library that lists each name with its code, or else why it does not fit."""
    wanted = as_text(value_of(sheet, "Pattern")).strip(" ").lower()
    for name, code, excuse in sheet.read("Library"):
        if as_text(name).lower() == wanted:
            if excuse:
                laws = Change.cell("FindingLaws", value_of(sheet, "Laws"))
                return sheet.write([laws, *telling(as_text(excuse), notice="finding")])
            return begin(LifeStore(sheet), LifeStore(sheet).decoded(as_text(code)))
    raise Refusal("bad_pattern", "the library has no such pattern")


def _with_old_chart(tables: Callable[[Facts], Mapping[str, Rows]], facts: Facts) -> dict[str, Rows]:
    """Life's results, with a chart whose data are empty beyond the present."""
    first = facts.chart_from
    charted, axis_from = range(first, first + CHART_POINTS), first // AXIS_SPAN * AXIS_SPAN
    play = facts.play
    records = {n: play.history.at(n) for n in charted if n < play.generation}
    populations = {n: one.population for n, one in records.items() if one}
    populations[play.generation] = play.record.population
    chart = [[n, populations.get(n, ""), n - axis_from] for n in charted]
    return {**tables(facts), "ChartData": chart}


def _respell(sheet: SheetRecord, cells: Area, digest: str) -> None:
    """Give another digest to the formulas in these cells, and to their copies."""
    for key in [key for key, areas in sheet.cells.items() if any(map(cells.overlaps, areas))]:
        areas = sheet.cells.pop(key)
        sheet.cells.setdefault(digest, []).extend(areas)
