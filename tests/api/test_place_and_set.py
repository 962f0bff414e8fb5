"""`place` and `set`, and what `export` keeps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.workbook.defined_name import DefinedName

import xlife
from tests.life.rules.test_board import boards
from tests.saved.test_repairing import controls, looks
from tests.spreadsheet.test_for_excel import test_two_independent_checkers_accept_the_file as valid
from tests.support import files
from tests.support.judges import cells_of, plain_step
from xlife import XlifeError
from xlife.cli import main
from xlife.life.rules.pattern import Pattern, oriented

EMPTY = {"size": (12, 9), "random": 0}
GLIDER = {"size": (12, 9), "pattern": "glider"}


@given(boards, st.integers(0, 3), st.booleans())
def test_flip_comes_first_and_turns_are_clockwise(board, turns, flip):
    pattern = Pattern.of_cells(np.argwhere(board))
    expected = np.rot90(np.fliplr(pattern.board) if flip else pattern.board, -turns)
    assert np.array_equal(oriented(pattern, 90 * turns, flip=flip).board, expected)


@pytest.mark.parametrize("name", ["life.xlsm", "life.xlsx"])
@pytest.mark.thorough
def test_place_is_an_edit_that_wraps_on_a_torus(make, name):
    path = make(name, **GLIDER)
    before = set(xlife.step(path, 2).cells)
    assert main(["place", str(path), "block", "--at", "8,11"]) == 0
    state = xlife.show(path)
    assert (state.generation, set(state.cells) - before) == (2, {(0, 0), (0, 11), (8, 0), (8, 11)})
    assert set(xlife.step(path).cells) == plain_step(set(state.cells), (9, 12))
    assert xlife.back(path, 3).population == 5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("block --at 8,3", "the last place for it is 7,10"),
        ("block --at 9,0", "outside the arena"),
        ("block --at 3", "not a row and a column"),
        ("row-12 --at 0,0 --turn 90", "is 1x12 and does not fit"),
        ("block --at 0,0 --turn 45", "invalid choice"),
    ],
)
@pytest.mark.thorough
def test_place_refuses_and_changes_nothing(make, capsys, words, message):
    path = make(**EMPTY, edges="bounded")
    before = path.read_bytes()
    assert main(["place", str(path), *words.split()]) == 2
    assert (message in capsys.readouterr().err, path.read_bytes()) == (True, before)


@pytest.mark.parametrize("name", ["life.xlsm", "life.xlsx"])
@pytest.mark.thorough
def test_set_makes_the_workbook_that_new_would_with_the_same_game(make, name):
    path = make(name, **GLIDER)
    cells = set(xlife.step(path, 4).cells)
    speed = {"speed": 20} if name == "life.xlsm" else {}
    state = xlife.set_options(path, size=(16, 5), lang="uk", colours="night", **speed)
    assert (state.generation, set(state.cells)) == (4, {(r - 2, c + 2) for r, c in cells})
    model = make(f"new {name}", size=(16, 5), pattern="glider", lang="uk", colours="night", **speed)
    assert xlife.back(path, 4) == xlife.show(model)
    assert files.load(path).sheetnames == files.load(model).sheetnames
    assert controls(path) == controls(model)
    front, wanted = (looks(file)["LifeSheet"] for file in (path, model))
    assert (front[0].keys(), front[1:]) == (wanted[0].keys(), wanted[1:])
    assert xlife.check(path)[0].ok
    valid(path)


@pytest.mark.thorough
def test_set_keeps_the_users_sheets_with_their_references(make):
    path = make(**GLIDER)
    book = files.load(path, data_only=False, keep_vba=True)
    mine = book.create_sheet("Mine", 1)
    mine.append(["=SUM(Life!C5:N13)+Population", '="Life!A1"&workings!B4', "=SUM(Life:Help!A1)"])
    book.defined_names["Corner"] = DefinedName("Corner", attr_text="Life!$C$5")
    book["Life"]["C90"], book["Next"].title = "my note", "Sums"
    for entry in book.defined_names.values():
        entry.value = entry.value.replace("'Next'!", "Sums!")
    book.save(path)

    xlife.set_options(path, lang="ru")
    book = files.load(path, data_only=False)
    assert book.sheetnames[:3] == ["Жизнь", "Mine", "Ещё"]
    assert (book["Жизнь"]["C90"].value, "Sums" in book.sheetnames) == ("my note", True)
    assert next(book["Mine"].values) == (
        "=SUM('Жизнь'!C5:N13)+Population",
        "=\"Life!A1\"&'Расчёты'!B4",
        "=SUM('Жизнь:Справка'!A1)",
    )
    assert book.defined_names["Corner"].value == "'Жизнь'!$C$5"
    with pytest.raises(XlifeError, match="needs Жизнь!C90"):
        xlife.set_options(path, size=(12, 100))


@pytest.mark.thorough
def test_a_period_of_the_old_arena_is_not_claimed_for_the_new(make):
    path = make(size=(8, 8), pattern="glider")
    assert xlife.run(path).period == 32
    assert xlife.set_options(path, size=(10, 10)).period is None
    assert xlife.run(path).period == 40


@pytest.mark.parametrize("name", ["fifteen.xlsm", "fifteen.xlsx"])
@pytest.mark.thorough
def test_set_on_a_puzzle_of_format_1(frozen, name):
    path = frozen(name)
    assert xlife.show(path) == xlife.set_options(path, lang="ru")
    assert files.load(path).sheetnames[0] == "Пятнашки"
    assert xlife.move(path, "L").solved


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("life.xlsm", "--size 4x4", "would cut live cells"),
        ("life.xlsm", "--size 201x9", "choose a --size"),
        ("life.xlsm", "--speed 1001", "from 0 to 1,000"),
        ("life.xlsm", "", "nothing to set"),
        ("life.xlsx", "--speed 3", "has no speed"),
        ("fifteen.xlsm", "--size 5x5", "cannot go on at another size"),
        ("fifteen.xlsm", "--colours red", "only Life has colours"),
    ],
)
@pytest.mark.thorough
def test_set_refuses_and_changes_nothing(frozen, capsys, name, words, message):
    path = frozen(name)
    before = path.read_bytes()
    assert main(["set", str(path), *words.split()]) == 2
    assert (message in capsys.readouterr().err, path.read_bytes()) == (True, before)


@pytest.mark.thorough
def test_export_to_a_workbook_keeps_generation_language_speed_and_colours(make, tmp_path):
    path = make(**GLIDER, lang="uk", speed=3, colours="red")
    xlife.step(path, 5)
    xlife.export(path, tmp_path / "out.xlsm", after=2)
    book = files.load(tmp_path / "out.xlsm")
    kept = [files.value(book, name) for name in ("Generation", "XlifeLanguage", "Speed", "Colours")]
    assert kept == [7, "uk", 3, "червоний"]
    assert cells_of(files.values(book, "Arena")) == set(xlife.step(path, 2).cells)
