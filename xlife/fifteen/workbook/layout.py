"""Where things lie on the puzzle's first sheet, which fits a 1366x768 screen below Excel's ribbon.

A tile's row is too tall for a line of text, so the buttons float beside the board, and the settings
have rows of their own below it.
"""

from dataclasses import dataclass
from functools import cached_property

from xlife.fifteen.options import SIDES
from xlife.frame.game import Button
from xlife.frame.inserted import NOTHING_INSERTED, Inserted
from xlife.spreadsheet.build.controls import Box, Ruler
from xlife.spreadsheet.cells.area import Area

PANEL_COLUMNS = 12

_BOARD_ROOM, _MAX_TILE = (336, 700), 84  # pixels
_ROOM_ABOVE_ENTRIES = 280  # without macros, the board is frozen above the typed moves
_MARGIN, _FRAME, _GAP, _PANEL_COLUMN, _LINE = 10, 16, 20, 56, 22
_PLAIN_PANEL_COLUMN, _PLAIN_WIDTH = 74, 1820  # without macros, it goes on to fill a large screen
_TOP_ROWS = [3, 34, 18, _FRAME]
# From the board's top: each line of buttons, and the headings above the first and the last.
_BUTTON_TOPS, _BUTTON_HEIGHT, _HEADING_HEIGHT = (134, 188, 270), 50, 20


@dataclass(frozen=True)
class Layout:
    sheet: str
    shape: tuple[int, int]
    inserted: Inserted = NOTHING_INSERTED
    macros: bool = True

    @property
    def _room(self) -> tuple[int, int]:
        return _BOARD_ROOM if self.macros else (_ROOM_ABOVE_ENTRIES, _BOARD_ROOM[1])

    @property
    def is_resizable(self) -> bool:
        return self.macros and self.shape in [(side, side) for side in SIDES]

    @property
    def room(self) -> Area:
        """The board, with the hidden rows and columns into which it can grow."""
        return self.board.part(0, 0, *([max(SIDES)] * 2 if self.is_resizable else self.shape))

    @property
    def deal(self) -> Area:
        """Without macros, the board into which a deal is typed."""
        return self._panel(0, PANEL_COLUMNS + 1, 1).part(0, 0, *self.shape)

    @cached_property
    def cell_pixels(self) -> int:
        if self.is_resizable:
            return self._room[0] // self.shape[0]
        return min(_MAX_TILE, *(room // n for room, n in zip(self._room, self.shape, strict=True)))

    @property
    def board(self) -> Area:
        top = len(self.inserted.rows_around(_TOP_ROWS)) + 1
        return Area(self.sheet, top, 3 + self.inserted.columns, *self.shape)

    @property
    def status(self) -> Area:
        row, left = 2 + self.inserted.above_status, self.board.left - 1
        return Area(self.sheet, row, left, 1, self.line(0).right - left + 1)

    def counter(self, column: int, columns: int) -> tuple[Area, Area]:
        """The places of a counter's label, level with the frame, and of its number."""
        label = self._panel(-1, column, columns)
        return label, label.part(1, 0, max(1, _MAX_TILE // self.cell_pixels), columns)

    @property
    def advice(self) -> Area:
        """All the room between the counters and the lines."""
        first, line = self.counter(0, 1)[1].bottom + 1, self.line(0)
        return Area(self.sheet, first, line.left, line.top - first, PANEL_COLUMNS)

    def line(self, index: int) -> Area:
        return self._panel(self.room.rows + 2 + index, 0, PANEL_COLUMNS)

    def below_board(self, index: int) -> Area:
        """The cells of a line that lie under the board and its frame."""
        return self.board.part(self.room.rows + 2 + index, -1, 1, self.room.columns + 2)

    def button_box(self, button: Button) -> Box:
        x, y, width, _ = self.ruler.box(self._panel(0, button.column, button.columns))
        return Box(x, y + _BUTTON_TOPS[button.line], width - 4, _BUTTON_HEIGHT)

    def size_box(self, button: Button) -> Box:
        """The buttons that choose a size lie below the board."""
        x, y, width, _ = self.ruler.box(self.below_board(0))
        width = (width + 4) // len(SIDES)
        return Box(x + button.column * width, y + 8, width - 4, 2 * _LINE)

    def heading_box(self, line: int) -> Box:
        x, y, width, _ = self.button_box(Button(line, 0, PANEL_COLUMNS))
        return Box(x, y - _HEADING_HEIGHT, width, _HEADING_HEIGHT)

    @property
    def last_heading_box(self) -> Box:
        x, y, width, _ = self.ruler.box(self.line(0))
        return Box(x, y - _HEADING_HEIGHT, width, _HEADING_HEIGHT)

    @cached_property
    def ruler(self) -> Ruler:
        sides = zip(self.shape, self.room.shape, strict=True)
        rows, columns = ([self.cell_pixels] * used + [0] * (room - used) for used, room in sides)
        filler, lines = self._room[0] - sum(rows) + 2, [_LINE] * (3 if self.macros else 1)
        widths = [*self.inserted.columns_before([_MARGIN, _FRAME]), *columns, _FRAME, _GAP]
        widths += [_PANEL_COLUMN if self.macros else _PLAIN_PANEL_COLUMN] * PANEL_COLUMNS
        if not self.macros:
            widths += [4 * _GAP, *columns]
            widths += [max(_GAP, _PLAIN_WIDTH - sum(widths)), _GAP]
        return Ruler(widths, [*self.inserted.rows_around(_TOP_ROWS), *rows, _FRAME, filler, *lines])

    def _panel(self, row: int, column: int, columns: int) -> Area:
        return self.board.part(row, self.room.columns + 2 + column, 1, columns)
