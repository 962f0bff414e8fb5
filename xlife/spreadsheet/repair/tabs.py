"""The tabs of a workbook: their order, and which of them show."""

from collections.abc import Mapping

from xlife.spreadsheet.package import MAIN, Element
from xlife.spreadsheet.xlsx_book import XlsxBook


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


def _entries(workbook: Element) -> list[Element]:
    return workbook.findall(f"{MAIN}sheets/*")
