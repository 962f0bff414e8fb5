"""A game as text for the terminal."""

import shutil
from collections.abc import Iterable, Iterator
from typing import TextIO

from xlife import FifteenState, LifeState

_HALF_BLOCKS = " ▀▄█"
_MAX_DRAWN_SIDE = 1000


def summary(state: LifeState | FifteenState) -> str:
    if isinstance(state, FifteenState):
        verdict = "solved" if state.solved else "not solved" if state.solvable else "unsolvable"
        return f"{len(state.tiles[0])}x{len(state.tiles)}, moves made: {state.moves}, {verdict}"
    verdicts = {
        "evolving": "evolving",
        "extinct": f"no life since generation {state.since}",
        "still": f"still since generation {state.since}",
        "oscillating": f"period {state.period}"
        + ("" if state.since is None else f" since generation {state.since}"),
    }
    return (
        f"generation {state.generation}, population {state.population}: {verdicts[state.status]} "
        f"({state.columns}x{state.rows} {state.edges}, {state.rule})"
    )


def picture(state: LifeState | FifteenState, stream: TextIO) -> str:
    """Draw a board and its summary: Life in blocks where they show, and else in `*` and `.`."""
    if isinstance(state, FifteenState):
        rows = ("".join(f"{tile or '.':>3}" for tile in row) for row in state.tiles)
        return "\n".join([*rows, summary(state)])
    return "\n".join([*drawn(state.cells, state.rows, state.columns, stream), summary(state)])


def drawn(
    cells: Iterable[tuple[int, int]], rows: int, columns: int, stream: TextIO
) -> Iterator[str]:
    if max(rows, columns) > _MAX_DRAWN_SIDE:
        return iter(())
    return (_blocks if _shows_blocks(stream) else _plain)(set(cells), rows, columns)


def _plain(alive: set[tuple[int, int]], rows: int, columns: int) -> Iterator[str]:
    for row in range(rows):
        yield "".join("*" if (row, column) in alive else "." for column in range(columns))


def _blocks(alive: set[tuple[int, int]], rows: int, width: int) -> Iterator[str]:
    columns = range(width)
    room = shutil.get_terminal_size()
    if 2 * width + 2 <= room.columns and rows + 4 <= room.lines:
        lines = [
            "".join("██" if (row, column) in alive else "  " for column in columns)
            for row in range(rows)
        ]
    else:
        lines = [
            "".join(
                _HALF_BLOCKS[((row, c) in alive) + 2 * ((row + 1, c) in alive)] for c in columns
            )
            for row in range(0, rows, 2)
        ]
    yield f"┌{'─' * len(lines[0])}┐"
    yield from (f"│{line}│" for line in lines)
    yield f"└{'─' * len(lines[0])}┘"


def _shows_blocks(stream: TextIO) -> bool:
    try:
        (_HALF_BLOCKS + "┌").encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return stream.isatty()
