"""A board of tiles, and the moves on it.

Cells are numbered from 0 in reading order, and the gap is tile 0. The goal is 1 to n with the gap
last. A move is named by where the tile goes: `L` slides the tile right of the gap to the left.
"""

import random
from dataclasses import dataclass
from typing import Self

from xlife.errors import XlifeError

MIN_SIDE, MAX_SIDE = 2, 10
_WALKS = 10

# Where the tile that makes each move lies, in rows and columns from the gap.
TILE_OFFSETS = {"L": (0, 1), "R": (0, -1), "U": (1, 0), "D": (-1, 0)}
_OPPOSITES = str.maketrans("LRUD", "RLDU")
_LETTERS = dict(zip("LRUDЛПВН", "LRUDLRUD", strict=True))


class BadMove(XlifeError):
    """A character that is no move, or a move for which there is no tile."""

    def __init__(self, place: int, letter: str, *, known: bool) -> None:
        why = "has no tile to slide" if known else "is none of L, R, U and D"
        super().__init__(f"move {place}, {letter!r}, {why}; nothing was moved")
        self.place, self.letter, self.known = place, letter, known


@dataclass(frozen=True)
class Board:
    tiles: tuple[int, ...]
    columns: int

    @classmethod
    def goal(cls, rows: int, columns: int) -> Self:
        return cls((*range(1, rows * columns), 0), columns)

    @property
    def rows(self) -> int:
        return len(self.tiles) // self.columns

    @property
    def gap(self) -> int:
        return self.tiles.index(0)

    @property
    def grid(self) -> tuple[tuple[int, ...], ...]:
        starts = range(0, len(self.tiles), self.columns)
        return tuple(self.tiles[start : start + self.columns] for start in starts)

    @property
    def tiles_home(self) -> int:
        return sum(tile == cell + 1 for cell, tile in enumerate(self.tiles))

    @property
    def solved(self) -> bool:
        return self.tiles_home == len(self.tiles) - 1

    @property
    def inversions(self) -> list[int]:
        """For each cell, how many smaller tiles come after it."""
        tiles = self.tiles
        return [sum(0 < later < tile for later in tiles[cell:]) for cell, tile in enumerate(tiles)]

    @property
    def solvable(self) -> bool:
        """Whether the goal can be reached: a move up or down jumps `columns - 1` other tiles."""
        rows_to_go = self.rows - 1 - self.gap // self.columns
        return (sum(self.inversions) + rows_to_go * (self.columns - 1)) % 2 == 0

    @property
    def distance(self) -> int:
        """The sum of each tile's steps from home: no solution is shorter."""
        width = self.columns
        return sum(
            abs(cell // width - (tile - 1) // width) + abs(cell % width - (tile - 1) % width)
            for cell, tile in enumerate(self.tiles)
            if tile
        )

    def mover(self, move: str, gap: int) -> int | None:
        """The cell whose tile would make that move, with the gap there."""
        down, right = TILE_OFFSETS[move]
        row, column = gap // self.columns + down, gap % self.columns + right
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else None

    def after(self, moves: str) -> Self:
        """The board after these moves, which may be spelled in any way that `tidy_moves` takes."""
        tiles, gap = list(self.tiles), self.gap
        for place, move in enumerate(tidy_moves(moves), 1):
            cell = self.mover(move, gap)
            if cell is None:
                raise BadMove(place, move, known=True)
            tiles[gap], tiles[cell], gap = tiles[cell], 0, cell
        return type(self)(tuple(tiles), self.columns)

    def moves_for_click(self, cell: int) -> str:
        """The moves that slide the whole run from that cell to the gap; none unless in line."""
        (row, column), (gap_row, gap_column) = (divmod(c, self.columns) for c in (cell, self.gap))
        if row == gap_row:
            return "L" * (column - gap_column) + "R" * (gap_column - column)
        if column == gap_column:
            return "U" * (row - gap_row) + "D" * (gap_row - row)
        return ""


def tidy_moves(text: str) -> str:
    """Spell moves as L, R, U and D, from either case or Л П В Н, with any spaces and commas."""
    letters = "".join(text.replace(",", " ").split())
    for place, letter in enumerate(letters, 1):
        if letter.upper() not in _LETTERS:
            raise BadMove(place, letter, known=False)
    return "".join(_LETTERS[letter] for letter in letters.upper())


def undoing(moves: str) -> str:
    return moves[::-1].translate(_OPPOSITES)


def without_detours(moves: str) -> str:
    """The moves, less each pair that goes there and back."""
    kept: list[str] = []
    for move in moves:
        if kept and kept[-1] == undoing(move):
            kept.pop()
        else:
            kept.append(move)
    return "".join(kept)


def check_size(rows: int, columns: int) -> None:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (rows, columns)):
        raise XlifeError(
            f"a board cannot be {columns}x{rows}; choose a size from "
            f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
        )


def deal(rows: int, columns: int, chance: random.Random) -> Board:
    """Pick any solvable board but the goal, each as likely as any other."""
    tiles = list(range(rows * columns))
    while True:
        chance.shuffle(tiles)
        board = Board(tuple(tiles), columns)
        if board.solvable and not board.solved:
            return board


def walk(rows: int, columns: int, depth: int, chance: random.Random) -> str:
    """So many moves from the goal, if possible each taking a tile further from home.

    Where they all do, `distance` proves that no shorter way leads back.
    """
    for _ in range(_WALKS):
        board, moves = Board.goal(rows, columns), ""
        for _ in range(depth):
            ways = [m for m in TILE_OFFSETS if board.mover(m, board.gap) is not None]
            ways = [move for move in ways if move != undoing(moves[-1:])]
            distance = board.distance
            move = chance.choice([m for m in ways if board.after(m).distance > distance] or ways)
            board, moves = board.after(move), moves + move
        if board.distance == depth:
            break
    # On the smallest boards a walk may come full circle.
    return moves[:-1] if board.solved else moves
