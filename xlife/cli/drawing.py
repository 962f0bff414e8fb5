"""A game as text for the terminal."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import TextIO

from xlife import FifteenState, LifeState, Solution
from xlife.life.rules.playthrough import PlaneState

_HALF_BLOCKS = {"..": " ", "*.": "▀", ".*": "▄", "**": "█"}
_MAX_DRAWN_SIDE = 1000


def summary(state: LifeState | FifteenState) -> str:
    if isinstance(state, FifteenState):
        verdict = "solved" if state.solved else "not solved" if state.solvable else "unsolvable"
        return f"{len(state.tiles[0])}x{len(state.tiles)}, moves made: {state.moves}, {verdict}"
    verdicts = {"extinct": "no life", "oscillating": f"period {state.period}"}
    edges = "plane" if isinstance(state, PlaneState) else state.edges
    since = "" if state.since is None else f" since generation {state.since}"
    return (
        f"generation {state.generation}, population {state.population}: "
        f"{verdicts.get(state.status, state.status)}{since} "
        f"({state.columns}x{state.rows} {edges}, {state.rule})"
    )


def picture(state: LifeState | FifteenState, stream: TextIO) -> str:
    """Draw a board and its summary: Life in blocks where they show, and else in `*` and `.`."""
    if isinstance(state, FifteenState):
        rows = ("".join(f"{tile or '.':>3}" for tile in row) for row in state.tiles)
        return "\n".join([*rows, summary(state)])
    return "\n".join([*drawn(state.cells, state.rows, state.columns, stream), summary(state)])


def solution(found: Solution, with_effort: bool) -> list[str]:
    if not found.solvable:
        return ["This board cannot be solved.", *textwrap.wrap(found.explanation or "", 80)]
    if not found.solution:
        return [] if found.solution is None else ["This board is solved already."]
    proof = "proven shortest" if found.shortest else "not proven shortest"
    name = ", ".join(filter(None, [found.method, found.estimate]))
    effort = f"{name}: expanded {found.expanded:,} boards in {found.seconds:.2f} s"
    return [
        found.solution,
        f"moves: {len(found.solution)}, {proof}",
        *([effort] if with_effort else []),
    ]


def comparison(best: Solution) -> list[str]:
    """A table of the runs, and the best solution among them."""
    lines = [f"{'method':9}{'estimate':11}{'expanded':>11}{'seconds':>9}{'moves':>7}"]
    for run in best.runs:
        moves = "-" if run.solution is None else len(run.solution)
        remark = run.explanation or ("proven shortest" if run.shortest else "not proven shortest")
        lines.append(
            f"{run.method:9}{run.estimate or '-':11}"
            f"{run.expanded:11,}{run.seconds:9.2f}{moves:>7}  {remark}"
        )
    return [*lines, *solution(best, False)]


def drawn(cells: Iterable[tuple[int, int]], rows: int, columns: int, stream: TextIO) -> list[str]:
    if max(rows, columns) > _MAX_DRAWN_SIDE:
        return []
    alive, room = set(cells), shutil.get_terminal_size()

    def line(row: int, dead: str, live: str) -> str:
        return "".join(live if (row, column) in alive else dead for column in range(columns))

    if not _shows_blocks(stream):
        return [line(row, ".", "*") for row in range(rows)]
    if 2 * columns + 2 <= room.columns and rows + 4 <= room.lines:
        lines = [line(row, "  ", "██") for row in range(rows)]
    else:
        pairs = (
            zip(line(r, ".", "*"), line(r + 1, ".", "*"), strict=True) for r in range(0, rows, 2)
        )
        lines = ["".join(_HALF_BLOCKS[upper + lower] for upper, lower in pair) for pair in pairs]
    edge = "─" * len(lines[0])
    return [f"┌{edge}┐", *(f"│{text}│" for text in lines), f"└{edge}┘"]


def _shows_blocks(stream: TextIO) -> bool:
    try:
        "▀▄█┌".encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return stream.isatty()
