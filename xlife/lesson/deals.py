"""Each pupil's own boards for the puzzle's lesson.

They follow from the seed alone, and marking works them out again. So a change here would mark the
lessons that are already handed out wrongly.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from xlife.fifteen.rules.board import Board, undoing

PAR, MOST_MOVES = 9, 30
# Neighbours in the class get different widths, and so need different formulas.
DISTANCE_SHAPES = ((3, 3), (2, 4), (2, 5))
# A* takes a board with the gap in a corner, and then goes back to one with it in the middle.
SUCCESSOR_COUNTS = (3, 1, 3)
LETTERS = "ABCDEFG"
LOOKALIKES = {"А": "A", "В": "B", "С": "C", "Е": "E"}  # Cyrillic, and Latin
STAGES = ("HomeRows", "HomeColumns", "Steps")  # the last three columns of `distance_table`

Chance = Callable[[], float]


class Node(NamedTuple):
    board: Board
    g: int

    @property
    def f(self) -> int:
        return self.g + self.board.distance


@dataclass(frozen=True)
class Search:
    """The first steps of A*: the boards that it meets, and which it takes after each step."""

    start: Board
    nodes: list[Node]
    taken: list[int]


@dataclass(frozen=True)
class Deals:
    to_judge: list[Board]
    to_measure: Board
    search: Search
    to_solve: Board
    solution: str


def deals_for(seed: int) -> Iterator[Deals]:
    # Of Python's random functions, only `random` is promised to stay the same.
    chance = random.Random(f"puzzle lesson {seed}").random
    for number in count():
        shape = DISTANCE_SHAPES[number % len(DISTANCE_SHAPES)]
        way = _way_out(PAR, chance)
        deal = Board.goal(3, 3).after(way)
        yield Deals(
            _to_judge(chance),
            _shuffled(shape, chance),
            _search(7 + 2 * (number % 5), chance),
            deal,
            undoing(way),
        )


def distance_table(board: Board) -> list[list[int]]:
    """For each tile: its number, row and column, its home's row and column, and the steps there."""
    table = []
    for cell, tile in enumerate(board.tiles):
        (row, column), home = divmod(cell, board.columns), divmod(tile - 1, board.columns)
        steps = abs(row - home[0]) + abs(column - home[1])
        table += [[tile, row + 1, column + 1, home[0] + 1, home[1] + 1, steps]] if tile else []
    return table


def _shuffled(shape: tuple[int, int], chance: Chance) -> Board:
    return Board(tuple(sorted(range(shape[0] * shape[1]), key=lambda _: chance())), shape[1])


def _to_judge(chance: Chance) -> list[Board]:
    """Three boards, of which some can be solved and some cannot."""
    while True:
        boards = [_shuffled((3, 3), chance) for _ in range(3)]
        if len({board.solvable for board in boards}) == 2:
            return boards


def _successors(board: Board) -> dict[str, Board]:
    return {m: board.after(m) for m in "LRUD" if board.mover(m, board.gap) is not None}


def _way_out(length: int, chance: Chance) -> str:
    """Moves from the goal that each take a tile further from home, so no way back is shorter."""
    board, way = Board.goal(3, 3), ""
    while len(way) < length:
        further = [m for m, new in _successors(board).items() if new.distance > board.distance]
        if not further:
            return _way_out(length, chance)
        move = further[int(chance() * len(further))]
        board, way = board.after(move), way + move
    return way


def _search(distance: int, chance: Chance) -> Search:
    """A search from so far away. Neighbours differ in that, and so in every h and f."""
    while True:
        start = _shuffled((3, 3), chance)
        if start.distance == distance and start.solvable and (found := _steps_from(start)):
            return found


def _steps_from(start: Board) -> Search | None:
    """The steps of A*, if they fit the sheet. In a tie it takes the earlier board."""
    nodes, taken, current = list[Node](), list[int](), Node(start, 0)
    for wanted in SUCCESSOR_COUNTS:
        seen = {start, *(node.board for node in nodes)}
        new = [board for board in _successors(current.board).values() if board not in seen]
        if len(new) != wanted:
            return None
        nodes += [Node(board, current.g + 1) for board in new]
        taken.append(min((node.f, at) for at, node in enumerate(nodes) if at not in taken)[1])
        current = nodes[taken[-1]]
    return Search(start, nodes, taken)
