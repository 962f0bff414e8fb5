"""The arena as hexagonal rules see it: two columns a cell, each row half a cell further left.

It holds no values. Conditional formatting paints it, and `LifeTools.bas` maps its clicks back.
"""

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Font, Side

from xlife.frame.draft import Draft
from xlife.frame.game import RUN, Button
from xlife.frame.panel import SLATE, Panel
from xlife.life.actions import buttons_at
from xlife.life.options import Palette
from xlife.life.rules.board import Shape
from xlife.life.workbook.arena import light_cells, ranked
from xlife.life.workbook.formulas import DISPLAYS
from xlife.spreadsheet.build.controls import Box, Ruler
from xlife.spreadsheet.build.draft import fill
from xlife.spreadsheet.cells.area import Area

_TOP_ROWS, _MARGIN = [3, 34, 18, 36], 10
_ROOM, _MIN_WIDTH, _MAX_HALF = (400, 1200), 1000, 14  # pixels
_MIN_RULED_HALF, _FILLER = 3, 50
_BUTTONS = (RUN, "step", "back", "reset", "undo", "redo", "random", "clear", "more")


class HoneycombPanel(Panel):
    def __init__(self, draft: Draft, shape: Shape, palette: Palette) -> None:
        rows, columns = shape
        halves = 2 * columns + rows - 1
        half = max(2, min(_MAX_HALF, _ROOM[1] // halves, round(_ROOM[0] / rows / 1.75)))
        height = max(2, min(round(half * 1.75), _ROOM[0] // rows))
        # Beside a small view, the header goes on over columns of its own.
        filler = [_FILLER] * max(1, (_MIN_WIDTH - half * halves) // _FILLER)
        widths = [_MARGIN, *[half] * halves, *filler]
        ruler = Ruler(widths, _TOP_ROWS + [height] * rows)
        super().__init__(draft, ruler, DISPLAYS, SLATE, "Honeycomb")

        bar = Area(self.sheet.title, 2, 2, 1, len(widths) - 1)
        self.add_header(bar, "Trouble", names=("HoneycombStatus", "HoneycombNote"))
        self.highlight(bar.part(1, 0), "MacrosOn")
        places = {key: Button(0, index, prominent=key == RUN) for index, key in enumerate(_BUTTONS)}
        top = sum(_TOP_ROWS[:-1]) + 2
        self.add_buttons(
            buttons_at(places), lambda at: Box(_MARGIN + 105 * at.column, top, 101, 30)
        )

        view = Area(self.sheet.title, len(_TOP_ROWS) + 1, 2, rows, halves)
        draft.name("Honeycomb", view)
        strips = [view.part(row, rows - 1 - row, 1, 2 * columns) for row in range(rows)]
        self._format_cells(strips, palette, ruled=half >= _MIN_RULED_HALF)
        here = view.part(0, 0).relative
        row = f"ROW({here})-CombRowsAbove"
        column = f"INT((COLUMN({here})+{row}-CombColumnsBefore)/2)"
        # LibreOffice compiles a rule anew for each cell that it names. These two settle most cells.
        built_number, _ = ranked(palette)[0]
        is_plain = f"PlainColours={built_number}"
        lives = f"IF({is_plain},IF({column}>0,INDEX(Alive,{row},{column})=1))"
        self.highlight(view, lives, palette.alive)
        self.sheet.conditional_formatting.add(
            view.relative, FormulaRule([is_plain], stopIfTrue=True, font=Font())
        )
        self.highlight(view, f"OR({column}<1,{column}>COLUMNS(Alive))")
        light_cells(self.sheet, view, f"{row},{column}", palette, ruled=False)

    def _format_cells(self, strips: list[Area], palette: Palette, *, ruled: bool) -> None:
        line = Side("thin", color=palette.lines) if ruled else Side()
        borders = Border(line, None, line, line), Border(None, line, line, line)
        for side, border in enumerate(borders):
            self.draft.put(strips[0].part(0, side), fill=fill(palette.dead), border=border)
        self.draft.tilings += [(strips[0].part(0, 0, 1, 2), strip) for strip in strips]
