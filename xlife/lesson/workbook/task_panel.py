"""One task's sheet: a heading, what to do, a verdict, and squared paper."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from openpyxl.styles import Alignment, Border, Protection, Side

from xlife.life.options import PALETTES
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.controls import Ruler
from xlife.spreadsheet.draft import MUTED, Draft, fill, font
from xlife.spreadsheet.named_formulas import Formula, text_formula
from xlife.spreadsheet.panel import Panel, aligned
from xlife.spreadsheet.sheet import Rows

PALETTE = PALETTES["green"]
TICK = "✓"
COLUMNS = 29

_CELL, _SMALL_CELL = 28, 22  # pixels
_WAITING, _LINE = "455A64", "B0BEC5"
_MODULUS = 65521


def disguised(number: int, salt: int) -> int:
    """What a formula compares an answer with, so that it does not hold the answer itself."""
    return (number * 7919 + salt * 31337) % _MODULUS


def disguised_formula(number: str, salt: int) -> str:
    return f"MOD({number}*7919+{salt * 31337 % _MODULUS},{_MODULUS})"


class TaskPanel(Panel):
    """A task's sheet. `results` collects what its formulas give before the pupil has begun."""

    def __init__(self, draft: Draft, number: int, pupil: str, *, small: bool = False) -> None:
        widths = [_SMALL_CELL] * 15 + [34] * 14 if small else [_CELL] * COLUMNS
        ruler = Ruler([12, *widths], [28, 70, 26, 22] + [_SMALL_CELL if small else _CELL] * 15)
        self._verdict: dict[str, Formula[Any]] = {}
        super().__init__(draft, ruler, self._verdict, _WAITING, f"Task{number}")
        self.number, self.results = number, dict[Area, Rows]()
        self.sheet.sheet_view.showRowColHeaders = True
        heading = f"{number}. {self.labels[f'heading{number}']}"
        left, right = self.at(1, 2, 1, 15), self.at(1, 17, 1, 14)
        draft.put(left, heading, font=font(14, bold=True), alignment=aligned("left"))
        draft.put_text(right, pupil, font=font(11, MUTED), alignment=aligned("right"))

    def at(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Area:
        return Area(self.sheet.title, row, column, rows, columns)

    def instruct(self, **fields: str) -> None:
        text = self.labels[f"task{self.number}"].format(**fields)
        wrapped = Alignment(vertical="center", wrap_text=True)
        self.draft.put(self.at(2, 2, 1, COLUMNS), text, font=font(), alignment=wrapped)

    def judge(self, key_formula: str) -> None:
        """Show a verdict, whose formula gives a message's key: `waiting`, `right` or a hint."""
        bar, key, name = self.at(3, 2, 1, COLUMNS), self.at(1, 1), f"Task{self.number}Verdict"
        self.put_formula(key, key_formula, "waiting", number_format=";;;")
        self._verdict[name] = Formula(text_formula(key.absolute), str)
        self.add_status(bar, f'AND({key.absolute}<>"right",{key.absolute}<>"waiting")', name)
        self.highlight(bar, f'{key.absolute}="right"', PALETTE.accent, ink="FFFFFF")
        self.results[bar.part(0, 0)] = [[self.draft.messages["waiting"]]]

    def put_formula(self, cell: Area, formula: str, result: object, **style: Any) -> None:
        self.draft.put(cell, f"={formula}", protection=Protection(hidden=True), **style)
        self.results[cell] = [[result]]

    def paper(
        self,
        area: Area,
        name: str | None,
        values: NDArray[Any] | None = None,
        *,
        white: bool = False,
        number_format: str = "General",
        caption: str | None = None,
    ) -> None:
        line = Side("thin", color=_LINE if white else PALETTE.lines)
        style = {
            "fill": fill("FFFFFF" if white else PALETTE.dead),
            "border": Border(line, line, line, line),
            "font": font(11),
            "alignment": aligned("center"),
            "number_format": number_format,
        }
        shown = np.full(area.shape, None) if values is None else values
        for place, value in area.placed(shown.tolist()):
            self.draft.put(self.at(*place), value, **style)  # type: ignore[arg-type]
        if name:
            self.draft.name(name, area)
        if caption:
            self.note(self.at(4, area.left, 1, area.columns), self.labels[caption])

    def light(self, area: Area, condition: str, color: str = PALETTE.alive) -> None:
        """Colour the cells that meet a condition, in which `{}` stands for the cell."""
        self.highlight(area, condition.replace("{}", area.part(0, 0).relative), color, "FFFFFF")

    def tick_rows(self, area: Area, digit: Callable[[str], str], expected: NDArray[Any]) -> str:
        """Tick each right row, read as a number in base 4. Returns whether all are right."""
        ticks, weights = area.part(0, area.columns, area.rows), 4 ** np.arange(area.columns)
        for row, digits in enumerate(expected):
            cells, salt = area.part(row, 0, 1, area.columns).relative, area.left + row
            number = f"SUMPRODUCT({digit(cells)}*{{{','.join(map(str, weights))}}})"
            right = f"{disguised_formula(number, salt)}={disguised(int(digits @ weights), salt)}"
            formula = f'IFERROR(IF(AND(COUNTA({area.absolute})>0,{right}),"{TICK}",""),"")'
            green = font(12, PALETTE.accent, bold=True)
            self.put_formula(
                ticks.part(row, 0), formula, "", font=green, alignment=aligned("center")
            )
        return f'COUNTIF({ticks.absolute},"{TICK}")={area.rows}'
