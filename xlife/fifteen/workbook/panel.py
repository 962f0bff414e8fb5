"""The puzzle's first sheet: blue tiles in a frame, and beside them the counters and controls."""

from collections.abc import Mapping
from typing import Any

from openpyxl.styles import Border, Side

from xlife.fifteen.options import FAULT, FRAME, HINT, HOME, TILE
from xlife.fifteen.workbook.layout import Layout
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.controls import button
from xlife.spreadsheet.draft import Draft, fill, font
from xlife.spreadsheet.named_formulas import Formula
from xlife.spreadsheet.panel import Panel, aligned

_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}

# Shows no 0 in the gap. `BoardCare.bas` takes any other format as a sign of lost formatting.
_TILE_FORMAT = "General;-General;;@"


class FifteenPanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, displays: Mapping[str, Formula[Any]]) -> None:
        super().__init__(draft, layout.ruler, displays, FRAME, "Fifteen")
        self._layout = layout
        self.add_status(layout.status, "Trouble", ["Status", "MacrosWarning"][: 1 + draft.macros])
        self.highlight(layout.status, "Solved", HOME, ink="FFFFFF")
        for row in self.sheet[layout.board.grown(1).relative]:
            for cell in row:
                cell.fill = fill(FRAME)
        for index, name in enumerate(("Moves", "Home")):
            self.add_counter(*layout.counter(index), name)

    def add_controls(self, engine: str, speed: int) -> None:
        draft, layout = self.draft, self._layout
        captions = self.labels | {"solve": draft.messages["start"]}
        for name, box in layout.buttons.items():
            caption = _ARROWS.get(name) or captions[name.lower()]
            self.controls.append(button(f"Fifteen{name}", box, caption, bold=name in _ARROWS))
        self.add_speed(layout.line(0), speed)
        self.add_engine(layout.line(1), engine)
        self.add_switch(
            layout.line(2), "ClickSlides", "click_slides", checked=True, macro="FifteenTakeKeys"
        )

    def format_board(self, board: Area) -> None:
        edge = Side("thick", color=FRAME)
        for row in range(board.rows):
            for column in range(board.columns):
                self.draft.put(
                    board.part(row, column),
                    font=font(self._layout.cell_pixels // 3, "FFFFFF", bold=True),
                    fill=fill(TILE),
                    border=Border(edge, edge, edge, edge),
                    alignment=aligned("center"),
                    number_format=_TILE_FORMAT,
                )
        here = board.part(0, 0).relative
        place = f"((ROW({here})-RowsAbove-1)*Across+COLUMN({here})-ColumnsBefore)"
        self.highlight(board, f"{place}=FaultAt", FAULT, ink="FFFFFF")
        if self.draft.macros:
            self.highlight(board, f"{place}=HintAt", HINT)
        self.highlight(board, f"INDEX(Tiles,{place})=0", FRAME)
        self.highlight(board, f"INDEX(Tiles,{place})={place}", HOME, ink="FFFFFF")
