"""Which macros `xlife open` runs unasked."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from pyopenvba import ExcelFile

import xlife
from tests.support import files
from tests.support.tools import require
from xlife.spreadsheet.package import Package
from xlife.spreadsheet.vba_project import fingerprint_in, has_only_our_macros

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "xlife/saved/released.toml"
GAMES = ["life", "fifteen"]


def is_trusted(path, game):
    return has_only_our_macros(Package(path.read_bytes()), game)


@pytest.mark.parametrize("game", GAMES)
def test_a_released_workbook_is_trusted_as_it_is_and_after_a_repair(frozen, game):
    path = frozen(f"{game}.xlsm")
    assert is_trusted(path, game)
    xlife.repair(path)
    assert is_trusted(path, game)


@pytest.mark.parametrize("game", GAMES)
def test_todays_macros_are_on_record_for_the_releases_to_come(make, make_puzzle, game):
    path = make(size=(12, 9)) if game == "life" else make_puzzle()
    today = fingerprint_in(Package(path.read_bytes()))
    recorded = tomllib.loads(RECORD.read_text("utf-8"))[game]
    assert today in recorded, f'add "{today}" to the list `{game}` in {RECORD.name}'


def test_no_fingerprint_that_was_ever_committed_is_lost():
    require("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this copy has no history")
    command = ["git", "log", "--follow", "--patch", "--format=", "--", RECORD]
    history = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.decode()
    recorded = tomllib.loads(RECORD.read_text("utf-8")).values()
    assert set(re.findall(r"\b[0-9a-f]{64}\b", history)) <= set().union(*recorded)


@pytest.mark.parametrize(
    ("edit", "trusted"),
    [
        (str.upper, True),
        (lambda code: code.replace("    ", "\t"), True),
        (lambda code: code + "Sub Auto_Open()\r\nEnd Sub\r\n", False),
        (lambda code: code.replace("86400", "86401"), False),
        (lambda code: "", False),
    ],
)
def test_only_what_excels_editor_changes_by_itself_keeps_the_trust(frozen, edit, trusted):
    path = frozen("life.xlsm")
    body = files.modules(path)["Pace"].partition("\n")[2]
    with ExcelFile(path) as file:
        file.set_module("Pace", edit(body))
        file.save()
    assert is_trusted(path, "life") == trusted


def test_one_games_macros_are_not_trusted_as_the_others(frozen):
    assert not is_trusted(frozen("life.xlsm"), "fifteen")
