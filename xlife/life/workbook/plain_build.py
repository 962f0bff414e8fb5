"""Life without macros: a chain of generations by formula, and a view of any one of them."""

from itertools import product

from openpyxl.formatting.rule import FormulaRule

from xlife.errors import XlifeError
from xlife.frame.draft import Draft
from xlife.frame.game import Blueprint
from xlife.frame.help_sheet import add_help_sheet, add_steps
from xlife.frame.panel import SLATE, aligned, assemble
from xlife.grids.workbook.chart import add_population_chart
from xlife.grids.workbook.layout import PANEL_COLUMNS, Layout
from xlife.grids.workbook.sheets import add_history_sheet
from xlife.life.options import MAX_AHEAD, MAX_PLAIN_CELLS, Palette
from xlife.life.own_rule.stock import EXTRA_ROWS, chosen_or_drawn, step_formula
from xlife.life.rules.board import Shape
from xlife.life.rules.library import LIBRARY, from_library
from xlife.life.wording import pattern_name
from xlife.life.workbook import next_generation
from xlife.life.workbook.arena import (
    format_arena,
    format_as_squared_paper,
    light_ones,
    paper_rule,
    ranked,
)
from xlife.life.workbook.help_pictures import pictures_in
from xlife.life.workbook.panel import SettingsPanel, laws_in, palette_in
from xlife.life.workbook.plain_formulas import DISPLAYS, TIMELINE, WORKINGS
from xlife.life.workbook.workings import add_lists_sheet, add_rule_tables
from xlife.spreadsheet.build.controls import Ruler
from xlife.spreadsheet.build.draft import MUTED, fill, font, set_widths
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.xlsx.book import XlsxBook

_CHART_LINE, _LINES = 15, 20
_STEP_ROWS = [24, 44, 250]  # pixels. They fill a large screen below the boards


def build_plain(draft: Draft, blueprint: Blueprint) -> XlsxBook:
    shape, palette = blueprint.shape, palette_in(blueprint)
    if shape[0] * shape[1] > MAX_PLAIN_CELLS:
        raise XlifeError(
            f"without macros, {shape[1]}x{shape[0]} would recalculate too slowly; choose a --size "
            f"of at most {MAX_PLAIN_CELLS:,} cells, such as 60x60, or make an .xlsm"
        )
    layout = Layout(
        draft.labels["sheet_life"], shape, blueprint.inserted, column_pixels=30, with_views=True
    )
    panel = _PlainPanel(draft, layout, blueprint)
    add_help_sheet(draft, pictures_in(palette))
    _add_chain(draft, shape, palette)
    workings = draft.add_workings(WORKINGS, [110] + [30] * 10 + [110] * 4)
    add_rule_tables(draft, Area(workings.title, 4, 5))
    data = _add_chart_data(draft, Area(workings.title, 4, 15, MAX_AHEAD + 2, 3))
    place = layout.panel(_CHART_LINE, 0, _LINES - _CHART_LINE, PANEL_COLUMNS)
    add_population_chart(draft, place, data)
    add_history_sheet(draft)
    _add_patterns(draft, add_lists_sheet(draft), shape)
    draft.add_texts()
    return assemble(draft, panel)


