"""The cells on a panel that choose a drawing tool."""

from collections.abc import Sequence

from openpyxl.styles import Border, Side

from xlife.frame.panel import BUTTON, SLATE, Panel, aligned, span
from xlife.spreadsheet.build.draft import fill, font
from xlife.spreadsheet.cells.area import Area


def add_tools(panel: Panel, line: Area, tools: Sequence[str]) -> None:
    """Add a cell for each tool, which a click chooses. Unlike a button, it can show that."""
    panel.draft.name("ToolCells", line)
    edge, wide = Side("thick", color="FFFFFF"), line.columns // len(tools)
    look = {"font": font(10), "fill": fill(BUTTON), "alignment": aligned("center")}
    for index, tool in enumerate(tools):
        cell, border = span(line, wide * index, wide), Border(edge, edge, edge, edge)
        panel.draft.put(cell, panel.labels[tool], None, border=border, **look)
        panel.highlight(cell, f"ToolNumber={index + 1}", SLATE, ink="FFFFFF")
