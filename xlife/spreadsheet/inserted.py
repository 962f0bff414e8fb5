"""Room in a layout for what a user has inserted."""

from typing import NamedTuple

_INSERTED_ROW, _INSERTED_COLUMN = 20, 64  # pixels


class Inserted(NamedTuple):
    """Rows and columns that a user has put before the board, which a repair leaves in place."""

    above_status: int = 0
    above_board: int = 0
    columns: int = 0

    def rows_around(self, own: list[int]) -> list[int]:
        """With the heights of our own rows above the board, the last of which is its frame."""
        first, last = ([_INSERTED_ROW] * count for count in (self.above_status, self.above_board))
        return [*own[:1], *first, *own[1:-1], *last, *own[-1:]]

    def columns_before(self, own: list[int]) -> list[int]:
        return [*own[:1], *[_INSERTED_COLUMN] * self.columns, *own[1:]]


NOTHING_INSERTED = Inserted()
