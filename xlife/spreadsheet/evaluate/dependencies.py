"""Which cells a workbook's formulas read, and which formulas a change reaches."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple

from xlife.spreadsheet.cells.area import LAST_COLUMN, LAST_ROW, Area, CellSet, Place, parse_area
from xlife.spreadsheet.cells.sheet import Unreadable
from xlife.spreadsheet.formulas.parser import Parts, calls_in, parts_of, with_references
from xlife.spreadsheet.formulas.references import area_of, is_fixed
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN

# These stretch a range that is shorter than their first.
STRETCHING_FUNCTIONS = frozenset({"AVERAGEIF", "LOOKUP", "SUMIF"})

_NAME = re.compile(r"[^\W\d]\w*")
_OTHER_FILE = re.compile(r"'?\[\d+]")
_MAX_NESTED_NAMES = 5
_MAX_LENGTH = 8192
_MAX_PASSES = 30


Function = Callable[..., object]


class Reading(NamedTuple):
    """A formula, with its defined names spelled out, and the areas that it may read."""

    text: str
    parts: Parts | None
    areas: list[Area]


class Dependencies:
    """A workbook's formulas. Each goes by the area that it fills: one cell, or an array's."""

    def __init__(self, book: XlsxBook, functions: Iterable[Function] = ()) -> None:
        self.book = book
        # Those that Python computes, but for any that the workbook defines itself.
        own = (one for one in functions if one.__name__ not in book.names)
        self.functions = {one.__name__.upper(): one for one in own}
        self._titles = {title.lower(): title for title in book.titles}
        self._everywhere = [Area(title, 1, 1, LAST_ROW, LAST_COLUMN) for title in book.titles]
        self.reading = cache(self._reading)
        self.formulas_on = cache(self._formulas_on)
        self._owners = cache(self._owners_on)

    def precedents(self, outputs: Iterable[Area], inputs: Iterable[Area] = ()) -> list[Area]:
        """The formulas in these areas and all that they draw on, but for those in `inputs`."""
        unseen, typed = dict[str, CellSet](), CellSet(inputs)
        found, wanted = dict[Area, None](), list(outputs)
        while wanted:
            title = (area := wanted.pop()).sheet
            if title not in unseen:
                unseen[title] = CellSet(self.formulas_on(title))
            for place in unseen[title].take(area):
                formula = self._owners(title)[place]
                if formula not in found and not typed.touches(formula):
                    found[formula] = None
                    wanted += self.reading(formula).areas
        return list(found)

    def dependents(self, formulas: Iterable[Area], changes: Iterable[Area]) -> set[Area]:
        """Those of these formulas whose results may follow the changed cells."""
        changed, everything = CellSet(changes), set(formulas)
        rest = sorted(everything, key=lambda area: (area.sheet, area.corner))
        for _ in range(_MAX_PASSES):
            untouched = []
            for formula in rest:
                if any(map(changed.touches, self.reading(formula).areas)):
                    changed.add(formula)
                else:
                    untouched.append(formula)
            if len(untouched) == len(rest):
                return everything.difference(rest)
            # The other way round, since a chain of formulas may run up a sheet as well as down.
            rest = untouched[::-1]
        return everything

    def title_of(self, spelled: str) -> str:
        return self._titles.get(spelled.lower(), spelled)

    def callers(self, *, unanswered: bool = False) -> list[Area]:
        """The formulas that spell out a call of one of `functions`, or those with no result."""
        prefixes = {name.lower().partition("_")[0].encode() + b"_" for name in self.functions}
        found = []
        for title in self.book.titles:
            xml = self.book.worksheet_bytes(title).lower()
            if any(prefix in xml for prefix in prefixes):
                found += [
                    area
                    for area, text in self.formulas_on(title).items()
                    if "_" in text
                    and (not unanswered or isinstance(self.result_of(area), Unreadable))
                    and self._names_a_function(text)
                ]
        return found

    def calls_python(self, formula: Area) -> bool:
        return self._names_a_function(self.reading(formula).text)

    def _names_a_function(self, text: str) -> bool:
        # Most formulas hold none of the words, and are spared the parser.
        spelled = [name for name in self.functions if "_" in text and name in text.upper()]
        return bool(spelled and calls_in(text, *spelled))

    def is_undefined(self, reference: str) -> bool:
        """Whether it is a word that names nothing, so that any program gives #NAME? for it."""
        name, book = reference.lower(), self.book
        if not _NAME.fullmatch(name) or parse_area(reference.upper()):
            return False
        return name not in {*book.names, *self._tables, *(own for _, own in book.local_names)}

    def is_stored(self, formula: Area) -> bool:
        """Whether its stored result may be taken as it is. Some libraries store 0 for any."""
        value = self.result_of(formula)
        return not isinstance(value, Unreadable) and value != 0

    def result_of(self, formula: Area) -> object:
        """The result that is stored with a formula, in its first cell."""
        return self.book.cells(formula.part(0, 0))[0][0]

    def _formulas_on(self, title: str) -> dict[Area, str]:
        if not self.book.formulas(title):
            return {}
        return {area.on(title): text for area, text in self.book.worksheet(title).spelled_out()}

    def _owners_on(self, title: str) -> dict[Place, Area]:
        return {place: formula for formula in self.formulas_on(title) for place in formula.places()}

    def _reading(self, formula: Area) -> Reading:
        text = self.formulas_on(formula.sheet)[formula]
        parts, meaning = parts_of(text), partial(self._meaning, formula.sheet)
        for _ in range(_MAX_NESTED_NAMES):
            if parts and len(text) < _MAX_LENGTH and any(meaning(r) != r for r in parts.references):
                parts = parts_of(text := with_references(text, meaning))
        if parts is None or not text or self._roves(parts):
            return Reading(text, parts, self._everywhere)
        areas = [area for name in parts.references for area in self._areas(name, formula.sheet)]
        if "OFFSET" in parts.functions:
            areas = [Area(area.sheet, 1, 1, LAST_ROW, LAST_COLUMN) for area in areas]
        elif areas and STRETCHING_FUNCTIONS.intersection(parts.functions):
            shape = max(area.rows for area in areas), max(area.columns for area in areas)
            areas = [area.part(0, 0, *shape) for area in areas]
        return Reading(text, parts, areas)

    def _roves(self, parts: Parts) -> bool:
        """Whether it calls INDIRECT, or a named LAMBDA that may read more than its arguments."""
        calls_a_name = any(name.lower() in self.book.names for name in parts.functions)
        return "INDIRECT" in parts.functions or (calls_a_name and not self._lambdas_are_closed)

    @cached_property
    def _lambdas_are_closed(self) -> bool:
        texts = (text for text in self.book.names.values() if "LAMBDA(" in text.upper())
        return all(
            parts
            and "INDIRECT" not in parts.functions
            and all(name.startswith(("_xlpm.", "_xlop.")) for name in parts.references)
            for parts in map(parts_of, texts)
        )

    def _meaning(self, home: str, reference: str) -> str:
        """What a defined name stands for, unless that depends on where it is used."""
        name = reference.lower()
        text = self.book.local_names.get((home, name)) or self.book.names.get(name)
        if not text or not (parts := parts_of(text)):
            return reference
        if not all(is_fixed(one) for one in parts.references if "!" in one or area_of(one)):
            return reference
        return text if parts.references == [text] else f"({text})"

    def _areas(self, reference: str, home: str) -> list[Area]:
        """Where a reference leads. One that is not understood may lead anywhere."""
        if _OTHER_FILE.match(reference) or reference.lower().startswith("_xlpm."):
            return []
        if self.is_undefined(reference):
            return []
        if table := self._tables.get(reference.partition("[")[0].lower()):
            return [table]
        area = area_of(reference)
        title = area and self._titles.get((area.sheet or home).lower())
        return [area.on(title)] if area and title else self._everywhere

    @cached_property
    def _tables(self) -> dict[str, Area]:
        package, tables = self.book.package, {}
        for title, part in self.book.sheet_parts.items():
            for link in package.related(part, "table").values():
                for table in package.read_xml(link).iter(f"{MAIN}table"):
                    if area := parse_area(table.get("ref", "")):
                        tables[table.get("displayName", "").lower()] = area.on(title)
        return tables
