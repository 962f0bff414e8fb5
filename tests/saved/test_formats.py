"""The frozen workbooks of each release play, resize and repair, and lose nothing."""

import pytest

import xlife
from tests.support import files
from tests.support.classic import through_libreoffice
from tests.support.judges import plain_step
from xlife import XlifeError
from xlife.saved.editing import editing

GAMES = ["life.xlsm", "life.xlsx", "fifteen.xlsm", "fifteen.xlsx"]
each_release = pytest.mark.parametrize("version", [1, 2])


def press(path, request):
    with editing(path) as saved:
        saved.game.answer(saved.sheet, request)
    return xlife.show(path)


def format_in(path):
    return files.value(files.load(path), "XlifeFormat")


@each_release
@pytest.mark.parametrize("name", GAMES[:2])
@pytest.mark.thorough
def test_life_steps_and_repairs(frozen, name, version):
    path = frozen(name, version)
    state = xlife.show(path)
    assert (state.generation, state.rule, state.edges) == (5, "B36/S23", "bounded")
    assert set(xlife.step(path).cells) == plain_step(set(state.cells), (9, 12), "B36/S23", False)
    assert format_in(path) == version
    assert (xlife.repair(path).notes, format_in(path)) == ((), 3)
    assert xlife.back(path, 6).population == 40
    assert xlife.check(path)[0].ok


@each_release
@pytest.mark.parametrize("name", GAMES[:2])
@pytest.mark.thorough
def test_life_resizes_with_its_history(frozen, name, version):
    path = frozen(name, version)
    start = xlife.back(path, 5, output=path.with_stem("start"))
    assert xlife.set_options(path, size=(16, 11), lang="en").generation == 5
    assert set(xlife.back(path, 5).cells) == {(row + 1, column + 2) for row, column in start.cells}
    titles = files.load(path).sheetnames
    assert (titles[0], "Help" in titles) == ("Life", True)


@each_release
@pytest.mark.parametrize("name", GAMES[2:])
@pytest.mark.thorough
def test_the_puzzle_plays_and_repairs(frozen, name, version):
    path = frozen(name, version)
    assert xlife.move(path, "L").solved
    assert (xlife.back(path).moves, format_in(path)) == (1, version)
    assert xlife.repair(path).notes == ()
    assert xlife.back(path).tiles == ((1, 2, 3), (4, 0, 6), (7, 5, 8))
    assert xlife.check(path)[0].ok


@pytest.mark.parametrize("rebuild", [xlife.show, xlife.repair], ids=["as it is", "repaired"])
@pytest.mark.thorough
def test_undo_and_a_kept_pattern_survive(frozen, rebuild):
    rebuild(path := frozen("life.xlsm", 2))
    glider = press(path, "life_undo")
    assert (glider.generation, glider.population, glider.rule) == (2, 5, "B3/S23")
    assert xlife.back(path, 2).population == 5
    press(path, "life_clear")
    xlife.set_options(path, size=(20, 20))
    files.type_into(path, Pattern="Mine")
    assert xlife.identify(press(path, "life_load")).apgcode == "xq4_153"


@pytest.mark.parametrize("rebuild", [xlife.show, xlife.repair], ids=["as it is", "repaired"])
@pytest.mark.thorough
def test_the_best_time_the_clock_and_the_former_game_survive(frozen, rebuild):
    rebuild(path := frozen("fifteen.xlsm", 2))
    xlife.set_options(path, lang="ru")
    assert files.value(files.load(path), "Clock") == "0:09"
    assert press(path, "fifteen_redo").tiles == ((1, 2, 3), (4, 5, 6), (0, 7, 8))
    press(path, "fifteen_restart")
    assert press(path, "fifteen_undo").solved
    assert files.value(files.load(path), "Best") == "4 · 0:17"


@pytest.mark.parametrize(
    ("name", "version"), [("lesson.xlsx", 1), ("lesson.xlsx", 2), ("lesson-fifteen.xlsx", 2)]
)
def test_a_lesson_is_marked_on_the_same_variant(frozen, name, version):
    (report,) = xlife.check(frozen(name, version))
    assert (report.pupil, report.marks) == ("Pupil 02", (2, 2, 2, 2))


@pytest.mark.parametrize("ending", [".xlsx", "-fifteen.xlsx"])
def test_an_answer_key_names_the_absent(frozen, tmp_path, ending):
    frozen(f"lesson{ending}", 2), frozen(f"key{ending}", 2)
    absent = [report.pupil for report in xlife.check(tmp_path) if not report.path]
    assert absent == ["Pupil 01", "Pupil 03"]


@each_release
@pytest.mark.thorough
def test_a_users_change_is_told_from_what_the_release_wrote(frozen, version):
    path = frozen("life.xlsm", version)
    files.type_into(path, NextGeneration={(1, 1): "=1"}, Texts={(2, 1): "My words"})
    notes = xlife.repair(path).notes
    assert [note.partition("!")[2].split()[0] for note in sorted(notes, key=len)] in (
        ["C5", "B3"],
        ["B3", "C5"],
    )


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.thorough
def test_libreoffices_save_is_not_taken_for_a_change(frozen, tmp_path, name, version):
    path = frozen(name, min(version, 2))
    if version == 3:
        xlife.repair(path)
    (saved,) = through_libreoffice([path], path.suffix[1:], tmp_path / "saved")
    assert xlife.repair(saved, output=saved.with_stem("repaired")).notes == ()
    assert xlife.set_options(saved, lang="uk") == xlife.show(path)


@pytest.mark.parametrize("typed", [{"XlifeNames": None}, {"XlifeRecord": "[1"}])
@pytest.mark.thorough
def test_a_spoilt_record_is_repaired(make_puzzle, typed):
    path = make_puzzle(size=(3, 2))
    state = xlife.show(path)
    files.type_into(path, **typed)
    if "XlifeNames" in typed:
        with pytest.raises(XlifeError, match="xlife repair"):
            xlife.move(path, "")
    assert xlife.repair(path).notes == ()
    assert xlife.set_options(path, lang="uk") == state


@pytest.mark.parametrize(("name", "version"), [("tiny.xlsm", 1), ("tiny.xlsx", 2)])
@pytest.mark.thorough
def test_tables_that_followed_the_boards_size_are_no_edit(frozen, name, version):
    assert xlife.repair(frozen(name, version)).notes == ()


@pytest.mark.thorough
@pytest.mark.parametrize("rebuild", [xlife.show, xlife.repair], ids=["as it is", "repaired"])
def test_the_cards_of_kept_patterns_have_their_titles_however_wide_they_are(frozen, rebuild):
    rebuild(path := frozen("life.xlsm", 2))
    xlife.step(path)
    titles = files.values(files.load(path), "OwnTitles")
    assert [title for title in titles[0] + titles[-1] if title] == ["Mine"]
