"""Renaming sheets and defined names, in every reference too. The book must be read anew after."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from openpyxl.formula import Tokenizer
from openpyxl.formula.tokenizer import Token, TokenizerError

from xlife.errors import XlifeError
from xlife.spreadsheet.package import MAIN, Element, Package

_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula")
_WITH_REFERENCES = ("worksheet+xml", "chart+xml", "table+xml", "pivotCacheDefinition+xml")


def rename_sheets(package: Package, titles: Mapping[str, str]) -> None:
    attributes = {"sheet": "name", "worksheetSource": "sheet"}
    _rename(package, titles, _with_titles, attributes)


def rename_names(package: Package, names: Mapping[str, str]) -> None:
    _rename(package, names, _with_names, {"definedName": "name", "worksheetSource": "name"})


def _rename(
    package: Package,
    renamed: Mapping[str, str],
    in_reference: Callable[[Mapping[str, str], str], str],
    attributes: Mapping[str, str],
) -> None:
    by_lower = {old.lower(): new for old, new in renamed.items()}
    rewrite = partial(in_reference, by_lower)
    for root in _parts(package) if renamed else ():
        for formula in root.iter(*(f"{{*}}{tag}" for tag in _FORMULA_TAGS)):
            formula.text = formula.text and _rewritten(formula.text, by_lower, rewrite)
        for link in root.iterfind(".//{*}hyperlink[@location]"):
            link.set("location", rewrite(link.get("location", "")))
        for tag, attribute in attributes.items():
            for element in root.iter(MAIN + tag):
                if new := by_lower.get(element.get(attribute, "").lower()):
                    element.set(attribute, new)


def _parts(package: Package) -> Iterator[Element]:
    parts = [part for ending in _WITH_REFERENCES for part in package.parts_of_type(ending)]
    return map(package.edit_xml, package.parts.keys() & {package.workbook_part, *parts})


def _rewritten(formula: str, words: Collection[str], rewrite: Callable[[str], str]) -> str:
    # Most formulas hold none of the words, and are spared the tokenizer.
    if not any(word in formula.lower() for word in words):
        return formula
    try:
        tokens = Tokenizer(f"={formula}").items
    except TokenizerError:
        raise XlifeError(f"cannot rename anything in the formula ={formula[:60]}") from None
    return "".join(rewrite(t.value) if t.subtype == Token.RANGE else t.value for t in tokens)


def _with_titles(titles: Mapping[str, str], reference: str) -> str:
    """Rename the sheets in a reference such as `Old!A1:Old!B2` or `'Old:Other'!A1`."""
    *sheets, cells = reference.split("!")
    for index, piece in enumerate(sheets):
        corner, colon, named = piece.partition(":") if index else ("", "", piece)
        old = named.removeprefix("'").removesuffix("'").split(":")
        if any(title.lower() in titles for title in old):
            new = ":".join(titles.get(title.lower(), title) for title in old)
            sheets[index] = f"{corner}{colon}'{new}'"
    return "!".join([*sheets, cells])


def _with_names(names: Mapping[str, str], reference: str) -> str:
    sheet, mark, cells = reference.rpartition("!")
    return sheet + mark + ":".join(names.get(end.lower(), end) for end in cells.split(":"))
