"""The first sheet: the arena, and beside it the counters, controls and settings."""

from dataclasses import dataclass
from typing import Any

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties

from xlife.life.board import Laws
from xlife.texts import texts_in
from xlife.workbook.area import Area
from xlife.workbook.controls import (
    POINTS_PER_PIXEL,
    VML_PART,
    Box,
    Control,
    button,
    check_box,
    spinner,
)
from xlife.workbook.drafting import MUTED, Draft, fill, font, set_widths
from xlife.workbook.life.arena import dress_arena
from xlife.workbook.life.formulas import DISPLAYS
from xlife.workbook.life.layout import PANEL_COLUMNS, PANEL_LINES, Layout
from xlife.workbook.life.options import ENGINES, TOP_SPEED, Palette

_CARD, _WARNING, _TROUBLE, _FIELD_EDGE = "F1F4F5", "B3261E", "FFC64D", "B0BEC5"
_CHART_LINE = 14


@dataclass(frozen=True)
class Settings:
    laws: Laws
    speed: int
    engine: str
    random_count: int
    palette: Palette


class FrontSheet:
    def __init__(self, draft: Draft, layout: Layout, settings: Settings) -> None:
        self._draft, self._layout, self._settings = draft, layout, settings
        self._labels, self._panel = draft.labels, layout.panel
        self._sheet = draft.add_sheet(layout.sheet, "LifeSheet")
        self.controls: list[Control] = []
        self.chart_place = self._panel(_CHART_LINE, 0, PANEL_LINES - _CHART_LINE, PANEL_COLUMNS)
        self._set_up_page()
        self._add_arena()
        self._add_status()
        self._add_counters()
        self._add_buttons()
        self._add_settings()
        self._add_switches()
        self._note(self._panel(_CHART_LINE - 1, 0, 1, PANEL_COLUMNS), self._labels["chart"])

    def _set_up_page(self) -> None:
        sheet, ruler = self._sheet, self._layout.ruler
        sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
        sheet.legacy_drawing = VML_PART
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape"
        set_widths(sheet, ruler.widths)
        for row, height in enumerate(ruler.heights, 1):
            sheet.row_dimensions[row].height = height * POINTS_PER_PIXEL

    def _add_arena(self) -> None:
        arena = self._layout.arena
        dress_arena(self._draft, arena, self._settings.palette, self._layout.cell_pixels)
        self._draft.name("Arena", arena)
        self._draft.name("ArenaFrame", arena.grown(1))

    def _add_status(self) -> None:
        status, warning = self._layout.across(2), self._layout.across(3)
        self._display(
            status,
            "Status",
            font=font(11, "FFFFFF", bold=True),
            fill=fill(self._settings.palette.accent),
            alignment=_aligned("center"),
        )
        trouble = FormulaRule(
            ['Problem&Notice<>""'], fill=fill(_TROUBLE), font=Font(color="000000")
        )
        self._sheet.conditional_formatting.add(status.relative, trouble)
        self._display(
            warning, "MacrosWarning", font=font(9, _WARNING), alignment=_aligned("center")
        )

    def _add_counters(self) -> None:
        palette, gap = self._settings.palette, Side("thick", color="FFFFFF")
        card: dict[str, Any] = {
            "fill": fill(_CARD),
            "alignment": _aligned("center"),
            "border": Border(right=gap),
        }
        for index, name in enumerate(("Generation", "Population", "Births", "Deaths")):
            label, number = self._panel(0, 3 * index, 1, 3), self._panel(1, 3 * index, 2, 3)
            self._draft.put(label, self._labels[name.lower()], font=font(9, MUTED), **card)
            value = f"={DISPLAYS[name].text}" if name in DISPLAYS else 0
            large = font(20, palette.accent, bold=True)
            self._draft.put(number, value, name, font=large, number_format="0", **card)
            if tint := {"Births": palette.born, "Deaths": palette.dying}.get(name):
                legend = FormulaRule(["TintOn"], fill=fill(tint), font=Font(color="000000"))
                self._sheet.conditional_formatting.add(label.relative, legend)

    def _add_buttons(self) -> None:
        captions = self._labels | texts_in(self._draft.language)
        row = {
            "LifeStartStop": "start",
            "LifeStep": "step",
            "LifeBack": "back",
            "LifeReset": "reset",
        }
        for index, (macro, key) in enumerate(row.items()):
            box = self._box(self._panel(3, 3 * index, 2, 3), above=7, below=4)
            self.controls.append(button(macro, box, captions[key], bold=index == 0))
        for index, (macro, key) in enumerate((("LifeClear", "clear"), ("LifeRandom", "random"))):
            box = self._box(self._panel(5, 3 * index, 1, 3), above=-1, below=-1)
            self.controls.append(button(macro, box, captions[key]))
        self._field(self._panel(5, 6, 1, 2), "RandomCount", self._settings.random_count)
        self._note(self._panel(5, 8, 1, 4), self._labels["random_cells"])

    def _add_settings(self) -> None:
        settings = self._settings
        for line, key in enumerate(("speed", "rule", "engine"), 7):
            label = self._panel(line, 0, 1, 2)
            self._draft.put(label, self._labels[key], font=font(), alignment=_aligned("left"))

        speed = self._panel(7, 2, 1, 2)
        self._field(speed, "Speed", settings.speed)
        self._validate(speed, "speed_range", type="whole", formula1="0", formula2=str(TOP_SPEED))
        x, y, _, height = self._layout.ruler.box(self._panel(7, 4))
        arrows = Box(x + 4, y - 10, 24, height + 9)
        link = speed.part(0, 0)
        self.controls.append(
            spinner("Speed", arrows, link, value=settings.speed, highest=TOP_SPEED)
        )
        self._note(self._panel(7, 5, 1, 4), self._labels["per_second"])
        self._note(self._panel(7, 9, 1, 3), name="SpeedMode")

        # As General, 23/3 would become a date.
        self._field(self._panel(8, 2, 1, 3), "Rule", str(settings.laws.rule), number_format="@")
        self._note(self._panel(8, 5, 1, 7), self._labels["rule_hint"])

        engine = self._panel(9, 2, 1, 3)
        self._field(engine, "Engine", settings.engine.capitalize())
        choices = ",".join(name.capitalize() for name in ENGINES)
        self._validate(engine, "engine_choices", type="list", formula1=f'"{choices}"')
        self._note(self._panel(9, 5, 1, 7), name="EngineNote")

    def _add_switches(self) -> None:
        """Each linked cell is in sight, because Excel for the web shows no check boxes."""
        switches = (
            ("Torus", "torus", self._settings.laws.torus),
            ("TintChanges", "tint", False),
            ("ClickDraws", "click_draws", True),
        )
        for line, (name, key, checked) in enumerate(switches, 10):
            cell = self._panel(line, 10, 1, 2)
            self._draft.put(cell, checked, name, font=font(8, MUTED), alignment=_aligned("right"))
            box = self._box(self._panel(line, 0, 1, 10), above=2, below=0)
            link = cell.part(0, 0)
            self.controls.append(check_box(name, box, self._labels[key], link, checked=checked))

    def _display(self, area: Area, name: str, **style: Any) -> None:
        self._draft.put(area, f"={DISPLAYS[name].text}", name, **style)

    def _note(self, area: Area, text: str | None = None, name: str | None = None) -> None:
        style: dict[str, Any] = {"font": font(9, MUTED), "alignment": _aligned("left", indent=1)}
        if name:
            self._display(area, name, **style)
        else:
            self._draft.put(area, text, **style)

    def _field(self, area: Area, name: str, value: object, number_format: str = "General") -> None:
        edge = Side("thin", color=_FIELD_EDGE)
        self._draft.put(
            area,
            value,
            name,
            font=font(bold=True),
            alignment=_aligned("center"),
            border=Border(edge, edge, edge, edge),
            number_format=number_format,
        )

    def _validate(self, area: Area, message: str, **rule: Any) -> None:
        validation = DataValidation(showErrorMessage=True, error=self._labels[message], **rule)
        validation.add(area.part(0, 0).relative)
        self._sheet.add_data_validation(validation)

    def _box(self, area: Area, above: int, below: int) -> Box:
        x, y, width, height = self._layout.ruler.box(area)
        return Box(x, y + above, width - 4, height - above - below)


def _aligned(side: Any, indent: int = 0) -> Alignment:
    return Alignment(horizontal=side, vertical="center", indent=indent, shrink_to_fit=True)
