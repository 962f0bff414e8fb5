"""The check of a Life workbook, ours or anyone's."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from xlife.errors import XlifeError
from xlife.game import Checked, Flags, Kind
from xlife.life.foreign.layout import is_foreign, rim_of
from xlife.life.foreign.sheet import ForeignSheet
from xlife.life.rules.board import Board, Laws
from xlife.life.store import LifeStore, is_alive
from xlife.life.workbook.trials import Trial, trial_boards
from xlife.spreadsheet.area import Area, Place, addresses, ranges
from xlife.spreadsheet.calculator import CannotEvaluate, calculator_for
from xlife.spreadsheet.sheet import Unreadable, format_of
from xlife.spreadsheet.xlsx_book import XlsxBook

# Where the classic workbooks keep the next generation, in columns from the arena.
_CLASSIC_DISTANCES = (44, 208)
_RIM_BOARDS, _OWN_BOARDS = 24, 10


def check(path: str, book: XlsxBook, kind: Kind | None, flags: Flags) -> Checked:
    """Evaluate the formulas for the next generation on fresh boards, and explain any fault."""
    foreign = ForeignSheet(book, flags) if is_foreign(book, kind, flags) else None
    laws = LifeStore(foreign or book).laws()
    arena = foreign.layout.arena if foreign else book.area("Arena")
    outcome = _outcome(foreign) if foreign else book.area("NextGeneration")
    if outcome.shape != arena.shape:
        raise XlifeError("the arena has changed its size; undo that, or try `xlife repair`")
    formulas = book.formulas(outcome.sheet)
    pasted = [place for place in outcome.places() if place not in formulas]
    problems = []
    if pasted:
        problems.append(f"pasted values or blanks where formulas belong: {ranges(pasted)}")
    if kind and not foreign and (flat := _pasted_names(book, kind)):
        problems.append(f"pasted values in {', '.join(flat)}, which `xlife repair` puts right")
    if len(pasted) == outcome.size:
        return Checked(path, False, addresses(pasted), problems[0])

    with calculator_for(book.package.bytes_to_evaluate()) as calculator:
        if kind and not kind.macros and format_of(book) > 1:
            # A chosen pattern would stand in for the boards on trial.
            calculator.evaluate([(book.area("Pattern"), [[None]])], [])
        marks = (foreign.alive, foreign.dead, True) if foreign else ()
        trial = Trial(calculator, arena, outcome, laws.next_board, *marks)
        # Ours are slow to evaluate, and all alike.
        boards = islice(trial_boards(arena.shape), None if foreign else _OWN_BOARDS)
        try:
            found = trial.run(boards)
            faults = {cell: found[cell] for cell in found if _at(outcome, cell) in formulas}
            # An unknown function shows as wrong cells, unless it plays no part in them.
            suspects = [text for title in book.titles for text in book.formulas(title).values()]
            if faults and (unknown := calculator.unknown_functions(suspects)):
                own = calculator.unknown_functions(formulas.get(at, "") for at in outcome.places())
                cell, board = next(iter(faults.items()))
                if own or isinstance(trial.results(board)[cell[0]][cell[1]], Unreadable):
                    names = ", ".join(own or unknown)
                    raise CannotEvaluate(f"cannot evaluate the function {names}")
            report = _explained(path, trial, faults, laws, rim=bool(foreign))
        except CannotEvaluate as error:
            report = Checked(path, False, problem=str(error))
    wrong = addresses(sorted(pasted)) + report.wrong_cells
    problem = "; ".join(filter(None, [*problems, report.problem])) or None
    return replace(report, ok=problem is None, wrong_cells=wrong, problem=problem)


def _pasted_names(book: XlsxBook, kind: Kind) -> list[str]:
    grids = ["Alive"] if kind.macros else ["Alive", "View"]
    areas = {name: book.find(name) for name in (*grids, *kind.formulas)}
    return [name for name, at in areas.items() if at and at.corner not in book.formulas(at.sheet)]


def _outcome(foreign: ForeignSheet) -> Area:
    arena = foreign.layout.arena
    if foreign.layout.next:
        return foreign.layout.next
    for distance in _CLASSIC_DISTANCES:
        usual = arena.part(0, distance, *arena.shape)
        if distance > arena.columns and any(any(row) for row in foreign.book.cells(usual)):
            return usual
    raise CannotEvaluate(
        "no formulas hold the next generation; are they pasted values? Or pass --next"
    )


def _explained(
    path: str, trial: Trial, faults: Mapping[Place, Board], laws: Laws, *, rim: bool
) -> Checked:
    if not faults:
        return Checked(path, True)
    wrong = [_at(trial.outcome, cell) for cell in faults]
    cell, board = next(iter(faults.items()))
    board = trial.smallest(cell, board)
    example = addresses([_at(trial.arena, (r, c)) for r, c in np.argwhere(board).tolist()])
    result, should_live = trial.results(board)[cell[0]][cell[1]], trial.expected(board)[cell]
    got = f"gives {result}" if isinstance(result, Unreadable) else f"is {_word(not should_live)}"
    wanted = _word(should_live)
    if should_live and is_alive(result) and not isinstance(result, Unreadable):
        got, wanted = f"gives {result!r}", repr(trial.alive)
    sheet = "" if trial.outcome.sheet == trial.arena.sheet else f"{trial.outcome.sheet}!"
    parts = [
        f"{sheet}{ranges(wrong)} "
        f"(for the arena's {ranges([_at(trial.arena, cell) for cell in faults])}) "
        f"go against {laws}",
        *(_seams(trial) if rim and laws.torus else ()),
        f"with {'only ' + ', '.join(example) if example else 'no cell'} alive, "
        f"{addresses(wrong[:1])[0]} {got} but should be {wanted}",
    ]
    return Checked(path, False, addresses(wrong), "; ".join(parts), example)


def _seams(trial: Trial) -> list[str]:
    """Which cells of the rim fail to repeat the opposite edge, if it is used at all."""
    arena = trial.arena
    frame = arena.grown(1)
    if not frame.is_on_sheet:
        return []
    rim_trial = replace(trial, outcome=frame, expected=lambda board: np.pad(board, 1, "wrap"))
    boards = list(trial_boards(arena.shape))[:_RIM_BOARDS]
    faults = np.logical_or.reduce([rim_trial.faults(board) for board in boards])
    wrong = [_at(frame, (row, column)) for row, column in np.argwhere(faults).tolist()]
    if not wrong or len(wrong) == len(rim_of(arena)):
        return []
    sides = faults[1:-1, 0], faults[1:-1, -1], faults[0], faults[-1]
    named = zip(("left", "right", "top", "bottom"), sides, strict=True)
    seams = " and ".join(side for side, cells in named if cells.any())
    return [f"the {seams} seam is wrong: {ranges(wrong)} must repeat the opposite edge"]


def _at(area: Area, offset: Place) -> Place:
    return area.part(*offset).corner


def _word(alive: object) -> str:
    return "alive" if alive else "dead"
