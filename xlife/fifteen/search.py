"""Searches over whole batches of boards at once, for boards of up to 16 cells.

A board is held three times, each in 64 bits at four bits an entry:

- `tiles`: the tile in each cell;
- `places`: the cell of each tile, group after group, so that a table's index is a run of bits;
- `mirrored`: the same for the board reflected in its main diagonal. A square board and its
  reflection need equally many moves, so the larger of their two bounds holds.
"""

import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlife.fifteen.board import Board
from xlife.fifteen.table_cache import tables_for
from xlife.fifteen.tables import groups_for

Numbers = NDArray[np.int64]

# Opposite moves differ in their lowest bit.
_MOVES = "LRUD"
_NO_MOVE = 4
_BEAM_DEPTH = 250

# The depth-first search holds at most three batches for each move of its path: 2.4 MB a move.
_BATCH = 1 << 14


class OutOfTime(Exception):
    pass


class _Batch(NamedTuple):
    tiles: Numbers
    places: Numbers
    mirrored: Numbers
    route: Numbers  # 5 * the gap's cell + the move that led here
    parent: Numbers  # the index in the batch before
    bound: NDArray[np.uint8]

    def select(self, which: slice | NDArray[np.intp]) -> "_Batch":
        tiles, places, mirrored, route, parent, bound = self
        return _Batch(
            tiles[which], places[which], mirrored[which], route[which], parent[which], bound[which]
        )


class Search:
    def __init__(self, board: Board) -> None:
        rows, columns, cells = board.rows, board.columns, range(len(board.tiles))
        groups = groups_for(rows, columns)
        order = [tile for group in groups for tile in group]
        starts = [4 * order.index(group[0]) for group in groups]
        self._tables = list(zip(tables_for(rows, columns), starts, strict=True))
        self._square = rows == columns

        def mirror(cell: int) -> int:
            return cell % columns * columns + cell // columns if self._square else cell

        def place_of(tile: int, cell: int) -> int:
            return cell << 4 * order.index(tile)

        def mirrored_place_of(tile: int, cell: int) -> int:
            return place_of(mirror(tile - 1) + 1, mirror(cell))

        # An edge is a gap's cell and a move, numbered like a route. Changes go by edge and tile.
        self._allowed = np.zeros((5 * len(cells), 4), bool)
        self._mover = np.zeros(5 * len(cells), np.int64)
        changes = np.zeros((3, 5 * len(cells), 16), np.uint64)
        for gap in cells:
            for index, move in enumerate(_MOVES):
                if (cell := board.mover(move, gap)) is None:
                    continue
                edge = 5 * gap + index
                self._mover[edge] = cell
                for before in {0, 1, 2, 3, _NO_MOVE} - {index ^ 1}:
                    self._allowed[5 * gap + before, index] = True
                for tile in order:
                    changes[:, edge, tile] = [
                        tile << 4 * gap | tile << 4 * cell,
                        place_of(tile, gap ^ cell),
                        mirrored_place_of(tile, gap) ^ mirrored_place_of(tile, cell),
                    ]
        self._changes = changes.view(np.int64).reshape(3, -1)

        placed = [(tile, cell) for cell, tile in enumerate(board.tiles) if tile]
        packed = [
            [sum(tile << 4 * cell for tile, cell in placed)],
            [sum(place_of(*entry) for entry in placed)],
            [sum(mirrored_place_of(*entry) for entry in placed)],
            [5 * board.gap + _NO_MOVE],
            [0],
        ]
        tiles, places, mirrored, route, parent = np.array(packed, np.uint64).view(np.int64)
        bound = np.maximum(self._bound(places), self._bound(mirrored))
        self._root = _Batch(tiles, places, mirrored, route, parent, bound)
        self.lower_bound = int(bound[0])

    def beam(self, width: int) -> str | None:
        """A short solution, found by keeping only the most promising boards at each depth."""
        path = [self._root]
        while path[-1].bound.min() > 0:
            if len(path) > _BEAM_DEPTH:
                return None
            batch = self._children(path[-1], most_moves=254)
            distinct = np.unique(batch.tiles, return_index=True)[1]
            # The sum of both bounds tells apart boards that their maximum does not.
            promise = self._bound(batch.places[distinct]).astype(np.int16)
            promise += self._bound(batch.mirrored[distinct])
            path.append(batch.select(distinct[np.argsort(promise, kind="stable")[:width]]))
        return _moves_along(path)

    def within(self, moves: int, deadline: float) -> str | None:
        """A solution of at most so many moves, or None if there is none."""
        path: list[_Batch] = []
        waiting = [(0, self._root)]
        while waiting:
            if time.monotonic() > deadline:
                raise OutOfTime
            depth, batch = waiting.pop()
            path[depth:] = [batch]
            if batch.bound.min() == 0:
                return _moves_along(path)
            children = self._children(batch, most_moves=moves - depth - 1)
            for start in range(0, children.bound.size, _BATCH):
                waiting.append((depth + 1, children.select(slice(start, start + _BATCH))))
        return None

    def _children(self, batch: _Batch, most_moves: int) -> _Batch:
        """The boards one move on, without turning back, that may need no more than so many."""
        choices = np.flatnonzero(self._allowed.take(batch.route, axis=0))
        parent, move = choices >> 2, choices & 3
        edge = (batch.route // 5 * 5).take(parent) + move
        cell, tiles = self._mover.take(edge), batch.tiles.take(parent)
        change = edge << 4 | tiles >> (cell << 2) & 15
        places = batch.places.take(parent) ^ self._changes[1].take(change)
        bound = self._bound(places)

        hopeful = np.flatnonzero(bound <= most_moves)
        mirrored = batch.mirrored.take(parent.take(hopeful))
        mirrored ^= self._changes[2].take(change.take(hopeful))
        bound = bound.take(hopeful)
        if self._square:
            bound = np.maximum(bound, self._bound(mirrored))
            still = np.flatnonzero(bound <= most_moves)
            hopeful, mirrored, bound = hopeful.take(still), mirrored.take(still), bound.take(still)
        return _Batch(
            tiles.take(hopeful) ^ self._changes[0].take(change.take(hopeful)),
            places.take(hopeful),
            mirrored,
            5 * cell.take(hopeful) + move.take(hopeful),
            parent.take(hopeful),
            bound,
        )

    def _bound(self, places: Numbers) -> NDArray[np.uint8]:
        total = np.zeros(places.size, np.uint8)
        for table, start in self._tables:
            total += table.take(places >> start & table.size - 1)
        return total


def _moves_along(path: list[_Batch]) -> str:
    """The moves that lead to the solved board in the last batch."""
    index, moves = path[-1].bound.argmin(), []
    for batch in reversed(path[1:]):
        moves.append(_MOVES[batch.route[index] % 5])
        index = batch.parent[index]
    return "".join(reversed(moves))
