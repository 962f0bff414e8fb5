"""The look of the arena: squared paper, with live cells lit by conditional formatting."""

from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import Border, Side
from openpyxl.worksheet.worksheet import Worksheet

from xlife.life.options import Palette
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.draft import Draft, fill, font

# `BoardCare.bas` takes any other number format in the arena as a sign of lost formatting.
_SHOW_NOTHING = ";;;"
_MIN_RULED_CELL = 5
_NEVER_TYPED = "-9.87654321E+99"


def format_as_squared_paper(draft: Draft, arena: Area, palette: Palette, cell_pixels: int) -> None:
    line = Side("thin", color=palette.lines) if cell_pixels >= _MIN_RULED_CELL else Side()
    first, border, paper = arena.part(0, 0), Border(line, line, line, line), fill(palette.dead)
    draft.put(first, fill=paper, border=border, font=font(6), number_format=_SHOW_NOTHING)
    draft.tilings.append((first, arena))


def format_arena(draft: Draft, arena: Area, palette: Palette, cell_pixels: int) -> None:
    format_as_squared_paper(draft, arena, palette, cell_pixels)
    sheet = draft.book[arena.sheet]
    # LibreOffice compiles a rule's formula anew for each cell that it paints, if the formula
    # refers to that cell. These two rules don't, and settle 0 and 1 while the tint is off.
    for value, color in ((0, palette.dead), (1, palette.alive)):
        shortcut = CellIsRule(
            "equal", [f"IF(TintOn,{_NEVER_TYPED},{value})"], True, fill=fill(color)
        )
        sheet.conditional_formatting.add(arena.relative, shortcut)

    here = arena.part(0, 0).relative
    light_cells(sheet, arena, f"ROW({here})-RowsAbove,COLUMN({here})-ColumnsBefore", palette)


def light_cells(
    sheet: Worksheet, area: Area, place: str, palette: Palette, only_if: str = ""
) -> None:
    """Colour live cells. `place` is the board's row and column that the first cell shows."""
    now, following = f"INDEX(Alive,{place})", f"INDEX(NextGeneration,{place})"
    for condition, color in (
        (f"IF(TintOn,{following}<{now})", palette.dying),
        (f"{now}=1", palette.alive),
        (f"IF(TintOn,{following}=1)", palette.born),
    ):
        formula = f"IF({only_if},{condition})" if only_if else condition
        rule = FormulaRule([formula], stopIfTrue=True, fill=fill(color))
        sheet.conditional_formatting.add(area.relative, rule)
