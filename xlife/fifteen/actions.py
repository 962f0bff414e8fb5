"""The actions of the puzzle. A click with the Python engine and a command both end here."""

import random

from xlife.fifteen.rules.board import TILE_OFFSETS, Board, deal, tidy_moves
from xlife.fifteen.rules.playthrough import MAX_MOVES, Playthrough
from xlife.fifteen.rules.solver import solve
from xlife.fifteen.store import load_play, save_play
from xlife.spreadsheet.sheet import Refusal, Sheet, cell_change

HINT_SECONDS = 1.0


def move(sheet: Sheet, moves: str) -> None:
    save_play(sheet, _after(load_play(sheet), tidy_moves(moves)))


def press_arrow(sheet: Sheet, direction: str) -> None:
    """An arrow key: a move into the wall is ignored."""
    play = load_play(sheet)
    if direction in TILE_OFFSETS and play.board.mover(direction, play.board.gap) is not None:
        save_play(sheet, _after(play, direction))


def click(sheet: Sheet, cell: int) -> None:
    play = load_play(sheet)
    if 0 <= cell < len(play.board.tiles) and (moves := play.board.moves_for_click(cell)):
        save_play(sheet, _after(play, moves))


def back(sheet: Sheet, count: int = 1) -> None:
    play = load_play(sheet)
    if count > len(play.played):
        made = len(play.played)
        raise Refusal("no_earlier", f"cannot go back {count}: moves made since the deal: {made}")
    save_play(sheet, play.before(count))


def restart(sheet: Sheet) -> None:
    play = load_play(sheet)
    save_play(sheet, play.before(len(play.played)))


def shuffle(sheet: Sheet) -> None:
    save_play(sheet, Playthrough(deal(*_shape(sheet), random.Random())))


def nearly_solve(sheet: Sheet) -> None:
    """Deal a board that is one move from solved."""
    save_play(
        sheet, Playthrough(Board.goal(*_shape(sheet)).after("R")).with_plan("L", shortest=True)
    )


def hint(sheet: Sheet) -> None:
    save_play(sheet, _planned(load_play(sheet)), hint=True)


def tick(sheet: Sheet, steps: int) -> None:
    """A frame of a run begun with Solve."""
    play = _planned(load_play(sheet))
    play = _after(play, play.remaining[:steps])
    save_play(sheet, play, *([] if play.remaining else [cell_change("Running", False)]))


def _planned(play: Playthrough) -> Playthrough:
    """A plan is kept for as long as it is followed, so hints cannot go round in circles."""
    if play.plan:
        return play
    found = solve(play.board, HINT_SECONDS)
    return play.with_plan(found.solution, shortest=found.shortest) if found.solution else play


def _after(play: Playthrough, moves: str) -> Playthrough:
    if len(play.played) + len(moves) > MAX_MOVES:
        raise Refusal("too_long", f"a game may have {MAX_MOVES:,} moves; take some back first")
    return play.after(moves)


def _shape(sheet: Sheet) -> tuple[int, int]:
    rows = sheet.read("Board")
    return len(rows), len(rows[0])
