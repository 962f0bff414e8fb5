"""What a check finds in one file."""

from dataclasses import dataclass

from xlife.spreadsheet.area import Area
from xlife.spreadsheet.book import Place

_MAX_RANGES = 4


@dataclass(frozen=True)
class Checked:
    """`counter_example` is the live cells of a small board on which the first wrong cell fails.

    The last three fields are for a lesson's workbook.
    """

    path: str
    ok: bool
    wrong_cells: tuple[str, ...] = ()
    problem: str | None = None
    counter_example: tuple[str, ...] | None = None
    pupil: str | None = None
    marks: tuple[int, ...] | None = None
    notes: tuple[str, ...] = ()


def addresses(places: list[Place]) -> tuple[str, ...]:
    return tuple(Area("", *place).relative for place in places)


def ranges(places: list[Place]) -> str:
    """Such as `HC5:HC44, HE7`."""
    runs: list[Area] = []
    for row, column in sorted(places):
        if runs and (runs[-1].top, runs[-1].right + 1) == (row, column):
            runs[-1] = runs[-1].part(0, 0, 1, runs[-1].columns + 1)
        else:
            runs.append(Area("", row, column))
    boxes: list[Area] = []
    for run in sorted(runs, key=lambda run: (run.left, run.right, run.top)):
        if boxes and boxes[-1].part(boxes[-1].rows, 0, 1, boxes[-1].columns) == run:
            boxes[-1] = boxes[-1].part(0, 0, boxes[-1].rows + 1, run.columns)
        else:
            boxes.append(run)
    more = f" and {len(boxes) - _MAX_RANGES} more" if len(boxes) > _MAX_RANGES else ""
    return ", ".join(box.relative for box in boxes[:_MAX_RANGES]) + more
