"""A sheet with controls, and a workbook assembled from such. A panel's line is twelve columns."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from openpyxl.formatting.rule import FormulaRule, Rule
from openpyxl.styles import Alignment, Border, Font, Protection, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties

from xlife.frame.controls_table import add_controls_table
from xlife.frame.draft import Draft
from xlife.frame.game import Action, Button
from xlife.frame.named_formulas import SPIN, Formulas, engine_caption
from xlife.frame.options import ENGINES, MAX_SPEED
from xlife.frame.recording import add_record_sheet, recording
from xlife.spreadsheet.build import controls
from xlife.spreadsheet.build.controls import (
    POINTS_PER_PIXEL,
    VML_TYPE,
    Box,
    Control,
    Ruler,
    Shape,
    to_anchor,
    to_vml,
    vml_part,
)
from xlife.spreadsheet.build.draft import INK, MUTED, fill, font, set_widths
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.xlsx.book import XlsxBook
from xlife.spreadsheet.xlsx.package import Package
from xlife.spreadsheet.xlsx.sheet_parts import add_to_drawing
from xlife.spreadsheet.xlsx.vba_project import with_macros

SLATE, PROMINENT, BUTTON = "37474F", "1F7A45", "DFE6EB"
CARD, WARNING, _TROUBLE = "F1F4F5", "B3261E", "FFC64D"
_EDGE = Side("thin", color="B0BEC5")
_TITLE_PIXELS = 185
_ARROW = "▼"  # `OpenLists.bas` knows it


class Panel:
    """A worksheet for the player. `displays` are the named formulas that it may show."""

    text_size = 10
    switch_macro = ""  # what a click on any of its check boxes runs
    speed_arrows: Box | None = None

    def __init__(
        self, draft: Draft, ruler: Ruler, displays: Formulas, accent: str, name: str
    ) -> None:
        self.draft, self.ruler, self.labels = draft, ruler, draft.labels
        self._displays, self._accent = displays, accent
        self.controls: list[Control] = []
        self.shapes: list[Shape] = []
        self.sheet = sheet = draft.add_worksheet(
            self.labels[f"sheet_{name.lower()}"], f"{name}Sheet"
        )
        sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape"
        set_widths(sheet, ruler.widths)
        for row, height in enumerate(ruler.heights, 1):
            sheet.row_dimensions[row].height = height * POINTS_PER_PIXEL
            sheet.row_dimensions[row].hidden = not height

    def add_header(
        self, line: Area, trouble: str, names: Sequence[str] = ("Status", "MacrosWarning")
    ) -> Area:
        """Add the title with the status bar beside it, and below them the advice on macros."""
        parts = (span(line, 0, columns) for columns in range(1, line.columns))
        title = next(part for part in parts if self.ruler.box(part).width >= _TITLE_PIXELS)
        white, left = font(self.text_size + 5, "FFFFFF", bold=True), aligned("left", indent=1)
        self.draft.put(title, self.labels["title"], font=white, fill=fill(INK), alignment=left)
        bar = span(line, title.columns, line.columns - title.columns)
        asleep = f"OR({trouble},NOT(MacrosOn))" if self.draft.macros else trouble
        self.add_status(bar, asleep, names[0])
        for name in names[1:]:
            below = line.part(1, 0, 1, line.columns)
            self.display(below, name, font=font(9, WARNING), alignment=aligned("center"))
        return bar

    def add_status(self, bar: Area, trouble: str, name: str) -> None:
        white, centre = font(self.text_size + 1, "FFFFFF", bold=True), aligned("center")
        self.display(bar, name, font=white, fill=fill(self._accent), alignment=centre)
        self.highlight(bar, trouble, _TROUBLE)

    def name_last_cell(self, spare_rows: int = 0) -> None:
        """Name the bottom right corner of the game, up to which the window is zoomed."""
        corner = Area(self.sheet.title, len(self.ruler.heights), len(self.ruler.widths))
        self.draft.name("LastCell", corner.part(spare_rows, 0))

    def add_heading(self, line: Area, key: str) -> None:
        """Add the heading of a group of controls."""
        low = Alignment(vertical="bottom")
        self.draft.put(
            line, self.labels[key].upper(), font=font(8, MUTED, bold=True), alignment=low
        )

    def add_floating_heading(self, box: Box, key: str) -> None:
        """Add a heading where the rows are too tall to hold one."""
        text = self.labels[key].upper()
        self.shapes.append(Shape(f"{key.title()}Heading", box, text, MUTED, 8, bold=True))

    def add_buttons(
        self, actions: Sequence[Action], box_of: Callable[[Button], Box], panel: str = ""
    ) -> None:
        """Add these actions' buttons for that panel. `box_of` turns a place into pixels."""
        for action in actions:
            if (button := action.button) and button.panel == panel:
                caption = action.caption(self.draft.texts) + " (Python)" * action.needs_python
                box, bold, macro = box_of(button), button.prominent, action.macro
                ink, color = ("FFFFFF", PROMINENT) if bold else (INK, BUTTON)
                size = 9 if box.height < 24 else 18 if len(caption) == 1 else 12 if bold else 11
                shape = Shape(f"{macro}Button", box, caption, ink, size, bold, color, macro)
                self.shapes.append(shape)

    def add_counter(self, label: Area, number: Area, name: str) -> None:
        card: dict[str, Any] = {
            "fill": fill(CARD),
            "alignment": aligned("center"),
            "border": Border(right=Side("thick", color="FFFFFF")),
        }
        self.draft.put(label, self.labels[name.lower()], font=self._small, **card)
        value = f"={self._displays[name].text}" if name in self._displays else 0
        large = font(2 * self.text_size, self._accent, bold=True)
        self.draft.put(number, value, name, font=large, number_format="0", **card)

    def add_speed(self, line: Area, speed: int, wide: int = 1) -> None:
        """Add Speed. Its label and its field are so many columns `wide`."""
        self.label(line, "speed", wide)
        self.speed_arrows = self.add_whole_number(span(line, wide, wide), "Speed", speed, MAX_SPEED)
        self.note(span(line, 2 * wide, 3 + wide), name="SpeedMode", indent=2)

    def link_speed(self, link: Area) -> None:
        """Add Speed's spinner, if the panel has Speed. Its cell is among the workings."""
        if arrows := self.speed_arrows:
            spinner = controls.spinner("Speed", arrows, link, value=1, highest=2, macro="SpinSpeed")
            self.controls.append(spinner)

    def add_spun_field(self, cell: Area, name: str, value: int, highest: int) -> None:
        """Add a number with a spinner."""
        arrows, link = self.add_whole_number(cell, name, value, highest), cell.part(0, 0)
        self.controls.append(controls.spinner(name, arrows, link, value=value, highest=highest))

    def add_whole_number(self, cell: Area, name: str, value: int, highest: int) -> Box:
        """Add a field for a whole number. Returns the room beside it for a spinner."""
        self.field(cell, name, value)
        message = self.labels["whole_number"].format(highest=highest)
        self.validate(cell, message, type="whole", formula1="0", formula2=str(highest))
        x, y, width, height = self.ruler.box(cell)
        return Box(x + width + 1, y, height * 2 // 3, height)

    def add_engine(self, label: Area | None, cell: Area, note: Area, engine: str) -> None:
        """Add Engine, and a note on who is at work."""
        if label:
            self.label(label, "engine", label.columns)
        captions = {name: engine_caption(name, self.draft.language) for name in ENGINES}
        choices = f'"{",".join(captions.values())}"'
        self.add_drop_down(cell, "Engine", captions[engine], choices, self.labels["engine_choices"])
        self.note(note, name="EngineNote")

    def add_switch(self, area: Area, name: str, label: str, *, checked: bool) -> None:
        """Add a check box. It covers its cell and a label, for Excel on the web, which has none."""
        # At some zooms the check box falls short of the right edge, so TRUE keeps away from it.
        columns = 2 if area.columns > 8 else 1
        cell = span(area, area.columns - columns, columns)
        self.label(area, label, area.columns - columns)
        self.draft.put(cell, checked, name, font=font(8, MUTED), alignment=aligned("center"))
        box, link, macro = self.ruler.box(area), cell.part(0, 0), self.switch_macro
        self.controls.append(
            controls.check_box(name, box, self.labels[label], link, checked=checked, macro=macro)
        )

    def add_drop_down(
        self, area: Area, name: str, value: object, choices: str, refusal: str | None = None
    ) -> None:
        """Add a field with a list. Unless there is a `refusal`, any other text may be typed too."""
        field = span(area, 0, area.columns - self.draft.macros)
        look: dict[str, Any] = {"font": font(self.text_size, bold=True), "number_format": "@"}
        frame = Border(_EDGE, None if self.draft.macros else _EDGE, _EDGE, _EDGE)
        self.draft.put(field, value, name, border=frame, alignment=aligned("left", 1), **look)
        self._add_arrow(area)
        # Newer LibreOffice drops other texts in silence, unless it asks or `OpenLists.bas` runs.
        question = None if refusal or self.draft.macros else self.labels["off_the_list"]
        style = "information" if question else None
        self.validate(field, refusal or question, type="list", formula1=choices, errorStyle=style)

    def _add_arrow(self, field: Area) -> None:
        """Show that a field has a list, which the programs do only while it is selected."""
        if self.draft.macros:
            look = {"font": font(8, MUTED), "border": Border(None, _EDGE, _EDGE, _EDGE)}
            last = span(field, field.columns - 1, 1)
            self.draft.put(last, _ARROW, None, alignment=aligned("right", 1), **look)
            return
        # With no macro to pass a click on, the arrow must be in the field's own cell.
        shown = DifferentialStyle(numFmt=NumberFormat(200, f'@* "{_ARROW} "'))
        rule = Rule("expression", formula=["1"], dxf=shown)
        self.sheet.conditional_formatting.add(field.part(0, 0).relative, rule)

    def label(self, line: Area, key: str, columns: int = 2) -> None:
        place, text = span(line, 0, columns), font(self.text_size)
        self.draft.put(place, self.labels[key], font=text, alignment=aligned("left"))

    def note(
        self, area: Area, text: str | None = None, name: str | None = None, indent: int = 1
    ) -> None:
        style: dict[str, Any] = {"font": self._small, "alignment": aligned("left", indent)}
        if name:
            self.display(area, name, **style)
        else:
            self.draft.put(area, text, **style)

    def field(self, area: Area, name: str, value: object, number_format: str = "General") -> None:
        cell = self.draft.put(area, value, name, border=Border(_EDGE, _EDGE, _EDGE, _EDGE))
        cell.font, cell.alignment = font(self.text_size, bold=True), aligned("center")
        cell.number_format = number_format

    def lock_all_but(self, *areas: Area) -> None:
        """Protect the other cells, with no password: it guards against slips, not the owner."""
        self.sheet.protection.sheet = True
        for row, column in (place for area in areas for place in area.places()):
            self.sheet.cell(row, column).protection = Protection(locked=False)

    def highlight(
        self, area: Area, condition: str, color: str = "FFFFFF", ink: str = "000000"
    ) -> None:
        rule = FormulaRule([condition], stopIfTrue=True, fill=fill(color), font=Font(color=ink))
        self.draft.book[area.sheet].conditional_formatting.add(area.relative, rule)

    def display(self, area: Area, name: str, **style: Any) -> None:
        self.draft.put(area, f"={self._displays[name].text}", name, **style)

    def validate(self, area: Area, message: str | None, **rule: Any) -> None:
        validation = DataValidation(showErrorMessage=bool(message), error=message, **rule)
        validation.add(area.part(0, 0).relative)
        self.sheet.add_data_validation(validation)

    @property
    def _small(self) -> Font:
        return font(self.text_size - 1, MUTED)


def span(line: Area, column: int, columns: int) -> Area:
    return line.part(0, column, line.rows, columns)


@cache
def block_autocomplete(caption: str) -> str:
    """Indent a caption, so that a B typed below "Births" is not completed to that word."""
    return f" {caption}"


@cache
def aligned(side: Any, indent: int = 0) -> Alignment:
    return Alignment(horizontal=side, vertical="center", indent=indent, shrink_to_fit=True)


def assemble(draft: Draft, *panels: Panel, record: bool = True) -> XlsxBook:
    """Write the draft out, and put in the panels' controls and the VBA, and its `record`."""
    if draft.macros:
        draft.add_xlwings_settings()
        for panel in panels:
            panel.link_speed(draft.areas[SPIN])
    if record:
        add_record_sheet(draft)
    if draft.macros:
        add_controls_table(draft, panels)
    drawn = list(enumerate((panel for panel in panels if panel.controls), 1))
    for number, panel in drawn:
        panel.sheet.legacy_drawing = vml_part(number)
    package = draft.to_package()
    for number, panel in drawn:
        package.parts[vml_part(number)] = to_vml(panel.controls, panel.ruler, number)
        package.set_default_type("vml", VML_TYPE)
    book = XlsxBook(Package(with_macros(package, draft.modules)) if draft.modules else package)
    if record:
        book.write(recording(draft, XlsxBook(Package(package.to_bytes()))))
    draft.lay_out_grids(book)
    for panel in panels:
        for shape in panel.shapes:
            anchor = to_anchor(shape, panel.ruler.anchor(shape.box), draft.book.properties.language)
            add_to_drawing(book, panel.sheet.title, anchor)
    return book
