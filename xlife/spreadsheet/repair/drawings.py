"""Putting our controls and chart back on a sheet, beside the user's comments and shapes."""

import re
from collections.abc import Mapping
from copy import deepcopy

from lxml import etree

from xlife.spreadsheet.area import parse_area
from xlife.spreadsheet.controls import VML_TYPE
from xlife.spreadsheet.package import MAIN, RELATIONSHIP_ID, Element, Package
from xlife.spreadsheet.repair.worksheets import child_of, remove_with_empty_parents
from xlife.spreadsheet.sheet import as_text
from xlife.spreadsheet.xlsx_book import XlsxBook

_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_DRAWING_TYPE = "application/vnd.openxmlformats-officedocument.drawing+xml"
_CHART_TYPE = "application/vnd.openxmlformats-officedocument.drawingml.chart+xml"
_BLOCK = 1024
# Excel writes <br> into VML, which is not well-formed.
_LENIENT = etree.XMLParser(recover=True, resolve_entities=False)


def restore_controls(fresh: XlsxBook, title: str, book: XlsxBook, own: str) -> None:
    fresh_part = _linked(fresh, title, "legacyDrawing", "vmlDrawing")
    if fresh_part is None:
        return
    package, sheet = book.package, book.edit(own).root
    ours = etree.fromstring(fresh.package.parts[fresh_part])
    shapes = ours.findall("{*}shape")
    for target in ours.iter("{*}FmlaLink"):
        if cell := parse_area(target.text or ""):
            target.text = cell.on(own).qualified
    marks = {mark for shape in shapes for mark in _marks(shape)}
    macros = {"", *map(_macro, shapes)}
    marks |= {as_text(row[-1]) for row in fresh.read("Texts") if row[0] == "stop"}

    part = _linked(book, own, "legacyDrawing", "vmlDrawing")
    old = package.parts.get(part or "", b"").replace(b"<br>", b"<br/>")
    theirs = etree.fromstring(old, _LENIENT) if old.strip() else None
    for shape in [] if theirs is None else theirs.findall("{*}shape"):
        is_note = shape.find("{*}ClientData[@ObjectType='Note']") is not None
        if not is_note and marks & _marks(shape) and _macro(shape) in macros:
            marks.add((shape.get(f"{_OFFICE}spid") or shape.get("id", "")).rpartition("_s")[2])
            remove_with_empty_parents(shape)
    _remove_modern_twins(book, own, marks)

    if part is None:
        part = package.add_part("xl/drawings/vmlDrawing{}.vml", b"")
        link = package.relate(book.sheet_parts[own], "vmlDrawing", part)
        child_of(sheet, "legacyDrawing").set(RELATIONSHIP_ID, link)
    package.parts[part] = b""
    kept = [] if theirs is None else theirs.findall("{*}shape")
    blocks = _blocks(etree.tostring(theirs)) if theirs is not None and kept else set()
    block = _free_block(package, blocks)
    for order, shape in enumerate(shapes, 1):
        shape.set(f"{_OFFICE}spid", f"_x0000_s{block * _BLOCK + order}")
    for listing in ours.iter(f"{_OFFICE}idmap"):
        listing.set("data", ",".join(map(str, sorted({block, *blocks}))))
    if theirs is not None and kept:
        all_types = [*theirs.iter("{*}shapetype"), *ours.iter("{*}shapetype")]
        types = {shape_type.get("id"): shape_type for shape_type in all_types}
        ours[1:] = [*types.values(), *kept, *shapes]
    package.parts[part] = etree.tostring(ours, encoding="UTF-8")
    package.set_default_type("vml", VML_TYPE)


