"""The puzzle without macros: the board follows the typed moves, one row of formulas a move."""

from openpyxl.styles import Alignment

from xlife.fifteen.options import MAX_TYPED
from xlife.fifteen.workbook.layout import Layout
from xlife.fifteen.workbook.panel import FifteenPanel
from xlife.fifteen.workbook.plain_formulas import DISPLAYS, LETTERS, STEPS, WORKINGS
from xlife.fifteen.workbook.workings import add_tile_table
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import Draft, fill, font
from xlife.spreadsheet.xlsx_book import XlsxBook


def build_plain(draft: Draft, layout: Layout) -> XlsxBook:
    panel, board = FifteenPanel(draft, layout, DISPLAYS), layout.board
    panel.format_board(board)
    draft.name("Board", board)
    draft.name("BoardFrame", board.grown(1))
    for index, place in enumerate(board.places()):
        tile = f"MID(Position,{3 * index + 2},2)"
        panel.sheet.cell(*place, f'=IF({tile}="00","",VALUE({tile}))')
    _add_typing_box(panel, layout)
    draft.add_help()

    widths = [100] * 4 + [125] + [30] + [40] * max(board.columns, 3) + [30] + [120] * 3 + [400]
    sheet = draft.add_workings(WORKINGS, widths)
    tiles = add_tile_table(draft, sheet.title, *board.shape)
    deal = tiles.part(0, tiles.columns + 1, *board.shape)
    draft.name("Deal", deal)
    draft.put(deal.part(-1, 0), draft.labels["deal"], font=font(bold=True))
    for place in deal.places():
        draft.put(Area(sheet.title, *place), font=font(bold=True), fill=fill("E3ECFA"))
    _add_steps(draft, deal, deal.part(0, max(board.columns, 3) + 1, MAX_TYPED + 1, len(STEPS)))
    draft.add_texts()
    return assemble(draft, panel)


def _add_typing_box(panel: FifteenPanel, layout: Layout) -> None:
    panel.field(layout.typed, "Typed", None, number_format="@")
    panel.lock_all_but(layout.typed)
    cell = panel.sheet.cell(*layout.typed.corner)
    cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
    cell.font = font(11)
    for index, key in enumerate(("letters", "more_moves")):
        panel.note(layout.line(index), panel.labels[key])
    selection = panel.sheet.sheet_view.selection[0]
    selection.activeCell, selection.sqref = cell.coordinate, layout.typed.relative


def _add_steps(draft: Draft, deal: Area, steps: Area) -> None:
    """Add a row of formulas a move. The gap is 0 from the first that is absent or illegal."""
    draft.name("Steps", steps)
    draft.name("Gaps", steps.part(1, STEPS.index("gap"), MAX_TYPED))
    draft.add_headings(steps.part(-1, 0), [f"step_{column}" for column in STEPS])
    tiles = (f'"/"&RIGHT(100+N({Area("", *place).relative}),2)' for place in deal.places())
    first = steps.part(0, 3).relative
    rows: list[tuple[object, ...]] = [
        (0, None, f'=IFERROR((FIND("/00",{first})+2)/3,0)', "=" + "&".join(tiles))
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
