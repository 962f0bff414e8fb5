"""The peer of the Sheet engine: COUNTIF formulas, and a macro that pastes their values."""

from pathlib import Path

import numpy as np
import openpyxl
from openpyxl.formatting.rule import CellIsRule
from openpyxl.workbook.defined_name import DefinedName
from pyopenvba import ExcelFile

from xlife.frame.game import Blueprint
from xlife.life.rules.board import Board
from xlife.life.workbook.panel import layout_of
from xlife.spreadsheet.build.draft import fill, set_widths
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.xlsx.package import Package

MACRO = """Public Sub LifeStep()
    Range("{following}").Copy
    Range("{arena}").PasteSpecial xlPasteValues
    Range("{counter}").Value = Range("{counter}").Value + 1
End Sub
Public Function RunFor(ByVal seconds As Double) As Double
    Dim began As Double
    began = GetSystemTicks()
    Do While GetSystemTicks() < began + 1000 * seconds
        LifeStep
        Settle
    Loop
    RunFor = Range("{counter}").Value * 1000 / (GetSystemTicks() - began)
End Function
"""


def make_classic(path: Path, board: Board) -> None:
    """On a torus, with cells as large as ours."""
    book, (rows, columns) = openpyxl.Workbook(), board.shape
    sheet, layout = book.active, layout_of("Sheet", Blueprint(board.shape))
    arena = layout.arena
    following, counter = arena.part(0, 208, rows, columns), arena.part(rows + 2, 12)
    set_widths(sheet, [layout.cell_pixels] * (arena.right + 1))
    for row in range(1, arena.bottom + 2):
        sheet.row_dimensions[row].height = layout.cell_pixels * 0.75
    for row, column in np.ndindex(rows + 2, columns + 2):
        cell, inside = arena.part(row - 1, column - 1), ((row - 1) % rows, (column - 1) % columns)
        if not arena.contains(cell):
            sheet[cell.relative] = f"={arena.part(*inside).relative}"
            continue
        sheet[cell.relative] = " " if board[inside] else None
        sheet[cell.relative].fill = fill("F6EDD3")
        count = f'COUNTIF({cell.grown(1).relative}," ")'
        sheet[following.part(*inside).relative] = (
            f'=IF({cell.relative}=" ",IF(AND({count}>2,{count}<5)," ",""),IF({count}=3," ",""))'
        )
    sheet[counter.part(0, -4).relative] = f'=COUNTIF({arena.relative}," ")'
    sheet.conditional_formatting.add(
        arena.relative, CellIsRule("equal", ['" "'], fill=fill("2E7D32"))
    )
    book.defined_names["Arena"] = DefinedName("Arena", attr_text=arena.qualified)
    book.save(path)

    package = Package(path.read_bytes())
    package.set_content_type(
        package.workbook_part, "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
    )
    path.write_bytes(package.to_bytes())
    places: dict[str, Area] = {"arena": arena, "following": following, "counter": counter}
    code = MACRO.format(**{name: area.relative for name, area in places.items()})
    with ExcelFile(path) as file:
        file.add_vba_project().add_module("Classic", code.replace("\n", "\r\n"))
        file.save()
