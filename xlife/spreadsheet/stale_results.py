"""After cells have changed: leaving no stale result beside a formula or in a chart."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape

from lxml import etree

from xlife.spreadsheet.area import Area, parse_area
from xlife.spreadsheet.package import Element
from xlife.spreadsheet.sheet import Rows, Unreadable
from xlife.spreadsheet.values import as_number
from xlife.spreadsheet.xlsx_book import XlsxBook

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_FORMULA = re.compile(rb"<(?:\w+:)?f(?: [^>]*)?(?<!/)>([^<]*)")
# INDIRECT, tables and ranges of sheets can lead anywhere.
_UNTRACEABLE = re.compile(r"indirect\(|\[|:[^!(),]*!")
_MAX_RECALCULATED = 200_000


def refresh(book: XlsxBook) -> None:
    """Each formula that a change may reach gets a new result, or else keeps none."""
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
    for part in book.package.parts_of_type("drawingml.chart+xml"):
        for reference in list(
            book.package.read_xml(part).iter(f"{_CHART}numRef", f"{_CHART}strRef")
        ):
            source = reference.findtext(f"{_CHART}f", "")
            area = parse_area(source)
            if affected & {area.sheet} if area else _leads_to(source, _words_for(book, affected)):
                book.package.edit_xml(part)
                _refresh_cache(reference, book.cells(area) if area and book.holds(area) else [])


def _affected_sheets(book: XlsxBook) -> set[str]:
    affected = book.edited_titles()
    texts = {
        title: unescape(
            b",".join(set(_FORMULA.findall(book.worksheet_bytes(title)))).decode(errors="replace")
        )
        for title in book.titles
        if title not in affected
    }
    while True:
        words = _words_for(book, affected)
        more = {title for title, text in texts.items() if _leads_to(text, words)} - affected
        if not more:
            return affected
        affected |= more


def _words_for(book: XlsxBook, titles: Iterable[str]) -> set[str]:
    """What a formula would have to mention to read these sheets, in lower case."""
    words = {re.split("['\"]", title)[0].lower() for title in titles}
    # A name that is no plain range is taken to lead there too.
    return words | {
        name
        for name, text in book.all_names
        if (area := parse_area(text)) is None or area.sheet in titles or not area.sheet
    }


def _leads_to(formulas: str, words: set[str]) -> bool:
    text = formulas.lower()
    return bool(text and (_UNTRACEABLE.search(text) or any(word in text for word in words)))


def _recalculated(book: XlsxBook, cells: list[Area]) -> Iterator[tuple[Area, Rows]]:
    """IronCalc is believed about a cell only if it gets the result that was stored there right."""
    from xlife.spreadsheet.calculator import CannotEvaluate, calculator_for

    stored = [book.cells(cell)[0][0] for cell in cells]
    if all(isinstance(value, Unreadable) for value in stored):
        return
    with suppress(CannotEvaluate), calculator_for(book.package.unedited_bytes()) as calculator:
        texts = {title: book.formulas(title) for title in {cell.sheet for cell in cells}}
        formulas = {cell: texts[cell.sheet].get(cell.corner, "").upper() for cell in cells}
        unknown = calculator.unknown_functions(formulas.values())
        before, after = (calculator.evaluate(writes, cells) for writes in ([], book.writes))
        for cell, kept, [[old]], [[new]] in zip(cells, stored, before, after, strict=True):
            known = not any(f"{name}(" in formulas[cell] for name in unknown)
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
