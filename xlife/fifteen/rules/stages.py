"""A short solution where none can be proven: a beam search for each outer line, and then the rest.

The beam keeps the boards whose tiles are nearest home. It tells boards apart only by the gap and
the tiles of the line, so that it soon leaves a dead end. `FifteenStages.bas` does the same.
"""

from xlife.fifteen.rules.board import TILE_OFFSETS, Board, without_detours

MAX_CELLS = 36
_CORE_CELLS, _BEAM = 9, 100

Tiles = tuple[int, ...]


def by_stages(board: Board, longest: int) -> str | None:
    """Solve a board in at most so many moves. None if it is too large, or the beam gets lost."""
    if len(board.tiles) > MAX_CELLS:
        return None
    width, moves = board.columns, ""
    block = [range(row * width, (row + 1) * width) for row in range(board.rows)]
    while not board.solved:
        free = [cell for row in block for cell in row]
        if len(free) <= _CORE_CELLS:
            line = free[:-1]
        elif len(block) >= len(block[0]):
            line, block = list(block[0]), block[1:]
        else:
            line, block = [row[0] for row in block], [row[1:] for row in block]
        if (found := _finish(board, line, free, longest - len(moves))) is None:
            return None
        board, moves = board.after(found), moves + found
    return without_detours(moves)


def _finish(board: Board, line: list[int], free: list[int], longest: int) -> str | None:
    """Moves among the `free` cells that bring the line's tiles home."""
    cells, wanted = range(len(board.tiles)), {cell + 1 for cell in line}
    costs = [[_cost(board, tile, at) * (1 + (tile in wanted)) for at in cells] for tile in cells]
    ways = {
        gap: [(move, at) for move in TILE_OFFSETS if (at := board.mover(move, gap)) in free]
        for gap in free
    }
    beam, seen = [(0, "", board.tiles)], set[Tiles]()
    for _ in range(longest + 1):
        following: list[tuple[int, str, Tiles]] = []
        kept = 0
        for cost, moves, tiles in sorted(beam):
            places = tuple(map(tiles.index, (0, *(cell + 1 for cell in line))))
            if list(places[1:]) == line:
                return moves
            if places in seen:
                continue
            seen.add(places)
            for move, at in ways[gap := places[0]]:
                assert at is not None
                after, tile = list(tiles), tiles[at]
                after[gap], after[at] = tile, 0
                price = cost + costs[tile][gap] - costs[tile][at]
                following.append((price, moves + move, tuple(after)))
            if (kept := kept + 1) == _BEAM:
                break
        beam = following
    return None


def _cost(board: Board, tile: int, cell: int) -> int:
    """It grows faster than the distance, so that far tiles come first."""
    places = zip(divmod(cell, board.columns), divmod(tile - 1, board.columns), strict=True)
    return sum(abs(at - home) * (abs(at - home) + 1) for at, home in places)
