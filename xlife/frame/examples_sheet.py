"""The Functions sheet: a card for the sample board, and one for each example."""

from collections.abc import Callable, Sequence

from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.formula import ArrayFormula

from xlife.frame.draft import Draft
from xlife.frame.examples import SAMPLE, Example
from xlife.frame.panel import CARD, SLATE
from xlife.spreadsheet.build.draft import MUTED, box, fill, font, set_widths
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.sheet import Rows

_CARD_PIXELS, _GAP_PIXELS = 288, 16
_PAGE_PIXELS = 1150  # what the zoom leaves in sight, as in Zooming.bas
_FIRST_ROW = 4
_WRAPPED = Alignment(vertical="top", wrap_text=True, horizontal="left")
_CENTRED = Alignment(horizontal="center", vertical="center")


def add_examples_sheet(
    draft: Draft,
    sample: Rows,
    examples: Sequence[Example],
    cell_pixels: int,
    format_board: Callable[[Area], None],
) -> None:
    """Add the sheet. `format_board` colours the sample, and each result that is a board."""
    sheet = draft.add_worksheet(draft.labels["sheet_functions"], "FunctionsSheet")
    sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
    # The cards make two lines.
    across = len(examples) // 2 + 1
    columns = min(_CARD_PIXELS, _PAGE_PIXELS // across - _GAP_PIXELS) // cell_pixels
    set_widths(sheet, [_GAP_PIXELS, *[cell_pixels] * columns] * across)
    top = Area(sheet.title, 1, 2, 1, across * (columns + 1) - 1)
    draft.put(top, sheet.title, font=font(15, bold=True), alignment=Alignment(vertical="center"))
    note = draft.labels["functions_note"]
    draft.put(top.part(1, 0, 1, top.columns), note, font=font(9, MUTED), alignment=_WRAPPED)
    for row, points in enumerate((26, 26, 3), 1):
        sheet.row_dimensions[row].height = points

    def add_card(number: int, heading: str, about: str) -> Area:
        """Add a card's texts. Returns the room below them."""
        line, place = divmod(number, across)
        rows = len(sample) + 3
        first = Area(sheet.title, _FIRST_ROW + line * rows, 2 + place * (columns + 1), 1, columns)
        for row, points in enumerate([17, 28, *[0.75 * cell_pixels] * len(sample), 7], first.top):
            sheet.row_dimensions[row].height = points
        code = Font(name="Courier New", family=3, size=9, bold=True, color="FFFFFF")
        middle = Alignment(vertical="center", shrink_to_fit=True)
        draft.put_text(first, heading, font=code, fill=fill(SLATE), alignment=middle)
        draft.put(first.part(1, 0, 1, columns), about, font=font(9), alignment=_WRAPPED)
        return first.part(2, 0, len(sample), columns)

    board = add_card(0, SAMPLE, draft.labels["sample_board"]).part(
        0, 0, len(sample), len(sample[0])
    )
    draft.add_table(board, SAMPLE, sample)
    format_board(board)
    for number, example in enumerate(examples, 1):
        room = add_card(
            number, example.formula, draft.messages[f"about_{example.function.__name__}"]
        )
        rows = example.result(sample, draft.language)
        result = room.part(0, 0, len(rows), len(rows[0]))
        draft.name(example.name, result)
        if result.size == 1:
            look = {"font": font(11), "fill": fill(CARD), "alignment": _WRAPPED}
            draft.put(room, example.formula, None, **look)
            continue
        draft.put(result.part(0, 0), ArrayFormula(result.relative, example.formula))
        if result.columns > 1:
            format_board(result)
        else:
            format_cells(draft, result, font=font(8), fill=fill(CARD))


def format_cells(draft: Draft, area: Area, lines: str = "FFFFFF", **style: object) -> None:
    for place in area.places():
        cell = Area(area.sheet, *place)
        draft.put(cell, None, None, border=box(lines), alignment=_CENTRED, **style)
