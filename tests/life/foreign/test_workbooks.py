"""Workbooks that xlife did not make, and ours in other formats."""

import re
import shutil

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image

import xlife
from tests.life.rules.test_board import boards
from tests.support import files
from tests.support.classic import CELLS, ONES, SHAPE, classic, through_libreoffice
from tests.support.judges import cells_of, plain_step
from xlife import XlifeError

NEXT = plain_step(CELLS, SHAPE)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Several workbooks as LibreOffice saves them, by name and suffix."""
    folder = tmp_path_factory.mktemp("saved")
    xlife.new_life(ours := folder / "ours.xlsm", size=(12, 9), random=40, lang="ru")
    xlife.step(ours, 5)
    made = [
        classic(folder / "spaces.xlsx"),
        classic(folder / "ones.xlsx", ONES),
        classic(folder / "error.xlsx", typed={"D9": "=1/0"}),
        ours,
    ]
    for suffix in ("xlsx", "ods", "xls"):
        through_libreoffice(made, suffix, folder / "out")
    return folder / "out"


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
@pytest.mark.thorough
def test_the_classic_layout_is_recognised(saved, suffix):
    for name, edges, generation in (("spaces", "torus", 7), ("ones", "bounded", 0)):
        state = xlife.show(saved / f"{name}.{suffix}")
        assert (set(state.cells), (state.rows, state.columns)) == (CELLS, SHAPE)
        assert (state.edges, state.generation) == (edges, generation)
    with pytest.raises(XlifeError, match="cell D9 holds #DIV/0!"):
        xlife.show(saved / f"error.{suffix}")


@pytest.mark.parametrize("suffix", ["ods", "xls"])
@pytest.mark.thorough
def test_other_formats_ask_for_an_output_and_keep_the_game(saved, tmp_path, suffix):
    with pytest.raises(XlifeError, match="add -o"):
        xlife.step(saved / f"spaces.{suffix}")
    xlife.step(saved / f"spaces.{suffix}", output=tmp_path / "a.xlsm")
    assert (
        set(xlife.show(tmp_path / "a.xlsm").cells),
        xlife.back(tmp_path / "a.xlsm").generation,
    ) == (NEXT, 7)
    xlife.step(saved / f"ours.{suffix}", output=tmp_path / "b.xlsm")
    assert xlife.back(tmp_path / "b.xlsm", 1) == xlife.show(saved.parent / "ours.xlsm")
    assert xlife.back(tmp_path / "b.xlsm", 5).population == 40


@pytest.mark.thorough
def test_a_step_writes_in_the_files_own_way_and_refreshes_its_results(saved, tmp_path):
    for name, alive, dead, torus in (("spaces", " ", None, True), ("ones", 1, 0, False)):
        path = shutil.copy(saved / f"{name}.xlsx", tmp_path)
        xlife.step(path)
        sheet, board = files.load(path).active, plain_step(CELLS, SHAPE, torus=torus)
        arena, following = (
            [[c.value for c in row] for row in sheet[a]] for a in ("C5:K11", "W5:AE11")
        )
        assert (cells_of(arena), {v for row in arena for v in row}) == (board, {alive, dead})
        assert cells_of(following) == plain_step(board, SHAPE, torus=torus)
        assert (sheet["K14"].value, sheet["O14"].value) == (
            (len(board), 8) if torus else (None, None)
        )


def test_a_layout_elsewhere_is_found_by_its_formulas(tmp_path):
    path = classic(tmp_path / "a.xlsx", ONES, corner=(9, 2))
    assert set(xlife.step(path).cells) == plain_step(CELLS, SHAPE, torus=False)


def test_when_unsure_it_says_what_to_pass(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("My life").append([None, "x", "x", "x"])
    book.save(path := tmp_path / "a.xlsx")
    for arena, remedy in (
        (None, "--arena"),
        ("Nope!A1:E3", "it has Sheet, My life"),
        ("B", "like C5"),
    ):
        with pytest.raises(XlifeError, match=remedy):
            xlife.step(path, arena=arena)
    xlife.step(path, arena="my life!a1:e3", edges="torus")
    assert [cell.value for cell in files.load(path)["My life"]["C"]] == ["x"] * 3


def test_nothing_of_the_users_is_lost(request, tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "=A1+B1"])
    book.active["A1"].comment = Comment("mine", "me")
    chart = BarChart()
    chart.add_data(Reference(book.active, 1, 1, 2, 1))
    book.active.add_chart(chart)
    xlife.export("glider", tmp_path / "picture.png")
    book.active.add_image(Image(tmp_path / "picture.png"))
    book.save(tmp_path / "own.xlsx")
    samples = request.config.getoption("--samples")
    for source in [tmp_path / "own.xlsx", *(samples.glob("*.xlsx") if samples else ())]:
        path = tmp_path / "stepped.xlsx"
        xlife.step(source, arena="H20:L24", rule="B0/S", output=path, force=True)
        before, after = files.parts(source), files.parts(path)
        changed = {name for name in before if before[name] != after[name]}
        assert {name for name in changed if "charts/" not in name} <= {
            "xl/worksheets/sheet1.xml",
            "xl/workbook.xml",
            "docProps/app.xml",
        }
        old, new = (files.load(file, data_only=False).active for file in (source, path))
        assert all(new[cell.coordinate].value == cell.value for row in old.rows for cell in row)
        assert (len(new._charts), new["J22"].value) == (len(old._charts), 1)


@given(
    boards,
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "My board\r\n", "Моя гра, день 2;;\r\n\r\n"]),
    st.sampled_from([("0", "1"), (".", "х"), ("FALSE", "TRUE"), ("0.0", '"1.0"')]),
)
def test_csv_as_people_save_it(tmp_path_factory, board, delimiter, encoding, title, marks):
    path = tmp_path_factory.getbasetemp() / "board.csv"
    lines = [delimiter.join(marks[cell] for cell in [*row, 0]) for row in board.tolist()]
    path.write_bytes((title + "\r\n".join(lines)).encode(encoding))
    state = xlife.show(path)
    assert (set(state.cells), state.rows, state.columns - 1) == (cells_of(board), *board.shape)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_russian_excels_csv(tmp_path, encoding):
    (tmp_path / "a.csv").write_text("ЛОЖЬ;ИСТИНА;ЛОЖЬ\n" * 3, encoding)
    assert xlife.show(tmp_path / "a.csv").cells == ((0, 1), (1, 1), (2, 1))


def test_any_other_encoding_can_be_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("░,█,░\n" * 3, "cp866")
    assert xlife.show(path, encoding="cp866", alive="█").population == 3
    with pytest.raises(XlifeError, match="not text in utf-8"):
        xlife.show(path, encoding="utf-8")


@given(
    boards,
    st.sampled_from(["a.txt", "a.csv", "a.txt.gz"]),
    st.sampled_from([{}, {"fmt": "%d"}, {"delimiter": "\t"}, {"header": "a board", "fmt": "%.1f"}]),
)
def test_what_numpy_saves(tmp_path_factory, board, name, options):
    board = np.pad(board, (0, 2))
    np.savetxt(path := tmp_path_factory.getbasetemp() / name, board, **options)
    state = xlife.show(path)
    assert (set(state.cells), state.rows, state.columns) == (cells_of(board), *board.shape)


def test_csv_with_spaces_or_with_more_than_a_board(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(",,\n , , \n,,\n")
    xlife.step(path, output=tmp_path / "b.csv")
    assert (tmp_path / "b.csv").read_text() == "0,1,0\n" * 3
    path.write_text(",1,2,3\n1,0,1,0\n2,0,1,0\n")
    with pytest.raises(XlifeError, match="--arena"):
        xlife.show(path)
    assert xlife.show(path, arena="B2:D3").cells == ((0, 1), (1, 1))


def test_what_only_resembles_a_board_is_never_stepped(tmp_path):
    budget, grid = openpyxl.Workbook(), openpyxl.Workbook()
    grid.active.append([f"Question {number}" for number in range(8)])
    for row in range(1, 9):
        budget.active.append([*range(row, row + 6), f"=SUM(A{row}:F{row})"])
        grid.active.append([int(row == 6 and column == 4) for column in range(8)])
    budget.active.append([f"=SUM({letter}1:{letter}8)" for letter in "ABCDEFG"])
    for book in (budget, grid):
        book.save(tmp_path / "a.xlsx")
        with pytest.raises(XlifeError, match="finds no board"):
            xlife.step(tmp_path / "a.xlsx")


@pytest.mark.thorough
def test_a_formula_in_the_arena_is_not_overwritten(saved, tmp_path):
    with pytest.raises(XlifeError, match="W5 holds a formula"):
        xlife.step(shutil.copy(saved / "ones.xlsx", tmp_path), arena="W5:AE11")


@pytest.mark.parametrize("text", ["A,B,C\n0,1,0", "0,n/a,1\n0,1,0", "0,3,7\n1,0,1", "0,1\n#N/A,0"])
def test_a_doubtful_csv_is_refused(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(XlifeError, match="more than live and dead cells"):
        xlife.show(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "total", ["SUM('Лист 1'!{0}:'Лист 1'!{1})", "SUM({0}:{1}:{1})", "IFERROR(SUM({0}:{1}),#CALC!)"]
)
@pytest.mark.thorough
def test_a_board_is_found_however_its_formulas_spell_their_block(tmp_path, total):
    path = classic(tmp_path / "mine.xlsx", ONES, corner=(3, 4))
    book = files.load(path, data_only=False)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        corners = re.search(r"SUM\((\w+):(\w+)", cell.value).groups()
        cell.value = f"=IF({total.format(*corners)}=3,1,0)"
    book.save(path)
    assert set(xlife.show(path).cells) == CELLS


def test_a_blank_line_in_a_full_grid_is_no_row_and_half_a_grid_is_no_board(tmp_path):
    (tmp_path / "a.csv").write_text("0,1,0\n\n0,1,0\n   \n0,1,0\n")
    assert xlife.show(tmp_path / "a.csv").cells == ((0, 1), (1, 1), (2, 1))
    book = openpyxl.Workbook()
    for row in ([0, 0, 0], [], [0, 1, 0], [0, 1, 0], [0, 1, 0]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(XlifeError, match="finds no board"):
        xlife.show(tmp_path / "a.xlsx")
