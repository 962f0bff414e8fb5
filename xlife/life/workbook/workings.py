"""The sheets behind the game: the named workings, the history and the library."""

from itertools import product

from openpyxl.styles import Alignment

from xlife.life.rules.board import Shape
from xlife.life.rules.code import encode
from xlife.life.rules.history import HISTORY_ROWS, Record
from xlife.life.rules.library import LIBRARY, from_library
from xlife.life.rules.rule import NEIGHBOURS
from xlife.life.wording import pattern_name, texts_in
from xlife.life.workbook.formulas import AXIS_SPAN, CHART_POINTS, STATE, WORKINGS
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.draft import Draft, font, set_widths


def add_workings_sheet(draft: Draft) -> Area:
    """Add the named workings, the rule's tables and the chart's data. Returns the last."""
    sheet = draft.add_workings(WORKINGS, [110, 120, 110, 110] + [30] * 9, STATE)
    add_rule_tables(draft, Area(sheet.title, 4, 8))
    chart_data = Area(sheet.title, 4, 4, CHART_POINTS, 3)
    _add_chart_data(draft, chart_data)
    return chart_data


def add_rule_tables(draft: Draft, corner: Area) -> None:
    _add_rule_table(draft, corner.part(0, 0, 2, 9))
    _add_neighbours(draft, corner.part(4, 0, 3, 3))


def _add_rule_table(draft: Draft, table: Area) -> None:
    """Add the table of births and survivals. Under a bad rule it leaves the board as it is."""
    draft.name("RuleTable", table)
    draft.add_headings(table.part(-1, -1), ["neighbours"])
    for row, (letter, digits) in enumerate((("B", "RuleBorn"), ("S", "RuleSurvives"))):
        draft.put(table.part(row, -1), letter, font=font(), alignment=Alignment(horizontal="right"))
        for count in range(9):
            draft.put(table.part(-1, count), count, font=font(bold=True))
            formula = f'=IF(RuleValid,IF(ISNUMBER(FIND("{count}",{digits})),1,0),{row})'
            draft.put(table.part(row, count), formula, font=font())


def _add_neighbours(draft: Draft, mask: Area) -> None:
    """Add a mask with 1 for each cell around the middle one that counts under the rule."""
    draft.name("Neighbours", mask)
    for row, column in product(range(3), repeat=2):
        move = row - 1, column - 1
        lacking = [f'RuleShape="{key}"' for key, moves in NEIGHBOURS.items() if move not in moves]
        formula = f"=IF(OR({','.join(lacking)}),0,1)" if lacking else 1
        draft.put(mask.part(row, column), 0 if row == column == 1 else formula, font=font())


def _add_chart_data(draft: Draft, data: Area) -> None:
    draft.name("ChartData", data)
    draft.add_headings(data.part(-1, 0), ["generation", "population", "axis"])
    for row in range(data.rows):
        generation = data.part(row, 0).relative
        slot = f"MOD({generation},{HISTORY_ROWS})+1"
        kept = f'INDEX(History,{slot},1)&""={generation}&""'
        draft.put(data.part(row, 0), f"=ChartFrom+{row}", font=font())
        axis = f"={generation}-INT(ChartFrom/{AXIS_SPAN})*{AXIS_SPAN}"
        draft.put(data.part(row, 2), axis, font=font())
        past = f'IF({kept},INDEX(History,{slot},2),"")'
        count = (
            f'=IF({generation}>GenerationNow,"",IF({generation}=GenerationNow,Population,{past}))'
        )
        draft.put(data.part(row, 1), count, font=font())


def add_history_sheet(draft: Draft) -> None:
    sheet = draft.add_worksheet(draft.labels["sheet_history"], "HistorySheet")
    set_widths(sheet, [120] * 5 + [190, 400])
    landmarks = Area(sheet.title, 2, 6, 3, 2)
    draft.name("Landmarks", landmarks)
    draft.add_headings(landmarks.part(-1, 0), ["generation", "board"], over_text=["board"])
    for row, landmark in enumerate(("start", "origin", "milestone")):
        draft.add_headings(landmarks.part(row, -1), [f"landmark_{landmark}"])

    history = Area(sheet.title, 7, 1, HISTORY_ROWS, len(Record._fields))
    draft.name("History", history)
    draft.name("HistoryGenerations", history.part(0, 0, HISTORY_ROWS, 1))
    draft.name("HistoryBoards", history.part(0, history.columns - 1, HISTORY_ROWS, 1))
    draft.add_headings(history.part(-1, 0), [*Record._fields[:-1], "board"], ["laws", "board"])
    sheet.freeze_panes = history.part(0, 0).relative
    # A fixed height spares LibreOffice from measuring each row that a step writes.
    sheet.sheet_format.customHeight = True


def add_library_sheet(draft: Draft, shape: Shape) -> None:
    """List each pattern's name, and its code in this arena or else why it has none."""
    sheet = draft.add_worksheet("Library", "LibrarySheet", hidden=True)
    too_big = texts_in(draft.language).findings["too_big"]
    for name in LIBRARY:
        pattern, shown = from_library(name), pattern_name(name, draft.language)
        if pattern.fits(shape):
            sheet.append([shown, encode(pattern.centred(shape))])
        else:
            rows, columns = map(max, shape, pattern.shape)
            sheet.append([shown, None, too_big.format(size=f"{columns}x{rows}")])
    draft.name("Library", Area(sheet.title, 1, 1, len(LIBRARY), 3))
    draft.name("LibraryNames", Area(sheet.title, 1, 1, len(LIBRARY), 1))
