"""Files that could be misread: each gets its right answer, or a question."""

import re
import subprocess
import sys
from itertools import product

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import PatternFill

import xlife
from tests.life.rules.test_board import boards
from tests.support import files
from tests.support.classic import CELLS, ONES, SHAPE, at, classic, through_libreoffice
from tests.support.judges import at_origin, cells_of, golly_cells, plain_step, rle_cells
from xlife import XlifeError
from xlife.cli import main
from xlife.spreadsheet.xlsx.escapes import escaped, unescaped

GLIDER = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}
SHEET = "xl/worksheets/sheet1.xml"


def grid(path, cells=GLIDER, shape=(8, 8), corner=(2, 2), change=lambda sheet: None, dead=0):
    book = openpyxl.Workbook()
    for row, column in product(*map(range, shape)):
        value = 1 if (row, column) in cells else dead
        book.active.cell(corner[0] + row, corner[1] + column, value)
    change(book.active)
    book.save(path)
    return path


def seen(path, **flags):
    state = xlife.show(path, **flags)
    return set(state.cells), (state.rows, state.columns)


def test_a_dead_border_is_no_rim(tmp_path, capsys):
    path = grid(tmp_path / "a.xlsx", {(1, 1), (2, 1), (3, 1)}, (5, 5), (4, 2))
    assert main(["step", str(path)]) == 0
    assert "took its edges for bounded" in capsys.readouterr().out
    assert seen(path) == ({(2, 0), (2, 1), (2, 2)}, (5, 5))


def test_a_blank_cell_is_a_dead_one(tmp_path):
    path = grid(tmp_path / "a.xlsx", change=lambda sheet: sheet.__setitem__("H8", None))
    assert seen(path) == (GLIDER, (8, 8))


@pytest.mark.parametrize("rim", [0, 1])
def test_a_template_whose_last_row_is_blank_cuts_no_row_off(tmp_path, rim):
    def template(sheet):
        for row, column in product(range(3, 10), range(3, 11)):
            block = f"{at(row - 1, column - 1)}:{at(row + 1, column + 1)}"
            sheet.cell(row, column + 20, ONES.format(block=block, cell=at(row, column)))

    cells = {(row + rim, column + rim) for row, column in GLIDER}
    path = grid(tmp_path / "a.xlsx", cells, (8 + 2 * rim,) * 2, (3 - rim,) * 2, template)
    assert seen(path) == (GLIDER, (8, 8))


def test_a_grid_that_another_shows_to_be_longer_is_asked_about(tmp_path):
    def game(sheet):
        for row, column in product(range(2, 10), range(14, 22)):
            sheet.cell(row, column, "=Step")

    with pytest.raises(XlifeError, match=r"B2:I8 or .*B2:I9; say where"):
        xlife.show(grid(tmp_path / "a.xlsx", shape=(7, 8), change=game))


def painter(colours, background):
    def paint(sheet):
        shades = iter(colours * len(GLIDER))
        for row, column in product(range(8), repeat=2):
            if colour := next(shades) if (row, column) in GLIDER else background:
                sheet.cell(row + 2, column + 2).fill = PatternFill("solid", colour)

    return paint


@pytest.mark.parametrize("background", [None, "FFFFFF", "101010"])
def test_many_fills_on_one_background_are_one_state(tmp_path, background):
    paint = painter(["2836C9", "2F36C9", "FF0000"], background)
    path = grid(tmp_path / "a.xlsx", (), change=paint, dead=None)
    assert seen(path, arena="B2:I9")[0] == GLIDER
    assert seen(path, arena="B2:I9", alive="2836c9, 2F36C9,#FF0000")[0] == GLIDER


def test_a_fill_that_is_named_counts_and_values_do_not(tmp_path):
    path = grid(tmp_path / "a.xlsx", {(7, 7)}, change=painter(["FF0000"], None), dead="|")
    assert seen(path, arena="B2:I9", alive="FF0000")[0] == GLIDER
    with pytest.raises(XlifeError, match="painted in 'FFFFFF' and 'FF0000'"):
        xlife.show(path, arena="B2:I9", alive="00FF00")


