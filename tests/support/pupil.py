"""A pupil who does a lesson from what its sheets show, with a Life of their own."""

from itertools import product

from tests.support import files
from tests.support.classic import at
from tests.support.judges import cells_of, plain_step

RIGHT = "=IF(OR(SUM({block})=3,AND({cell}=1,SUM({block})=4)),1,0)"


def answers(path, formula=RIGHT):
    """For `files.type_into`."""
    book = files.load(path)
    now = cells_of(files.values(book, "ByHand"))
    following = plain_step(now, (7, 7), torus=False)

    rule = {}
    for r, row in enumerate(files.cells(book, "RuleField")):
        for c, cell in enumerate(row):
            block = f"{at(cell.row - 1, cell.column - 1)}:{at(cell.row + 1, cell.column + 1)}"
            rule[r, c] = formula.format(block=block, cell=cell.coordinate)

    field = files.cells(book, "TorusField")
    rows, columns = len(field), len(field[0])
    rim = {
        (r + 1, c + 1): f"={field[r % rows][c % columns].coordinate}"
        for r, c in product(range(-1, rows + 1), range(-1, columns + 1))
        if r in (-1, rows) or c in (-1, columns)
    }

    seen, cells = [], cells_of(files.values(book, "View"))
    while cells not in seen:
        seen.append(cells)
        cells = plain_step(cells, (15, 15), torus=False)
    since = seen.index(cells)
    (choices,) = [v for v in book.worksheets[3].data_validations.dataValidation if v.type == "list"]
    dies, still, oscillates = choices.formula1.strip('"').split(",")
    return {
        "Changes": dict.fromkeys(following - now, "+") | dict.fromkeys(now - following, "-"),
        "Drawn": dict.fromkeys(following, "x"),
        "RuleAnswers": rule,
        "TorusFrame": rim,
        "FateAnswer": oscillates if len(seen) - since > 1 else still if cells else dies,
        "SinceAnswer": since,
        "PeriodAnswer": len(seen) - since,
    }
