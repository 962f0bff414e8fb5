"""Renewing or dropping the results that a change has made stale, beside formulas and in charts."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from html import unescape

from lxml import etree

from xlife.spreadsheet.area import Area, parse_area
from xlife.spreadsheet.formula_parts import functions_in, parts_of
from xlife.spreadsheet.package import Element
from xlife.spreadsheet.sheet import Rows, Unreadable, as_number
from xlife.spreadsheet.xlsx_book import XlsxBook

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_FORMULA_ELEMENT = re.compile(rb"<(?:\w+:)?f(?: [^>]*)?(?<!/)>([^<]*)")
_MAX_RECALCULATED = 200_000


def refresh(book: XlsxBook) -> None:
    """Give each formula that a change may reach a new result, or else leave it none."""
    affected = _affected_sheets(book)
    stale = [
        Area(title, *place) for title in affected for place in book.worksheet(title).stale_places()
    ]
    if 0 < len(stale) <= _MAX_RECALCULATED:
        for cell, value in _recalculated(book, stale):
            book.store_results(cell, value)
    if stale:
        for title in affected:
            book.edit(title).drop_stale_results()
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
        names = [
            name
            for name, text in book.all_names
            if (area := parse_area(text)) is None or area.sheet in titles or not area.sheet
        ]
        sheets = [title.replace("'", "''").lower() for title in titles]
        # INDIRECT, tables and ranges of sheets, quoted or not, can lead anywhere.
        spans = [title.replace("'", "''").lower() + ":" for title in book.titles]
        self._words = {*names, *sheets, *spans, "':", "indirect", "["}

    def includes(self, formula: str) -> bool:
        # Most formulas hold none of the words, and are spared the tokenizer.
        if not self._has_a_word(formula):
            return False
        parts = parts_of(formula)
        return parts is None or any(map(self._has_a_word, parts.references + parts.functions))

    def _has_a_word(self, text: str) -> bool:
        lower = text.lower()
        return any(word in lower for word in self._words)


def _recalculated(book: XlsxBook, cells: list[Area]) -> Iterator[tuple[Area, Rows]]:
    """Evaluate these cells anew, but only those whose stored result IronCalc also gets right."""
    from xlife.spreadsheet.calculator import CannotEvaluate, calculator_for

    stored = [book.cells(cell)[0][0] for cell in cells]
    if all(isinstance(value, Unreadable) for value in stored):
        return
    with suppress(CannotEvaluate), calculator_for(book.package.bytes_to_evaluate()) as calculator:
        texts = {title: book.formulas(title) for title in {cell.sheet for cell in cells}}
        formulas = {cell: texts[cell.sheet].get(cell.corner, "") for cell in cells}
        unknown = calculator.unknown_functions(formulas.values())
        before, after = (calculator.evaluate(writes, cells) for writes in ([], book.writes))
        for cell, kept, [[old]], [[new]] in zip(cells, stored, before, after, strict=True):
            known = not unknown or set(unknown).isdisjoint(functions_in(formulas[cell]))
            if known and new is not None and not isinstance(new, Unreadable) and _same(kept, old):
                yield cell, [[new]]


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
