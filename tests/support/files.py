"""Saved workbooks as openpyxl and zipfile see them, with none of xlife's own reading code."""

import zipfile
from unittest.mock import patch

import openpyxl
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.merge import MergedCellRange
from pyopenvba import ExcelFile


def load(path, **options):
    # Drawing borders round the gallery's merged cells would take most of the time.
    with patch.object(MergedCellRange, "format", lambda _: None):
        return openpyxl.load_workbook(path, **{"data_only": True, **options})


def name(text, reference):
    return DefinedName(text, attr_text=reference)


def cells(book, name):
    ((title, reference),) = book.defined_names[name].destinations
    found = book[title.replace("''", "'")][reference.replace("$", "")]
    return found if isinstance(found, tuple) else ((found,),)


def values(book, name):
    return [[cell.value for cell in row] for row in cells(book, name)]


def value(book, name):
    return values(book, name)[0][0]


def filled_cells(path):
    return [{c.coordinate: c.value for row in s.rows for c in row if c.value} for s in load(path)]


def type_into(path, **entries):
    """Edit named cells. For a range, give a dict from (row, column) to a value."""
    book = load(path, data_only=False, keep_vba=path.suffix == ".xlsm")
    for name, entry in entries.items():
        for (row, column), typed in (entry if isinstance(entry, dict) else {(0, 0): entry}).items():
            cells(book, name)[row][column].value = typed
    book.save(path)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def modules(path):
    with ExcelFile(path) as file:
        return file.vba_modules()


def write_parts(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)


def replace_in(path, part, old, new):
    contents = parts(path)
    assert old in contents[part]
    write_parts(path, {**contents, part: contents[part].replace(old, new)})


def with_macro(path, *lines):
    """Add to a workbook the function `Mine`, of these lines."""
    with ExcelFile(path) as file:
        code = "\r\n".join(["Function Mine()", *lines, "End Function", ""])
        file.vba_project().add_module("Own", code)
        file.save()
    return path
