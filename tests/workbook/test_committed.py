"""The files in `workbooks/` are what the code makes today."""

from pathlib import Path

import pytest

from tests.support import files

FOLDER = Path(__file__).parents[2] / "workbooks"


@pytest.mark.parametrize("name", ["life.xlsm", "fifteen.xlsm"])
def test_a_committed_workbook_is_fresh(make, make_puzzle, name):
    """If this fails, rebuild them: see docs/architecture.md."""
    fresh, committed = make() if name == "life.xlsm" else make_puzzle(), FOLDER / name
    expected, found = files.parts(fresh), files.parts(committed)
    # The bytes of the VBA project depend on the library's version; its sources don't.
    del expected["xl/vbaProject.bin"], found["xl/vbaProject.bin"]
    assert [part for part in expected | found if expected.get(part) != found.get(part)] == []
    assert files.modules(committed) == files.modules(fresh)
    assert files.values(files.load(committed), "PythonInterpreter") == [[None, None]]
