"""How a game of the puzzle lies in a workbook's named ranges."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from xlife.fifteen.foreign.tiles import read_board
from xlife.fifteen.rules.board import BadMove, Board, undoing
from xlife.fifteen.rules.playthrough import Plan, Playthrough
from xlife.spreadsheet.sheet import Change, Sheet, as_count, as_switch, as_text, value_of


def board_code(board: Board) -> str:
    return " ".join(["t", *map(str, board.tiles)])


def load_play(sheet: Sheet) -> Playthrough:
    """Read the game. A board that the stored moves did not lead to is a new deal."""
    board = read_board(sheet.read("Board"), partial(sheet.address, "Board"))
    played = as_text(value_of(sheet, "Played"))
    if value_of(sheet, "PlayedTo") == board_code(board) and set(played) <= set("LRUD"):
        with suppress(BadMove):
            dealt = board.after(undoing(played))
            plans = [_plan(row, dealt) for row in sheet.read("Plans")[:2]]
            return Playthrough(board, played, *plans)
    return Playthrough(board)


def save_play(sheet: Sheet, play: Playthrough, *also: Change, hint: bool = False) -> None:
    code = board_code(play.board)
    cells = {"Played": play.played or None, "PlayedTo": code, "HintFor": code if hint else None}
    board = Change("Board", [[tile or None for tile in row] for row in play.board.grid])
    plans = Change("Plans", [plan or (None,) * 3 for plan in (play.deal_plan, play.latest_plan)])
    sheet.write([board, *(Change.cell(name, value) for name, value in cells.items()), plans, *also])


def _plan(row: Sequence[object], dealt: Board) -> Plan | None:
    """Read a stored plan; None unless its moves really solve the deal."""
    start, moves = as_count(row[0]), as_text(row[-1])
    with suppress(BadMove):
        if start is not None and set(moves) <= set("LRUD") and dealt.after(moves).solved:
            return Plan(start, bool(as_switch(row[1])), moves)
    return None
