"""Life without macros: a chain of generations by formula, and a view of any one of them."""

from itertools import product

from openpyxl.formatting.rule import CellIsRule

from xlife.errors import XlifeError
from xlife.game import Blueprint
from xlife.life.options import MAX_AHEAD, MAX_PLAIN_CELLS, Palette
from xlife.life.rules.board import Laws, Shape
from xlife.life.workbook import next_generation
from xlife.life.workbook.arena import format_arena, format_as_squared_paper
from xlife.life.workbook.chart import add_population_chart
from xlife.life.workbook.layout import PANEL_COLUMNS, PANEL_LINES, Layout
from xlife.life.workbook.panel import laws_in, palette_in
from xlife.life.workbook.plain_formulas import DISPLAYS, EXTRA_ROWS, TIMELINE, WORKINGS
from xlife.life.workbook.workings import add_history_sheet, add_rule_tables
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import MUTED, Draft, fill, font, set_widths
from xlife.spreadsheet.panel import Panel, aligned
from xlife.spreadsheet.xlsx_book import XlsxBook

_CHART_LINE = 13


def build_plain(draft: Draft, blueprint: Blueprint) -> XlsxBook:
    shape, palette = blueprint.shape, palette_in(blueprint)
    if shape[0] * shape[1] > MAX_PLAIN_CELLS:
        raise XlifeError(
            f"without macros, {shape[1]}x{shape[0]} would recalculate too slowly; choose a --size "
            f"of at most {MAX_PLAIN_CELLS:,} cells, such as 60x60, or make an .xlsm"
        )
    layout = Layout(draft.labels["sheet_life"], shape, blueprint.inserted, with_view=True)
    panel = _PlainPanel(draft, layout, laws_in(blueprint), palette)
    draft.add_help()
    timeline = _add_chain(draft, shape, palette)
    place = layout.panel(_CHART_LINE, 0, PANEL_LINES - _CHART_LINE, PANEL_COLUMNS)
    # The axis counts from the left field, in numbers that its dates can always hold.
    aheads, populations = (timeline.part(0, column, timeline.rows) for column in (-1, 1))
    add_population_chart(draft, place, aheads, populations, palette.accent)
    workings = draft.add_workings(WORKINGS, [110] + [30] * 9)
    add_rule_tables(draft, Area(workings.title, 4, 5))
    add_history_sheet(draft)
    draft.book.worksheets[-1].sheet_state = "hidden"
    draft.add_texts()
    return assemble(draft, panel)


class _PlainPanel(Panel):
    def __init__(self, draft: Draft, layout: Layout, laws: Laws, palette: Palette) -> None:
        super().__init__(draft, layout.ruler, DISPLAYS, palette.accent, "Life")
        self.add_status(layout.across(2), 'OR(Problem<>"",NOT(AheadValid))', ["Status"])
        self._add_boards(layout, palette)
        at = layout.panel
        for index, name in enumerate(("ViewGeneration", "ViewPopulation", "Period")):
            self.add_counter(at(0, 4 * index, 1, 4), at(1, 4 * index, 2, 4), name)
        self.label(at(4, 0), "ahead", 5)
        self.add_spun_field(at(4, 5, 1, 3), "Ahead", 0, MAX_AHEAD)
        self.label(at(5, 0), "rule", 5)
        self.field(at(5, 5, 1, 3), "Rule", str(laws.rule), number_format="@")
        self.add_switch(at(6, 0), "Torus", "torus", checked=laws.torus)
        self.add_switch(at(7, 0), "TintChanges", "tint", checked=False)
        self.note(at(9, 0, 1, 6), self.labels["start_generation"])
        self.field(at(9, 6, 1, 2), "Generation", 0, number_format="0")
        self.note(at(10, 0, 1, 6), self.labels["start_population"])
        population = f"={DISPLAYS['Population'].text}"
        draft.put(
            at(10, 6, 1, 2), population, "Population", font=font(), alignment=aligned("center")
        )
        self.note(at(_CHART_LINE - 1, 0, 1, PANEL_COLUMNS), self.labels["chart"])

    def _add_boards(self, layout: Layout, palette: Palette) -> None:
        draft, arena, view = self.draft, layout.arena, layout.view
        for board, label in ((arena, "plain_start"), (view, "plain_view")):
            caption = board.part(-2, 0, 1, board.columns)
            draft.put(caption, self.labels[label], font=font(9, MUTED), alignment=aligned("left"))
        format_arena(draft, arena, palette, layout.cell_pixels)
        draft.name("Arena", arena)
        draft.name("ArenaFrame", arena.grown(1))
        format_as_squared_paper(draft, view, palette, layout.cell_pixels)
        draft.name("View", view)
        for row, column in view.places():
            formula = f"=INDEX(Chain,ViewAbove+{row - view.top + 1},{column - view.left + 2})"
            self.sheet.cell(row, column, formula)
        lit = CellIsRule("equal", ["1"], fill=fill(palette.alive))
        self.sheet.conditional_formatting.add(view.relative, lit)


