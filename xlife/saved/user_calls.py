"""The check of a user's own formulas that call the worksheet functions."""

from itertools import chain

from xlife.game import Checked
from xlife.games import worksheet_functions
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.bare_book import calculator_with
from xlife.spreadsheet.calculator import CannotEvaluate
from xlife.spreadsheet.calls import Calls
from xlife.spreadsheet.dependencies import Dependencies
from xlife.spreadsheet.examples import SAMPLE
from xlife.spreadsheet.sheet import Rows, as_number
from xlife.spreadsheet.trust import doubt_about
from xlife.spreadsheet.xlsx_book import XlsxBook


def check_calls(path: str, book: XlsxBook) -> Checked | None:
    """Find calls that are refused, and stored numbers that are wrong. None if there is no call."""
    graph, sample = Dependencies(book, worksheet_functions()), book.find(SAMPLE)
    ours = [book.find(f"{name}_Example") for name in graph.functions] if sample else []
    if not (
        callers := [
            one for one in graph.callers() if not any(at and at.overlaps(one) for at in ours)
        ]
    ):
        return None
    live = {*callers, *(one for one in graph.behind(callers) if not graph.is_stored(one))}
    try:
        if doubt := next(filter(None, (doubt_about(graph, one) for one in live)), None):
            raise CannotEvaluate(f"cannot evaluate {doubt}")
        calls = Calls(graph, live)
        with calculator_with(graph, live, (), calls) as calculator:
            results = dict(zip(callers, calculator.evaluate([], callers), strict=True))
    except CannotEvaluate as error:
        return Checked(path, False, problem=str(error), verdict="unknown")
    faults = {one: fault for one in callers if (fault := _fault(book, calls, one, results[one]))}
    if not faults:
        return Checked(path, True)
    first = next(iter(faults))
    problem = f"{first.sheet}!{first.relative} {faults[first]}"
    return Checked(path, False, tuple(one.relative for one in faults), problem)


def _fault(book: XlsxBook, calls: Calls, formula: Area, result: Rows) -> str:
    for reference, complaint in calls.complaints.items():
        if formula in calls.callers_of(reference):
            return f"is refused: {complaint.rstrip('.')}"
    for stored, fresh in zip(chain(*book.cells(formula)), chain(*result), strict=True):
        old, new = as_number(stored), as_number(fresh)
        if old is not None and new is not None and abs(old - new) > 1e-9 * abs(new):
            return f"shows {stored}, but its formula gives {fresh}"
    return ""
