"""`repair` gives a workbook of format 1 today's panel, and keeps all else."""

import pytest
from openpyxl.workbook.defined_name import DefinedName
from pyopenvba import ExcelFile
from pyopenvba.cfb import CFB

import xlife
from tests.saved.test_repairing import controls, looks
from tests.spreadsheet.test_for_excel import test_two_independent_checkers_accept_the_file as valid
from tests.support import files
from tests.support.classic import through_libreoffice
from tests.test_games import FILES
from xlife.games import games
from xlife.saved.macros import modules_of


def new_like(name, path, make, make_puzzle):
    options = {"lang": files.value(files.load(path), "XlifeLanguage")}
    if name.startswith("life"):
        return make(f"new {name}", size=(12, 9), **options)
    return make_puzzle(f"new {name}", size=(3, 3), **options)


@pytest.mark.parametrize("name", FILES)
def test_it_becomes_like_a_new_one_with_its_game(frozen, make, make_puzzle, name):
    path = frozen(name)
    state = xlife.show(path)
    assert xlife.repair(path).notes == ()
    model = new_like(name, path, make, make_puzzle)
    book, wanted = files.load(path), files.load(model)
    assert (xlife.show(path), files.value(book, "XlifeFormat")) == (state, 3)
    assert set(book.defined_names) == set(wanted.defined_names)
    assert [(s.title, s.sheet_state) for s in book] == [(s.title, s.sheet_state) for s in wanted]
    assert controls(path) == controls(model)
    assert not any(b'ObjectType="Button"' in data for data in files.parts(path).values())
    found = looks(path)
    for code_name, (cells, *rest) in looks(model).items():
        upgraded, *upgraded_rest = found[code_name]
        assert upgraded_rest == rest, code_name
        assert code_name not in ("LifeSheet", "FifteenSheet") or upgraded.keys() == cells.keys()
    valid(path)


def test_the_users_names_cells_and_macros_survive(frozen):
    path = frozen("life.xlsm")
    book = files.load(path, data_only=False, keep_vba=True)
    mine, front = book.create_sheet("Mine", 2), book.worksheets[0]
    mine["A1"], mine["A2"], mine.print_area = 7, '=tool*2&"Tool"', "A1:A2"
    book.defined_names["Tool"] = DefinedName("Tool", attr_text="Mine!$A$1")
    front["C20"], front["Q13"] = "below the board", "in the panel"
    book.save(path)
    with ExcelFile(path) as file:
        file.vba_project().add_module("Extra", "Sub Mine()\r\nEnd Sub\r\n")
        file.save()

    notes = xlife.repair(path).notes
    assert ["MyTool" in notes[0], "had to make way, and are now in" in notes[1]] == [True, True]
    book = files.load(path, data_only=False)
    assert (book["Mine"]["A2"].value, book["Mine"].print_area) == (
        '=MyTool*2&"Tool"',
        "'Mine'!$A$1:$A$2",
    )
    assert book.worksheets[0]["C20"].value == "below the board"
    with_code = {name for name, code in files.modules(path).items() if "End " in code}
    assert with_code == {"Extra", *(name[:-4] for name in modules_of(games()["life"]))}
    listing = CFB.from_bytes(files.parts(path)["xl/vbaProject.bin"]).get_stream("PROJECT")
    assert b"Document=MoreSheet/" in listing


@pytest.mark.parametrize("name", ["life.xlsm", "fifteen.xlsm"])
@pytest.mark.thorough
def test_after_libreoffices_save_no_old_control_is_left(frozen, make, make_puzzle, tmp_path, name):
    (saved,) = through_libreoffice([frozen(name)], "xlsm", tmp_path / "saved")
    xlife.repair(saved)
    shapes = [
        sum(data.count(b"ClientData ObjectType") for data in files.parts(file).values())
        for file in (saved, new_like(name, saved, make, make_puzzle))
    ]
    assert (shapes[0], xlife.show(saved)) == (shapes[1], xlife.show(frozen(name)))


@pytest.mark.parametrize("version", [pytest.param(1, marks=pytest.mark.thorough), 2])
@pytest.mark.parametrize(
    ("name", "column"),
    [("life.xlsx", 44), pytest.param("fifteen.xlsx", 21, marks=pytest.mark.thorough)],
)
def test_cells_beside_the_old_panel_move_beside_the_new_one(frozen, name, column, version):
    book = files.load(path := frozen(name, version), data_only=False)
    front = book.worksheets[0]
    six, seven = front.cell(6, column, 6), front.cell(7, column + 1, 7)
    both = f"{six.coordinate}:{seven.coordinate}"
    front.cell(8, column, f"=SUM({both})").number_format = "0.00"
    front.merge_cells(start_row=8, start_column=column, end_row=8, end_column=column + 1)
    front["A900"] = f"={six.coordinate}*2"
    book.create_sheet("Mine")["A1"] = f"=MAX('{front.title}'!{both})"
    book.save(path)

    (note,) = xlife.repair(path).notes
    valid(path)
    xlife.calc(path)
    book = files.load(path)
    front = book.worksheets[0]
    (total,) = (cell for cell in front[8] if cell.number_format == "0.00")
    assert (total.value, front["A900"].value, book["Mine"]["A1"].value) == (13, 12, 7)
    assert f"{total.coordinate}:{total.offset(0, 1).coordinate}" in front.merged_cells
    assert total.offset(-2).coordinate in note
    assert xlife.repair(path).notes == ()
