"""Reading a puzzle's board from cells that a person may have typed."""

import math
import re
from collections.abc import Callable

from xlife.fifteen.rules.board import Board
from xlife.fifteen.wording import texts_in
from xlife.spreadsheet.sheet import Refusal, Rows
from xlife.spreadsheet.values import as_number

_NUMBER = re.compile(r"\+?[0-9]{1,9}(\.[0-9]*)?([eE]\+?[0-9])?")


class BadTiles(Refusal):
    """Cells that make no board. `fields` fill in the text that says why."""

    def __init__(self, text_key: str, **fields: object) -> None:
        super().__init__(text_key, texts_in("en").messages[text_key].format(**fields))
        self.fields = fields


def read_board(rows: Rows, address: Callable[[int, int], str]) -> Board:
    """The board, or `BadTiles` for the first cell in reading order that is wrong."""
    columns = len(rows[0])
    tiles = [_tile(value) for row in rows for value in row]
    for place, tile in enumerate(tiles):
        if 0 <= tile < len(tiles) and tile not in tiles[:place]:
            continue
        cell = address(*divmod(place, columns))
        if not 0 <= tile < len(tiles):
            raise BadTiles("bad_tile", cell=cell, last=len(tiles) - 1)
        if tile:
            raise BadTiles("duplicate_tile", cell=cell, tile=tile)
        raise BadTiles("missing_tile", cell=cell, missing=min({*range(len(tiles))} - {*tiles}))
    return Board(tuple(tiles), columns)


def _tile(value: object) -> int:
    """0 for the gap, and -1 for what is no tile. Numbers may come as text, or as 14.9999999."""
    if isinstance(value, str):
        text = value.strip(" ") or "0"
        value = float(text) if _NUMBER.fullmatch(text) else -1
    number = 0.0 if value is None else as_number(value)
    if number is None:
        return -1
    if math.isnan(number):
        return 0
    return round(number) if round(number, 5).is_integer() else -1
