"""What a user has changed is kept through a rebuild, or else named."""

import logging
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import PatternFill
from pyopenvba import ExcelFile

import xlife
from tests.saved.test_repairing import controls
from tests.support import files
from tests.support.builds import Build
from tests.support.classic import through_libreoffice
from xlife import XlifeError
from xlife.saved.macros import has_only_our_macros
from xlife.saved.opening import open_with_buttons

SMALL = {"size": (12, 9), "random": 40}
MINE = "Public Sub Mine()\r\n    clicks = clicks + 1\r\nEnd Sub\r\n"
RED = PatternFill("solid", start_color="FF0000", end_color="FF0000")


def edited(path, change):
    book = files.load(path, data_only=False, keep_vba=path.suffix == ".xlsm")
    change(book)
    book.save(path)
    return path


def drifting_rule(book):
    """What NextGeneration holds where every cell takes after its neighbour in the north-west."""
    return [
        [f"={cell.offset(-1, -1).coordinate}*TorusOn" for cell in row]
        for row in files.cells(book, "Alive")
    ]


def write_drifting_rule(book):
    for cells, formulas in zip(
        files.cells(book, "NextGeneration"), drifting_rule(book), strict=True
    ):
        for cell, formula in zip(cells, formulas, strict=True):
            cell.value = formula


def formulas(path):
    return files.load(path, data_only=False)


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ((12, 9), {"lang": "uk"}),
        ((12, 9), {"size": (33, 10)}),
        pytest.param((3, 3), {"size": (6, 4), "lang": "ru"}, marks=pytest.mark.thorough),
        pytest.param((30, 9), {"size": (3, 3)}, marks=pytest.mark.thorough),
    ],
)
@pytest.mark.thorough
def test_a_rule_of_the_users_own_fills_the_new_block(make, before, change):
    path = edited(make(size=before, random=0), write_drifting_rule)
    xlife.set_options(path, **change)
    assert files.values(book := formulas(path), "NextGeneration") == drifting_rule(book)


@pytest.mark.parametrize(
    ("name", "version"), [("life.xlsm", 2), ("life.xlsm", 1), ("life.xlsx", 2)]
)
@pytest.mark.thorough
def test_a_released_workbook_keeps_its_rule_too(frozen, name, version):
    path = edited(frozen(name, version), write_drifting_rule)
    xlife.set_options(path, size=(16, 11))
    assert files.values(book := formulas(path), "NextGeneration") == drifting_rule(book)


@pytest.mark.thorough
def test_single_cells_are_kept_or_else_named(make):
    path = make(**SMALL)
    typed = {"NextGeneration": {(1, 1): "=1-AH5"}, "Speed": "=2*3", "RuleTable": {(0, 1): 1}}
    files.type_into(path, **typed, HelpTitle="My own title")
    before = path.read_bytes()
    with pytest.raises(XlifeError, match="your change to Next!C5 has no place"):
        xlife.set_options(path, size=(20, 20))
    assert path.read_bytes() == before
    xlife.set_options(path, lang="uk")
    book = formulas(path)
    assert files.values(book, "NextGeneration")[1][1] == "=1-AH5"
    assert files.values(book, "RuleTable")[0][1] == 1
    assert [files.value(book, name) for name in ("Speed", "HelpTitle")] == ["=2*3", "My own title"]


@pytest.mark.thorough
def test_repair_keeps_the_rule_and_lists_what_it_undoes(make):
    def change(book):
        write_drifting_rule(book)
        book["Next"]["B4"], book["Next"]["C4"] = None, "=#REF!+1"
        book["Help"]["B2"] = "Mine"
        book["Help"]["B4"].fill = RED

    path = edited(make(**SMALL), change)
    assert [note.partition(";")[0] for note in xlife.repair(path).notes] == [
        "your change to Help!B2 was undone",
        "your change to Next!B4:C4 was undone",
        "your formatting of Help!B4 was undone",
        "your own rule in Next!B5:M12, D4:M4 was kept",
    ]
    found = files.values(book := formulas(path), "NextGeneration")
    assert (found[1:], found[0][0][:16]) == (drifting_rule(book)[1:], "=INDEX(RuleTable")


