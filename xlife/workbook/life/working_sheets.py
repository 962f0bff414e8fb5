"""The sheets behind the game: the next generation, the named workings and the history."""

from itertools import product

from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.formula import ArrayFormula

from xlife.life.board import Shape
from xlife.life.code import CELLS_PER_DIGIT, PREFIX, digits_for, encode
from xlife.life.history import KEPT, Record
from xlife.life.library import LIBRARY, from_library
from xlife.life.rule import NEIGHBOURS
from xlife.play.wording import translated
from xlife.texts import texts_in
from xlife.workbook.area import Area
from xlife.workbook.drafting import Draft, fill, font, set_widths
from xlife.workbook.life.formulas import AXIS_SPAN, CHART_POINTS, STATE, WORKINGS
from xlife.workbook.life.options import Palette

# One array formula over the name: references to single cells would be rewired by cut and paste.
# Excel tells FALSE from 0, so both are named.
_ALIVE = (
    '=IFERROR((Arena<>0)*(Arena<>FALSE)*(Arena<>"")*(Arena<>".")*(Arena<>"0")*(Arena<>"FALSE"),0)'
)

# So many cells make a number that a spreadsheet still holds exactly.
_CELLS_PER_WORD = 40


def add_next_sheet(draft: Draft, shape: Shape, palette: Palette) -> None:
    sheet = draft.add_sheet(draft.labels["sheet_next"], "NextSheet")
    rows, columns = shape
    following = Area(sheet.title, 4, 2, rows, columns)
    # The captions need room even above a narrow board.
    span = max(columns, 28) + 3
    alive = following.part(0, span, rows, columns)
    grid, codes = alive.grown(1), alive.part(0, span, rows, 1)
    weights = alive.part(rows + 2, 0, 1, columns)
    set_widths(sheet, [20] * (codes.left - 1) + [480])
    sheet.row_dimensions[weights.top].hidden = True
    for name, area in (("NextGeneration", following), ("Alive", alive), ("Grid", grid)):
        draft.name(name, area)
    draft.name("RowCodes", codes)
    for area, label in ((following, "next"), (grid, "grid"), (codes, "row_codes")):
        draft.put(Area(sheet.title, 1, area.left), draft.labels[label], font=font(bold=True))

    for row in range(rows):
        for column in range(columns):
            cell = alive.part(row, column)
            itself, block = cell.relative, cell.grown(1).relative
            formula = f"=INDEX(RuleTable,1+{itself},1+SUMPRODUCT({block},Neighbours))"
            draft.put(following.part(row, column), formula)
    draft.put(alive.part(0, 0), ArrayFormula(alive.relative, _ALIVE))
    _add_border(draft, alive)
    _add_codes(draft, alive, weights, codes)
    lit = CellIsRule("equal", ["1"], fill=fill(palette.accent), font=Font(color="FFFFFF"))
    sheet.conditional_formatting.add(f"{following.relative} {grid.relative}", lit)


def _add_border(draft: Draft, alive: Area) -> None:
    shade = fill("E3E7E9")
    for row in range(-1, alive.rows + 1):
        inside = 0 <= row < alive.rows
        for column in (-1, alive.columns) if inside else range(-1, alive.columns + 1):
            opposite = alive.part(row % alive.rows, column % alive.columns)
            draft.put(alive.part(row, column), f"=IF(TorusOn,{opposite.relative},0)", fill=shade)


def _add_codes(draft: Draft, alive: Area, weights: Area, codes: Area) -> None:
    """Formulas for the text that `xlife.life.code` describes."""
    words = [
        (start, min(_CELLS_PER_WORD, alive.columns - start))
        for start in range(0, alive.columns, _CELLS_PER_WORD)
    ]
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
    draft.put(codes.part(alive.rows + 1, 0), f'="{PREFIX}"&{joined}', "BoardCode")


def add_workings_sheet(draft: Draft) -> Area:
    """Returns where the chart's data lie."""
    sheet = draft.add_workings(WORKINGS, [110, 120, 110, 110] + [30] * 9, STATE)
    _add_rule_table(draft, Area(sheet.title, 4, 8, 2, 9))
    _add_neighbours(draft, Area(sheet.title, 8, 8, 3, 3))
    chart_data = Area(sheet.title, 4, 4, CHART_POINTS, 3)
    _add_chart_data(draft, chart_data)
    return chart_data


