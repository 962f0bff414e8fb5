"""pyOpenVBA's emulator of Excel, behind the requests that `uno_helper.py` answers.

It runs the lines of VBA that only Excel runs. It has no public way to drive it so, and lacks a few
members that the macros use, so this leans on its private modules. Only `--emulator` imports it.
"""

import time
from collections import Counter, defaultdict
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

from pyopenvba import _a1
from pyopenvba.apps.excel import (
    ExcelApplication,
    _calc,
    _controls,
    _engine_book,
    _events,
    _model,
    _plain,
    _shapes,
    _windows,
)
from pyopenvba.formula import _prefixes
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.formula._parse import shift_text
from pyopenvba.interpreter import _intrinsics, _runtime
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, method
from pyopenvba.interpreter._values import EMPTY, MISSING, VBAArray

from xlife.automaton.stock import RELATIVE_NAMES
from xlife.spreadsheet.cells.area import Area
from xlife.system.office import OfficeError

_DAY_ZERO = datetime(1899, 12, 30)
_MAX_WHOLE_RANGE = 100_000


class State:
    """What the macros have done to the application, and what the tests make it be like."""

    def __init__(self):
        self.keys, self.timers, self.calls, self.descriptions = {}, [], Counter(), {}
        self.auto_save, self.wait_rounds_up, self.cancel_key = False, False, 1


state = State()


class _CommandBars(VBAObject):
    @method
    def GetEnabledMso(self, idMso=MISSING):
        return True


class _Looks(VBAObject):
    """A shape's outline, fill or font, of which the emulator knows nothing."""


def _on_time(_, EarliestTime=MISSING, Procedure=MISSING, LatestTime=MISSING, Schedule=MISSING):
    if Schedule is MISSING:
        state.timers.append(Procedure)
    else:
        state.timers.remove(Procedure)
    return EMPTY


def _on_key(_, Key=MISSING, Procedure=MISSING):
    state.keys[Key] = None if Procedure is MISSING else Procedure
    return EMPTY


def _macro_options(
    _, Macro=MISSING, Description=MISSING, Category=MISSING, ArgumentDescriptions=MISSING
):
    state.descriptions[Macro.rpartition("!")[2]] = Description, _plain(ArgumentDescriptions)
    return EMPTY


def _set_cancel_key(_, mode):
    state.cancel_key = int(mode)


def _now():
    return (datetime.now() - _DAY_ZERO).total_seconds() / 86400


def _wait(_, Time=MISSING):
    seconds = (float(Time) - _now()) * 86400
    state.calls["Wait"] += 1
    time.sleep(1 if state.wait_rounds_up else max(0, seconds))
    return True


def _evaluate(application, Name=MISSING):
    # The emulator's NOW() lacks the fractions of a second that Excel's has.
    return _now() if Name == "NOW()" else application.evaluate_text(Name)


def _do_events(*_):
    state.calls["DoEvents"] += 1
    return 0


def _whole(cells, bounded=_model.Range.bounded):
    """The emulator cuts a range's values down to the cells in use, which Excel does not."""
    area = cells.first
    return area if area.rows * area.columns < _MAX_WHOLE_RANGE else bounded(cells)


def _at_its_cell(function, place_of):
    """Note whose formula is being read, for the relative names in it."""

    def noting(*arguments):
        state.place = place_of(*arguments)
        return function(*arguments)

    return noting


def _defined_name(book, name, sheet, plain=_engine_book.EngineBook.defined_name):
    """The emulator refuses a relative name. A file has its addresses as seen from A1."""
    if sheet is None and name.lower() in map(str.lower, RELATIVE_NAMES):
        (entry,) = (one for one in book.book.names_.entries if one.name.lower() == name.lower())
        down, across = (line - 1 for line in state.place)
        return book.read(shift_text("=" + entry.refers_to.lstrip("="), down, across))
    return plain(book, name, sheet)


def _keep(calculator, key, compiled, plain=_calc.Calculator._keep):
    had_blocks = key in calculator._blocks
    plain(calculator, key, compiled)
    if had_blocks or key in calculator._blocks:
        calculator.by_row = None


def _reading(calculator, sheet, row, column):
    """The formulas that read a cell. The emulator would go through them all for each write."""
    if getattr(calculator, "by_row", None) is None:
        calculator.by_row, calculator.by_sheet = {}, defaultdict(list)
        for key, blocks in calculator._blocks.items():
            for area in blocks:
                calculator.by_sheet[area.sheet.lower()].append((area, key))
    if (sheet, row) not in calculator.by_row:
        near = [pair for pair in calculator.by_sheet[sheet] if pair[0].top <= row <= pair[0].bottom]
        calculator.by_row[sheet, row] = near
    found = {key for area, key in calculator.by_row[sheet, row] if area.contains(row, column)}
    return found.union(calculator._readers.get((sheet, row, column), ()))


@lru_cache(maxsize=2)
def _linked_cells(book):
    return {
        _controls.linked_target(sheet, shape.control.linked_cell)
        for sheet in book.sheets_
        for shape in sheet.shapes_
        if shape.control and shape.control.linked_cell
    }


def _tell_controls(sheet, row, column, value, plain=_controls.cell_changed):
    """The emulator would go through every sheet's shapes for each cell that is written."""
    if (sheet, row, column) in _linked_cells(sheet.book):
        plain(sheet, row, column, value)


