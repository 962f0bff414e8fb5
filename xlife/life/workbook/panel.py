"""Life's first sheet: beside the arena, what everyone needs to play and draw."""

from contextlib import suppress

from openpyxl.styles import Alignment, Border, Font, Side

from xlife.errors import XlifeError
from xlife.frame.draft import Draft
from xlife.frame.game import Blueprint
from xlife.frame.panel import CARD, SLATE, Panel, aligned, span
from xlife.grids.options import DEFAULT_SPEED
from xlife.grids.workbook.layout import PANEL_COLUMNS, Layout
from xlife.grids.workbook.tools import add_tools
from xlife.life.actions import ACTIONS
from xlife.life.options import BORN, DYING, PALETTES, Palette
from xlife.life.rules.board import Laws
from xlife.life.rules.rule import CONWAY, parse_rule
from xlife.life.wording import palette_named
from xlife.life.workbook.formulas import DISPLAYS, TOOLS
from xlife.spreadsheet.build.draft import INK, MUTED, fill, font
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import as_switch, as_text


def palette_in(blueprint: Blueprint) -> Palette:
    return PALETTES[_palette_name(blueprint)]


def _palette_name(blueprint: Blueprint) -> str:
    return palette_named(blueprint.settings.get("Colours")) or blueprint.colours or "green"


def laws_in(blueprint: Blueprint) -> Laws:
    """The laws in its settings, and Conway's on a torus for what is missing or mistyped."""
    torus = as_switch(blueprint.settings.get("Torus", True)) is not False
    with suppress(XlifeError):
        return Laws(parse_rule(as_text(blueprint.settings.get("Rule"))), torus)
    return Laws(CONWAY, torus)


def layout_of(title: str, blueprint: Blueprint) -> Layout:
    return Layout(title, blueprint.shape, blueprint.inserted, room=(480, 800))


class SettingsPanel(Panel):
    """The settings that Life has with macros and without."""

    def add_colours(self, field: Area, blueprint: Blueprint) -> None:
        chosen = self.labels[f"colours_{_palette_name(blueprint)}"]
        self.add_drop_down(field, "Colours", chosen, "ColourList", self.labels["colours_choices"])

    def add_legend(self, area: Area) -> None:
        """Say what the tint's two colours mean."""
        half, edge = area.columns // 2, Side("thick", color="FFFFFF")
        look = {"font": font(self.text_size - 1), "alignment": aligned("center")}
        for column, key, color in ((0, "legend_born", BORN), (half, "legend_dying", DYING)):
            place, border = span(area, column, half), Border(edge, edge)
            self.draft.put(place, self.labels[key], None, fill=fill(color), border=border, **look)


class LifePanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, blueprint: Blueprint) -> None:
        super().__init__(draft, layout.ruler, DISPLAYS, SLATE, "Life")
        at, speed = layout.panel, blueprint.speed
        self.name_last_cell()
        self.add_header(layout.across(2), "Trouble")
        for column, name in ((0, "Generation"), (6, "Population")):
            self.add_counter(at(0, column, 1, 6), at(1, column, 2, 6), name)
        for line, key in ((3, "play"), (7, "patterns"), (13, "draw")):
            self.add_heading(at(line, 0, 1, PANEL_COLUMNS), key)
        self.add_buttons(ACTIONS, layout.button_box)
        self.add_speed(at(6, 0), DEFAULT_SPEED if speed is None else speed, wide=2)
        # With empty rows in it, the list of an empty box would open at its end.
        self.add_drop_down(at(8, 0, 1, 9), "Pattern", None, "OFFSET(LibraryNames,0,0,LastListed)")
        text = Alignment(horizontal="left", vertical="center", wrap_text=True)
        self.display(at(11, 0, 2, 9), "About", font=font(9, MUTED), alignment=text)
        # Half blocks of this font are square. `LifeTools.bas` draws the stamp with them.
        blocks = Font(name="Courier New", family=3, size=7, color=INK)
        middle = Alignment(horizontal="center", vertical="center", wrap_text=True)
        self.draft.put(
            at(8, 9, 5, 3), None, "Preview", font=blocks, fill=fill(CARD), alignment=middle
        )
        add_tools(self, at(14, 0, 2, PANEL_COLUMNS), TOOLS)