@pytest.mark.thorough
def test_colours_and_conditional_formats_follow_their_cells(make):
    def change(book):
        (cell,), *_ = files.cells(book, "Population")
        cell.fill = RED
        book["Life"].conditional_formatting.add("C5:N13", FormulaRule(["C5>D6"], fill=RED))

    xlife.set_options(path := edited(make(**SMALL), change), size=(20, 16))
    book = formulas(path)
    assert files.cells(book, "Population")[0][0].fill.fgColor.rgb[2:] == "FF0000"
    rules = [
        (rule.priority, str(group.sqref), *rule.formula)
        for group in book["Life"].conditional_formatting
        for rule in group.rules
    ]
    assert min(rules) == (1, "C5:V20", "C5>D6")
    assert len({priority for priority, *_ in rules}) == len(rules)


@pytest.mark.thorough
def test_references_in_formulas_names_and_charts_follow(make):
    wanted = {
        "Life!C5:N13": "Life!C5:V20",
        "Life!$D$6": "Life!$H$9",
        "Life!C5:N5": "Life!C8:V8",
        "Life!A1:O14": "Life!A1:W21",
        "Life!C5:N100": "Life!C5:V107",
        "Life!C:N": "Life!C:V",
        "Life!$D:$D": "Life!$H:$H",
        "Life!Q6": "Life!Y6",
        "Life!Q5": "Life!Y5",
        "Life!A50": "Life!A50",
    }

    def change(book):
        mine = book.create_sheet("Mine")
        mine.append([f"=SUM({reference})" for reference in wanted])
        book.defined_names["Corner"] = files.name("Corner", "Life!$C$5:$D$6")
        (chart := LineChart()).add_data(Reference(book["Life"], 3, 5, 3, 13))
        mine.add_chart(chart)

    path = edited(make(**SMALL), change)
    assert files.cells(formulas(path), "Generation")[0][0].coordinate == "Q6"
    xlife.set_options(path, size=(20, 16), lang="ru")
    book = formulas(path)
    found = [cell.value.replace("'Жизнь'", "Life") for cell in book["Mine"][1]]
    assert found == [f"=SUM({reference})" for reference in wanted.values()]
    assert book.defined_names["Corner"].attr_text == "'Жизнь'!$G$8:$H$9"
    assert book["Mine"]._charts[0].series[0].val.numRef.f == "'Жизнь'!$G$5:$G$20"


@pytest.mark.thorough
def test_a_smaller_arena_cuts_off_only_what_lies_outside_it(make):
    def reading(formula):
        path = make(size=(12, 9), random=0)
        return edited(path, lambda book: book.create_sheet("Mine").append([formula]))

    xlife.set_options(path := reading("=SUM(Life!C9:N9)"), size=(6, 5))
    assert formulas(path)["Mine"]["A1"].value == "=SUM(Life!C7:H7)"
    with pytest.raises(XlifeError, match="reads Life!C5, which would be cut off"):
        xlife.set_options(reading("=Life!C5"), size=(6, 5))


def with_vba(path, module, change):
    with ExcelFile(path) as file:
        file.set_module(module, change(file.get_module(module)))
        file.save()
    return path


def with_my_sub(source):
    return source.replace("Option Explicit", "Option Explicit\r\nPrivate clicks As Long") + MINE


