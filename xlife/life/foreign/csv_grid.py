"""A board of Life in a CSV file."""

import re
from itertools import takewhile
from pathlib import Path

import numpy as np

from xlife.errors import XlifeError
from xlife.life.rules.board import Board
from xlife.life.rules.pattern_files import read_text
from xlife.life.store import is_alive
from xlife.spreadsheet.area import Area, parse_area
from xlife.spreadsheet.book import MAX_CELLS
from xlife.spreadsheet.readers.delimited import read_table

# These may stand side by side in one grid. Any other mark must be the only one.
_USUAL_MARKS = frozenset("1xXхХ*oO ")
_NUMBER = re.compile(r"[01]([.,]0*)?")
_ERROR = re.compile(r"#\S+[!?A]")
_WORDS = {"true": "1", "false": "0", "истина": "1", "ложь": "0", "істина": "1", "хибність": "0"}


def read_grid(path: Path, cells: str | None = None) -> Board:
    """Read the board in that range of cells, or else in all that lies below a title."""
    text, arena = read_text(path), parse_area((cells or "").upper())
    if cells and not arena:
        raise XlifeError(f"--arena {cells!r} is not a range; write it like B2:K11")
    if sum(map(text.count, ",;\t\n")) > 1.01 * MAX_CELLS:
        raise _too_large()
    # Where a space follows each comma, a lone one is an empty cell.
    padded = re.search(r"(?m)[,;] [^\s,;]([,;]|$)", text)
    rows = [
        [_tidy(cell.strip() if padded else cell) for cell in row]
        for row in read_table(text.rstrip("\n"))
    ]
    if arena:
        rows = [row[arena.left - 1 : arena.right] for row in rows[arena.top - 1 : arena.bottom]]
        shape = arena.rows, arena.columns
        if not any(rows):
            raise XlifeError(f"it has no cells at {arena.relative}; check --arena")
        for place, cell in arena.placed(rows):
            if _ERROR.fullmatch(str(cell)):
                raise XlifeError(f"{Area('', *place).relative} holds {cell}; clear it or type 1")
    else:
        rows = _without_margins(rows[len(list(takewhile(_is_title, rows))) :])
        _check_marks(rows)
        shape = len(rows), max(map(len, rows))
    if shape[0] * shape[1] > MAX_CELLS:
        raise _too_large()
    board = np.zeros(shape, bool)
    for index, row in enumerate(rows):
        board[index, : len(row)] = list(map(is_alive, row))
    return board


def _tidy(cell: str) -> str:
    """Normalise a cell's text. A lone space is a live cell, so it stays."""
    if len(cell) < 2:
        return cell
    cell = cell.strip().removeprefix("'") or " "
    return cell[0] if _NUMBER.fullmatch(cell) else _WORDS.get(cell.lower(), cell)


def _is_title(row: list[str]) -> bool:
    words = sum(len(cell) > 1 and not _ERROR.fullmatch(cell) for cell in row)
    return not row or words > sum(cell in _USUAL_MARKS or cell in ("0", ".") for cell in row)


def _without_margins(rows: list[list[str]]) -> list[list[str]]:
    """Drop the empty cells around a grid whose dead cells are spelled out."""
    if not any("0" in row or "." in row for row in rows):
        return rows
    filled = [index for index, row in enumerate(rows) if any(row)]
    columns = {column for row in rows for column, cell in enumerate(row) if cell}
    return [row[min(columns) : max(columns) + 1] for row in rows[filled[0] : filled[-1] + 1]]


def _check_marks(rows: list[list[str]]) -> None:
    if not any(rows):
        raise XlifeError("it holds no grid of cells; a row looks like 0,1,0")
    marks = {cell for row in rows for cell in row if is_alive(cell)}
    odd = sorted(mark for mark in marks if len(mark) > 1 or mark in "23456789")
    if odd or (len(marks) > 1 and not marks <= _USUAL_MARKS):
        example = (odd or sorted(marks - _USUAL_MARKS))[-1]
        raise XlifeError(
            f"it holds more than live and dead cells, such as {example[:30]!r}; "
            "say where the board is with --arena, such as --arena B2:K11"
        )


def _too_large() -> XlifeError:
    return XlifeError(f"the grid has over {MAX_CELLS:,} cells; make it smaller")