def _add_rule_table(draft: Draft, table: Area) -> None:
    """Under a bad rule nothing is born and all survive, so the next generation equals this one."""
    draft.name("RuleTable", table)
    draft.add_headings(table.part(-1, -1), ["neighbours"])
    for row, (letter, digits) in enumerate((("B", "RuleBorn"), ("S", "RuleSurvives"))):
        draft.put(table.part(row, -1), letter, font=font(), alignment=Alignment(horizontal="right"))
        for count in range(9):
            draft.put(table.part(-1, count), count, font=font(bold=True))
            formula = f'=IF(RuleValid,IF(ISNUMBER(FIND("{count}",{digits})),1,0),{row})'
            draft.put(table.part(row, count), formula, font=font())


def _add_neighbours(draft: Draft, mask: Area) -> None:
    """1 for each cell around the middle one that counts under the rule."""
    draft.name("Neighbours", mask)
    for row, column in product(range(3), repeat=2):
        lacking = [
            f'RuleShape="{shape}"'
            for shape, neighbours in NEIGHBOURS.items()
            if (row - 1, column - 1) not in neighbours
        ]
        formula = f"=IF(OR({','.join(lacking)}),0,1)" if lacking else 1
        draft.put(mask.part(row, column), 0 if row == column == 1 else formula, font=font())


def _add_chart_data(draft: Draft, data: Area) -> None:
    draft.name("ChartData", data)
    draft.add_headings(data.part(-1, 0), ["generation", "population", "axis"])
    for row in range(data.rows):
        generation = data.part(row, 0).relative
        slot = f"MOD({generation},{KEPT})+1"
        kept = f'INDEX(History,{slot},1)&""={generation}&""'
        draft.put(data.part(row, 0), f"=ChartFrom+{row}", font=font())
        axis = f"={generation}-INT(ChartFrom/{AXIS_SPAN})*{AXIS_SPAN}"
        draft.put(data.part(row, 2), axis, font=font())
        draft.put(
            data.part(row, 1),
            f'=IF({generation}>GenerationNow,"",IF({generation}=GenerationNow,Population,'
            f'IF({kept},INDEX(History,{slot},2),"")))',
            font=font(),
        )


def add_history_sheet(draft: Draft) -> None:
    sheet = draft.add_sheet(draft.labels["sheet_history"], "HistorySheet")
    set_widths(sheet, [120] * 5 + [190, 400])
    landmarks = Area(sheet.title, 2, 6, 3, 2)
    draft.name("Landmarks", landmarks)
    draft.add_headings(landmarks.part(-1, 0), ["generation", "board"])
    for row, landmark in enumerate(("start", "origin", "milestone")):
        draft.add_headings(landmarks.part(row, -1), [f"landmark_{landmark}"])

    history = Area(sheet.title, 7, 1, KEPT, len(Record._fields))
    draft.name("History", history)
    draft.name("HistoryGenerations", history.part(0, 0, KEPT, 1))
    draft.name("HistoryBoards", history.part(0, history.columns - 1, KEPT, 1))
    draft.add_headings(history.part(-1, 0), [*Record._fields[:-1], "board"])
    sheet.freeze_panes = history.part(0, 0).relative
    # A fixed height spares LibreOffice from measuring each row that a step writes.
    sheet.sheet_format.customHeight = True


def add_library_sheet(draft: Draft, shape: Shape) -> None:
    """Each pattern's name, and its code in this arena or else why it has none."""
    sheet = draft.add_sheet("Library", "LibrarySheet", hidden=True)
    too_big = texts_in(draft.language, "life", "findings")["too_big"]
    for name in LIBRARY:
        pattern, shown = from_library(name), translated(name, draft.language)
        if pattern.fits(shape):
            sheet.append([shown, encode(pattern.centred(shape))])
        else:
            rows, columns = map(max, shape, pattern.shape)
            sheet.append([shown, None, too_big.format(size=f"{columns}x{rows}")])
    draft.name("Library", Area(sheet.title, 1, 1, len(LIBRARY), 3))
    draft.name("LibraryNames", Area(sheet.title, 1, 1, len(LIBRARY), 1))
