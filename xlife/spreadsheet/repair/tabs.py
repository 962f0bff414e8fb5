"""The tabs of a workbook: their order, which of them show, and their titles."""

from collections.abc import Mapping

from openpyxl.formula import Tokenizer
from openpyxl.formula.tokenizer import Token, TokenizerError

from xlife.errors import XlifeError
from xlife.spreadsheet.package import MAIN, Element
from xlife.spreadsheet.xlsx_book import XlsxBook

_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula")
_WITH_REFERENCES = ("worksheet+xml", "chart+xml", "table+xml", "pivotCacheDefinition+xml")


def arrange(fresh: XlsxBook, book: XlsxBook, titles: Mapping[str, str]) -> None:
    """Order and hide our sheets as the fresh book does. A user's sheets keep their places."""
    workbook = book.package.edit_xml(book.package.workbook_part)
    before = _entries(workbook)
    ours = {entry.get("name"): entry for entry in before if entry.get("name") in titles.values()}
    ordered = []
    for model in _entries(fresh.package.read_xml(fresh.package.workbook_part)):
        ordered.append(entry := ours[titles[model.get("name", "")]])
        entry.set("state", model.get("state", "visible"))
    first, following = ordered[0], iter(ordered)
    after = [next(following) if entry in ordered else entry for entry in before]
    workbook.findall(f"{MAIN}sheets")[0][:] = after

    for name in workbook.iterfind(f"{MAIN}definedNames/*[@localSheetId]"):
        name.set("localSheetId", str(after.index(before[int(name.get("localSheetId", "0"))])))
    for view in workbook.iter(f"{MAIN}workbookView"):
        view.attrib.update({"activeTab": str(after.index(first)), "firstSheet": "0"})
    for title in book.titles:
        if title == first.get("name") or b"tabSelected" in book.worksheet_bytes(title):
            for view in book.edit(title).root.iter(f"{MAIN}sheetView"):
                view.set("tabSelected", str(int(title == first.get("name"))))


def rename(book: XlsxBook, titles: Mapping[str, str]) -> None:
    """Give sheets new titles, in every reference too. The book must be read anew after this."""
    package = book.package
    parts = [part for ending in _WITH_REFERENCES for part in package.parts_of_type(ending)]
    for part in filter(package.parts.__contains__, [package.workbook_part, *parts]):
        root = package.edit_xml(part)
        for formula in root.iter(*(f"{{*}}{tag}" for tag in _FORMULA_TAGS)):
            if formula.text and any(old.lower() in formula.text.lower() for old in titles):
                formula.text = _with_titles(formula.text, titles)
        for link in root.iterfind(".//{*}hyperlink[@location]"):
            link.set("location", _reference(link.get("location", ""), titles))
        for tag, attribute in (("sheet", "name"), ("worksheetSource", "sheet")):
            for element in root.iter(MAIN + tag):
                if (old := element.get(attribute, "")) in titles:
                    element.set(attribute, titles[old])


def _with_titles(formula: str, titles: Mapping[str, str]) -> str:
    try:
        tokens = Tokenizer(f"={formula}").items
    except TokenizerError:
        raise XlifeError(f"cannot rename the sheets in the formula ={formula[:60]}") from None
    return "".join(
        _reference(token.value, titles) if token.subtype == Token.RANGE else token.value
        for token in tokens
    )


def _reference(reference: str, titles: Mapping[str, str]) -> str:
    """Rename the sheets in a reference such as `Old!A1:Old!B2` or `'Old:Other'!A1`."""
    by_lower = {old.lower(): new for old, new in titles.items()}
    *sheets, cells = reference.split("!")
    for index, piece in enumerate(sheets):
        corner, colon, named = piece.partition(":") if index else ("", "", piece)
        old = named.removeprefix("'").removesuffix("'").split(":")
        if any(title.lower() in by_lower for title in old):
            new = ":".join(by_lower.get(title.lower(), title) for title in old)
            sheets[index] = f"{corner}{colon}'{new}'"
    return "!".join([*sheets, cells])


def _entries(workbook: Element) -> list[Element]:
    return workbook.findall(f"{MAIN}sheets/*")
