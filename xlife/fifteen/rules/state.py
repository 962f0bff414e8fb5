"""What the API returns and `--json` prints."""

from dataclasses import dataclass

from xlife.fifteen.rules.playthrough import Game


@dataclass(frozen=True)
class FifteenState:
    """One position of the puzzle. `tiles` are its rows, with 0 for the gap."""

    tiles: tuple[tuple[int, ...], ...]
    moves: int
    solved: bool
    solvable: bool


def state_of(game: Game) -> FifteenState:
    board = game.board
    return FifteenState(board.grid, len(game.played), board.solved, board.solvable)
