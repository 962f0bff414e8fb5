"""Gosper's HashLife: the far future of a pattern on the endless plane.

The plane is a tree of squares, and equal squares are one node, known by its number. A square's
middle half depends, for a quarter of its side in generations, on nothing outside it. So that result
is worked out once, and serves wherever and whenever the square turns up.

A leaf is a bitboard whose rows are spaced for a square twice as wide, so four leaves join with
three shifts. Such a block of four is stepped directly.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from xlife.errors import XlifeError
from xlife.grids.files.drawing import Cells, check_size
from xlife.life.rules.bitboard import from_bits, row_shifts, stepper
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rule import check_finite

_LEAF_SIDE = 32
_BLOCK_SIDE = 2 * _LEAF_SIDE
_LEAF_MASK = sum(((1 << _LEAF_SIDE) - 1) << (row * _BLOCK_SIDE) for row in range(_LEAF_SIDE))
_MAX_NODES = 600_000  # about 300 MB

Advancer = Callable[[int], int]


class HashLife:
    """A pattern after so many generations."""

    def __init__(self, pattern: Pattern, generations: int) -> None:
        self._rule = pattern.laws.rule
        check_finite(self._rule)
        # A node is a leaf's bits or four numbers: north-west, north-east, south-west, south-east.
        self._quarters: list[tuple[int, int, int, int]] = []
        self._join, self._count = cache(self._new_node), cache(self._counted)
        self._advancer = cache(self._new_advancer)
        self._join(0, 0, 0, 0)  # so that 0 is an empty square of any size

        self._side = 2 * _BLOCK_SIDE
        while self._side < max(pattern.shape):
            self._side *= 2
        self._root = self._plant(pattern.cells, self._side)
        self._advance(generations)

    def _advance(self, generations: int) -> None:
        """Go on, in a square that is first made wide enough for growth at the speed of light."""
        while self._side < 4 * generations or not self._has_margin():
            self._root, self._side = self._padded(self._root), 2 * self._side
        self._root = self._advancer(2 * self._side, generations)(self._padded(self._root))

    @property
    def population(self) -> int:
        return self._count(self._root, self._side)

    def pattern(self) -> Pattern:
        check_size(0, self.population)
        found, waiting = [np.zeros((0, 2), np.int64)], [(self._root, self._side, 0, 0)]
        while waiting:
            node, side, top, left = waiting.pop()
            if side == _LEAF_SIDE:
                found.append(
                    np.argwhere(from_bits(node, (_LEAF_SIDE, _BLOCK_SIDE))) + np.array([top, left])
                )
                continue
            half = side // 2
            for index, quarter in enumerate(self._quarters[node]):
                down, right = divmod(index, 2)
                if quarter:
                    waiting.append((quarter, half, top + down * half, left + right * half))
        return Pattern.of_cells(np.concatenate(found), self._rule)

    def _plant(self, cells: Cells, side: int) -> int:
        level: dict[tuple[int, int], int] = {}
        for row, column in cells.tolist():
            place = row // _LEAF_SIDE, column // _LEAF_SIDE
            level[place] = level.get(place, 0) | (
                1 << (row % _LEAF_SIDE * _BLOCK_SIDE + column % _LEAF_SIDE)
            )
        for _ in range((side // _LEAF_SIDE).bit_length() - 1):
            level = {
                (row, column): self._join(
                    *(level.get((2 * row + i // 2, 2 * column + i % 2), 0) for i in range(4))
                )
                for row, column in {(row // 2, column // 2) for row, column in level}
            }
        return level.get((0, 0), 0)

    def _new_node(self, north_west: int, north_east: int, south_west: int, south_east: int) -> int:
        if len(self._quarters) > _MAX_NODES:
            raise XlifeError("the pattern is too irregular to follow so far; take fewer steps")
        self._quarters.append((north_west, north_east, south_west, south_east))
        return len(self._quarters) - 1

    def _counted(self, node: int, side: int) -> int:
        if side == _LEAF_SIDE:
            return node.bit_count()
        return sum(self._count(quarter, side // 2) for quarter in self._quarters[node] if quarter)

    def _padded(self, node: int) -> int:
        """A square twice as wide, with this one in its middle."""
        (nw, ne, sw, se), join = self._quarters[node], self._join
        return join(join(0, 0, 0, nw), join(0, 0, ne, 0), join(0, sw, 0, 0), join(se, 0, 0, 0))

    def _has_margin(self) -> bool:
        """Whether all live cells are in the middle half."""
        return self._padded(self._advancer(self._side, 0)(self._root)) == self._root

    def _new_advancer(self, side: int, steps: int) -> Advancer:
        """Make what gives a square's middle half after some steps: up to a quarter of its side."""
        if side == _BLOCK_SIDE:
            return cache(self._leaf_advancer(steps))
        quarters, join = self._quarters, self._join
        last_steps = min(steps, side // 8)
        first = self._advancer(side // 2, steps - last_steps)
        then = self._advancer(side // 2, last_steps)

        def advance(node: int) -> int:
            """Nine overlapping squares make the first steps, and four the rest."""
            nw, ne, sw, se = quarters[node]
            (_, a1, a2, a3), (b0, _, b2, b3) = quarters[nw], quarters[ne]
            (c0, c1, _, c3), (d0, d1, d2, _) = quarters[sw], quarters[se]
            if not steps:
                return join(a3, b2, c1, d0)
            top, left = first(join(a1, b0, a3, b2)), first(join(a2, a3, c0, c1))
            right, bottom = first(join(b2, b3, d0, d1)), first(join(c1, d0, c3, d2))
            middle = first(join(a3, b2, c1, d0))
            return join(
                then(join(first(nw), top, left, middle)),
                then(join(top, first(ne), middle, right)),
                then(join(left, middle, first(sw), bottom)),
                then(join(middle, right, bottom, first(se))),
            )

        return cache(advance)

    def _leaf_advancer(self, steps: int) -> Advancer:
        # A step drops the top and the bottom row. The sides wrap into each other, but that never
        # reaches the middle in time.
        masks = [(1 << (_BLOCK_SIDE - 2 * step) * _BLOCK_SIDE) - 1 for step in range(steps + 1)]
        step, margin = stepper(self._rule, *row_shifts(_BLOCK_SIDE), masks[0]), _LEAF_SIDE // 2

        def advance(node: int) -> int:
            nw, ne, sw, se = self._quarters[node]
            bits: int = (
                nw | (ne << _LEAF_SIDE) | ((sw | (se << _LEAF_SIDE)) << (_LEAF_SIDE * _BLOCK_SIDE))
            )
            for mask in masks[1:]:
                bits = step(bits << 1, bits, bits >> 1) & mask
            return (bits >> ((margin - steps) * _BLOCK_SIDE + margin)) & _LEAF_MASK

        return advance
