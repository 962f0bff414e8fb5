"""Bringing cell formats from one workbook into another, which numbers its own differently."""

from copy import deepcopy
from functools import cache

from lxml import etree

from xlife.errors import damaged
from xlife.spreadsheet.xlsx.package import MAIN, Element, Package, insert_in_order

_ORDER = """numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors
    extLst""".split()  # noqa: SIM905
_LISTS = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
_FIRST_OWN_FORMAT = 164
_PROPERTIES = "docProps/core.xml"
_THEME_TYPE = "application/vnd.openxmlformats-officedocument.theme+xml"


class StyleGraft:
    def __init__(self, source: Package, target: Package) -> None:
        self._source, self._target = source.read_xml(_part(source)), target.edit_xml(_part(target))
        self.cell_format = cache(self._cell_format)

    def _cell_format(self, number: str) -> str:
        entry = deepcopy(self._entry("cellXfs", number))
        for attribute, listing in _LISTS.items():
            wanted = self._entry(listing, entry.get(attribute, "0"))
            entry.set(attribute, self._add(listing, wanted))
        entry.set("numFmtId", self._number_format(entry.get("numFmtId", "0")))
        return self._add("cellXfs", entry)

    def conditional_format(self, number: str) -> str:
        return self._add("dxfs", self._entry("dxfs", number))

    def _number_format(self, number: str) -> str:
        entry = self._source.find(f"{MAIN}numFmts/*[@numFmtId='{number}']")
        if entry is None:
            return number
        known = {old.get("formatCode"): old.get("numFmtId", "0") for old in self._list("numFmts")}
        if entry.get("formatCode") in known:
            return known[entry.get("formatCode")]
        taken = [int(old.get("numFmtId", "0")) for old in self._target.iter(f"{MAIN}numFmt")]
        entry = deepcopy(entry)
        entry.set("numFmtId", new := str(max([_FIRST_OWN_FORMAT - 1, *taken]) + 1))
        self._add("numFmts", entry)
        return new

    def _entry(self, listing: str, number: str) -> Element:
        return self._source.findall(f"{MAIN}{listing}/*")[int(number)]

    def _add(self, listing: str, entry: Element) -> str:
        entries, wanted = self._list(listing), _content(entry)
        for index, known in enumerate(entries):
            if _content(known) == wanted:
                return str(index)
        entries.append(deepcopy(entry))
        entries.set("count", str(len(entries)))
        return str(len(entries) - 1)

    def _list(self, listing: str) -> Element:
        found = self._target.find(MAIN + listing)
        if found is None:
            insert_in_order(self._target, found := etree.Element(MAIN + listing), _ORDER)
        return found


def _content(element: Element) -> object:
    return element.tag, dict(element.attrib), [_content(child) for child in element]


def _part(package: Package) -> str:
    for part in package.related(package.workbook_part, "styles").values():
        return part
    raise damaged("it has no styles")


def restore_theme(fresh: Package, target: Package) -> None:
    """Give a workbook the fresh one's theme if it has none, as after LibreOffice's Save."""
    if target.related(target.workbook_part, "theme"):
        return
    for theme in fresh.related(fresh.workbook_part, "theme").values():
        part = target.add_part("xl/theme/theme{}.xml", fresh.parts[theme], _THEME_TYPE)
        target.relate(target.workbook_part, "theme", part)


def take_language(fresh: Package, package: Package) -> None:
    """Give a workbook's properties the language that the fresh one's have."""
    if _PROPERTIES in package.parts:
        properties = package.edit_xml(_PROPERTIES)
        etree.strip_elements(properties, "{*}language")
        properties.extend(map(deepcopy, fresh.read_xml(_PROPERTIES).iter("{*}language")))
