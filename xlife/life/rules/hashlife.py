"""Gosper's HashLife: the far future of a pattern on the endless plane.

The plane is a tree of squares, and equal squares are one node, known by its number. A square's
middle half depends, for a quarter of its side in generations, on nothing outside it. So that result
is worked out once, and serves wherever and whenever the square turns up.

A leaf is a bitboard whose rows are spaced for a square twice as wide, so four leaves join with
three shifts. Such a square of four is stepped directly.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from xlife.errors import XlifeError
from xlife.life.rules.adders import stepper
from xlife.life.rules.bitboard import from_bits
from xlife.life.rules.pattern import Cells, Pattern, check_size
from xlife.life.rules.rule import check_finite

_LEAF = 32
_ROW = 2 * _LEAF
_LEAF_MASK = sum((1 << _LEAF) - 1 << row * _ROW for row in range(_LEAF))
_MAX_RESULTS = 400_000  # about 300 MB

_EMPTY = 0


class HashLife:
    """A pattern after so many generations."""

    def __init__(self, pattern: Pattern, generations: int) -> None:
        self._rule = pattern.laws.rule
        check_finite(self._rule)
        # A node is a leaf's bits or four numbers: north-west, north-east, south-west, south-east.
        self._quarters: list[tuple[int, int, int, int]] = [(_EMPTY,) * 4]
        self._numbers = {self._quarters[_EMPTY]: _EMPTY}
        # By a square's side and its steps, then by its number.
        self._results = defaultdict[tuple[int, int], dict[int, int]](lambda: {_EMPTY: _EMPTY})
        self._worked_out = 0
        # The edges of a square wrap into each other, which never reaches its middle in time.
        self._full = (1 << _ROW * _ROW) - 1
        shifts = (lambda bits: bits << _ROW), (lambda bits: bits), (lambda bits: bits >> _ROW)
        self._step = stepper(self._rule, *shifts, self._full)

        self._side = _ROW
        while self._side < max(pattern.shape) + 2 * generations:
            self._side *= 2
        whole = self._plant(pattern.cells + (self._side // 2 + generations), 2 * self._side)
        (self._root,) = self._advance([whole], 2 * self._side, generations)

    @property
    def population(self) -> int:
        @cache
        def count(node: int, side: int) -> int:
            if side == _LEAF:
                return node.bit_count()
            return sum(count(quarter, side // 2) for quarter in self._quarters[node] if quarter)

        return count(self._root, self._side)

    def pattern(self) -> Pattern:
        check_size(0, self.population)
        found, waiting = [np.zeros((0, 2), np.int64)], [(self._root, self._side, 0, 0)]
        while waiting:
            node, side, top, left = waiting.pop()
            if side == _LEAF:
                found.append(np.argwhere(from_bits(node, (_LEAF, _ROW))) + np.array([top, left]))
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
            place = row // _LEAF, column // _LEAF
            level[place] = level.get(place, 0) | 1 << row % _LEAF * _ROW + column % _LEAF
        for _ in range((side // _LEAF).bit_length() - 1):
            level = {
                (row, column): self._join(
                    *(level.get((2 * row + i // 2, 2 * column + i % 2), _EMPTY) for i in range(4))
                )
                for row, column in {(row // 2, column // 2) for row, column in level}
            }
        return level.get((0, 0), _EMPTY)

    def _join(self, north_west: int, north_east: int, south_west: int, south_east: int) -> int:
        quarters = north_west, north_east, south_west, south_east
        number = self._numbers.get(quarters)
        if number is None:
            number = self._numbers[quarters] = len(self._quarters)
            self._quarters.append(quarters)
        return number

    def _advance(self, nodes: Iterable[int], side: int, steps: int) -> list[int]:
        """The middle half of each square after so many steps: at most a quarter of its side."""
        known, results = self._results[side, steps], []
        work_out = self._advance_leaves if side == _ROW else self._advance_quarters
        for node in nodes:
            if node not in known:
                self._worked_out += 1
                if self._worked_out > _MAX_RESULTS:
                    raise XlifeError(
                        "the pattern is too irregular to follow so far; take fewer steps"
                    )
                known[node] = work_out(node, side, steps)
            results.append(known[node])
        return results

    def _advance_leaves(self, node: int, _: int, steps: int) -> int:
        north_west, north_east, south_west, south_east = self._quarters[node]
        bits = north_west | north_east << _LEAF | (south_west | south_east << _LEAF) << _LEAF * _ROW
        before = earlier = None
        for left in reversed(range(steps)):
            earlier, before = before, bits
            bits = self._step(bits << 1, bits, bits >> 1) & self._full
            # Most squares soon hold only still lifes and blinkers.
            if bits == earlier:
                bits = before if left % 2 else bits
                break
        return bits >> _LEAF // 2 * (_ROW + 1) & _LEAF_MASK

    def _advance_quarters(self, node: int, side: int, steps: int) -> int:
        """Advance a square: nine overlapping ones make the first steps, and four the rest."""
        quarters, join, advance, half = self._quarters, self._join, self._advance, side // 2
        nw, ne, sw, se = quarters[node]
        (_, a1, a2, a3), (b0, _, b2, b3) = quarters[nw], quarters[ne]
        (c0, c1, _, c3), (d0, d1, d2, _) = quarters[sw], quarters[se]
        if not steps:
            return join(a3, b2, c1, d0)
        top, left, middle = join(a1, b0, a3, b2), join(a2, a3, c0, c1), join(a3, b2, c1, d0)
        right, bottom = join(b2, b3, d0, d1), join(c1, d0, c3, d2)
        later = min(steps, side // 8)
        nine = nw, top, ne, left, middle, right, sw, bottom, se
        nw, top, ne, left, middle, right, sw, bottom, se = advance(nine, half, steps - later)
        upper = join(nw, top, left, middle), join(top, ne, middle, right)
        lower = join(left, middle, sw, bottom), join(middle, right, bottom, se)
        return join(*advance(upper + lower, half, later))
