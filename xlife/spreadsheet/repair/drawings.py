"""Putting our controls and chart back on a sheet, beside the user's comments and shapes."""

import re
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from xlife.spreadsheet.build.controls import VML_TYPE, Ruler, to_vml
from xlife.spreadsheet.cells.area import Area, parse_area
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN, RELATIONSHIP_ID, Element, Package
from xlife.spreadsheet.xlsx.sheet_parts import (
    add_to_drawing,
    child_of,
    drawing_of,
    linked_part,
    remove_with_empty_parents,
    shapes_on,
)

_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_CHART_TYPE = "application/vnd.openxmlformats-officedocument.drawingml.chart+xml"
_BLOCK = 1024
_NO_CONTROLS = to_vml([], Ruler([], []), 1)
# Excel writes <br> into VML, which is not well-formed.
_LENIENT = etree.XMLParser(recover=True, resolve_entities=False)


class FormerControls(NamedTuple):
    """What tells the controls of an earlier panel, whose names LibreOffice may have dropped."""

    captions: Collection[str]
    macros: Collection[str]
    links: Collection[Area]


def restore_controls(
    fresh: XlsxBook, title: str, book: XlsxBook, own: str, former: FormerControls
) -> None:
    """Put back buttons, check boxes and spinners, and remove the former ones."""
    buttons = shapes_on(fresh, title)
    if not buttons and not linked_part(fresh, title, "legacyDrawing", "vmlDrawing"):
        return
    names = set(map(_name, buttons))
    for old in shapes_on(book, own):
        if _name(old) in names:
            book.package.edit_xml(drawing_of(book, own)).remove(old)
    _restore_form_controls(fresh, title, book, own, former)
    for button in buttons:
        add_to_drawing(book, own, deepcopy(button))


def remove_buttons(book: XlsxBook, title: str, is_unwanted: Callable[[str], bool]) -> None:
    """Remove those of our buttons whose macros are unwanted."""
    for shape in shapes_on(book, title):
        if _name(shape).endswith("Button") and is_unwanted(_name(shape).removesuffix("Button")):
            book.package.edit_xml(drawing_of(book, title)).remove(shape)


def _restore_form_controls(
    fresh: XlsxBook, title: str, book: XlsxBook, own: str, former: FormerControls
) -> None:
    package, sheet = book.package, book.edit(own).root
    fresh_part = linked_part(fresh, title, "legacyDrawing", "vmlDrawing")
    ours = etree.fromstring(fresh.package.parts.get(fresh_part or "", _NO_CONTROLS))
    shapes = ours.findall("{*}shape")
    names = {fresh.find(name): name for name in fresh.names}
    for target in ours.iter("{*}FmlaLink"):
        if cell := parse_area(target.text or ""):
            target.text = book.area(names[cell]).qualified
    # A button may have been a form control too, of the same name and macro.
    buttons = [f"{macro}Button" for macro in former.macros]
    marks = {*former.captions, *buttons, *(mark for shape in shapes for mark in _marks(shape))}
    macros = {"", *map(_macro, shapes), *former.macros}
    part = linked_part(book, own, "legacyDrawing", "vmlDrawing")
    old = package.parts.get(part or "", b"").replace(b"<br>", b"<br/>")
    theirs = etree.fromstring(old, _LENIENT) if old.strip() else None
    for shape in [] if theirs is None else theirs.findall("{*}shape"):
        is_note = shape.find("{*}ClientData[@ObjectType='Note']") is not None
        cell = parse_area(shape.findtext("{*}ClientData/{*}FmlaLink", ""))
        is_ours = marks & _marks(shape) and _macro(shape) in macros
        if not is_note and (is_ours or (cell and cell.on(own) in former.links)):
            marks.add((shape.get(f"{_OFFICE}spid") or shape.get("id", "")).rpartition("_s")[2])
            remove_with_empty_parents(shape)
    _remove_modern_twins(book, own, marks)

    kept = [] if theirs is None else theirs.findall("{*}shape")
    if not shapes and not kept:
        for element in sheet.findall(f"{MAIN}legacyDrawing"):
            package.remove_link(book.sheet_parts[own], element.get(RELATIONSHIP_ID, ""))
            sheet.remove(element)
        return
    if part is None:
        part = package.add_part("xl/drawings/vmlDrawing{}.vml", b"")
        link = package.relate(book.sheet_parts[own], "vmlDrawing", part)
        child_of(sheet, "legacyDrawing").set(RELATIONSHIP_ID, link)
    package.parts[part] = b""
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
    fresh: XlsxBook,
    title: str,
    book: XlsxBook,
    own: str,
    titles: Mapping[str, str],
    *,
    anyway: bool,
) -> None:
    """Put the chart back, unless the sheet has one of those data, which may be the user's."""
    fresh_part = linked_part(fresh, title, "drawing", "drawing")
    if fresh_part is None or not fresh.package.related(fresh_part, "chart"):
        return
    package = book.package
    (chart_part,) = fresh.package.related(fresh_part, "chart").values()
    chart, wanted = deepcopy(fresh.package.read_xml(chart_part)), set()
    for reference in chart.iter("{*}f"):
        if area := parse_area(reference.text or ""):
            wanted.add(area := area.on(titles[area.sheet]))
            reference.text = area.qualified

    part = drawing_of(book, own)
    for other in () if anyway else package.parts.keys() & package.related(part, "chart").values():
        if wanted & {parse_area(f.text or "") for f in package.read_xml(other).iter("{*}f")}:
            return

    anchor = deepcopy(fresh.package.read_xml(fresh_part)[0])
    added = package.add_part("xl/charts/chart{}.xml", etree.tostring(chart), _CHART_TYPE)
    next(anchor.iter("{*}chart")).set(RELATIONSHIP_ID, package.relate(part, "chart", added))
    add_to_drawing(book, own, anchor)


def remove_chart(book: XlsxBook, own: str, data_sheets: Collection[str]) -> bool:
    """Remove our chart from a sheet: the first with a date axis whose data are on these sheets."""
    package, part = book.package, linked_part(book, own, "drawing", "drawing")
    for anchor in list(package.read_xml(part)) if part else []:
        for link in (chart.get(RELATIONSHIP_ID, "") for chart in anchor.iter("{*}chart")):
            chart = package.read_xml(package.related(part or "", "chart").get(link, ""))
            areas = [parse_area(reference.text or "") for reference in chart.iter("{*}f")]
            has_our_data = all(area and area.sheet in data_sheets for area in areas)
            if part and has_our_data and chart.find(".//{*}dateAx") is not None:
                package.edit_xml(part).remove(anchor)
                package.remove_link(part, link)
                return True
    return False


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
    if part := linked_part(book, own, "drawing", "drawing"):
        drawing = package.edit_xml(part)
        for twin in drawing.findall("{*}AlternateContent"):
            if any(marks & {shape.get("id"), shape.get("name")} for shape in twin.iter("{*}cNvPr")):
                drawing.remove(twin)


def _name(anchor: Element) -> str:
    return next((shape.get("name", "") for shape in anchor.iter("{*}cNvPr")), "")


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
