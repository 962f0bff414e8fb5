"""The near future of a small pattern on the endless plane, as tiles that follow it.

Four tiles make a block, whose middle depends on nothing outside it for a quarter of its side in
generations. Those middles are the next tiles. A block that was met before is looked up, and the new
ones are stepped together as one array. On chaos that is twice as quick as HashLife.
"""

from collections import defaultdict
from operator import itemgetter

import numpy as np

from xlife.life.rules.bitboard import from_bits, stepper
from xlife.life.rules.hashlife import HashLife
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.rule import check_finite

# A tile is a bitboard whose rows are spaced for a block, so a block's row is one word.
_SIDE, _BLOCK, _ROUND = 32, 64, 16
_TILE_BYTES = _SIDE * _BLOCK // 8
_ONE, _MARGIN, _ROW = np.uint64(1), np.uint64(_ROUND), np.uint64((1 << _SIDE) - 1)
_MAX_REMEMBERED = 50_000  # blocks, which is about 50 MB
# Beyond these, a pattern that HashLife can leap over would take long.
_MAX_GENERATIONS, _MAX_TILES, _MAX_CELLS, _LOOK = 20_000, 150, 3000, 256


class Tiles:
    """A pattern, which `advance` takes on."""

    def __init__(self, pattern: Pattern) -> None:
        self._rule = pattern.laws.rule
        check_finite(self._rule)
        self.tiles: dict[tuple[int, int], int] = defaultdict(int)
        for row, column in pattern.cells.tolist():
            self.tiles[row // _SIDE, column // _SIDE] |= 1 << row % _SIDE * _BLOCK + column % _SIDE
        self._middles: dict[int, int] = {}
        shifts = map(itemgetter, (np.s_[:-2], np.s_[1:-1], np.s_[2:]))
        self._step = stepper(self._rule, next(shifts), next(shifts), next(shifts), ~np.uint64(0))

    @property
    def population(self) -> int:
        return sum(tile.bit_count() for tile in self.tiles.values())

    def pattern(self) -> Pattern:
        found = [
            np.argwhere(from_bits(tile, (_SIDE, _BLOCK))) + np.array(place) * _SIDE
            for place, tile in self.tiles.items()
        ]
        return Pattern.of_cells(np.concatenate([np.zeros((0, 2), np.int64), *found]), self._rule)

    def advance(self, generations: int) -> None:
        for _ in range(generations // _ROUND):
            if len(self._middles) > _MAX_REMEMBERED:
                self._middles.clear()
            self._play_round(_ROUND, self._middles)
        if generations % _ROUND:
            self._play_round(generations % _ROUND, {})

    def _play_round(self, steps: int, middles: dict[int, int]) -> None:
        blocks: dict[tuple[int, int], int] = defaultdict(int)
        for (row, column), tile in self.tiles.items():
            blocks[row, column] |= tile
            blocks[row, column - 1] |= tile << _SIDE
            blocks[row - 1, column] |= tile << _SIDE * _BLOCK
            blocks[row - 1, column - 1] |= tile << _SIDE * _BLOCK + _SIDE
        if new := list(set(blocks.values()).difference(middles)):
            middles.update(zip(new, self._stepped(new, steps), strict=True))
        self.tiles = {place: tile for place, block in blocks.items() if (tile := middles[block])}

    def _stepped(self, blocks: list[int], steps: int) -> list[int]:
        """Each step drops the top and the bottom row, and leaves the middle ones right."""
        packed = b"".join(block.to_bytes(2 * _TILE_BYTES, "little") for block in blocks)
        rows = np.frombuffer(packed, "<u8").reshape(-1, _BLOCK).T
        rows = rows[_ROUND - steps : _BLOCK - _ROUND + steps].copy()
        for _ in range(steps):
            rows = self._step(rows << _ONE, rows, rows >> _ONE)
        packed = (rows >> _MARGIN & _ROW).astype("<u8").T.tobytes()
        starts = range(0, len(packed), _TILE_BYTES)
        return [int.from_bytes(packed[at : at + _TILE_BYTES], "little") for at in starts]


def future(pattern: Pattern, generations: int) -> Tiles | HashLife:
    """A pattern after so many generations, by whichever way suits it."""
    if generations > _MAX_GENERATIONS or len(pattern.cells) > _MAX_CELLS:
        return HashLife(pattern, generations)
    near = Tiles(pattern)
    for done in range(0, generations, _LOOK):
        if len(near.tiles) > _MAX_TILES:
            return HashLife(near.pattern(), generations - done)
        near.advance(min(_LOOK, generations - done))
    return near
