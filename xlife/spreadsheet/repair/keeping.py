"""Carrying a user's changes to xlife's own cells through a rebuild."""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

from xlife.spreadsheet.cells.area import LAST_COLUMN, Area, CellSet, Place, parse_area
from xlife.spreadsheet.formulas.parser import copier_of
from xlife.spreadsheet.repair.following import Moves
from xlife.spreadsheet.repair.record import RANGED, SheetRecord, formula_digest, rule_digest
from xlife.spreadsheet.repair.worksheets import areas_of
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import MAIN, Element, insert_in_order
from xlife.spreadsheet.xlsx.sheet_parts import SHEET_ORDER, remove_with_empty_parents


class Edit(NamedTuple):
    """A cell as the user has left it. Of `content` and `style`, None is what they left alone."""

    cell: Area
    content: Element | None  # the cell's element, in which a formula is spelled out
    style: str | None

    @property
    def formula(self) -> str:
        return "" if self.content is None else self.content.findtext(f"{MAIN}f", "")

    @property
    def is_damage(self) -> bool:
        """Whether the cell was emptied, or reads cells that were deleted."""
        return self.content is not None and (not len(self.content) or "#REF!" in self.formula)


def lifted(
    book: XlsxBook, title: str, rewritten: Iterable[Place], restyled: Iterable[Place]
) -> list[Edit]:
    """Copy these cells of a sheet."""
    sheet, contents = book.worksheet(title), set(rewritten)
    formulas = {area.corner: text for area, text in sheet.spelled_out()} if contents else {}
    styles, found = {place: str(sheet.style_at(*place)) for place in restyled}, []
    for place in sorted(contents | styles.keys()):
        content = deepcopy(sheet.element_at(*place)) if place in contents else None
        for formula in [] if content is None else content.iterfind(f"{MAIN}f[@t='shared']"):
            formula.attrib.clear()
            formula.text = formulas[place]
        found.append(Edit(Area(title, *place), content, styles.get(place)))
    return found


def put_back(book: XlsxBook, changes: list[Edit], moves: Moves) -> list[Edit]:
    """Put edits where their cells have gone. Returns those that have no place any more.

    A formula that fills a whole range fills it in its new shape too.
    """
    left = {edit.cell: edit for edit in changes}
    for old, new in moves.reshaped:
        inside = [left.get(Area(old.sheet, *place)) for place in old.places()]
        model = inside[0] if _is_one_formula(inside) else None
        if model and moves.can_refill(model.formula, old.sheet):
            start = new.part(0, 0)
            formula = moves.in_formula(model.formula, old.sheet, corner=True)
            copy = copier_of(formula, start)
            for cell in (Area(new.sheet, *place) for place in new.places()):
                _put(book, cell, model._replace(style=None), copy(cell))
            for edit in filter(None, inside):
                left[edit.cell] = edit._replace(content=None)
    homeless = []
    for edit in left.values():
        if edit.content is None and edit.style is None:
            continue
        if target := moves.place_of(edit.cell):
            _put(book, target, edit, moves.in_formula(edit.formula, edit.cell.sheet, target.sheet))
        else:
            homeless.append(edit)
    return homeless


def lift_out_of_the_way(book: XlsxBook, title: str, built: SheetRecord, moves: Moves) -> list[Edit]:
    """If the user's cells lie where a sheet is to be `built`, take off all from that column on.

    `moves` learns their place beside it, where their merges and rules go at once.
    """
    needed, filled, root = CellSet(built.covered), book.filled(title), book.edit(title).root
    first = min((c for r, c in filled if needed.touches(Area("", r, c))), default=0)
    # A table cannot be parted from its cells.
    if not first or root.find(f"{MAIN}tableParts/*") is not None:
        return []
    places = [(row, column) for row, column in filled if column >= first]
    beside = max(area.right for area in built.covered) + 2
    if max(column for _, column in places) + beside - first > LAST_COLUMN:
        return []
    moves.make_room(title, first, beside - first)
    edits = lifted(book, title, places, places)
    book.edit(title).remove_cells(places)
    for element in root.iter(*(MAIN + tag for tag in (*RANGED, "hyperlink"))):
        areas = (moves.of(area.on(title)).relative for area in areas_of([element]))
        element.set("ref" if element.get("ref") else "sqref", " ".join(areas))
    return edits


def put_beside(book: XlsxBook, edits: list[Edit], moves: Moves) -> None:
    """Put down the cells that `lift_out_of_the_way` took."""
    for edit in edits:
        _put(book, moves.of(edit.cell), edit, moves.in_formula(edit.formula, edit.cell.sheet))


def _is_one_formula(cells: list[Edit | None]) -> bool:
    written = [edit for edit in cells if edit and edit.formula]
    digests = {formula_digest(edit.formula, edit.cell.corner) for edit in written}
    return len(written) == len(cells) and len(digests) == 1


def _put(book: XlsxBook, cell: Area, edit: Edit, formula: str) -> None:
    element = book.edit(cell.sheet).element_at(*cell.corner)
    if edit.content is not None:
        own = {key: element.attrib[key] for key in ("r", "s") if key in element.attrib}
        element.attrib.clear()
        element.attrib.update({**edit.content.attrib, "s": "0", **own})
        element[:] = map(deepcopy, edit.content)
        for holder in element.iterfind(f"{MAIN}f"):
            holder.text = formula
            if array := parse_area(holder.get("ref", "")):
                holder.set("ref", cell.part(0, 0, *array.shape).relative)
    if edit.style is not None:
        element.set("s", edit.style)


def own_rules(book: XlsxBook, title: str, built: SheetRecord) -> list[Element]:
    """Take off a sheet the conditional formats that the user has laid over xlife's."""
    found, ours = [], built.layout["conditionalFormatting"] if built.rules else []
    for group in book.edit(title).root.findall(f"{MAIN}conditionalFormatting"):
        rules = [rule for rule in group if rule_digest(rule) not in built.rules]
        if rules and any(area.overlaps(one) for area in areas_of([group]) for one in ours):
            found.append(own := deepcopy(group))
            own[:] = map(deepcopy, rules)
            for rule in rules:
                remove_with_empty_parents(rule)
    return found


def put_rules_back(book: XlsxBook, title: str, groups: list[Element], moves: Moves) -> None:
    """Put conditional formats where their cells have gone, ahead of all others."""
    root, count = book.edit(title).root, sum(map(len, groups))
    for rule in root.iter("{*}cfRule"):
        rule.set("priority", str(count + int(rule.get("priority", "0"))))
    for priority, rule in enumerate((rule for group in groups for rule in group), 1):
        rule.set("priority", str(priority))
    for group in groups:
        areas = [area.on(title) for area in areas_of([group])]
        fills_a_range = any(
            areas[0].corner == old.corner and areas[0].contains(old) for old, _ in moves.reshaped
        )
        places = [moves.of(area) for area in areas]
        # One whose cells have all gone to another sheet follows them.
        own = places[0].sheet if len({place.sheet for place in places}) == 1 else title
        group.set("sqref", " ".join(place.relative for place in places if place.sheet == own))
        for formula in group.iter(f"{MAIN}formula"):
            formula.text = moves.in_formula(formula.text or "", title, own, corner=fills_a_range)
        insert_in_order(book.edit(own).root, group, SHEET_ORDER)
