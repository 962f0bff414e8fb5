"""Life's first sheet: beside the arena, the counters, controls and settings."""

from contextlib import suppress

from xlife.errors import XlifeError
from xlife.game import Blueprint, add_buttons
from xlife.life.actions import ACTIONS
from xlife.life.options import DEFAULT_SPEED, PALETTES, Palette
from xlife.life.rules.board import Laws
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.life.wording import pattern_name
from xlife.life.workbook.formulas import DISPLAYS
from xlife.life.workbook.layout import PANEL_COLUMNS, PANEL_LINES, Layout
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.panel import Panel
from xlife.spreadsheet.sheet import as_count, as_switch, as_text

_CHART_LINE = 16


def palette_in(blueprint: Blueprint) -> Palette:
    return PALETTES[blueprint.colours or "green"]


def laws_in(blueprint: Blueprint) -> Laws:
    """The laws in its settings, and Conway's on a torus for what is missing or mistyped."""
    torus = as_switch(blueprint.settings.get("Torus", True)) is not False
    with suppress(XlifeError):
        return Laws(parse_rule(as_text(blueprint.settings.get("Rule"))), torus)
    return Laws(CONWAY, torus)


class LifePanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, blueprint: Blueprint) -> None:
        super().__init__(draft, layout.ruler, DISPLAYS, palette_in(blueprint).accent, "Life")
        self._at = layout.panel
        self.chart_place = self._at(_CHART_LINE, 0, PANEL_LINES - _CHART_LINE, PANEL_COLUMNS)
        self.add_status(layout.across(2), "Trouble")
        self.highlight(layout.across(3), "MacrosOn")
        self._add_counters(palette_in(blueprint))
        add_buttons(self, ACTIONS, layout.button_box)
        self._add_fields_beside_buttons(blueprint)
        self._add_settings(blueprint)
        self.note(self._at(_CHART_LINE - 1, 0, 1, PANEL_COLUMNS), self.labels["chart"])

    def _add_counters(self, palette: Palette) -> None:
        for index, name in enumerate(("Generation", "Population", "Births", "Deaths")):
            label = self._at(0, 3 * index, 1, 3)
            self.add_counter(label, self._at(1, 3 * index, 2, 3), name)
            if tint := {"Births": palette.born, "Deaths": palette.dying}.get(name):
                self.highlight(label, "TintOn", tint)

    def _add_fields_beside_buttons(self, blueprint: Blueprint) -> None:
        rows, columns = blueprint.shape
        count = as_count(blueprint.settings.get("RandomCount")) or rows * columns // 4
        self.field(self._at(5, 3, 1, 3), "RandomCount", count)
        self.note(self._at(5, 6, 1, 3), self.labels["random_cells"])
        chosen = self._at(6, 3, 1, 5)
        self.field(chosen, "Pattern", pattern_name("glider", self.draft.language))
        self.validate(chosen, self.labels["pattern_choices"], type="list", formula1="LibraryNames")
        self.field(self._at(7, 3, 1, 3), "JumpBy", 1000, number_format="0")

    def _add_settings(self, blueprint: Blueprint) -> None:
        laws, at = laws_in(blueprint), self._at
        self.add_speed(at(9, 0), DEFAULT_SPEED if blueprint.speed is None else blueprint.speed)
        self.label(at(10, 0), "rule")
        # As General, 23/3 would become a date.
        self.field(at(10, 2, 1, 3), "Rule", str(laws.rule), number_format="@")
        self.note(at(10, 5, 1, 7), self.labels["rule_hint"])
        self.add_engine(at(11, 0), blueprint.engine)
        self.add_switch(at(12, 0), "Torus", "torus", checked=laws.torus)
        self.add_switch(at(13, 0), "TintChanges", "tint", checked=False)
        self.add_switch(at(14, 0), "ClickDraws", "click_draws", checked=True)
