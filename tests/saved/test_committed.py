"""The files in `workbooks/` are what the code makes today, and those of format 1 still play."""

from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest

import xlife
from tests.support import files
from tests.support.judges import plain_step
from xlife.cli.demo import makers

WORKBOOKS = Path(__file__).parents[2] / "workbooks"


@pytest.mark.parametrize("name", makers(portable=True))
@pytest.mark.parametrize(
    "language", ["en", *(pytest.param(code, marks=pytest.mark.thorough) for code in ("ru", "uk"))]
)
def test_a_committed_workbook_is_fresh(tmp_path, name, language):
    """If this fails: xlife demo workbooks --lang all --portable --force"""
    fresh, committed = tmp_path / name, WORKBOOKS / language.replace("en", "") / name
    makers(portable=True)[name](fresh, lang=language)
    expected, found = files.parts(fresh), files.parts(committed)
    # The bytes of the VBA project depend on the library's version; its sources don't.
    if expected.pop("xl/vbaProject.bin", None):
        del found["xl/vbaProject.bin"]
        assert files.modules(committed) == files.modules(fresh)
    assert [part for part in expected | found if expected.get(part) != found.get(part)] == []
    assert not any(b"INTERPRETER" in data for data in found.values())


@pytest.mark.parametrize("name", ["lesson.xlsx", "lesson-fifteen.xlsx", "fifteen.xlsx"])
def test_no_typed_letter_is_completed_to_the_caption_above_it(name):
    above = [
        upper.value
        for sheet in openpyxl.load_workbook(WORKBOOKS / "ru" / name)
        for column in sheet.iter_cols()
        for upper, cell in pairwise(column)
        if upper.data_type == "s" and upper.protection.locked and not cell.protection.locked
    ]
    assert above
    assert [text for text in above if text[0].isalpha()] == []


@pytest.mark.parametrize("name", ["life.xlsm", "life.xlsx"])
def test_life_of_format_1(frozen, name):
    path = frozen(name)
    state = xlife.show(path)
    assert (state.generation, state.rule, state.edges) == (5, "B36/S23", "bounded")
    assert set(xlife.step(path).cells) == plain_step(set(state.cells), (9, 12), "B36/S23", False)
    xlife.repair(path)
    assert xlife.back(path, 6).population == 40
    assert xlife.check(path)[0].ok


@pytest.mark.parametrize("name", ["fifteen.xlsm", "fifteen.xlsx"])
def test_the_puzzle_of_format_1(frozen, name):
    path = frozen(name)
    assert xlife.show(path).moves == 1
    xlife.repair(path)
    assert xlife.move(path, "L").solved
    assert xlife.back(path, 2).tiles == ((1, 2, 3), (4, 0, 6), (7, 5, 8))


def test_a_lesson_of_format_1_is_marked_on_the_same_variant(frozen):
    (report,) = xlife.check(frozen("lesson.xlsx"))
    assert (report.pupil, report.marks) == ("Pupil 02", (2, 2, 2, 2))