_controls.cell_changed = _tell_controls
# It would parse each name and formula anew at each use.
_a1.split_sheet, _prefixes.in_file = cache(_a1.split_sheet), cache(_prefixes.in_file)
_engine_book.parse, _runtime._bare = cache(_engine_book.parse), cache(_runtime._bare)
_calc.Calculator._keep, _calc.Calculator._reading = _keep, _reading
_engine_book.EngineBook.defined_name = _defined_name
_engine_book.EngineBook.precedents = _at_its_cell(
    _engine_book.EngineBook.precedents, lambda *given: given[3:5]
)
Context._name = _at_its_cell(Context._name, lambda context, _: (context.row, context.column))


def _supply(owner, name, getter, *parameters, setter=None):
    sort = "method" if parameters else "property"
    owner._vba_members[name.lower()] = MemberSpec(name, sort, getter, setter, parameters=parameters)


_supply(_model.Application, "CommandBars", lambda _: _CommandBars())
_supply(_model.Application, "EnableCancelKey", lambda _: state.cancel_key, setter=_set_cancel_key)
_supply(_model.Application, "Evaluate", _evaluate, "Name")
_supply(
    _model.Application,
    "MacroOptions",
    _macro_options,
    "Macro",
    "Description",
    "Category",
    "ArgumentDescriptions",
)
_supply(_model.Application, "OnKey", _on_key, "Key", "Procedure")
_supply(
    _model.Application, "OnTime", _on_time, "EarliestTime", "Procedure", "LatestTime", "Schedule"
)
_supply(_model.Application, "Wait", _wait, "Time")
_supply(_model.Application, "OperatingSystem", lambda _: "Windows (64-bit) NT 10.00")
_supply(_model.Workbook, "AutoSaveOn", lambda _: state.auto_save)
# In points: a window of about 1900x830 pixels.
_supply(_windows.Window, "UsableWidth", lambda _: 1420.0)
_supply(_windows.Window, "UsableHeight", lambda _: 620.0)
for owner, names in {
    _shapes.ShapeObject: "Adjustments Line Fill",
    _shapes.TextFrame: "HorizontalAlignment VerticalAlignment "
    "MarginLeft MarginRight MarginTop MarginBottom",
    _shapes.Characters: "Font",
    _Looks: "Visible Weight ForeColor RGB Name Color Size Bold",
}.items():
    for name in names.split():
        _supply(owner, name, lambda _: _Looks(), setter=lambda *_: None)
_supply(_Looks, "Item", lambda *_, **__: _Looks(), "Index", setter=lambda *_, **__: None)
_intrinsics.INTRINSICS["doevents"] = _do_events
_model.Range.bounded = _whole


class Emulator:
    """Stands for a `Link`. Each workbook gets an Excel of its own, which holds one VBA project."""

    pipe = "emulator"

    def __init__(self):
        self.excels = {}

    def ask(self, operation, book=None, block=None, **arguments):
        if book is not None and book not in self.excels:
            raise OfficeError(f"{book} is not open")
        subject = [] if book is None else [book] if block is None else [self._cells(book, block)]
        return getattr(self, operation)(*subject, **arguments)

    def books(self):
        return {path: path for path in self.excels}

    def open(self, path, macros):
        state.__init__()
        self.excels[path] = ExcelApplication.open(path, with_vba=macros == "run")
        self.raise_event(path, "Workbook_Open")
        return path

    def save(self, book):
        self.raise_event(book, "Workbook_BeforeSave", False, False)
        self.excels[book].save(Path(book))
        self.raise_event(book, "Workbook_AfterSave", True)

    def close(self, book):
        self.raise_event(book, "Workbook_BeforeClose", False)
        del self.excels[book]

    def raise_event(self, book, event, *arguments):
        _events._handle(self.excels[book].workbook, event, list(arguments))

    def run(self, book, macro, arguments):
        return self.excels[book].run(macro, *arguments)

    def titles(self, book):
        sheets = self.excels[book].workbook.vba_get("Worksheets")
        numbers = range(1, int(sheets.vba_get("Count")) + 1)
        return [sheets.vba_get("Item", [number]).vba_get("Name") for number in numbers]

    def find_name(self, book, name):
        cells = self.excels[book].workbook.vba_get("Names", [name]).vba_get("RefersToRange")
        area, sheet = cells.first, int(cells.vba_get("Worksheet").vba_get("Index"))
        return [sheet - 1, area.top, area.left, area.rows, area.columns]

    def read(self, cells):
        values = _plain(cells.vba_get("Value"))
        rows = values if isinstance(values, list) else [[values]]
        return [[_as_sent(value) for value in row] for row in rows]

    def write(self, cells, rows):
        block = VBAArray([(1, len(rows)), (1, len(rows[0]))])
        for (row, column), value in Area("", 1, 1).placed(rows):
            block.set([row, column], value)
        cells.vba_set("Value", block)

    def read_formulas(self, cells):
        return _plain(cells.vba_get("Formula"))

    def used_block(self, book, sheet):
        area = (
            self.excels[book].workbook.vba_get("Worksheets", [sheet + 1]).vba_get("UsedRange").first
        )
        return [sheet, area.top, area.left, area.rows, area.columns]

    def write_formula(self, cells, formula):
        cells.vba_set("Formula", formula)

    def select(self, cells):
        cells.vba_get("Select")

    def read_format(self, cells):
        return str(cells.vba_get("NumberFormat"))

    def _cells(self, book, block):
        sheet = self.excels[book].workbook.vba_get("Worksheets", [block[0] + 1])
        return sheet.vba_get("Range", [Area("", *block[1:]).relative])


def _as_sent(value):
    """An empty cell is an empty text, and an error is None."""
    if value is None or isinstance(value, bool | str):
        return "" if value is None else value
    return float(value) if isinstance(value, int | float) else None