@pytest.mark.parametrize("address", ["$D$3", "d3", "D4", "C3", "D", "D03"])
def test_a_cell_that_cannot_be_placed_is_refused(tmp_path, address):
    path = grid(tmp_path / "a.xlsx")
    files.replace_in(path, SHEET, b'r="D3"', f'r="{address}"'.encode())
    with pytest.raises(XlifeError, match="address"):
        xlife.show(path, arena="B5:I9")


def test_parts_are_found_in_any_case(tmp_path):
    path = grid(tmp_path / "a.xlsx", dead=".")
    files.write_parts(path, {name.upper(): data for name, data in files.parts(path).items()})
    names = set(files.parts(path))
    assert set(xlife.step(path).cells) == plain_step(GLIDER, (8, 8)) == seen(path)[0]
    assert set(files.parts(path)) == names


def test_strict_open_xml_is_a_source(tmp_path):
    path = classic(tmp_path / "a.xlsx", ONES)
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
    strict = {
        name: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", data)
        for name, data in files.parts(path).items()
    }
    files.write_parts(path, strict)
    assert (seen(path), xlife.check(path)[0].verdict) == ((CELLS, SHAPE), "right")
    with pytest.raises(XlifeError, match="add -o"):
        xlife.step(path)
    xlife.step(path, output=tmp_path / "b.xlsx")
    assert seen(tmp_path / "b.xlsx")[0] == plain_step(CELLS, SHAPE, torus=False)


@given(st.text(st.sampled_from("_x000Dd5F\r\x01aж😀"), max_size=20))
def test_escapes_come_back(text):
    assert unescaped(escaped(text)) == text
    assert not re.search("[\r\x01]", escaped(text))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
@pytest.mark.thorough
def test_a_sheets_own_name_is_found_in_other_formats(tmp_path, suffix):
    def name(sheet):
        sheet.defined_names["board"] = files.name("board", "Sheet!$B$2:$I$9")

    path = grid(tmp_path / "a.xlsx", change=name, dead=None)
    (saved,) = through_libreoffice([path], suffix, tmp_path / "out")
    assert seen(saved) == (GLIDER, (8, 8))


@pytest.mark.thorough
def test_an_xlsm_that_lost_its_macros_stays_one_that_excel_opens(make, capsys):
    path = make(size=(12, 9))
    files.load(path, data_only=False).save(path)
    assert main(["step", str(path)]) == 0
    assert b"macroEnabled.main" in files.parts(path)["[Content_Types].xml"]
    assert "`xlife repair`" in capsys.readouterr().out


@given(boards, st.sampled_from(["O.", "*.", "#.", "#-", "x_"]), st.sampled_from(["", " ", "\t"]))
def test_rows_of_text(tmp_path_factory, board, marks, gap):
    board = np.pad(board, (0, 1))
    rows = [gap.join(marks[not cell] for cell in row) for row in board]
    (path := tmp_path_factory.getbasetemp() / "rows.txt").write_text("\n".join(["# mine", *rows]))
    assert at_origin(set(xlife.show(path).cells)) == at_origin(cells_of(board))


@pytest.mark.parametrize(
    ("data", "population"),
    [
        (b"#####\n# a banner\n.*.\n..*\n***", 5),
        (b"** *\n\n* *", 5),
        (b"x = 3, y = 3\nbo$2bo$3o2!", 5),
        ("#O Jürgen Müller, ½\nx = 3, y = 1\n3o!".encode("cp1252"), 3),
        (",,■\r\n,■,\r\n■,■,\r\n".encode(), 4),
    ],
)
def test_small_files(tmp_path, data, population):
    (path := tmp_path / ("a.csv" if data[:1] == b"," else "a.txt")).write_bytes(data)
    assert xlife.show(path).population == population


@pytest.mark.parametrize("rule", ["B0123478/S01234678", "B026/S18", "B01/S126H"])
def test_golly_holds_a_board_inverted_under_b0_and_s8(tmp_path, rule):
    game = xlife.Life("glider", (8, 8), rule=rule)
    game.save(path := tmp_path / "a.rle")
    game.step(3).save(later := tmp_path / "b.rle")
    assert set(xlife.show(path).cells) == set(game.cells)
    assert golly_cells(path, 3) == at_origin(rle_cells(later.read_text()))