@pytest.mark.parametrize("version", [pytest.param(1, marks=pytest.mark.thorough), 2, 3])
@pytest.mark.thorough
def test_a_sub_that_was_added_to_our_module_is_kept(make, frozen, version):
    path = make(**SMALL) if version == 3 else frozen("life.xlsm", version)
    with_vba(path, "LifeButtons", with_my_sub)
    xlife.set_options(path, lang="ru")
    assert xlife.repair(path).notes == ()
    source = files.modules(path)["LifeButtons"]
    assert (source.count(MINE), "LifeUndo" in source) == (1, True)
    assert source.index("Private clicks") < source.index("Public Sub")


@pytest.mark.thorough
def test_a_changed_macro_is_kept_or_else_named(make, tmp_path):
    def change(source):
        return source.replace('Press "life_step"', 'Press "life_back"')

    path = with_vba(make(**SMALL), "LifeButtons", change)
    xlife.set_options(path, lang="ru")
    assert '"life_step"' not in files.modules(path)["LifeButtons"]
    later = Build(tmp_path)
    later.edit("saved/macros.toml", "Public Sub {macro}()\n", "Public Sub {macro}()\n    Beep\n")
    assert "your change to LifeButtons.lifestep" in later.run("set life.xlsm --lang en", 2)
    assert xlife.repair(path).notes == ("your change to the macro LifeButtons.lifestep was undone",)
    assert '"life_step"' in files.modules(path)["LifeButtons"]


@pytest.mark.parametrize(
    ("line", "is_ours"),
    [
        ('Attribute LIFE_NEXT.VB_Description = "The ""next"" board"', True),
        ('Attribute LIFE_NEXT.VB_ProcData.VB_Invoke_Func = " \\n21"', True),
        ('Attribute LIFE_NEXT.VB_Description = "a": Shell "calc"', False),
    ],
)
def test_what_excel_stores_of_macro_options_is_no_change(make, line, is_ours):
    def change(source):
        return source.replace("As Variant\r\n    On", f"As Variant\r\n{line}\r\n    On", 1)

    path = with_vba(make(**SMALL), "Functions", change)
    assert line in files.modules(path)["Functions"]
    book, game = open_with_buttons(path)
    assert has_only_our_macros(book.package, game) is is_ours


@pytest.mark.thorough
def test_an_earlier_format_that_lost_its_buttons_is_told_of_the_repair(make, frozen, caplog):
    files.type_into(path := frozen("life.xlsm", 2), Speed=3)
    with caplog.at_level("INFO", "xlife"):
        generation = xlife.step(path).generation
    assert "dropped its buttons; `xlife repair`" in caplog.text
    xlife.repair(path)
    assert controls(path) == controls(make("new.xlsm", size=(12, 9)))
    assert xlife.show(path).generation == generation


@pytest.mark.thorough
def test_the_next_command_puts_back_the_buttons_that_openpyxl_dropped(make):
    path = make(**SMALL)
    whole, macros = controls(path), files.modules(path)
    files.type_into(path, Speed=3)
    assert controls(path) != whole
    xlife.step(path)
    assert (controls(path), files.modules(path)) == (whole, macros)


@pytest.mark.thorough
def test_the_next_command_mends_what_libreoffice_saved_with_macros_off(make, tmp_path):
    path = make(**SMALL)
    (saved,) = through_libreoffice([path], "xlsm", tmp_path / "saved")
    assert xlife.step(saved) == xlife.step(path)
    assert controls(saved) == controls(path)
    assert files.load(saved).code_name == "ThisWorkbook"


def test_a_drawing_of_someones_own_is_backed_up_once_for_each_of_their_saves(tmp_path, caplog):
    book, path = Workbook(), tmp_path / "mine.xlsx"
    for row in range(6):
        book.active.append([int(row == 2 and column in (1, 2)) for column in range(6)])
    book.save(path)
    drawn = path.read_bytes()
    with caplog.at_level(logging.INFO, "xlife"):
        assert xlife.run(path, arena="A1:F6").population == 0
    xlife.step(path, arena="A1:F6")
    (backup,) = set(tmp_path.iterdir()) - {path}
    assert (backup.read_bytes(), str(backup) in caplog.text) == (drawn, True)
    book.save(path)
    xlife.step(path, arena="A1:F6", output=tmp_path / "other.xlsx")
    xlife.step(path, arena="A1:F6")
    assert len(list(tmp_path.glob("mine.backup*"))) == 2
    assert Path(backup).read_bytes() == drawn


