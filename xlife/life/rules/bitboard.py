"""A board as one Python integer: cell (row, column) is bit `row * columns + column`."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from xlife.life.rules.adders import stepper
from xlife.life.rules.rule import Rule


def to_bits(board: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(board, bitorder="little").tobytes(), "little")


def from_bits(bits: int, shape: tuple[int, int]) -> NDArray[np.bool_]:
    size = shape[0] * shape[1]
    packed = np.frombuffer(bits.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool).reshape(shape)


@lru_cache(maxsize=16)
def bit_stepper(rule: Rule, shape: tuple[int, int], torus: bool) -> Callable[[int], int]:
    """Make a step for such boards. It adds a row at either end, so that rows need no wrapping."""
    rows, width = shape
    size, one_row = rows * width, (1 << width) - 1
    tall = (1 << size + 2 * width) - 1
    first = tall // one_row
    last = first << width - 1
    not_first, not_last = tall ^ first, tall ^ last
    full = (1 << size) - 1
    shifts = (lambda bits: bits), (lambda bits: bits >> width), (lambda bits: bits >> 2 * width)
    rule_step = stepper(rule, *shifts, full)

    def on_torus(bits: int) -> int:
        here = bits >> size - width | (bits | (bits & one_row) << size) << width
        west = here << 1 & not_first | (here & last) >> width - 1
        east = here >> 1 & not_last | (here & first) << width - 1
        following: int = rule_step(west, here, east) & full
        return following

    def bounded(bits: int) -> int:
        here = bits << width
        following: int = rule_step(here << 1 & not_first, here, here >> 1 & not_last) & full
        return following

    return on_torus if torus else bounded
