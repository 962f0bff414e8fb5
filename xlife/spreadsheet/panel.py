"""The pieces from which a sheet with controls is built. A panel's line is twelve columns."""

from collections.abc import Sequence
from typing import Any

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, Protection, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties

from xlife.spreadsheet import controls
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.controls import POINTS_PER_PIXEL, Box, Control, Ruler
from xlife.spreadsheet.draft import MUTED, Draft, fill, font, set_widths
from xlife.spreadsheet.named_formulas import Formulas
from xlife.spreadsheet.options import ENGINES, MAX_SPEED

_CARD, _WARNING, _TROUBLE, _FIELD_EDGE = "F1F4F5", "B3261E", "FFC64D", "B0BEC5"


class Panel:
    """A worksheet for the player. `displays` are the named formulas that it may show."""

    def __init__(
        self, draft: Draft, ruler: Ruler, displays: Formulas, accent: str, name: str
    ) -> None:
        self.draft, self.ruler, self.labels = draft, ruler, draft.labels
        self._displays, self._accent = displays, accent
        self.controls: list[Control] = []
        self.sheet = sheet = draft.add_worksheet(
            self.labels[f"sheet_{name.lower()}"], f"{name}Sheet"
        )
        sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape"
        set_widths(sheet, ruler.widths)
        for row, height in enumerate(ruler.heights, 1):
            sheet.row_dimensions[row].height = height * POINTS_PER_PIXEL

    def add_status(
        self, bar: Area, trouble: str, names: Sequence[str] = ("Status", "MacrosWarning")
    ) -> None:
        """Add the status bar, and below it any line that shows while macros are off."""
        centre = aligned("center")
        white = font(11, "FFFFFF", bold=True)
        self._display(bar, names[0], font=white, fill=fill(self._accent), alignment=centre)
        self.highlight(bar, trouble, _TROUBLE)
        below = bar.part(1, 0, 1, bar.columns)
        for name in names[1:]:
            self._display(below, name, font=font(9, _WARNING), alignment=centre)

    def add_button(self, macro: str, box: Box, caption: str, *, bold: bool) -> None:
        self.controls.append(controls.button(macro, box, caption, bold=bold))

    def add_counter(self, label: Area, number: Area, name: str) -> None:
        card: dict[str, Any] = {
            "fill": fill(_CARD),
            "alignment": aligned("center"),
            "border": Border(right=Side("thick", color="FFFFFF")),
        }
        self.draft.put(label, self.labels[name.lower()], font=font(9, MUTED), **card)
        value = f"={self._displays[name].text}" if name in self._displays else 0
        large = font(20, self._accent, bold=True)
        self.draft.put(number, value, name, font=large, number_format="0", **card)

    def add_speed(self, line: Area, speed: int) -> None:
        self.label(line, "speed")
        self.add_spun_field(span(line, 2, 2), "Speed", speed, MAX_SPEED)
        self.note(span(line, 5, 4), self.labels["per_second"])
        self.note(span(line, 9, 3), name="SpeedMode")

    def add_spun_field(self, cell: Area, name: str, value: int, highest: int) -> None:
        self.field(cell, name, value)
        message = self.labels["whole_number"].format(highest=highest)
        self.validate(cell, message, type="whole", formula1="0", formula2=str(highest))
        x, y, width, height = self.ruler.box(cell)
        arrows = Box(x + width + 4, y - 10, 24, height + 9)
        self.controls.append(
            controls.spinner(name, arrows, cell.part(0, 0), value=value, highest=highest)
        )

    def add_engine(self, line: Area, engine: str) -> None:
        self.label(line, "engine")
        cell = span(line, 2, 3)
        self.field(cell, "Engine", engine.capitalize())
        choices = ",".join(name.capitalize() for name in ENGINES)
        self.validate(cell, self.labels["engine_choices"], type="list", formula1=f'"{choices}"')
        self.note(span(line, 5, 7), name="EngineNote")

    def add_switch(
        self, line: Area, name: str, label: str, *, checked: bool, macro: str = ""
    ) -> None:
        """Add a check box. Its cell is in sight, because Excel for the web shows no controls."""
        cell = span(line, 10, 2)
        self.draft.put(cell, checked, name, font=font(8, MUTED), alignment=aligned("right"))
        box, link = self.ruler.control_box(span(line, 0, 10), above=2), cell.part(0, 0)
        self.controls.append(
            controls.check_box(name, box, self.labels[label], link, checked=checked, macro=macro)
        )

    def label(self, line: Area, key: str, columns: int = 2) -> None:
        place = span(line, 0, columns)
        self.draft.put(place, self.labels[key], font=font(), alignment=aligned("left"))

    def note(self, area: Area, text: str | None = None, name: str | None = None) -> None:
        style: dict[str, Any] = {"font": font(9, MUTED), "alignment": aligned("left", indent=1)}
        if name:
            self._display(area, name, **style)
        else:
            self.draft.put(area, text, **style)

    def field(self, area: Area, name: str, value: object, number_format: str = "General") -> None:
        edge = Side("thin", color=_FIELD_EDGE)
        cell = self.draft.put(area, value, name, border=Border(edge, edge, edge, edge))
        cell.font, cell.alignment = font(bold=True), aligned("center")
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

    def _display(self, area: Area, name: str, **style: Any) -> None:
        self.draft.put(area, f"={self._displays[name].text}", name, **style)

    def validate(self, area: Area, message: str, **rule: Any) -> None:
        validation = DataValidation(showErrorMessage=True, error=message, **rule)
        validation.add(area.part(0, 0).relative)
        self.sheet.add_data_validation(validation)


def span(line: Area, column: int, columns: int) -> Area:
    return line.part(0, column, line.rows, columns)


def aligned(side: Any, indent: int = 0) -> Alignment:
    return Alignment(horizontal=side, vertical="center", indent=indent, shrink_to_fit=True)
