"""Where things lie on the puzzle's first sheet, which fits a 1366x768 screen below Excel's ribbon.

A tile's row is too tall for a line of text, so the buttons float beside the board, and the settings
have rows of their own below it.
"""

from dataclasses import dataclass
from functools import cached_property

from xlife.game import Button
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.controls import Box, Ruler
from xlife.spreadsheet.inserted import NOTHING_INSERTED, Inserted

PANEL_COLUMNS = 12

_BOARD_ROOM, _MAX_TILE = (336, 700), 84  # pixels
_MARGIN, _FRAME, _GAP, _PANEL_COLUMN, _LINE = 10, 16, 20, 36, 22
_TOP_ROWS = [3, 26, 16, _FRAME]
_BUTTON_LINE, _BUTTON_HEIGHT = 14, 36  # buttons count their lines from the board's top


@dataclass(frozen=True)
class Layout:
    sheet: str
    shape: tuple[int, int]
    inserted: Inserted = NOTHING_INSERTED

    @cached_property
    def cell_pixels(self) -> int:
        fits = (room // cells for room, cells in zip(_BOARD_ROOM, self.shape, strict=True))
        return min(_MAX_TILE, *fits)

    @property
    def board(self) -> Area:
        top = len(self.inserted.rows_around(_TOP_ROWS)) + 1
        return Area(self.sheet, top, 3 + self.inserted.columns, *self.shape)

    @property
    def status(self) -> Area:
        row, left = 2 + self.inserted.above_status, self.board.left - 1
        return Area(self.sheet, row, left, 1, len(self.ruler.widths) - left + 1)

    def counter(self, index: int) -> tuple[Area, Area]:
        """The places of a counter's label, level with the frame, and of its number."""
        label = self._panel(-1, 6 * index, 6)
        return label, label.part(1, 0, _MAX_TILE // self.cell_pixels, 6)

    @property
    def typed(self) -> Area:
        """The box for typed moves: all the room between the counters and the lines."""
        first, line = self.counter(0)[1].bottom + 1, self.line(0)
        return Area(self.sheet, first, line.left, line.top - first, PANEL_COLUMNS)

    def line(self, index: int) -> Area:
        return self._panel(self.shape[0] + 2 + index, 0, PANEL_COLUMNS)

    def button_box(self, button: Button) -> Box:
        x, y, width, _ = self.ruler.box(self._panel(0, button.column, button.columns))
        return Box(x, y + button.line * _BUTTON_LINE, width - 5, _BUTTON_HEIGHT)

    @cached_property
    def ruler(self) -> Ruler:
        rows, columns = ([self.cell_pixels] * cells for cells in self.shape)
        filler = _BOARD_ROOM[0] - sum(rows) + 2
        return Ruler(
            [*self.inserted.columns_before([_MARGIN, _FRAME]), *columns, _FRAME, _GAP]
            + [_PANEL_COLUMN] * PANEL_COLUMNS,
            [*self.inserted.rows_around(_TOP_ROWS), *rows, _FRAME, filler, _LINE, _LINE, _LINE],
        )

    def _panel(self, row: int, column: int, columns: int) -> Area:
        return self.board.part(row, self.shape[1] + 2 + column, 1, columns)
