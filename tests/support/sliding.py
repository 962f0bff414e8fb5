"""A sliding puzzle that shares no code with xlife's. A board is a tuple of tiles; the gap is 0."""

from functools import cache


def goal(cells):
    return (*range(1, cells), 0)


def slid(tiles, columns, move):
    """None if there is no tile to make the move."""
    gap = tiles.index(0)
    place = gap + {"L": 1, "R": -1, "U": columns, "D": -columns}[move]
    if not 0 <= place < len(tiles) or (move in "LR" and place // columns != gap // columns):
        return None
    return tuple(tiles[place] if t == 0 else 0 if t == tiles[place] else t for t in tiles)


def replayed(tiles, columns, moves):
    for move in moves:
        tiles = slid(tuple(tiles), columns, move)
    return tuple(tiles)


@cache
def distances(rows, columns):
    """The fewest moves for every solvable board, by breadth-first search from the goal."""
    found = {goal(rows * columns): 0}
    queue = list(found)
    for tiles in queue:
        for move in "LRUD":
            if (following := slid(tiles, columns, move)) and following not in found:
                found[following] = found[tiles] + 1
                queue.append(following)
    return found
