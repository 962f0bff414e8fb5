"""The formulas that make one generation from another, and the sheet that shows them."""

from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.worksheet import Worksheet

from xlife.frame.draft import Draft
from xlife.grids.workbook.formulas import border_formulas
from xlife.life.options import Palette
from xlife.life.own_rule.stock import ALIVE, step_formula
from xlife.life.rules.board import Shape
from xlife.life.rules.code import CELLS_PER_DIGIT, PREFIX, digits_for
from xlife.spreadsheet.build.draft import fill, font, set_widths
from xlife.spreadsheet.cells.area import Area

# So many cells make a number that a spreadsheet still holds exactly.
_CELLS_PER_WORD = 40


def add_next_sheet(draft: Draft, shape: Shape, palette: Palette) -> None:
    sheet = draft.add_worksheet(draft.labels["sheet_next"], "NextSheet")
    rows, columns = shape
    following = Area(sheet.title, 4, 2, rows, columns)
    # The captions need room even above a narrow board.
    span = max(columns, 28) + 3
    alive = following.part(0, span, rows, columns)
    grid, codes = alive.grown(1), alive.part(0, span, rows, 1)
    weights = alive.part(rows + 2, 0, 1, columns)
    set_widths(sheet, [20] * (codes.left - 1) + [0])
    sheet.row_dimensions[weights.top].hidden = True
    for name, area in (("NextGeneration", following), ("Alive", alive), ("Grid", grid)):
        draft.name(name, area)
    draft.name("RowCodes", codes)
    for area, label in ((following, "next"), (grid, "grid"), (codes, "row_codes")):
        draft.put(Area(sheet.title, 1, area.left), draft.labels[label], font=font(bold=True))

    # One array formula over the name: references to single cells would be rewired by Cut.
    draft.put(alive.part(0, 0), ArrayFormula(alive.relative, f"={ALIVE}"))
    draft.grids.append((alive, [[None] * columns] * rows))
    add_border(draft, alive)
    add_step(draft, alive, following)
    draft.name("BoardCode", add_codes(draft, alive, weights, codes))
    mark_ones(sheet, palette, following, grid)


def add_step(draft: Draft, now: Area, following: Area) -> None:
    rows, columns = range(now.top, now.bottom + 1), range(now.left, now.right + 1)
    draft.grids.append((following, [[step_formula(row, at) for at in columns] for row in rows]))


def mark_ones(sheet: Worksheet, palette: Palette, *areas: Area) -> None:
    lit = CellIsRule("equal", ["1"], fill=fill(palette.accent), font=Font(color="FFFFFF"))
    sheet.conditional_formatting.add(" ".join(area.relative for area in areas), lit)


def add_border(draft: Draft, alive: Area) -> None:
    shade = fill("E3E7E9")
    for cell, formula in border_formulas(alive):
        draft.put(cell, f"={formula}", fill=shade)


def add_codes(draft: Draft, alive: Area, weights: Area, codes: Area) -> Area:
    """Add formulas for a board's code. Returns the cell with all of it."""
    starts = range(0, alive.columns, _CELLS_PER_WORD)
    words = [(start, min(_CELLS_PER_WORD, alive.columns - start)) for start in starts]
    for start, length in words:
        bits = digits_for(length) * CELLS_PER_DIGIT
        for offset in range(length):
            draft.put(weights.part(0, start + offset), 2 ** (bits - 1 - offset))
    for row in range(alive.rows):
        digits = (
            f"_xlfn.BASE(SUMPRODUCT({alive.part(row, start, 1, length).relative},"
            f"{weights.part(0, start, 1, length).absolute}),32,{digits_for(length)})"
            for start, length in words
        )
        draft.put(codes.part(row, 0), "=" + "&".join(digits))
    joined = "&".join(codes.part(row, 0).relative for row in range(alive.rows))
    draft.put(whole := codes.part(alive.rows + 1, 0), f'="{PREFIX}"&{joined}')
    return whole