def restore_chart(
    fresh: XlsxBook, title: str, book: XlsxBook, own: str, titles: Mapping[str, str]
) -> None:
    """Put the chart back, unless the sheet has one of those data, which may be the user's."""
    fresh_part = _linked(fresh, title, "drawing", "drawing")
    if fresh_part is None:
        return
    package = book.package
    (chart_part,) = fresh.package.related(fresh_part, "chart").values()
    chart, wanted = deepcopy(fresh.package.read_xml(chart_part)), set()
    for reference in chart.iter("{*}f"):
        if area := parse_area(reference.text or ""):
            wanted.add(area := area.on(titles[area.sheet]))
            reference.text = area.qualified

    part = _linked(book, own, "drawing", "drawing")
    drawing = fresh.package.read_xml(fresh_part)
    if part is None:
        empty = etree.tostring(etree.Element(drawing.tag, nsmap=drawing.nsmap))
        part = package.add_part("xl/drawings/drawing{}.xml", empty, _DRAWING_TYPE)
        link = package.relate(book.sheet_parts[own], "drawing", part)
        child_of(book.edit(own).root, "drawing").set(RELATIONSHIP_ID, link)
    for other in package.parts.keys() & package.related(part, "chart").values():
        if wanted & {parse_area(f.text or "") for f in package.read_xml(other).iter("{*}f")}:
            return

    anchor, shapes = deepcopy(drawing[0]), package.edit_xml(part)
    added = package.add_part("xl/charts/chart{}.xml", etree.tostring(chart), _CHART_TYPE)
    next(anchor.iter("{*}chart")).set(RELATIONSHIP_ID, package.relate(part, "chart", added))
    taken = [int(shape.get("id", "0")) for shape in shapes.iter("{*}cNvPr")]
    next(anchor.iter("{*}cNvPr")).set("id", str(max(taken, default=0) + 1))
    shapes.append(anchor)


def mend_date_axes(package: Package) -> None:
    """Take from charts' date axes what LibreOffice gives them, and only a text axis may have."""
    for part in package.parts.keys() & package.parts_of_type(_CHART_TYPE):
        for tag in ("noMultiLvlLbl", "lblAlgn"):
            for stray in package.read_xml(part).findall(f".//{{*}}dateAx/{{*}}{tag}"):
                package.edit_xml(part)
                remove_with_empty_parents(stray)


def _remove_modern_twins(book: XlsxBook, own: str, marks: set[str]) -> None:
    """Remove the two further descriptions of a control that Excel 2010 and LibreOffice write."""
    package = book.package
    for control in list(book.edit(own).root.iter(f"{MAIN}control")):
        names = {control.get("name"), control.get("shapeId"), *(c.get("altText") for c in control)}
        if marks & names:
            marks.add(control.get("shapeId", ""))
            package.remove_link(book.sheet_parts[own], control.get(RELATIONSHIP_ID, ""))
            remove_with_empty_parents(control)
    if part := _linked(book, own, "drawing", "drawing"):
        drawing = package.edit_xml(part)
        for twin in drawing.findall("{*}AlternateContent"):
            if any(marks & {shape.get("id"), shape.get("name")} for shape in twin.iter("{*}cNvPr")):
                drawing.remove(twin)


def _marks(shape: Element) -> set[str]:
    """What a control is known by. LibreOffice keeps only its caption, and Excel its name too."""
    caption = " ".join(" ".join(box.itertext()) for box in shape.iter("{*}textbox"))
    link = shape.findtext("{*}ClientData[@ObjectType='Spin']/{*}FmlaLink", "")
    return {shape.get("id", ""), " ".join(caption.split()), link.rpartition("!")[2]} - {""}


def _macro(shape: Element) -> str:
    return re.split("[!.]", shape.findtext("{*}ClientData/{*}FmlaMacro", ""))[-1]


def _blocks(vml: bytes) -> set[int]:
    return {int(number) // _BLOCK for number in re.findall(rb"_x0000_s(\d{1,9})", vml)}


def _free_block(package: Package, also: set[int]) -> int:
    drawings = (data for name, data in package.parts.items() if name.endswith(".vml"))
    taken = also.union(*map(_blocks, drawings))
    return min(set(range(1, len(taken) + 2)) - taken)


def _linked(book: XlsxBook, title: str, tag: str, link_type: str) -> str | None:
    element = book.worksheet(title).root.find(MAIN + tag)
    link = "" if element is None else element.get(RELATIONSHIP_ID, "")
    part = book.package.related(book.sheet_parts[title], link_type).get(link)
    return part if part in book.package.parts else None
