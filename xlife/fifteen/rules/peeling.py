"""Solving as people do: finish the top row or the left column, and go on with the smaller board."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from xlife.fifteen.rules.board import TILE_OFFSETS, Board

State = TypeVar("State", bound=Hashable)

_CORE_SIDE = 3


def peel(board: Board) -> tuple[str, Board]:
    """Moves that leave at most 3x3 cells unsolved, and those cells as a board of their own."""
    work = _Work(board)
    width = board.columns
    block = [list(range(row * width, (row + 1) * width)) for row in range(board.rows)]
    while max(len(block), len(block[0])) > _CORE_SIDE:
        if len(block) >= len(block[0]):
            work.finish_line(block)
            block = block[1:]
        else:
            work.finish_line([list(column) for column in zip(*block, strict=True)])
            block = [row[1:] for row in block]
    cells = [cell for row in block for cell in row]
    core = (cells.index(tile - 1) + 1 if (tile := work.tiles[cell]) else 0 for cell in cells)
    return "".join(work.moves), Board(tuple(core), len(block[0]))


class _Work:
    def __init__(self, board: Board) -> None:
        self.tiles, self.moves = list(board.tiles), list[str]()
        self._gap, self._free = board.gap, set(range(len(board.tiles)))
        self._beside = {
            gap: {at: move for move in TILE_OFFSETS if (at := board.mover(move, gap)) is not None}
            for gap in self._free
        }

    def finish_line(self, lines: list[list[int]]) -> None:
        """Bring home the tiles of the first of these rows or columns, and lock them."""
        *first, last = lines[0]
        for cell in first:
            self._bring(cell + 1, cell)
            self._free.remove(cell)
        if self.tiles[last] != last + 1:
            # The last tile gets in only by turning its neighbour out and back, in a 3x2 window.
            window, below = {cell for line in lines[:3] for cell in line[-2:]}, lines[1][-1]
            self._bring(last + 1, below)
            self._lead_gap(window, around=below)
            self._turn_in(window, (first[-1], below), homes=(first[-1], last))
        self._free.remove(last)

    def _bring(self, tile: int, target: int) -> None:
        here = self.tiles.index(tile)
        for cell in _route(here, lambda at: at == target, lambda at: self._steps(at, self._free)):
            self._lead_gap({cell}, around=here)
            self._slide(here)
            here = cell

    def _lead_gap(self, goals: set[int], around: int) -> None:
        room = self._free - {around}
        for cell in _route(self._gap, lambda at: at in goals, lambda at: self._steps(at, room)):
            self._slide(cell)

    def _turn_in(self, window: set[int], pair: tuple[int, ...], homes: tuple[int, ...]) -> None:
        def onward(state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            gap, *places = state
            for cell in self._steps(gap, window):
                yield cell, *(gap if place == cell else place for place in places)

        for state in _route((self._gap, *pair), lambda state: state[1:] == homes, onward):
            self._slide(state[0])

    def _steps(self, cell: int, room: set[int]) -> Iterator[int]:
        return (other for other in self._beside[cell] if other in room)

    def _slide(self, cell: int) -> None:
        self.moves.append(self._beside[self._gap][cell])
        self.tiles[self._gap], self.tiles[cell], self._gap = self.tiles[cell], 0, cell


def _route(
    start: State, arrived: Callable[[State], bool], onward: Callable[[State], Iterable[State]]
) -> list[State]:
    """The states after `start` on a shortest way to one that has arrived."""
    came_from, queue = {start: start}, deque([start])
    while not arrived(state := queue.popleft()):
        for following in onward(state):
            if following not in came_from:
                came_from[following] = state
                queue.append(following)
    route = []
    while state != start:
        route.append(state)
        state = came_from[state]
    return route[::-1]
