"""Life's first sheet: beside the arena, the counters, controls and settings."""

from dataclasses import dataclass

from xlife.life.options import Palette
from xlife.life.rules.board import Laws
from xlife.life.wording import pattern_name
from xlife.life.workbook.formulas import DISPLAYS
from xlife.life.workbook.layout import PANEL_COLUMNS, PANEL_LINES, SMALL_BUTTONS, Layout
from xlife.spreadsheet.controls import button
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.panel import Panel

_CHART_LINE = 16


@dataclass(frozen=True)
class Settings:
    laws: Laws
    speed: int
    engine: str
    random_count: int
    palette: Palette


class LifePanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, settings: Settings) -> None:
        super().__init__(draft, layout.ruler, DISPLAYS, settings.palette.accent, "Life")
        self._settings, self._at = settings, layout.panel
        self.chart_place = self._at(_CHART_LINE, 0, PANEL_LINES - _CHART_LINE, PANEL_COLUMNS)
        self.add_status(layout.across(2), "Trouble")
        self.highlight(layout.across(3), "MacrosOn")
        self._add_counters()
        self._add_buttons()
        self._add_settings()
        self.note(self._at(_CHART_LINE - 1, 0, 1, PANEL_COLUMNS), self.labels["chart"])

    def _add_counters(self) -> None:
        palette = self._settings.palette
        for index, name in enumerate(("Generation", "Population", "Births", "Deaths")):
            label = self._at(0, 3 * index, 1, 3)
            self.add_counter(label, self._at(1, 3 * index, 2, 3), name)
            if tint := {"Births": palette.born, "Deaths": palette.dying}.get(name):
                self.highlight(label, "TintOn", tint)

    def _add_buttons(self) -> None:
        captions = self.draft.messages | self.labels
        row = {"StartStop": "start", "Step": "step", "Back": "back", "Reset": "reset"}
        for index, (macro, key) in enumerate(row.items()):
            box = self.box(self._at(3, 3 * index, 2, 3), above=7, below=4)
            self.controls.append(button(f"Life{macro}", box, captions[key], bold=index == 0))
        for macro, (line, column) in SMALL_BUTTONS.items():
            box = self.box(self._at(line, column, 1, 3), above=0, below=0)
            self.controls.append(button(f"Life{macro}", box, captions[macro.lower()]))
        self.field(self._at(5, 3, 1, 3), "RandomCount", self._settings.random_count)
        self.note(self._at(5, 6, 1, 3), self.labels["random_cells"])
        chosen = self._at(6, 3, 1, 5)
        self.field(chosen, "Pattern", pattern_name("glider", self.draft.language))
        self.validate(chosen, self.labels["pattern_choices"], type="list", formula1="LibraryNames")
        self.field(self._at(7, 3, 1, 3), "JumpBy", 1000, number_format="0")

    def _add_settings(self) -> None:
        settings, at = self._settings, self._at
        self.add_speed(at(9, 0), settings.speed)
        self.label(at(10, 0), "rule")
        # As General, 23/3 would become a date.
        self.field(at(10, 2, 1, 3), "Rule", str(settings.laws.rule), number_format="@")
        self.note(at(10, 5, 1, 7), self.labels["rule_hint"])
        self.add_engine(at(11, 0), settings.engine)
        self.add_switch(at(12, 0), "Torus", "torus", checked=settings.laws.torus)
        self.add_switch(at(13, 0), "TintChanges", "tint", checked=False)
        self.add_switch(at(14, 0), "ClickDraws", "click_draws", checked=True)
