"""What the puzzle's buttons and commands do, and the table from which the buttons are made."""

from dataclasses import replace
from functools import partial

from xlife.fifteen.options import SIDES
from xlife.fifteen.rules.board import TILE_OFFSETS, tidy_moves
from xlife.fifteen.rules.playthrough import MAX_MOVES, Playthrough
from xlife.fifteen.starts import improved, nearly_solve, shuffle
from xlife.fifteen.store import best_at, load_play, save_play
from xlife.fifteen.undo import game_number, switch_game
from xlife.frame.game import RUN, Action, Button
from xlife.spreadsheet.cells.sheet import Change, Refusal, Sheet


def move(sheet: Sheet, moves: str) -> None:
    _play(sheet, load_play(sheet), tidy_moves(moves))


def press_arrow(sheet: Sheet, direction: str) -> None:
    """Make the move of an arrow key. One into the wall is ignored."""
    play = load_play(sheet)
    if direction in TILE_OFFSETS and play.board.mover(direction, play.board.gap) is not None:
        _play(sheet, play, direction)


def click(sheet: Sheet, number: str) -> None:
    """Slide the run of tiles from the cell of that number, if it is in line with the gap."""
    play, cell = load_play(sheet), int(number) if number.isdecimal() else -1
    if 0 <= cell < len(play.board.tiles) and (moves := play.board.moves_for_click(cell)):
        _play(sheet, play, moves)


def undo(sheet: Sheet) -> None:
    """Take back a move or, at the deal, go to the game that it replaced."""
    if load_play(sheet).played or not switch_game(sheet, -1):
        back(sheet)


def redo(sheet: Sheet) -> None:
    play = load_play(sheet)
    if play.undone:
        _play(sheet, play, play.undone[0])
    elif not switch_game(sheet, 1):
        raise Refusal("no_later", "there is nothing to redo")


def back(sheet: Sheet, count: int = 1) -> None:
    play = load_play(sheet)
    if count > len(play.played):
        made = len(play.played)
        raise Refusal("no_earlier", f"cannot go back {count}: moves made since the deal: {made}")
    save_play(sheet, play.before(count))


def restart(sheet: Sheet) -> None:
    play = load_play(sheet)
    save_play(sheet, play.before(len(play.played)))


def hint(sheet: Sheet) -> None:
    play = improved(load_play(sheet))
    save_play(sheet, replace(play, helped=play.helped or bool(play.plan)), hint=True)


def tick(sheet: Sheet, steps: int) -> None:
    """Make a frame of a run begun with Solve."""
    play = load_play(sheet)
    play = play if play.plan else improved(play)
    moves = play.remaining[:steps]
    stop = [Change.cell("Running", False)] if moves == play.remaining else []
    _play(sheet, replace(play, helped=play.helped or bool(moves)), moves, *stop)


def _play(sheet: Sheet, before: Playthrough, moves: str, *also: Change) -> None:
    """Make these moves, and note a win that is the player's best."""
    if len(before.played) + len(moves) > MAX_MOVES:
        raise Refusal("too_long", f"a game may have {MAX_MOVES:,} moves; take some back first")
    play, changes = before.after(moves), list(also)
    if not before.undone.startswith(moves):
        changes.append(Change.cell("GameLast", game_number(sheet)))
    if moves and play.board.solved and not play.helped and play.level is not None:
        result, best = (len(play.played), play.seconds), best_at(sheet, play.level)
        if best is None or result < best:
            # Seconds too, in case the clock has ticked since it was read.
            changes += [Change("Bests", [result], play.level), Change.cell("Seconds", play.seconds)]
    save_play(sheet, play, *changes)


def _arrow(direction: str, name: str, column: int, symbol: str) -> Action:
    button, key = Button(1, column, 3, symbol=symbol), f"{{{name.upper()}}}"
    return Action(
        f"move:{direction}", press_arrow, f"Fifteen{name}", button, "Play {argument}", key=key
    )


def _size(side: int) -> Action:
    button = Button(0, SIDES.index(side), symbol=f"{side}×{side}", panel="Sizes")
    statement = "ChangeSize CLng({argument})"
    return Action(f"size:{side}", None, f"FifteenSize{side}", button, statement, aside=True)


_dealing, _aside = partial(Action, any_board=True), partial(Action, any_board=True, aside=True)
_SHUFFLE = Button(0, 0, 3, prominent=True)

ACTIONS = (
    _dealing("shuffle", shuffle, "FifteenShuffle", _SHUFFLE, "Shuffle", slow=True),
    Action("undo", undo, "FifteenUndo", Button(0, 3, 3), "UndoMove", key="^z"),
    Action("redo", redo, "FifteenRedo", Button(0, 6, 3), "RedoMove", key="^y"),
    Action("restart", restart, "FifteenRestart", Button(0, 9, 3), 'TakeBack ValueOf("Moves")'),
    _arrow("L", "Left", 0, "←"),
    _arrow("U", "Up", 3, "↑"),
    _arrow("D", "Down", 6, "↓"),
    _arrow("R", "Right", 9, "→"),
    Action("hint", hint, "FifteenHint", Button(2, 0, 6), "ShowHint", slow=True),
    Action(RUN, hint, "FifteenSolve", Button(2, 6, 6), slow=True),
    *map(_size, SIDES),
    _dealing("nearly", nearly_solve, "FifteenNearlySolved", vba="DealNearlySolved", key="{END}"),
    Action("click:", click, vba="Play MovesForClick(CLng({argument}))"),
    Action("step", partial(tick, steps=1), vba="Tick"),
    _aside("release", None, "FifteenReleaseKeys", vba="ReleaseKeys", key="{ESC}"),
    _aside("keys", None, "FifteenTakeKeys", vba="TakeKeys"),
)
