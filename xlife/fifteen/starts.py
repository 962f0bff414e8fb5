"""Beginning a new game: any deal, an easy one, or one that is a move from solved."""

import random

from xlife.fifteen.options import CLICK_SECONDS, DEFAULT_SIDE, MAX_DEPTH
from xlife.fifteen.rules.board import Board, check_size, deal, undoing, walk
from xlife.fifteen.rules.depths import way_to_depth
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.rules.solver import solve
from xlife.fifteen.undo import begin
from xlife.spreadsheet.cells.sheet import Refusal, Sheet, as_count, value_of


def shuffle(sheet: Sheet) -> None:
    """Deal a board `Depth` moves from solved or, if that is empty, any solvable one."""
    (rows, columns), typed = sheet.shape("Board"), value_of(sheet, "Depth")
    depth = 0 if typed is None else as_count(typed)
    if depth is None or depth > MAX_DEPTH:
        raise Refusal("bad_depth", f"Depth must be empty, or from 1 to {MAX_DEPTH}")
    if depth:
        moves = walk(rows, columns, depth, random.Random())
        board = Board.goal(rows, columns).after(moves)
        proven = board.distance == len(moves)
        play = Playthrough(board, level=depth).with_plan(undoing(moves), shortest=proven)
    else:
        play = Playthrough(deal(rows, columns, random.Random()), level=0)
    begin(sheet, improved(play) if rows * columns <= DEFAULT_SIDE**2 else play)


def nearly_solve(sheet: Sheet) -> None:
    """Deal a board that is one move from solved."""
    board = Board.goal(*sheet.shape("Board")).after("R")
    begin(sheet, Playthrough(board).with_plan("L", shortest=True))


def improved(play: Playthrough) -> Playthrough:
    """The play with the best plan that a click has time for.

    A plan that is being followed gives way only to a better one, so hints cannot go in circles.
    """
    if play.plan and play.plan.shortest:
        return play
    if not play.plan and play.way_back:
        play = play.with_plan(play.way_back, shortest=False)
    found = solve(play.board, CLICK_SECONDS)
    if not found.solution:
        return play
    is_better = not play.plan or found.shortest or len(found.solution) < len(play.remaining)
    return play.with_plan(found.solution, shortest=found.shortest) if is_better else play


def dealt(size: tuple[int, int], depth: int | None, chance: random.Random) -> Playthrough:
    """A deal of (columns, rows): any, or one whose shortest solution has exactly `depth` moves."""
    columns, rows = size
    check_size(rows, columns)
    if depth is None:
        return Playthrough(deal(rows, columns, chance), level=0)
    way = way_to_depth(rows, columns, depth, chance)
    play = Playthrough(
        Board.goal(rows, columns).after(way), level=depth if depth <= MAX_DEPTH else None
    )
    return play.with_plan(undoing(way), shortest=True)
