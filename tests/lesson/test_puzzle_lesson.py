"""The puzzle's lesson is filled in from what its sheets show, recalculated, and marked."""

from itertools import chain, combinations
from pathlib import Path

import pytest

import xlife
from tests.support import files
from tests.support.classic import through_libreoffice
from tests.support.pupil import choices
from tests.support.sliding import slid

CLASS = ["Right", "Slips", "Idle", "Copier"]


def tiles_of(book, name):
    return tuple(tile or 0 for tile in chain(*files.values(book, name)))


def manhattan(tiles):
    return sum(
        abs(place // 3 - (tile - 1) // 3) + abs(place % 3 - (tile - 1) % 3)
        for place, tile in enumerate(tiles)
        if tile
    )


def inversions(book):
    work = {}
    for number in (1, 2, 3):
        listed = [tile for tile in tiles_of(book, f"ToJudge_{number}") if tile]
        work[f"Inversions_{number}"] = count = sum(a > b for a, b in combinations(listed, 2))
        work[f"Verdict_{number}"] = choices(book, f"Verdict_{number}")[count % 2]
    return work


def distance(book):
    width, rows = len(files.values(book, "ToMeasure")[0]), len(files.values(book, "Measured"))
    stages = {
        "HomeRows": f"=INT((J#-1)/{width})+1",
        "HomeColumns": f"=MOD(J#-1,{width})+1",
        "Steps": "=ABS(K#-M#)+ABS(L#-N#)",
    }
    work = {
        name: {(row, 0): formula.replace("#", str(6 + row)) for row in range(rows)}
        for name, formula in stages.items()
    }
    return work | {"Distance": f"=SUM(O6:O{5 + rows})"}


def search(book):
    work, current = {}, tiles_of(book, "SearchStart")
    moves_to, letters, waiting = {current: 0}, {}, []
    for step in (1, 2, 3):
        for board in (slid(current, 3, move) for move in "LRUD"):
            if board and board not in moves_to:
                g, h, letters[board] = (
                    moves_to[current] + 1,
                    manhattan(board),
                    "ABCDEFG"[len(letters)],
                )
                work[f"Costs{letters[board]}"] = {(0, 0): g, (1, 0): h, (2, 0): g + h}
                moves_to[board] = g
                waiting.append((g + h, letters[board], board))
        waiting.sort()
        current = waiting.pop(0)[2]
        work[f"Taken_{step}"] = letters[current].lower().translate(str.maketrans("abce", "авсе"))
    return work


def moves(book, detour=0):
    solution = xlife.solve(tiles=tiles_of(book, "Playing"), method="bfs").solution
    assert len(solution) == 9
    there_and_back = solution[0] + "RLDU"["LRUD".index(solution[0])]
    typed = there_and_back * detour + solution
    return {"OwnMoves": {divmod(number, 15): move for number, move in enumerate(typed)}}


def answers(path):
    book = files.load(path)
    return inversions(book) | distance(book) | search(book) | moves(book)


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("puzzle lesson")
    made = xlife.new_lesson(folder / "out", CLASS, seed=5, game="fifteen")
    right, slips, idle, copier = map(Path, made.files)
    work = answers(slips) | moves(files.load(slips), detour=1)
    work["Inversions_2"] += 2
    work["Steps"] = {at: formula.replace("ABS", "") for at, formula in work["Steps"].items()}
    work["CostsB"][1, 0] += 1
    files.type_into(slips, **work)
    files.type_into(copier, **inversions(files.load(right)), **search(files.load(right)))
    files.type_into(right, **answers(right))
    (folder / "stored.xlsx").write_bytes(idle.read_bytes())
    files.type_into(idle)
    through_libreoffice([right, slips, idle, copier], "xlsx", folder / "in")
    return folder


def test_the_sheets_say_at_once_what_is_right(handed_in):
    books = [files.load(handed_in / f"in/{name}.xlsx") for name in ("01 Right", "02 Slips")]
    right, slips = ([files.value(b, f"Puzzle{n}Verdict") for n in (1, 2, 3, 4)] for b in books)
    assert right == ["Right!"] * 4
    assert "Score: 8 of 8" in next(books[0].active.values)
    hints = ["Q11 is not the sum", "neither is ever negative", "V6: h adds up", "try for par"]
    assert [hint for hint, verdict in zip(hints, slips, strict=True) if hint not in verdict] == []


def test_stored_results_equal_recalculated_ones(handed_in):
    stored, fresh = (
        files.filled_cells(handed_in / name) for name in ("stored.xlsx", "in/03 Idle.xlsx")
    )
    assert stored == fresh


def test_the_marks(handed_in):
    right, slips, idle, copier = xlife.check(handed_in / "in")
    assert [one.marks for one in (right, slips, idle)] == [(2,) * 4, (1,) * 4, (0,) * 4]
    assert slips.tasks[1].formula.startswith("=(K")
    assert copier.marks == (0,) * 4
    assert copier.notes == ("The answers to task 1 fit another pupil's variant: Right.",)


@pytest.mark.parametrize("lang", ["ru", "uk"])
def test_the_other_languages(tmp_path, lang):
    path = Path(xlife.new_lesson(tmp_path, 1, seed=1, game="fifteen", lang=lang).files[0])
    work, letters = answers(path), "".join(choices(files.load(path), "OwnMoves"))
    own = str.maketrans("LRUD", letters)
    work["OwnMoves"] = {at: move.translate(own) for at, move in work["OwnMoves"].items()}
    files.type_into(path, **work)
    assert xlife.check(path)[0].marks == (2, 2, 2, 2)