def _add_chain(draft: Draft, shape: Shape, palette: Palette) -> Area:
    """Add each generation below the one before. Returns the timeline, which sums them up."""
    sheet, (rows, columns) = draft.add_worksheet(draft.labels["sheet_next"], "NextSheet"), shape
    stride = rows + EXTRA_ROWS
    set_widths(sheet, [20] * (columns + 3) + [200, 40] + [110] * len(TIMELINE))
    draft.put(Area(sheet.title, 1, 1), draft.labels["chain"], font=font(bold=True))
    weights, chain = Area(sheet.title, 2, 2, 1, columns), Area(sheet.title, 3, 1)
    sheet.row_dimensions[weights.top].hidden = True
    chain = chain.part(0, 0, stride * (MAX_AHEAD + 1), columns + 2)
    boards = [chain.part(1 + ahead * stride, 1, *shape) for ahead in range(MAX_AHEAD + 1)]
    codes = chain.part(0, chain.columns + 1, chain.rows, 1)
    timeline = codes.part(1, 2, len(boards), len(TIMELINE))
    areas = {"Alive": boards[0], "NextGeneration": boards[1], "Chain": chain, "ChainCodes": codes}
    for name, area in (areas | {"Timeline": timeline}).items():
        draft.name(name, area)
    draft.name("Repeats", timeline.part(0, TIMELINE.index("seen_at"), timeline.rows))
    draft.add_headings(timeline.part(-1, 0), TIMELINE, over_text=["board"])

    # Not one array formula: with no macro to read it, LibreOffice would not pass its changes on.
    for row, column in product(range(rows), range(columns)):
        alive = next_generation.alive_in(f"INDEX(Arena,{row + 1},{column + 1})")
        draft.put(boards[0].part(row, column), f"=IFERROR({alive},0)")
    for ahead, board in enumerate(boards):
        if ahead:
            next_generation.add_step(draft, boards[ahead - 1], board)
        next_generation.add_border(draft, board)
        code = next_generation.add_codes(
            draft, board, weights, codes.part(1 + ahead * stride, 0, rows)
        ).relative
        so_far = timeline.part(0, TIMELINE.index("board"), ahead + 1).absolute
        # Not MATCH, which in Excel takes only 255 characters.
        order = timeline.part(0, -1, ahead + 1).absolute
        repeats = f"=SUMPRODUCT(MAX(EXACT({so_far},{code})*({ahead}-{order})))"
        entries = ahead, f"=GenerationNow+{ahead}", f"=SUM({board.relative})", repeats, f"={code}"
        for column, entry in enumerate(entries, -1):
            draft.put(timeline.part(ahead, column), entry, font=font())
    next_generation.light_ones(sheet, palette, chain)
    return timeline