class _PlainPanel(SettingsPanel):
    text_size = 13  # for a projector

    def __init__(self, draft: Draft, layout: Layout, blueprint: Blueprint) -> None:
        ruler = Ruler(layout.ruler.widths, [*layout.ruler.heights, *_STEP_ROWS])
        super().__init__(draft, ruler, DISPLAYS, SLATE, "Life")
        below = Area(layout.sheet, len(ruler.heights) - 1, layout.arena.left)
        add_steps(draft, below, below.part(1, 0), ruler.widths, ("drawing", "playing", "rules"))
        self.add_header(layout.across(2), 'OR(Problem<>"",NOT(AheadValid))', ["Status"])
        self._add_boards(layout, palette_in(blueprint))
        at = layout.panel
        for index, name in enumerate(("ViewGeneration", "ViewPopulation", "Period")):
            self.add_counter(at(0, 4 * index, 1, 4), at(1, 4 * index, 2, 4), name)
        self.add_heading(at(3, 0, 1, PANEL_COLUMNS), "play")
        self.label(at(4, 0, 2), "ahead", 6)
        self.add_spun_field(at(4, 6, 2, 5), "Ahead", 0, MAX_AHEAD)
        self._add_setup(layout, blueprint)
        self.note(at(_CHART_LINE - 1, 0, 1, PANEL_COLUMNS), self.labels["chart"], indent=0)

    def _add_setup(self, layout: Layout, blueprint: Blueprint) -> None:
        at, laws = layout.panel, laws_in(blueprint)
        self.add_heading(at(6, 0, 1, PANEL_COLUMNS), "setup")
        for line, key in enumerate(("pattern", "rule", "colours"), 7):
            self.label(at(line, 0), key, 4)
        drawing, refusal = self.labels["own_drawing"], self.labels["pattern_choices"]
        # The program's own arrow comes up in the last column.
        self.add_drop_down(at(7, 4, 1, 7), "Pattern", drawing, "PatternList", refusal)
        self.add_drop_down(at(8, 4, 1, 7), "Rule", str(laws.rule), "RuleList")
        self.add_colours(at(9, 4, 1, 7), blueprint)
        self.add_switch(at(10, 0, 1, PANEL_COLUMNS), "Torus", "torus", checked=laws.torus)
        self.add_switch(at(11, 0, 1, 6), "TintChanges", "tint", checked=False)
        self.add_legend(at(11, 6, 1, 6))
        self.note(at(12, 0, 1, 9), self.labels["start_generation"], indent=0)
        self.field(at(12, 9, 1, 3), "Generation", 0, number_format="0")
        self.note(at(13, 0, 1, 9), self.labels["start_population"], indent=0)
        number = font(self.text_size)
        self.display(at(13, 9, 1, 3), "Population", font=number, alignment=aligned("center"))

    def _add_boards(self, layout: Layout, palette: Palette) -> None:
        draft, arena, view = self.draft, layout.arena, layout.view
        captions = [board.part(-2, 0, 1, board.columns) for board in (arena, view, layout.far_view)]
        look = {"font": font(11, MUTED), "alignment": aligned("left")}
        self.display(captions[0], "DrawingNote", **look)
        draft.put(captions[1], self.labels["plain_view"], None, **look)
        draft.put(captions[2], self.labels["plain_last"], None, **look)
        _paint_last_generation(draft, layout.far_view, palette, layout.cell_pixels)
        format_arena(draft, arena, palette, layout.cell_pixels)
        draft.name("Arena", arena)
        draft.name("ArenaFrame", arena.grown(1))
        format_as_squared_paper(draft, view, palette, layout.cell_pixels)
        draft.name("View", view)
        for row, column in view.places():
            formula = f"=INDEX(Chain,ViewAbove+{row - view.top + 1},{column - view.left + 2})"
            self.sheet.cell(row, column, formula)
        light_ones(self.sheet, [view], palette, paper=False)


def _paint_last_generation(draft: Draft, view: Area, built: Palette, cell_pixels: int) -> None:
    format_as_squared_paper(draft, view, built, cell_pixels)
    here, first = view.part(0, 0).relative, view.part(0, 0).absolute
    row = f"{MAX_AHEAD * (view.rows + EXTRA_ROWS) + 2}+ROW({here})-ROW({first})"
    cell = f"INDEX(Chain,{row},2+COLUMN({here})-COLUMN({first}))"
    formats = draft.book[view.sheet].conditional_formatting
    for number, palette in ranked(built):
        lives = [f"IF(ColourNumber={number},{cell}=1)"]
        formats.add(view.relative, FormulaRule(lives, stopIfTrue=True, fill=fill(palette.alive)))
        formats.add(view.relative, paper_rule(f"ColourNumber={number}", palette))


def _add_patterns(draft: Draft, first: Area, shape: Shape) -> None:
    """List the patterns that fit, each with the whole arena that it makes, as 1 and 0."""
    fitting = [name for name in LIBRARY if from_library(name).fits(shape)]
    names = [draft.labels["own_drawing"], *(pattern_name(n, draft.language) for n in fitting)]
    boards = [(from_library(n).centred(shape) + ord("0")).astype("u1").tobytes() for n in fitting]
    draft.add_table(first, "PatternList", [[name] for name in names])
    draft.add_table(first.part(0, 1), "PatternBoards", [[None], *([b.decode()] for b in boards)])


def _add_chart_data(draft: Draft, data: Area) -> Area:
    """Add the populations up to the one in view. The axis counts from the left field."""
    draft.name("ChartData", data)
    draft.add_headings(data.part(-1, 0), ["ahead", "population", "axis"])
    for ahead in range(MAX_AHEAD + 1):
        shown = data.part(ahead, 2).relative
        population = f"=INDEX(Timeline,{shown}+1,{TIMELINE.index('population') + 1})"
        for column, entry in enumerate((ahead, population, f"=MIN({ahead},AheadNow)")):
            draft.put(data.part(ahead, column), entry, font=font())
    draft.put(data.part(MAX_AHEAD + 1, 2), MAX_AHEAD, font=font())
    return data


def _add_chain(draft: Draft, shape: Shape, palette: Palette) -> None:
    """Add each generation below the one before, and the timeline, which sums them up."""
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
        draft.put(boards[0].part(row, column), f"={chosen_or_drawn(row, column, columns)}")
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
    # One more copy of the formula, for whoever has changed all the others.
    spare = boards[-1].part(stride, 0)
    draft.put(spare, f"={step_formula(*boards[-1].corner)}", "OriginalFormula")
    next_generation.mark_ones(sheet, palette, chain)
