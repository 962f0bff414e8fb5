"""Moving a game into an arena of another size."""

from typing import Any

import numpy as np

from xlife.errors import XlifeError
from xlife.grids.rules.history import Landmark
from xlife.grids.rules.playthrough import Board
from xlife.grids.store import Store
from xlife.grids.undo import UNDO_TABLES
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import Change, Sheet

LAST_IN_HISTORY = "the board is the last that history holds"


def resized(board: Board, shape: tuple[int, int]) -> Board | None:
    """The board with margins added or cut on all sides alike; None if that cuts live cells."""
    cells = np.argwhere(board) + (np.array(shape) - board.shape) // 2
    if ((cells < 0) | (cells >= shape)).any():
        return None
    moved = np.zeros(shape, board.dtype)
    moved[tuple(cells.T)] = board[board != 0]
    return moved


def move_game(old: Store[Any], fresh: Sheet) -> list[str]:
    """Move the board, and each earlier one that fits. Returns what had no room.

    A period that was found in the old arena is void.
    """
    play, shape = old.play(), fresh.shape("Arena")
    if (board := resized(play.board, shape)) is None:
        raise XlifeError(
            f"an arena of {shape[1]}x{shape[0]} would cut live cells off; choose a larger --size"
        )

    def moved(code: str) -> str | None:
        earlier = play.laws.decode(code, play.board.shape)
        earlier = None if earlier is None else resized(earlier, shape)
        return None if earlier is None else play.laws.encode(earlier)

    forget_boards(fresh)
    store = type(old)(fresh)
    history, records = store.history.emptied(), sorted(filter(None, play.history.slots))
    for record in records:
        if code := moved(record.code):
            void = record._replace(search_from=record.generation, period=None, since=None)
            history.put((void if record.population else record)._replace(code=code))
    if play.history.start and (code := moved(play.history.start.code)):
        history.start = Landmark(0, code)
    store.save(board, play.generation, history)
    before, after = (sum(map(bool, [one.start, *one.slots])) for one in (play.history, history))
    changes = old.sheet.read("UndoStack")  # one empty cell, in a workbook that has no Undo
    dropped = {
        "the generations that do not fit": after < before,
        "the changes that Undo could take back": any(any(row[1:2]) for row in changes),
    }
    return [what for what, is_dropped in dropped.items() if is_dropped]


def forget_boards(sheet: Sheet) -> None:
    for name in ("History", "Landmarks", *UNDO_TABLES):
        sheet.write([Change(name, [[None] * len(row) for row in sheet.read(name)])])


def salvage_board(built: Area | None, has_board: bool, fresh: Store[Any]) -> str:
    """Drop a history that was `built` for another size, or else take a lost board from it."""
    if built and built.shape != fresh.shape:
        forget_boards(fresh.sheet)
        return "the arena has changed its size, so its history begins afresh"
    if has_board or not (last := max(filter(None, fresh.history.slots), default=None)):
        return ""
    fresh.save(fresh.decoded(last.code), last.generation, fresh.history)
    return LAST_IN_HISTORY
