"""Two Lifes that share no code with xlife's: a plain one, and Golly. A board is a set of cells."""

import re
import subprocess
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from tests.support.tools import require


def plain_step(cells, shape, rule="B3/S23", torus=True):
    born, survives = ({int(digit) for digit in part[1:]} for part in rule.split("/"))
    rows, columns = shape
    counts = Counter(
        ((r + dr) % rows, (c + dc) % columns) if torus else (r + dr, c + dc)
        for r, c in cells
        for dr, dc in product((-1, 0, 1), repeat=2)
        if dr or dc
    )
    everywhere = product(range(rows), range(columns))
    return {cell for cell in everywhere if counts[cell] in (survives if cell in cells else born)}


def golly_history(cells, shape, steps, rule="B3/S23", torus=True):
    """Generations 0 to `steps` by bgolly, each moved to its own top left, as in its files."""
    require("bgolly")
    rows, columns = shape
    body = "$".join(
        "".join("o" if (r, c) in cells else "b" for c in range(columns)) for r in range(rows)
    )
    topology = f"{'T' if torus else 'P'}{columns},{rows}"
    source = (
        f"#CXRLE Pos={-(columns // 2)},{-(rows // 2)}\n"
        f"x = {columns}, y = {rows}, rule = {rule}:{topology}\n{body}!\n"
    )
    history = [at_origin(cells)]
    with tempfile.TemporaryDirectory() as folder:
        start, result = Path(folder, "in.rle"), Path(folder, "out.rle")
        start.write_text(source)
        for generation in range(1, steps + 1):
            command = ["bgolly", "-q", "-q", "-m", str(generation), "-o", result, start]
            subprocess.run(command, check=True, capture_output=True)
            history.append(at_origin(rle_cells(result.read_text())))
    return history


def rle_cells(text):
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x")))
    expanded = re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), body.partition("!")[0])
    return cells_of([[tag == "o" for tag in row] for row in expanded.split("$")])


def cells_of(rows):
    return {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value}


def rows_of(cells, shape):
    return [[int((r, c) in cells) for c in range(shape[1])] for r in range(shape[0])]


def at_origin(cells):
    top, left = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(r - top, c - left) for r, c in cells}


def corners(shape):
    return set(product((0, shape[0] - 1), (0, shape[1] - 1)))