@pytest.mark.thorough
def test_generations_that_a_new_size_drops_are_in_a_backup(make):
    path = make(size=(12, 9), pattern="glider")
    xlife.step(path, 4)
    xlife.set_options(path, size=(7, 7))
    assert not list(path.parent.glob("*.backup*"))
    xlife.step(path, 24)
    xlife.set_options(path, size=(5, 5))
    assert xlife.back(path.with_name("life.backup.xlsm"), 28).population == 5


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("=SUM(Life!P6:AB6)", "would move out of it"),
        ('=INDIRECT("Life!C"&5)', "cannot follow"),
        ('=HYPERLINK("#Life!T7","x")', "cannot follow"),
    ],
)
@pytest.mark.thorough
def test_a_reference_that_cannot_follow_is_refused(make, formula, words):
    path = edited(make(**SMALL), lambda book: book.create_sheet("Mine").append([formula]))
    with pytest.raises(XlifeError, match=words):
        xlife.set_options(path, size=(20, 15))


@pytest.mark.thorough
def test_a_reference_in_small_letters_follows(make):
    def add(book):
        cell = files.cells(book, "Population")[0][0].coordinate
        book.create_sheet("Mine").append([f"=Life!{cell.lower()}"])

    xlife.set_options(path := edited(make(**SMALL), add), size=(20, 15))
    book = files.load(path, data_only=False)
    assert book["Mine"]["A1"].value == f"=Life!{files.cells(book, 'Population')[0][0].coordinate}"


@pytest.mark.thorough
def test_a_fill_on_the_board_is_kept_or_named(make):
    path = edited(make(**SMALL), lambda book: setattr(book["Life"]["E7"], "fill", RED))
    with pytest.raises(XlifeError, match="Life!E7 has no place"):
        xlife.set_options(path, size=(20, 15))
    xlife.set_options(path, lang="uk")
    assert files.load(path).worksheets[0]["E7"].fill.start_color.rgb.endswith("FF0000")
    assert any("E7 was undone" in note for note in xlife.repair(path).notes)


@pytest.mark.thorough
def test_a_chart_of_the_same_data_does_not_replace_the_panels(make):
    def add(book):
        chart = LineChart()
        chart.add_data(Reference(book["Workings"], 5, 4, 5, 104))
        book["Life"].add_chart(chart, "CC10")

    xlife.set_options(path := edited(make(**SMALL), add), size=(20, 15))
    assert sum(name.startswith("xl/charts/chart") for name in files.parts(path)) == 2


@pytest.mark.thorough
def test_a_copy_does_not_name_the_python(make, tmp_path):
    path = make(**SMALL, portable=False)
    xlife.step(path, output=tmp_path / "a.xlsm")
    xlife.set_options(path, lang="ru", output=tmp_path / "b.xlsm")
    books = (files.load(one) for one in (path, tmp_path / "a.xlsm", tmp_path / "b.xlsm"))
    assert [bool(files.value(book, "PythonInterpreter")) for book in books] == [True, False, False]


@pytest.mark.thorough
def test_a_rule_with_a_helper_block_is_not_resized(make):
    def add(book):
        helper = book.create_sheet("Mine")
        for row, cells in enumerate(files.cells(book, "NextGeneration"), 1):
            for column, cell in enumerate(cells, 1):
                cell.value = f"=Mine!{helper.cell(row, column, 1).coordinate}"

    with pytest.raises(XlifeError, match="Next!B4:M12 has no place"):
        xlife.set_options(edited(make(**SMALL), add), size=(20, 15))
