"""Where the arena and its panel lie. Once built, everything is found by its defined name.

A sheet is sized so that arena and panel fit a 1366x768 screen. The panel shares its rows with the
arena, so each of its lines is several rows merged.
"""

from dataclasses import dataclass
from functools import cached_property

from xlife.frame.game import Button
from xlife.frame.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.build.controls import Box, Ruler
from xlife.spreadsheet.cells.area import Area

PANEL_COLUMNS = 12

_LEFT_COLUMNS = [8, 3]
_ROOM_WITH_PANEL = 1260
_FRAME, _GAP, _LEAST_LINE = 3, 14, 18


@dataclass(frozen=True)
class Layout:
    """Its measures are in pixels."""

    sheet: str
    shape: tuple[int, int]
    inserted: Inserted = NOTHING_INSERTED
    room: tuple[int, int] = 440, 440  # for the arena, down and across
    lines: int = 20  # of the panel
    columns: int = PANEL_COLUMNS
    column_pixels: int = 36  # at most
    note_pixels: int = 18  # the height of the row below the status
    with_views: bool = False  # a board of the same size on either side of the panel

    @cached_property
    def cell_pixels(self) -> int:
        """The largest cell that fits the room, and of which whole rows make a line."""
        fits = min(room // cells for room, cells in zip(self.room, self.shape, strict=True))
        sizes = range(1, fits + 1)
        return max(size for size in sizes if self._line_pixels // size * size >= _LEAST_LINE)

    @property
    def _line_pixels(self) -> int:
        return self.room[0] // 20

    @property
    def _top_rows(self) -> list[int]:
        return self.inserted.rows_around([3, 30, self.note_pixels, _FRAME])

    @property
    def arena(self) -> Area:
        top = len(self._top_rows) + 1
        return Area(self.sheet, top, len(_LEFT_COLUMNS) + self.inserted.columns + 1, *self.shape)

    @property
    def view(self) -> Area:
        return self.arena.part(0, self.shape[1] + 2, *self.shape)

    @property
    def far_view(self) -> Area:
        return self.panel(0, self.columns + 1).part(0, 0, *self.shape)

    def panel(self, line: int, column: int, lines: int = 1, columns: int = 1) -> Area:
        rows = self._line_pixels // self.cell_pixels
        board = self.view if self.with_views else self.arena
        return board.part(line * rows, self.shape[1] + 2 + column, lines * rows, columns)

    def button_box(self, button: Button) -> Box:
        cells = self.panel(button.line, button.column, button.lines, button.columns)
        return self.ruler.control_box(cells)

    def across(self, row: int) -> Area:
        """A row above the arena, as wide as arena and panel together."""
        left, right = self.arena.left, self.panel(0, self.columns - 1).right
        return Area(self.sheet, row + self.inserted.above_status, left, 1, right - left + 1)

    @cached_property
    def ruler(self) -> Ruler:
        cells = [self.cell_pixels] * self.shape[1]
        board = [*cells, _FRAME, _GAP]
        column = min(self.column_pixels, (_ROOM_WITH_PANEL - sum(cells)) // self.columns)
        panel = [column] * self.columns
        beside = [*board, *panel, 2 * _GAP, *cells] if self.with_views else panel
        rows = max(self.arena.bottom, self.panel(self.lines - 1, 0).bottom) - self.arena.top + 1
        heights = [*self._top_rows, *[self.cell_pixels] * rows, _FRAME]
        return Ruler(self.inserted.columns_before(_LEFT_COLUMNS) + board + beside, heights)
