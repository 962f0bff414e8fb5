"""The look of the arena: squared paper, with live cells lit by conditional formatting."""

from collections.abc import Sequence

from openpyxl.formatting.rule import CellIsRule, FormulaRule, Rule
from openpyxl.styles import Border, Font
from openpyxl.worksheet.worksheet import Worksheet

from xlife.frame.draft import Draft
from xlife.frame.examples_sheet import format_cells
from xlife.life.options import BORN, DYING, PALETTES, Palette
from xlife.spreadsheet.build.draft import MUTED, box, fill, font
from xlife.spreadsheet.cells.area import Area

# `BoardCare.bas` takes any other number format in the arena as a sign of lost formatting.
_SHOW_NOTHING = ";;;"
_MIN_RULED_CELL = 5
_NEVER_TYPED = "-9.87654321E+99"


def format_as_squared_paper(draft: Draft, arena: Area, palette: Palette, cell_pixels: int) -> None:
    border = box(palette.lines) if cell_pixels >= _MIN_RULED_CELL else Border()
    first, paper = arena.part(0, 0), fill(palette.dead)
    draft.put(first, fill=paper, border=border, font=font(6), number_format=_SHOW_NOTHING)
    draft.tilings.append((first, arena))


def format_arena(draft: Draft, arena: Area, palette: Palette, cell_pixels: int) -> None:
    format_as_squared_paper(draft, arena, palette, cell_pixels)
    sheet = draft.book[arena.sheet]
    ruled = cell_pixels >= _MIN_RULED_CELL
    # LibreOffice compiles a rule's formula anew for each cell that it paints, if the formula
    # refers to that cell. These rules don't, and settle 0 and 1 while the tint is off.
    for number, colours in ranked(palette):
        for value, color in ((0, colours.dead), (1, colours.alive)):
            wanted = [f"IF(PlainColours={number},{value},{_NEVER_TYPED})"]
            lines = box(colours.lines) if ruled and colours != palette else None
            shortcut = CellIsRule("equal", wanted, True, fill=fill(color), border=lines)
            sheet.conditional_formatting.add(arena.relative, shortcut)

    here = arena.part(0, 0).relative
    place = f"ROW({here})-RowsAbove,COLUMN({here})-ColumnsBefore"
    light_cells(sheet, arena, place, palette, ruled=ruled)


def light_view(draft: Draft, view: Area, place: str, palette: Palette, cell_pixels: int) -> None:
    """Paint the board on cells that hold nothing. `place` is as for `light_cells`."""
    sheet, ruled = draft.book[view.sheet], cell_pixels >= _MIN_RULED_CELL
    if ruled:
        # LibreOffice 7.4 saves the lines of a conditional format as black.
        format_as_squared_paper(draft, view, palette, cell_pixels)
    # LibreOffice compiles a rule anew for each cell that it names. These two settle most cells.
    is_plain = f"PlainColours={ranked(palette)[0][0]}"
    lives = f"IF({is_plain},INDEX(Alive,{place})=1)"
    for condition, color in ((lives, palette.alive), (is_plain, palette.dead)):
        rule = FormulaRule([condition], stopIfTrue=True, fill=fill(color))
        sheet.conditional_formatting.add(view.relative, rule)
    light_cells(sheet, view, place, palette, ruled=ruled)


def light_cells(sheet: Worksheet, area: Area, place: str, built: Palette, *, ruled: bool) -> None:
    """Colour cells by their state. `place` is the board's row and column that the first shows."""
    now, following = f"INDEX(Alive,{place})", f"INDEX(NextGeneration,{place})"
    rules = [
        FormulaRule([f"IF(TintOn,{following}{sign}{now})"], stopIfTrue=True, fill=fill(color))
        for sign, color in (("<", DYING), (">", BORN))
    ]
    for number, palette in ranked(built):
        lines = box(palette.lines) if ruled and palette != built else None
        for condition, color in (
            (f"IF(ColourNumber={number},{now}=1)", palette.alive),
            (f"ColourNumber={number}", palette.dead),
        ):
            rules.append(FormulaRule([condition], stopIfTrue=True, fill=fill(color), border=lines))
    for rule in rules:
        sheet.conditional_formatting.add(area.relative, rule)


def light_ones(sheet: Worksheet, areas: Sequence[Area], built: Palette, *, paper: bool) -> None:
    """Colour the cells that hold 1. `paper` also rules the cells, which have no format."""
    cells = " ".join(area.relative for area in areas)
    for number, palette in ranked(built):
        one = [f"IF(ColourNumber={number},1,{_NEVER_TYPED})"]
        lines = box(palette.lines) if paper or palette != built else None
        lit = CellIsRule("equal", one, True, fill=fill(palette.alive), border=lines)
        sheet.conditional_formatting.add(cells, lit)
        if lines:
            sheet.conditional_formatting.add(cells, paper_rule(f"ColourNumber={number}", palette))


def paper_rule(condition: str, palette: Palette) -> Rule:
    look = {"fill": fill(palette.dead), "border": box(palette.lines)}
    rule: Rule = FormulaRule([condition], stopIfTrue=True, **look)
    return rule


def ranked(built: Palette) -> list[tuple[int, Palette]]:
    """Each palette with its `ColourNumber`. The one built in is first, to paint quickest."""
    return sorted(enumerate(PALETTES.values(), 1), key=lambda entry: entry[1] != built)


def format_ones(draft: Draft, palette: Palette, area: Area) -> None:
    """Format a board of 1 and 0 that shows its numbers."""
    format_cells(draft, area, palette.lines, font=font(7, MUTED), fill=fill(palette.dead))
    lit = CellIsRule("equal", ["1"], fill=fill(palette.alive), font=Font(color=palette.dead))
    draft.book[area.sheet].conditional_formatting.add(area.relative, lit)
