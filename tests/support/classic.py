"""Life workbooks as people build them by hand, and as LibreOffice saves them."""

import subprocess
from itertools import product

import openpyxl
from openpyxl.utils import get_column_letter

from tests.support.tools import require

SHAPE = (7, 9)
CELLS = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2), (6, 8), (6, 0), (5, 8)}
SPACES = '=IF(OR(COUNTIF({block}," ")=3,AND({cell}=" ",COUNTIF({block}," ")=4))," ","")'
ONES = "=IF(SUM({block})-{cell}=3,1,IF(SUM({block})=3,{cell},0))"


def at(row, column):
    return f"{get_column_letter(column)}{row}"


def classic(path, formula=SPACES, *, corner=(5, 3), cells=CELLS, typed=None):
    """Spaces on a torus with a counter, or ones inside a rim of zeros."""
    book, (top, left), (rows, columns) = openpyxl.Workbook(), corner, SHAPE
    sheet, spaces = book.active, '" "' in formula
    sheet.title = "Лист 1"
    for r, c in product(range(-1, rows + 1), range(-1, columns + 1)):
        here = sheet.cell(top + r, left + c)
        if 0 <= r < rows and 0 <= c < columns:
            here.value = (None, " ")[(r, c) in cells] if spaces else int((r, c) in cells)
            block = f"{at(top + r - 1, left + c - 1)}:{at(top + r + 1, left + c + 1)}"
            sheet.cell(top + r, left + c + 20, formula.format(block=block, cell=here.coordinate))
        else:
            here.value = f"={at(top + r % rows, left + c % columns)}" if spaces else 0
    if spaces:
        arena = f"{at(top, left)}:{at(top + rows - 1, left + columns - 1)}"
        sheet.cell(top + rows + 2, left + 8, f'=COUNTIF({arena}," ")')
        sheet.cell(top + rows + 2, left + 12, 7)
    for address, value in (typed or {}).items():
        sheet[address] = value
    book.save(path)
    return path


def through_libreoffice(paths, suffix, folder):
    """Copies in `folder`, recalculated and saved with macros off."""
    require("soffice")
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / f"{path.stem}.{suffix}" for path in paths]
