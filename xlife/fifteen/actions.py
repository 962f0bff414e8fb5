"""The actions of the puzzle. A click with the Python engine and a command both end here."""

import random

from xlife.fifteen.rules.board import TILE_OFFSETS, Board, deal, tidy_moves
from xlife.fifteen.rules.playthrough import MOST_MOVES, Game
from xlife.fifteen.rules.solver import solve
from xlife.fifteen.store import load_game, save_game
from xlife.spreadsheet.sheet import Refusal, Sheet, single

HINT_SECONDS = 1.0


def move(sheet: Sheet, moves: str) -> None:
    save_game(sheet, _after(load_game(sheet), tidy_moves(moves)))


def nudge(sheet: Sheet, direction: str) -> None:
    """An arrow key: a move into the wall is ignored."""
    game = load_game(sheet)
    if direction in TILE_OFFSETS and game.board.mover(direction, game.board.gap) is not None:
        save_game(sheet, _after(game, direction))


def click(sheet: Sheet, cell: int) -> None:
    game = load_game(sheet)
    if 0 <= cell < len(game.board.tiles) and (moves := game.board.moves_for_click(cell)):
        save_game(sheet, _after(game, moves))


def back(sheet: Sheet, count: int = 1) -> None:
    game = load_game(sheet)
    if count > len(game.played):
        made = len(game.played)
        raise Refusal("no_earlier", f"cannot go back {count}: moves made since the deal: {made}")
    save_game(sheet, game.before(count))


def restart(sheet: Sheet) -> None:
    game = load_game(sheet)
    save_game(sheet, game.before(len(game.played)))


def shuffle(sheet: Sheet) -> None:
    save_game(sheet, Game(deal(*_shape(sheet), random.Random())))


def nearly_solve(sheet: Sheet) -> None:
    """Deal a board that is one move from solved."""
    save_game(sheet, Game(Board.goal(*_shape(sheet)).after("R")).with_plan("L", shortest=True))


def hint(sheet: Sheet) -> None:
    save_game(sheet, _planned(load_game(sheet)), hint=True)


def tick(sheet: Sheet, steps: int) -> None:
    """A frame of a run begun with Solve."""
    game = _planned(load_game(sheet))
    game = _after(game, game.remaining[:steps])
    save_game(sheet, game, *([] if game.remaining else [single("Running", False)]))


def _planned(game: Game) -> Game:
    """A plan is kept for as long as it is followed, so hints cannot go round in circles."""
    if game.plan:
        return game
    found = solve(game.board, HINT_SECONDS)
    return game.with_plan(found.solution, shortest=found.shortest) if found.solution else game


def _after(game: Game, moves: str) -> Game:
    if len(game.played) + len(moves) > MOST_MOVES:
        raise Refusal("too_long", f"a game may have {MOST_MOVES:,} moves; take some back first")
    return game.after(moves)


def _shape(sheet: Sheet) -> tuple[int, int]:
    rows = sheet.read("Board")
    return len(rows), len(rows[0])
