"""Life's second sheet: beside a view of the arena, the settings, the chart and the laboratory."""

from openpyxl.styles import Alignment

from xlife.frame.draft import Draft
from xlife.frame.game import RUN, Blueprint, Button
from xlife.frame.panel import CARD, SLATE
from xlife.grids.workbook.layout import PANEL_COLUMNS, Layout
from xlife.life.actions import ACTIONS, buttons_at
from xlife.life.workbook.arena import light_view
from xlife.life.workbook.formulas import DISPLAYS
from xlife.life.workbook.panel import SettingsPanel, laws_in, palette_in
from xlife.spreadsheet.build.draft import fill, font
from xlife.spreadsheet.cells.sheet import as_count

# Two panels stand side by side, with a column between them.
_RIGHT = PANEL_COLUMNS + 1
_PLAYING = {
    RUN: Button(0, _RIGHT, 6, 2, prominent=True),
    "step": Button(0, _RIGHT + 6, 3, 2),
    "back": Button(0, _RIGHT + 9, 3, 2),
}


def layout_of(title: str, shape: tuple[int, int]) -> Layout:
    return Layout(title, shape, columns=_RIGHT + PANEL_COLUMNS, column_pixels=27)


class MorePanel(SettingsPanel):
    switch_macro = "LifeTakeKeys"

    def __init__(self, draft: Draft, blueprint: Blueprint) -> None:
        layout = layout_of(draft.labels["sheet_more"], blueprint.shape)
        super().__init__(draft, layout.ruler, DISPLAYS, SLATE, "More")
        self._at = at = layout.panel
        self.chart_place = at(6, _RIGHT, 6, PANEL_COLUMNS)
        self.add_header(layout.across(2), "Trouble", names=("MoreStatus", "MoreNote"))
        self.highlight(layout.across(3), "MacrosOn")
        draft.name("MoreView", view := layout.arena)
        here, first = view.part(0, 0).relative, view.part(0, 0).absolute
        place = f"ROW({here})-ROW({first})+1,COLUMN({here})-COLUMN({first})+1"
        light_view(draft, view, place, palette_in(blueprint), layout.cell_pixels)
        self.add_buttons(buttons_at(_PLAYING), layout.button_box)
        self.add_buttons(ACTIONS, layout.button_box, "More")
        for line, key in ((2, "rule"), (7, "looks"), (11, "drawing"), (17, "engine")):
            self.add_heading(at(line, 0, 1, PANEL_COLUMNS), key)
        self._add_settings(blueprint)
        self._add_laboratory()

    def _add_settings(self, blueprint: Blueprint) -> None:
        at, laws, (rows, columns) = self._at, laws_in(blueprint), blueprint.shape
        self.add_drop_down(at(3, 0, 1, PANEL_COLUMNS), "Rule", str(laws.rule), "RuleList")
        self.note(at(4, 0, 1, 6), name="RuleNote")
        self.add_switch(at(5, 0, 1, PANEL_COLUMNS), "Torus", "torus", checked=laws.torus)
        self.add_switch(at(6, 0, 1, PANEL_COLUMNS), "StopOnRepeat", "stop_on_repeat", checked=True)
        self.label(at(8, 0), "colours", 6)
        self.add_colours(at(8, 6, 1, 6), blueprint)
        self.add_switch(at(9, 0, 1, 6), "TintChanges", "tint", checked=False)
        self.add_legend(at(9, 6, 1, 6))
        self.add_switch(at(14, 0, 1, PANEL_COLUMNS), "ClickDraws", "click_draws", checked=True)
        self.label(at(12, 0), "random_count", 6)
        count = as_count(blueprint.settings.get("RandomCount")) or rows * columns // 4
        self.field(at(12, 6, 1, 6), "RandomCount", count)
        self.add_engine(None, at(18, 0, 1, 5), at(18, 5, 1, 7), blueprint.engine)

    def _add_laboratory(self) -> None:
        at = self._at
        for column, name in ((_RIGHT, "Births"), (_RIGHT + 6, "Deaths")):
            self.add_counter(at(2, column, 1, 6), at(3, column, 2, 6), name)
        for line, key in ((5, "chart"), (12, "laboratory")):
            self.add_heading(at(line, _RIGHT, 1, PANEL_COLUMNS), key)
        self.field(at(13, _RIGHT + 6, 1, 6), "JumpBy", 1000, number_format="0")
        text = Alignment(horizontal="left", vertical="center", wrap_text=True, indent=1)
        box = at(15, _RIGHT, 5, PANEL_COLUMNS)
        self.display(box, "Report", font=font(9), fill=fill(CARD), alignment=text)
