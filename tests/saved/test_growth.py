"""A later xlife with more content takes the workbooks that an earlier one has saved."""

import json

import pytest
from openpyxl.workbook.defined_name import DefinedName

import xlife
from tests.saved.test_repairing import looks
from tests.support import files
from tests.support.builds import Build

PATTERN = 'newcomer = { group = "small", lifespan = 1, rle = "2o$o!" }\nacorn ='
FORMULA = '    "Newcomer": Formula("2*Population", lambda f: 2 * f.play.record.population),\n'
TEXTS = '[messages.newcomer]\nen = "New."\n\n[help.newcomer_heading]\nen = "New"\n\n'
TEXTS += '[help.newcomer]\nen = "More help."\n\n[messages.'
# Each goes in near the top of its table, and so moves all that follows.
ADDITIONS = {
    "pattern": [("life/rules/library.toml", "acorn =", PATTERN)],
    "language": [("frame/texts.py", '"ru": ', '"pl": "pl-PL", "ru": ')],
    "text": [("life/texts.toml", "[messages.", TEXTS)],
    "wording": [("life/texts.toml", 'en = "Coming births"', 'en = "Born"')],
    "formula": [
        (
            "life/workbook/formulas.py",
            '    "RuleTidy": Formula(',
            f'{FORMULA}    "RuleTidy": Formula(',
        ),
        ("life/workbook/plain_formulas.py", '"""RuleTidy', '"""Newcomer RuleTidy'),
    ],
}


def grown(folder, additions):
    build = Build(folder)
    for addition in additions:
        for edit in ADDITIONS[addition]:
            build.edit(*edit)
    return build


def add_own_cells(path):
    """Give the user a name that the later xlife needs, and a formula on a cell that it moves."""
    book = files.load(path, data_only=False, keep_vba=path.suffix == ".xlsm")
    cell, mine = files.cells(book, "GenerationNow")[0][0], book.create_sheet("Mine")
    mine.append([7, "=Newcomer*2", f"='{cell.parent.title}'!{cell.coordinate}"])
    book.defined_names["Newcomer"] = DefinedName("Newcomer", attr_text="Mine!$A$1")
    cell.parent["Z200"] = "my note"
    book.save(path)


def assert_it_is_whole(build, path, *, needs_the_name):
    state = xlife.show(path)
    add_own_cells(path)
    assert json.loads(build.run(f"step {path.name} --json"))["generation"] == state.generation + 1
    assert files.load(path)["Mine"]["A1"].value == 7
    printed = build.run(f"set {path.name} --size 14x11")
    assert ("Newcomer is now MyNewcomer" in printed) == needs_the_name
    book = files.load(path, data_only=False)
    cell = files.cells(book, "GenerationNow")[0][0]
    assert [one.value for one in book["Mine"][1]] == [
        7,
        "=MyNewcomer*2" if needs_the_name else "=Newcomer*2",
        f"='{cell.parent.title}'!{cell.coordinate}",
    ]
    assert cell.parent["Z200"].value == "my note"
    assert json.loads(build.run(f"back {path.name} --json"))["population"] == state.population


@pytest.mark.parametrize("addition", ADDITIONS)
@pytest.mark.thorough
def test_each_addition_leaves_todays_workbook_whole(make, tmp_path, addition):
    path = make(size=(12, 9), pattern="glider")
    assert_it_is_whole(grown(tmp_path, [addition]), path, needs_the_name=addition == "formula")


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("life.xlsm", 2),
        pytest.param("life.xlsx", 2, marks=pytest.mark.thorough),
        pytest.param("life.xlsm", 1, marks=pytest.mark.thorough),
        pytest.param("life.xlsx", 1, marks=pytest.mark.thorough),
    ],
)
def test_all_of_them_leave_a_released_workbook_whole(frozen, tmp_path, name, version):
    assert_it_is_whole(grown(tmp_path, ADDITIONS), frozen(name, version), needs_the_name=True)


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.thorough
def test_a_repair_brings_the_new_content_and_leaves_none_of_the_old_tables(
    frozen, tmp_path, version
):
    build, path = grown(tmp_path, ADDITIONS), frozen("life.xlsm", 2)
    if version == 3:
        xlife.repair(path)
    kept = files.values(files.load(path), "OwnPatterns")
    assert json.loads(build.run("repair life.xlsm --json"))["notes"] == []
    build.run("new life new.xlsm --size 12x9 --lang uk --colours night --portable")
    found, wanted = looks(path), looks(tmp_path / "new.xlsm")
    for sheet in ("HelpSheet", "LibrarySheet", "ListsSheet", "TextsSheet"):
        assert found[sheet] == wanted[sheet], sheet
    book = files.load(path)
    assert files.values(book, "OwnPatterns") == kept
    assert files.value(book, "Newcomer") == 2 * xlife.show(path).population
    assert "newcomer" in [row[0] for row in files.values(book, "Library")]
