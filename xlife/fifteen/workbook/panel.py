"""The puzzle's first sheet: blue tiles in a frame, and beside them the counters and controls."""

from typing import Any

from openpyxl.styles import Border, Side

from xlife.fifteen.actions import ACTIONS
from xlife.fifteen.options import DEFAULT_SPEED, FAULT, FRAME, HINT, HOME, TILE
from xlife.fifteen.workbook.layout import Layout
from xlife.game import Blueprint, add_buttons
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.draft import Draft, fill, font
from xlife.spreadsheet.named_formulas import Formulas
from xlife.spreadsheet.panel import Panel, aligned

# Shows no 0 in the gap. `BoardCare.bas` takes any other format as a sign of lost formatting.
_TILE_FORMAT = "General;-General;;@"


class FifteenPanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, displays: Formulas) -> None:
        super().__init__(draft, layout.ruler, displays, FRAME, "Fifteen")
        self._layout = layout
        lines = ["Status", "MacrosWarning"] if draft.macros else ["Status"]
        self.add_status(layout.status, "Trouble", lines)
        self.highlight(layout.status, "Solved", HOME, ink="FFFFFF")
        for row in self.sheet[layout.board.grown(1).relative]:
            for cell in row:
                cell.fill = fill(FRAME)
        for index, name in enumerate(("Moves", "Home")):
            self.add_counter(*layout.counter(index), name)

    def add_controls(self, blueprint: Blueprint) -> None:
        layout, speed = self._layout, blueprint.speed
        add_buttons(self, ACTIONS, layout.button_box)
        self.add_speed(layout.line(0), DEFAULT_SPEED if speed is None else speed)
        self.add_engine(layout.line(1), blueprint.engine)
        self.add_switch(
            layout.line(2), "ClickSlides", "click_slides", checked=True, macro="FifteenTakeKeys"
        )

    def format_board(self, board: Area) -> None:
        edge = Side("thick", color=FRAME)
        style: dict[str, Any] = {"fill": fill(TILE), "border": Border(edge, edge, edge, edge)}
        style |= {"alignment": aligned("center"), "number_format": _TILE_FORMAT}
        white = font(self._layout.cell_pixels // 3, "FFFFFF", bold=True)
        for cell in board.places():
            self.draft.put(Area(board.sheet, *cell), font=white, **style)
        here = board.part(0, 0).relative
        place = f"((ROW({here})-RowsAbove-1)*Across+COLUMN({here})-ColumnsBefore)"
        self.highlight(board, f"{place}=FaultAt", FAULT, ink="FFFFFF")
        if self.draft.macros:
            self.highlight(board, f"{place}=HintAt", HINT)
        self.highlight(board, f"INDEX(Tiles,{place})=0", FRAME)
        self.highlight(board, f"INDEX(Tiles,{place})={place}", HOME, ink="FFFFFF")
