"""What the puzzle's buttons and commands do, and the table from which the buttons are made."""

import random
from functools import partial

from xlife.fifteen.rules.board import TILE_OFFSETS, Board, deal, tidy_moves
from xlife.fifteen.rules.playthrough import MAX_MOVES, Playthrough
from xlife.fifteen.rules.solver import solve
from xlife.fifteen.store import load_play, save_play
from xlife.game import RUN, Action, Button
from xlife.spreadsheet.sheet import Change, Refusal, Sheet

HINT_SECONDS = 1.0


def move(sheet: Sheet, moves: str) -> None:
    save_play(sheet, _after(load_play(sheet), tidy_moves(moves)))


def press_arrow(sheet: Sheet, direction: str) -> None:
    """Make the move of an arrow key. One into the wall is ignored."""
    play = load_play(sheet)
    if direction in TILE_OFFSETS and play.board.mover(direction, play.board.gap) is not None:
        save_play(sheet, _after(play, direction))


def click(sheet: Sheet, number: str) -> None:
    """Slide the run of tiles from the cell of that number, if it is in line with the gap."""
    play, cell = load_play(sheet), int(number) if number.isdecimal() else -1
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
    save_play(sheet, Playthrough(deal(*sheet.shape("Board"), random.Random())))


def nearly_solve(sheet: Sheet) -> None:
    """Deal a board that is one move from solved."""
    board = Board.goal(*sheet.shape("Board")).after("R")
    save_play(sheet, Playthrough(board).with_plan("L", shortest=True))


def hint(sheet: Sheet) -> None:
    save_play(sheet, _planned(load_play(sheet)), hint=True)


def tick(sheet: Sheet, steps: int) -> None:
    """Make a frame of a run begun with Solve."""
    play = _planned(load_play(sheet))
    play = _after(play, play.remaining[:steps])
    stop = [] if play.remaining else [Change.cell("Running", False)]
    save_play(sheet, play, *stop)


def _planned(play: Playthrough) -> Playthrough:
    """The play with a plan. One that is being followed is kept, so hints cannot go in circles."""
    if play.plan:
        return play
    found = solve(play.board, HINT_SECONDS)
    return play.with_plan(found.solution, shortest=found.shortest) if found.solution else play


def _after(play: Playthrough, moves: str) -> Playthrough:
    if len(play.played) + len(moves) > MAX_MOVES:
        raise Refusal("too_long", f"a game may have {MAX_MOVES:,} moves; take some back first")
    return play.after(moves)


def _arrow(direction: str, macro: str, line: int, column: int, symbol: str) -> Action:
    button = Button(line, column, 2, bold=True, symbol=symbol)
    return Action(f"move:{direction}", press_arrow, macro, button, "Play {argument}")


ACTIONS = (
    Action("shuffle", shuffle, "FifteenShuffle", Button(7, 0, 4), "DealAtRandom", any_board=True),
    Action("restart", restart, "FifteenRestart", Button(7, 4, 4), 'TakeBack ValueOf("Moves")'),
    Action("undo", back, "FifteenUndo", Button(7, 8, 4), "TakeBack 1"),
    Action("hint", hint, "FifteenHint", Button(10, 0, 6), "ShowHint", slow=True),
    Action(RUN, hint, "FifteenSolve", Button(10, 6, 6), slow=True),
    _arrow("U", "FifteenUp", 14, 5, "↑"),
    _arrow("L", "FifteenLeft", 17, 3, "←"),
    _arrow("D", "FifteenDown", 20, 5, "↓"),
    _arrow("R", "FifteenRight", 17, 7, "→"),
    Action("nearly", nearly_solve, "FifteenNearlySolved", vba="DealNearlySolved", any_board=True),
    Action("click:", click, vba="Play MovesForClick(CLng({argument}))"),
    Action("step", partial(tick, steps=1), vba="Tick"),
)
