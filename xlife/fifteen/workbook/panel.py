"""The puzzle's first sheet: blue tiles in a frame, and beside them the counters and controls."""

from typing import Any

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Side

from xlife.fifteen.actions import ACTIONS
from xlife.fifteen.options import DEFAULT_SPEED, FAULT, FRAME, HINT, HOME, MAX_DEPTH, TILE
from xlife.fifteen.workbook.layout import Layout
from xlife.frame.draft import Draft
from xlife.frame.examples_sheet import format_cells
from xlife.frame.game import Blueprint
from xlife.frame.help_sheet import Pictures, add_help_sheet
from xlife.frame.named_formulas import Formulas
from xlife.frame.panel import SLATE, Panel, aligned, span
from xlife.spreadsheet.build.draft import fill, font
from xlife.spreadsheet.cells.area import Area

# Shows no 0 in the gap. `BoardCare.bas` takes any other format as a sign of lost formatting.
_TILE_FORMAT = "General;-General;;@"
_PICTURES = {
    "game": ["413   123", "726 → 456", "58_   78_"],
    "moving": ["123   123", "456 → 456", "_78   78_"],
    "hints": ["123   123", "4_? → 45_", "786   786"],
}


class FifteenPanel(Panel):
    switch_macro = "FifteenTakeKeys"

    def __init__(self, draft: Draft, layout: Layout, displays: Formulas) -> None:
        super().__init__(draft, layout.ruler, displays, SLATE, "Fifteen")
        self._layout = layout
        lines = ["Status", "MacrosWarning"] if draft.macros else ["Status"]
        bar = self.add_header(layout.status, "Trouble", lines)
        self.highlight(bar, "Solved", HOME, ink="FFFFFF")
        for row in self.sheet[layout.room.grown(1).relative]:
            for cell in row:
                cell.fill = fill(FRAME)

    def add_counters(self, **widths: int) -> None:
        column = 0
        for name, columns in widths.items():
            self.add_counter(*self._layout.counter(column, columns), name)
            column += columns

    def add_controls(self, blueprint: Blueprint) -> None:
        layout, speed = self._layout, blueprint.speed
        # LibreOffice counts a row as in view if only its top is.
        self.name_last_cell(spare_rows=1)
        self.add_counters(Moves=2, Home=2, Clock=2, Par=2, Best=4)
        self.add_buttons(ACTIONS, layout.button_box)
        if layout.is_resizable:
            self.add_buttons(ACTIONS, layout.size_box, "Sizes")
        self.add_floating_heading(layout.heading_box(0), "play")
        self.add_floating_heading(layout.heading_box(2), "laboratory")
        self.add_floating_heading(layout.last_heading_box, "setup")
        first, second, third = map(layout.line, range(3))
        self.label(first, "depth", 1)
        self.field(span(first, 1, 1), "Depth", None)
        message = self.draft.messages["bad_depth"]
        self.validate(
            span(first, 1, 1), message, type="whole", formula1="0", formula2=str(MAX_DEPTH)
        )
        self.note(span(first, 2, 10), self.labels["depth_hint"], indent=2)
        self.add_speed(second, DEFAULT_SPEED if speed is None else speed)
        self.add_engine(span(third, 0, 1), span(third, 1, 2), span(third, 3, 4), blueprint.engine)
        self.add_switch(span(second, 6, 6), "ClickSlides", "click_slides", checked=True)

    def format_board(self, board: Area) -> None:
        edge, board = Side("thick", color=FRAME), board.part(0, 0, *self._layout.room.shape)
        if self._layout.is_resizable:
            self.draft.name("BoardRoom" if board == self._layout.room else "SpareRoom", board)
        style: dict[str, Any] = {"fill": fill(TILE), "border": Border(edge, edge, edge, edge)}
        style |= {"alignment": aligned("center"), "number_format": _TILE_FORMAT}
        size = 28 if self._layout.is_resizable else self._layout.cell_pixels // 3
        white = font(size, "FFFFFF", bold=True)
        for cell in board.places():
            self.draft.put(Area(board.sheet, *cell), font=white, **style)
        here = board.part(0, 0).relative
        place = f"((ROW({here})-RowsAbove-1)*Across+COLUMN({here})-ColumnsBefore)"
        self.highlight(board, f"{place}=FaultAt", FAULT, ink="FFFFFF")
        if self.draft.macros:
            self.highlight(board, f"{place}=HintAt", HINT)
        self.highlight(board, f"INDEX(Tiles,{place})=0", FRAME)
        self.highlight(board, f"INDEX(Tiles,{place})={place}", HOME, ink="FFFFFF")


def format_tiles(draft: Draft, area: Area, size: int = 14) -> None:
    """Format a board that only shows tiles."""
    format_cells(draft, area, font=font(size, "FFFFFF", bold=True), fill=fill(TILE))
    is_gap = FormulaRule([f'{area.part(0, 0).relative}=""'], fill=fill(FRAME))
    draft.book[area.sheet].conditional_formatting.add(area.relative, is_gap)


def add_help(draft: Draft) -> None:
    tiles = {str(tile): TILE for tile in range(1, 9)}
    add_help_sheet(draft, Pictures(_PICTURES, {**tiles, "_": FRAME, "?": HINT}))
