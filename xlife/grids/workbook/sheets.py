"""The hidden sheets that keep a game's history, and its changes for Undo."""

from xlife.frame.draft import Draft
from xlife.grids.rules.history import HISTORY_ROWS, Record
from xlife.grids.undo import REDO, UNDO, UNDO_ROWS, Entry
from xlife.spreadsheet.build.draft import set_widths
from xlife.spreadsheet.cells.area import Area


def add_history_sheet(draft: Draft, size: int = HISTORY_ROWS) -> None:
    sheet = draft.add_worksheet(draft.labels["sheet_history"], "HistorySheet", hidden=True)
    set_widths(sheet, [120] * 5 + [190, 400])
    landmarks = Area(sheet.title, 2, 6, 3, 2)
    draft.name("Landmarks", landmarks)
    draft.add_headings(landmarks.part(-1, 0), ["generation", "board"], over_text=["board"])
    for row, landmark in enumerate(("start", "origin", "milestone")):
        draft.add_headings(landmarks.part(row, -1), [f"landmark_{landmark}"])

    history = Area(sheet.title, 7, 1, size, len(Record._fields))
    draft.name("History", history)
    draft.name("HistoryGenerations", history.part(0, 0, size, 1))
    draft.name("HistoryBoards", history.part(0, history.columns - 1, size, 1))
    draft.add_headings(history.part(-1, 0), [*Record._fields[:-1], "board"], ["laws", "board"])
    sheet.freeze_panes = history.part(0, 0).relative
    # A fixed height spares LibreOffice from measuring each row that a step writes.
    sheet.sheet_format.customHeight = True


def add_undo_sheet(draft: Draft, size: int = HISTORY_ROWS) -> None:
    sheet = draft.add_worksheet("Undo", "UndoSheet", hidden=True)
    sheet.sheet_format.customHeight = True
    for way, left in ((UNDO, 1), (REDO, 2 + len(Record._fields))):
        draft.name(way.stack, Area(sheet.title, 1, left, UNDO_ROWS, len(Entry._fields)))
        for row in range(UNDO_ROWS):
            # Excel would make a date of the rule 23/3.
            sheet.cell(1 + row, left + Entry._fields.index("rule")).number_format = "@"
        draft.name(way.history, Area(sheet.title, UNDO_ROWS + 2, left, size, len(Record._fields)))


def add_staging(draft: Draft, shape: tuple[int, int], size: int = HISTORY_ROWS) -> None:
    # A new game writes two histories: its own, and the one that it keeps for Undo.
    draft.add_staging(shape[0] + 2 * size + 40, max(shape[1], len(Record._fields)))
