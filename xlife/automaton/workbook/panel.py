"""An automaton's first sheet: beside the arena, the controls, parameters, chart and counters."""

from openpyxl.styles import Alignment, Border, Side

from xlife.automaton.actions import ACTIONS
from xlife.automaton.options import MAX_SEED, MAX_STATES
from xlife.automaton.settings import SLOTS
from xlife.automaton.workbook.colours import colour_as
from xlife.automaton.workbook.formulas import DISPLAYS
from xlife.frame.draft import Draft
from xlife.frame.game import Blueprint
from xlife.frame.options import MAX_SPEED
from xlife.frame.panel import BUTTON, CARD, SLATE, WARNING, Panel, aligned, span
from xlife.grids.options import DEFAULT_SPEED
from xlife.grids.workbook.layout import PANEL_COLUMNS, Layout
from xlife.grids.workbook.tools import add_tools
from xlife.spreadsheet.build.draft import fill, font
from xlife.spreadsheet.cells.sheet import as_switch

_COUNTERS, _IN_A_LINE = 12, 4


class AutomatonPanel(Panel):
    switch_macro = "AutomatonTakeKeys"

    def __init__(self, draft: Draft, layout: Layout, blueprint: Blueprint) -> None:
        super().__init__(draft, layout.ruler, DISPLAYS, SLATE, "Automaton")
        self._at = at = layout.panel
        self.chart_place = at(9, 0, 7, PANEL_COLUMNS)
        self.name_last_cell()
        self.add_header(layout.across(2), "Trouble", ["Status"])
        about = Alignment(horizontal="left", vertical="center", wrap_text=True)
        self.display(layout.across(3), "MacrosWarning", font=font(9), alignment=about)
        self.highlight(layout.across(3), "NOT(MacrosOn)", ink=WARNING)
        self.add_buttons(ACTIONS, layout.button_box)
        self._add_play(blueprint)
        self._add_parameters()
        self._add_counters()
        add_tools(self, at(19, 0, 1, 4), ("box", "line"))
        self.note(at(19, 4, 1, 2), self.labels["brush"])
        self.add_whole_number(at(19, 6), "Brush", 1, MAX_STATES - 1)
        self.add_switch(at(19, 8, 1, 4), "ClickDraws", "click_draws", checked=True)
        self.add_engine(at(20, 0, 1, 2), at(20, 2, 1, 3), at(20, 5, 1, 7), blueprint.engine)

    def _add_play(self, blueprint: Blueprint) -> None:
        at, speed = self._at, DEFAULT_SPEED if blueprint.speed is None else blueprint.speed
        self.label(at(0, 0), "model")
        self.add_drop_down(at(0, 2, 1, 7), "Model", None, "ModelTitles")
        self.label(at(3, 0), "speed")
        self.speed_arrows = self.add_whole_number(at(3, 2, 1, 2), "Speed", speed, MAX_SPEED)
        card = {"fill": fill(CARD), "alignment": aligned("center")}
        self.draft.put(at(3, 5, 1, 3), self.labels["generation"], None, font=font(), **card)
        large = font(13, SLATE, bold=True)
        self.draft.put(at(3, 8, 1, 4), 0, "Generation", font=large, number_format="0", **card)
        self.label(at(4, 0), "seed")
        self.add_whole_number(at(4, 2, 1, 2), "Seed", 1, MAX_SEED)
        torus = as_switch(blueprint.settings.get("Torus", True)) is not False
        self.add_switch(at(5, 0, 1, 6), "Torus", "torus", checked=torus)
        self.add_switch(at(5, 7, 1, 5), "StopOnRepeat", "stop_on_repeat", checked=False)

    def _add_parameters(self) -> None:
        self.add_heading(self._at(6, 0, 1, PANEL_COLUMNS), "parameters")
        line = Border(bottom=Side("hair", color="B0BEC5"))
        for index, (name, value) in enumerate(SLOTS):
            cells = self._at(7 + index // 3, index % 3 * 4, 1, 4)
            look = {"font": font(9), "alignment": aligned("right"), "border": line}
            self.draft.put(span(cells, 0, 2), None, name, number_format="@", **look)
            self.field(span(cells, 2, 2), value, None)

    def _add_counters(self) -> None:
        """Add each state's count in its colour, and its name. A click takes it for the brush."""
        self.draft.name("StateCells", self._at(16, 0, _COUNTERS // _IN_A_LINE, PANEL_COLUMNS))
        white, width = Side("medium", color="FFFFFF"), PANEL_COLUMNS // _IN_A_LINE
        card = {"font": font(9, bold=True), "alignment": aligned("center")}
        for state in range(_COUNTERS):
            cells = self._at(16 + state // _IN_A_LINE, state % _IN_A_LINE * width, 1, width)
            count, name = span(cells, 0, 1), span(cells, 1, width - 1)
            shown = f'=IF({state}<StatesShown,{{}},"")'.format
            border = Border(top=white, bottom=white)
            self.draft.put(count, shown(f"INDEX(Counts,{state + 1})"), None, border=border, **card)
            colour_as(self.draft, count, state)
            label = shown(f'" {state} "&INDEX(StateLooks,{state + 1},1)')
            self.draft.put(name, label, font=font(9), alignment=aligned("left"))
            self.highlight(name, f"AND(Brush={state},Brush<StatesShown)", BUTTON)
