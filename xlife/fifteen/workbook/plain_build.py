"""The puzzle without macros: the board follows the typed moves, one row of formulas a move."""

import random

from openpyxl.styles import Alignment
from openpyxl.worksheet.datavalidation import DataValidation

from xlife.fifteen.options import DEALS, MAX_TYPED
from xlife.fifteen.rules.board import Board, deal, walk
from xlife.fifteen.workbook.layout import Layout
from xlife.fifteen.workbook.panel import FifteenPanel, add_help, format_tiles
from xlife.fifteen.workbook.plain_formulas import (
    DISPLAYS,
    JOINED,
    LETTERS,
    STEPS,
    WORKINGS,
    spelled,
)
from xlife.fifteen.workbook.workings import add_tile_table
from xlife.frame.draft import Draft
from xlife.frame.help_sheet import add_steps
from xlife.frame.panel import assemble, block_autocomplete, span
from xlife.spreadsheet.build.draft import MUTED, font
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.xlsx.book import XlsxBook

_EASY_DEALS, _STEP_ROWS = 20, 16


def build_plain(draft: Draft, layout: Layout) -> XlsxBook:
    panel, board = FifteenPanel(draft, layout, DISPLAYS), layout.board
    panel.format_board(board)
    draft.name("Board", board)
    draft.name("BoardFrame", board.grown(1))
    for index, place in enumerate(board.places()):
        tile = f"MID(Position,{3 * index + 2},2)"
        panel.sheet.cell(*place, f'=IF({tile}="00","",VALUE({tile}))')
    panel.add_counters(Moves=6, Home=6)
    _add_entries(panel, layout)
    _add_own_deal(panel, layout)
    add_help(draft)

    widths = [100] * 4 + [125] + [30] + [120] * 3 + [400]
    sheet = draft.add_workings(WORKINGS, widths)
    tiles = add_tile_table(draft, sheet.title, board.size)
    steps = tiles.part(0, tiles.columns + 1, MAX_TYPED + 1, len(STEPS))
    _add_steps(draft, board.shape, steps)
    _add_joined(draft, steps.part(0, steps.columns + 1, MAX_TYPED // JOINED))
    deals = Area(draft.add_worksheet("Deals", "DealsSheet", hidden=True).title, 1, 1)
    draft.add_table(deals, "Deals", [[spelled(_deal(n, board))] for n in range(1, DEALS + 1)])
    draft.add_texts()
    return assemble(draft, panel)


def _deal(number: int, board: Area) -> Board:
    """The deal with that number, from 1. The first are easy, and grow harder."""
    chance = random.Random(number)
    if number > _EASY_DEALS:
        return deal(*board.shape, chance)
    return Board.goal(*board.shape).after(walk(*board.shape, number + 2, chance))


def _add_entries(panel: FifteenPanel, layout: Layout) -> None:
    """Add a column of cells for moves, which scrolls under the board as Enter goes down it."""
    draft, line = panel.draft, layout.line(0)
    advice = "\n".join(panel.labels[key] for key in ("letters", "more_moves", "new_game"))
    wrapped = Alignment(vertical="center", wrap_text=True)
    draft.put(layout.advice, advice, font=font(13, MUTED), alignment=wrapped)
    panel.add_heading(heading := layout.below_board(0), "your_moves")
    caption = panel.sheet.cell(heading.top, heading.left)
    caption.value = block_autocomplete(str(caption.value))
    panel.label(line, "deal_number", 1)
    panel.add_spun_field(number := span(line, 1, 1), "DealNumber", 0, DEALS)
    panel.note(span(line, 2, 10), panel.labels["deal_hint"], indent=2)

    entries = layout.below_board(1).part(0, 0, MAX_TYPED)
    panel.field(first := layout.below_board(1), "Typed", None, number_format="@")
    panel.lock_all_but(first, number)
    for index in range(1, MAX_TYPED):
        draft.put(layout.below_board(index + 1))
    draft.tilings.append((first, first.part(0, 0, MAX_TYPED, first.columns)))
    draft.name("Entries", entries)
    # AutoComplete extends what is typed to an earlier entry that begins so. None of these does.
    cell = first.part(0, 0).relative
    is_whole = f'OR(LEN(TRIM({cell}))=1,AND(LEFT({cell})="(",RIGHT({cell})=")"))'
    rule = DataValidation("custom", is_whole, showErrorMessage=True, error=panel.labels["one_move"])
    rule.add(entries.relative)
    panel.sheet.add_data_validation(rule)
    panel.sheet.freeze_panes = f"A{first.top}"
    for selection in panel.sheet.sheet_view.selection:
        selection.activeCell = selection.sqref = first.part(0, 0).relative


def _add_own_deal(panel: FifteenPanel, layout: Layout) -> None:
    """Add what a large screen has room for: the deal to type over, and the steps of Help."""
    draft, own, line = panel.draft, layout.deal, layout.line(2)
    panel.note(own.part(-1, 0, 1, own.columns), block_autocomplete(panel.labels["deal"]), indent=0)
    format_tiles(draft, own, layout.cell_pixels // 3)
    draft.name("Deal", own)
    panel.lock_all_but(own)
    heading, words = line.part(0, 0, 2), line.part(2, 0, _STEP_ROWS)
    # A small screen ends with the panel, so no card lies across that edge.
    add_steps(draft, heading, words, layout.ruler.widths[: line.right], ("game", "moving"))
    heading, words = (area.part(0, own.left - line.left, area.rows) for area in (heading, words))
    add_steps(draft, heading, words, layout.ruler.widths, ("typing",))


def _add_joined(draft: Draft, joined: Area) -> None:
    """Join the entries, a few to a formula, each formula going on from the one above."""
    draft.name("Joined", joined)
    for row in range(joined.rows):
        above = [joined.part(row - 1, 0).relative] if row else []
        entries = (f"INDEX(Entries,{row * JOINED + n + 1})" for n in range(JOINED))
        draft.put(joined.part(row, 0), "=" + "&".join([*above, *entries]), font=font())


def _add_steps(draft: Draft, shape: tuple[int, int], steps: Area) -> None:
    """Add a row of formulas a move. The gap is 0 from the first that is absent or illegal."""
    draft.name("Steps", steps)
    draft.name("Gaps", steps.part(1, STEPS.index("gap"), MAX_TYPED))
    draft.add_headings(steps.part(-1, 0), [f"step_{column}" for column in STEPS])
    places = Area("", 1, 1, *shape).places()
    tiles = (f'"/"&RIGHT(100+N(INDEX(Deal,{row},{column})),2)' for row, column in places)
    first = steps.part(0, 3).relative
    rows: list[tuple[object, ...]] = [
        (
            0,
            None,
            f'=IFERROR((FIND("/00",{first})+2)/3,0)',
            f"=IF(DealNow>0,INDEX(Deals,DealNow),{'&'.join(tiles)})",
        )
    ]
    for move in range(1, MAX_TYPED + 1):
        number, way, gap = (steps.part(move, column).relative for column in range(3))
        old_gap, old = (steps.part(move - 1, column).relative for column in (2, 3))
        movers = (
            f"IF(MOD({old_gap},Across)=0,0,{old_gap}+1),IF(MOD({old_gap}-1,Across)=0,0,{old_gap}-1),"
            f"IF({old_gap}+Across>LastTile+1,0,{old_gap}+Across),MAX(0,{old_gap}-Across)"
        )
        filled = f"REPLACE({old},3*{old_gap}-2,3,MID({old},3*{gap}-2,3))"
        letter = f'MOD(FIND(MID(Letters,{number},1),"{LETTERS}")-1,4)+1'
        direction = f"=IF({number}>LEN(Letters),0,IFERROR({letter},0))"
        new_gap = f"=IF({old_gap}*{way}=0,0,CHOOSE({way},{movers}))"
        board = f'=IF({gap}=0,"",REPLACE({filled},3*{gap}-2,3,"/00"))'
        rows.append((move, direction, new_gap, board))
    for place, value in steps.placed(rows):
        draft.put(Area(steps.sheet, *place), value, font=font())