@pytest.mark.thorough
def test_a_gun_in_a_file_is_treated_as_the_librarys(tmp_path, make, capsys):
    xlife.export("gosper-gun", first := tmp_path / "first.rle", after=7)
    np.savetxt(path := tmp_path / "gun.txt", np.rot90(xlife.Life(first).array), "%d")
    assert xlife.run(path, 1).edges == xlife.load(make(), path).edges == "bounded"
    assert main(["new", "life", str(tmp_path / "a.xlsm"), "--pattern", str(path)]) == 0
    assert "will wreck the gun" in capsys.readouterr().out


def test_an_array_is_its_own_arena():
    array = np.random.default_rng(0).random((20, 30)) < 0.3
    assert xlife.run(array, 50) == xlife.run(xlife.Life(array), 50)


@pytest.mark.thorough
def test_one_of_several_commands_makes_a_new_file(tmp_path):
    command = [sys.executable, "-m", "xlife", "new", "fifteen", tmp_path / "a.xlsm"]
    running = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(4)]
    assert sorted(one.wait() for one in running) == [0, 2, 2, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="making links takes a privilege there")
@pytest.mark.parametrize("command", ["step", "show", "new life", "check", "export glider"])
def test_a_loop_of_links_is_refused(tmp_path, capsys, command):
    (path := tmp_path / "a.xlsx").symlink_to(path)
    assert main([*command.split(), str(path)]) == 2
    assert "loop" in capsys.readouterr().err


def test_a_table_elsewhere_makes_no_rim(tmp_path):
    def add_table(sheet):
        for row, column in product(range(20, 26), repeat=2):
            sheet.cell(row, column, "=$A$30*2")

    assert seen(grid(tmp_path / "a.xlsx", change=add_table)) == (GLIDER, (8, 8))


@pytest.mark.parametrize(
    "rows", ["oxo/oox/xxx", "  O  /    O/O O O", "#####/#.O.#/#..O#/#OOO#", "##../##../..**/..**"]
)
def test_rows_of_text_with_two_readings_are_asked_about(tmp_path, rows):
    (path := tmp_path / "a.txt").write_text(rows.replace("/", "\n"))
    with pytest.raises(XlifeError, match="its cells are unclear"):
        xlife.show(path)


def test_a_border_with_life_in_it_is_asked_about(tmp_path):
    with pytest.raises(XlifeError, match="several boards"):
        xlife.show(classic(tmp_path / "a.xlsx", ONES, typed={"D4": 1, "E4": 1}))


def test_a_few_bare_cells_on_a_painted_ground_are_asked_about(tmp_path):
    def paint(sheet):
        for row, column in set(product(range(8), repeat=2)) - GLIDER:
            sheet.cell(row + 2, column + 2).fill = PatternFill("solid", start_color="000000")

    with pytest.raises(XlifeError, match="name the live colours"):
        xlife.show(grid(tmp_path / "a.xlsx", (), dead=None, change=paint), arena="B2:I9")


def test_formulas_that_read_across_the_edges_make_a_torus(tmp_path):
    def add_formulas(sheet):
        for r, c in product(range(8), repeat=2):
            moves = product((-1, 0, 1), repeat=2)
            cells = (f"INDEX($B$2:$I$9,{(r + a) % 8 + 1},{(c + b) % 8 + 1})" for a, b in moves)
            total = "+".join(cells)
            sheet.cell(r + 2, c + 12, f"=IF({total}=3,1,IF({total}=4,{at(r + 2, c + 2)},0))")

    path = grid(tmp_path / "a.xlsx", change=add_formulas)
    assert (xlife.show(path).edges, xlife.check(path)[0].proven) == ("torus", True)


def test_a_one_typed_as_text_is_a_fault_and_odd_formulas_are_noted(tmp_path, capsys):
    (report,) = xlife.check(classic(tmp_path / "a.xlsx", ONES, typed={"D5": "1"}))
    assert (report.verdict, report.wrong_cells) == ("wrong", ("D5",))
    assert main(["show", str(classic(tmp_path / "b.xlsx", ONES, typed={"W5": "=0"}))]) == 0
    assert "its formulas in W5 go against B3/S23 bounded" in capsys.readouterr().out
