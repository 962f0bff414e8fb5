"""How long the plans are that the puzzle's macros make, beside Python's."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlife
from benchmarks.table import Row, agree, duration, timed
from xlife.fifteen.rules.board import deal
from xlife.live.book import LiveBook
from xlife.live.libreoffice import engine
from xlife.live.libreoffice.office import Office

DEALS = {3: 30, 4: 30, 5: 15}
TIMES_AS_LONG = 1.5


def rows() -> Iterator[Row]:
    office = Office(visible=False)
    try:
        with tempfile.TemporaryDirectory() as folder:
            for side in DEALS:
                path = Path(folder, f"{side}.xlsm")
                xlife.new_fifteen(path, size=(side, side), engine="sheet")
                book = engine.open_book(office.app, path, macros="run")
                yield _row(LiveBook(book), side)
                book.close()
    finally:
        office.leave()


def _row(game: LiveBook, side: int) -> Row:
    ours, theirs, times = [], [], []
    for seed in range(DEALS[side]):
        board = deal(side, side, random.Random(seed))
        game.range("Board").value = [[tile or None for tile in row] for row in board.grid]
        times.append(timed(partial(game.call, "FifteenHint"))[0])
        plan = game.read("Remaining")[0][0]
        agree(f"deal {seed}", xlife.move(moves=plan, tiles=board.tiles).solved, True)
        ours.append(len(plan))
        theirs.append(len(xlife.solve(tiles=board.tiles).solution))
    mean, peer = statistics.mean(ours), statistics.mean(theirs)
    return Row(
        f"a plan by the macros, {side}x{side}",
        f"{mean:.1f} moves, in {duration(statistics.median(times))}",
        f"`xlife solve`: {peer:.1f} moves",
        f"{mean / peer:.2f}x as long",
        f"{TIMES_AS_LONG}x",
        mean <= TIMES_AS_LONG * peer,
    )
