"""A new automaton's workbook, with no rule yet. `catch_up` gives it one from `PendingSetup`."""

from functools import partial

from xlife.automaton.options import BACKGROUNDS, COLOURS
from xlife.automaton.store import history_rows
from xlife.automaton.workbook import workings
from xlife.automaton.workbook.colours import format_arena
from xlife.automaton.workbook.panel import AutomatonPanel
from xlife.automaton.workbook.rule_sheet import RuleSheet
from xlife.frame.draft import Draft
from xlife.frame.game import Blueprint
from xlife.frame.help_sheet import Pictures, add_help_sheet
from xlife.frame.panel import assemble
from xlife.grids.options import check_size
from xlife.grids.workbook import sheets
from xlife.grids.workbook.chart import GRIDLINE, add_population_chart
from xlife.grids.workbook.layout import Layout
from xlife.spreadsheet.cells.sheet import Change
from xlife.spreadsheet.xlsx.book import XlsxBook

_EXAMPLE = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
_PICTURES = Pictures(
    {
        "game": [
            "btttt rbttt rrbtt",
            "bt.tt→rb.tt→rr.tt",
            "bttt. rbtt. rrbt.",
            "b.ttt r.ttt r.btt",
        ],
        "painting": [". r t b  .....", "  ↑      .rr..", "         .rr..", "         ....."],
        "rule": ["ttt", "t.t → t", "t.t"],
    },
    {".": COLOURS["paper"], "t": COLOURS["green"], "r": COLOURS["red"], "b": COLOURS["orange"]},
)


def layout_of(title: str, blueprint: Blueprint) -> Layout:
    shape, inserted = blueprint.shape, blueprint.inserted
    return Layout(title, shape, inserted, (440, 825), 21, column_pixels=62, note_pixels=34)


def build(draft: Draft, blueprint: Blueprint) -> XlsxBook:
    check_size(*blueprint.shape)
    layout, kept = (
        layout_of(draft.labels["sheet_automaton"], blueprint),
        history_rows(blueprint.shape),
    )
    panel = AutomatonPanel(draft, layout, blueprint)
    places = RuleSheet(draft, blueprint.shape).places
    add_help_sheet(draft, _PICTURES)
    lines = [*list(COLOURS.values())[BACKGROUNDS:], GRIDLINE]
    add_population_chart(draft, panel.chart_place, workings.add_workings_sheet(draft), lines)
    workings.add_grid_sheet(draft, places)
    sheets.add_history_sheet(draft, kept)
    sheets.add_undo_sheet(draft, kept)
    workings.add_lists_sheet(draft)
    sheets.add_staging(draft, blueprint.shape, kept)
    draft.add_board("Arena", layout.arena, partial(format_arena, draft))
    draft.add_texts()
    book = assemble(draft, panel)
    book.write([Change("Example", _EXAMPLE)])
    return book
