"""What the API returns and `--json` prints."""

from dataclasses import dataclass

from xlife.fifteen.rules.playthrough import Playthrough


@dataclass(frozen=True)
class FifteenState:
    """One position of the puzzle. `tiles` are its rows, with 0 for the gap."""

    tiles: tuple[tuple[int, ...], ...]
    moves: int
    solved: bool
    solvable: bool


def state_of(play: Playthrough) -> FifteenState:
    board = play.board
    return FifteenState(board.grid, len(play.played), board.solved, board.solvable)
