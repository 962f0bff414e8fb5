"""Renewing or dropping the results that a change has made stale, beside formulas and in charts."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from copy import copy
from html import unescape
from itertools import chain

from lxml import etree

from xlife.spreadsheet.cells.area import Area, parse_area
from xlife.spreadsheet.cells.sheet import NO_RESULT, Rows, Unreadable, as_number
from xlife.spreadsheet.evaluate.bare_book import calculator_with
from xlife.spreadsheet.evaluate.calculator import CannotEvaluate
from xlife.spreadsheet.evaluate.calls import BeyondReach
from xlife.spreadsheet.evaluate.compiled import compiled_results
from xlife.spreadsheet.evaluate.dependencies import Dependencies, Function
from xlife.spreadsheet.evaluate.trust import doubt_about
from xlife.spreadsheet.formulas.parser import parts_of
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import Element, Package

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_FORMULA_ELEMENT = re.compile(rb"<(?:\w+:)?f(?: [^>]*)?(?<!/)>([^<]*)")
_WORD = re.compile(r"[\w.\\?]+")
_MAX_RECALCULATED = 200_000


def refresh(
    book: XlsxBook,
    functions: Iterable[Function] = (),
    edited: Collection[Area] = (),
    *,
    rebuilt: bool = False,
    completing: Collection[str] = (),
) -> None:
    """Give each formula that a change may reach a new result, or else leave it none.

    Formulas that were `edited` are stale in any case, and so may be any cell of a changed sheet
    in a book that was `rebuilt`. A formula that calls one of Python's `functions` gets a result
    even where it had none, and so does any that the compiler knows on the sheets of `completing`.
    """
    affected, changed = _affected_sheets(book).union(completing), list(book.changed)
    if rebuilt:
        changed += [book.worksheet(title).extent.on(title) for title in book.edited_titles()]
    unserved = [formula for title in affected for formula in book.stale_formulas(title)]
    graph = Dependencies(book, functions)
    if edited or completing or any(graph.result_of(formula) != NO_RESULT for formula in unserved):
        compiled = list(compiled_results(book, unserved, list(book.changed)))
        for formula, rows, follows in compiled:
            if follows or rebuilt or formula in edited or formula.sheet in completing:
                book.store_results(formula, rows)
                changed.append(formula)
        unserved = list({*unserved} - {formula for formula, *_ in compiled})
    unanswered = set(graph.callers(unanswered=True))
    if unanswered or any(graph.result_of(formula) != NO_RESULT for formula in unserved):
        stale, renewed = unanswered.union(unserved), {}
        if len(stale) <= _MAX_RECALCULATED:
            unanswered |= stale.intersection(edited)
            stale = unanswered | graph.dependents(stale, [*changed, *unanswered])
            renewed = dict(_recalculated(graph, stale))
        for formula in stale:
            if formula in renewed:
                book.store_results(formula, renewed[formula])
            else:
                book.edit(formula.sheet).drop_results(formula)
    refresh_charts(book, affected)


def refresh_charts(book: XlsxBook, affected: Collection[str]) -> None:
    """Renew the values that charts keep of the cells on these sheets."""
    reach = _Reach(book, affected)
    for part in book.package.parts_of_type("drawingml.chart+xml"):
        chart = book.package.read_xml(part)
        for reference in list(chart.iter(f"{_CHART}numRef", f"{_CHART}strRef")):
            source = reference.findtext(f"{_CHART}f", "")
            area = parse_area(source)
            is_stale = area.sheet in affected if area else reach.includes(source)
            if is_stale:
                book.package.edit_xml(part)
                _refresh_cache(reference, book.cells(area) if area and book.holds(area) else [])


def _affected_sheets(book: XlsxBook) -> set[str]:
    affected = book.edited_titles()
    formulas = {
        title: set(_FORMULA_ELEMENT.findall(book.worksheet_bytes(title)))
        for title in book.titles
        if title not in affected
    }
    while True:
        reach = _Reach(book, affected)
        more = {
            title
            for title in formulas.keys() - affected
            if any(
                reach.includes(unescape(xml.decode(errors="replace"))) for xml in formulas[title]
            )
        }
        if not more:
            return affected
        affected |= more


class _Reach:
    """The formulas that may read any of these sheets."""

    def __init__(self, book: XlsxBook, titles: Collection[str]) -> None:
        # A name that is no plain range is taken to lead there too.
        local = [(name, text) for (_, name), text in book.local_names.items()]
        names = [
            name
            for name, text in [*book.names.items(), *local]
            if (area := parse_area(text)) is None or area.sheet in titles or not area.sheet
        ]
        sheets = [title.replace("'", "''").lower() + end for title in titles for end in ("!", "'!")]
        # INDIRECT, tables and ranges of sheets, quoted or not, can lead anywhere.
        spans = [title.replace("'", "''").lower() + ":" for title in book.titles]
        self._names = set(filter(_WORD.fullmatch, names))
        # A name may hold marks and symbols too, at which a word ends.
        self._substrings = {*names, *sheets, *spans, "':", "indirect", "["} - self._names

    def includes(self, formula: str) -> bool:
        # Most formulas hold none of the words, and are spared the tokenizer.
        if not self._may_refer(formula):
            return False
        parts = parts_of(formula)
        return parts is None or any(map(self._may_refer, parts.references + parts.functions))

    def _may_refer(self, text: str) -> bool:
        lower = text.lower()
        has_a_name = not self._names.isdisjoint(_WORD.findall(lower))
        return has_a_name or any(piece in lower for piece in self._substrings)


def _recalculated(
    graph: Dependencies, stale: set[Area], beyond: Collection[Area] = ()
) -> Iterator[tuple[Area, Rows]]:
    """Evaluate the formulas that IronCalc is believed on, and whose old result it gets right."""
    book = graph.book
    # A formula with no stored result cannot be taken as a value, so it is evaluated too.
    live = stale.union(one for one in graph.precedents(stale) if not graph.is_stored(one))
    doubtful = {one for one in live if one in beyond or doubt_about(graph, one)}
    live -= doubtful | graph.dependents(live, doubtful)
    # What a spreadsheet program stored for these says only whether it had Python.
    pythons = set(filter(graph.calls_python, live))
    pythons |= graph.dependents(live, pythons)
    wanted = [one for one in live & stale if one in pythons or graph.result_of(one) != NO_RESULT]
    if not wanted:
        return
    # The formulas are the same, and need not be read again.
    unedited = copy(graph)
    unedited.book = XlsxBook(Package(book.package.unedited_bytes()))
    with suppress(CannotEvaluate):
        try:
            after = _evaluated(graph, live, wanted)
        except BeyondReach as error:
            yield from _recalculated(graph, stale, {*beyond, *error.formulas})
            return
        before = after if pythons.issuperset(wanted) else _evaluated(unedited, live, wanted)
        results = {formula: pair for formula, *pair in zip(wanted, before, after, strict=True)}
        missed = {
            formula
            for formula, (old, new) in results.items()
            if not (formula in pythons or all(map(_same, chain(*book.cells(formula)), chain(*old))))
            or not all(map(is_storable, chain(*new)))
        }
        missed |= graph.dependents(live, missed)
        yield from (
            (formula, new) for formula, (_, new) in results.items() if formula not in missed
        )


def _evaluated(graph: Dependencies, live: set[Area], wanted: list[Area]) -> list[Rows]:
    with calculator_with(graph, live) as calculator:
        return calculator.evaluate([], wanted)


def is_storable(value: object) -> bool:
    """Whether it is a value, but no text with a number in it that Excel would round."""
    is_too_exact = isinstance(value, str) and re.search(r"\d{15}", value.replace(".", ""))
    return value is not None and not isinstance(value, Unreadable) and not is_too_exact


def _same(stored: object, calculated: object) -> bool:
    one, other = as_number(stored), as_number(calculated)
    if one is not None and other is not None:
        return abs(one - other) <= 1e-12 * abs(one)
    return ("" if stored is None else stored) == calculated


def _refresh_cache(reference: Element, rows: Rows) -> None:
    numeric = reference.tag == f"{_CHART}numRef"
    tag = f"{_CHART}{'num' if numeric else 'str'}Cache"
    cache = reference.find(tag)
    if cache is None:
        cache = etree.Element(tag)
        reference.insert(1, cache)
    cache[:] = cache.findall(f"{_CHART}formatCode")
    values = [value for row in rows for value in row]
    etree.SubElement(cache, f"{_CHART}ptCount", val=str(len(values)))
    for index, value in enumerate(values):
        if as_number(value) is not None or (isinstance(value, str) and not numeric):
            point = etree.SubElement(cache, f"{_CHART}pt", idx=str(index))
            etree.SubElement(point, f"{_CHART}v").text = str(value)
