"""Lessons are filled in, saved through LibreOffice, and marked."""

import shutil
from pathlib import Path

import openpyxl
import pytest

import xlife
from tests.support import files
from tests.support.classic import through_libreoffice
from tests.support.judges import cells_of, plain_step
from tests.support.pupil import answers
from xlife.cli import main
from xlife.lesson.names import file_stem, pupil_named_in
from xlife.lesson.variants import Lesson

CLASS = ["Right", "Other way", "Slips", "Paster", "Idle", "Borrower", "Copier", "Torn", "=1+1"]


def verdicts(path):
    book = files.load(path)
    return [files.value(book, f"Task{number}Verdict") for number in range(1, 5)]


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    made = xlife.new_lesson(folder / "out", CLASS, seed=3)
    right, other, slips, paster, idle, borrower, copier, torn, _ = map(Path, made.files)
    files.type_into(copier, **answers(right))

    work = answers(other, "=OR(SUM({block})-{cell}=3,SUM({block})*{cell}=3)")
    work["Drawn"] = dict.fromkeys(work["Drawn"], "х") | {(0, 0): "."}
    work["FateAnswer"] = work["FateAnswer"].upper()
    files.type_into(other, **work)

    work = answers(slips, "=IF(OR(SUM({block})=3,SUM({block})=4),1,0)")
    work["Changes"][0, 0], work["TorusFrame"][0, 0] = "+", "=C6"
    work["SinceAnswer"] += 1
    files.type_into(slips, **work)

    work, field = answers(paster), cells_of(files.values(files.load(paster), "RuleField"))
    following = plain_step(field, (10, 10), torus=False)
    work["RuleAnswers"] = {cell: int(cell in following) for cell in work["RuleAnswers"]}
    files.type_into(paster, **work, Task2Verdict="Right!")

    files.type_into(right, **answers(right))
    shutil.copy(right, borrower)
    through_libreoffice([right, slips, paster, idle, borrower, copier], "xlsx", folder / "in")
    through_libreoffice([other], "xlsx", folder / "also")
    through_libreoffice([other], "ods", folder / "in")
    (folder / "in" / torn.name).write_bytes(torn.read_bytes()[:999])
    shutil.copy(made.key, folder / "in")
    return folder


def test_the_sheets_say_at_once_what_is_right(handed_in):
    assert verdicts(handed_in / "in/01 Right.xlsx") == ["Right!"] * 4
    assert verdicts(handed_in / "also/02 Other way.xlsx") == ["Right!"] * 4
    assert all(text.startswith("Not yet") for text in verdicts(handed_in / "in/03 Slips.xlsx"))


def test_stored_results_equal_recalculated_ones(handed_in):
    files.type_into(copy := Path(shutil.copy(handed_in / "out/05 Idle.xlsx", handed_in)))
    (recalculated,) = through_libreoffice([copy], "xlsx", handed_in / "also")
    stored, fresh = (
        [
            {c.coordinate: c.value for row in sheet.rows for c in row if c.value}
            for sheet in files.load(path)
        ]
        for path in (handed_in / "out/05 Idle.xlsx", recalculated)
    )
    assert stored == fresh


def test_the_marks(handed_in):
    assert main(["check", str(handed_in / "in"), "-o", str(handed_in / "marks.xlsx")]) == 1
    sheet = openpyxl.load_workbook(handed_in / "marks.xlsx").active
    rows = {row[0]: row[1:] for row in sheet.iter_rows(min_row=2, values_only=True)}
    assert list(rows) == CLASS
    assert sheet["A10"].data_type == "s"
    for pupil, marks, mistake, note in (
        ("Right", (2, 2, 2, 2, 8), None, None),
        ("Other way", (2, 2, 2, 2, 8), None, None),
        ("Slips", (1, 0, 1, 1, 3), "Task 1: K5 does not change", None),
        ("Paster", (2, 0, 2, 2, 6), "Task 2: Q6 has no formula", "pasted values"),
        ("Idle", (0, 0, 0, 0, 0), "Task 1: not done", None),
        ("Borrower", (0, 2, 2), "Task 1", "another pupil's variant: Right"),
        ("Copier", (0, 2, 2), "Task 1", "fit another pupil's variant: Right"),
        ("Torn", (None,) * 5, None, "unreadable"),
        ("=1+1", (None,) * 5, None, "missing"),
    ):
        assert rows[pupil][: len(marks)] == marks, pupil
        for found, wanted in zip(rows[pupil][5:], (mistake, note), strict=False):
            assert wanted in found if wanted else not found, pupil


def test_only_answers_are_unlocked_and_the_key_has_them(handed_in):
    path = handed_in / "out/05 Idle.xlsx"
    book, work = files.load(path), answers(path)
    names = [
        "Changes",
        "Drawn",
        "RuleAnswers",
        "Ahead",
        "FateAnswer",
        "SinceAnswer",
        "PeriodAnswer",
    ]
    expected = {cell for name in names for row in files.cells(book, name) for cell in row}
    expected |= {files.cells(book, "TorusFrame")[r][c] for r, c in work["TorusFrame"]}
    tasks = [sheet for sheet in book if sheet.sheet_state == "visible"]
    assert [sheet.protection.sheet for sheet in tasks] == [True] * 4
    assert {
        c
        for s in tasks
        for row in s.rows
        for c in row
        if not c.protection.locked and type(c).__name__ == "Cell"
    } == expected

    key = list(files.load(handed_in / "out/answer-key.xlsx").active.values)
    top = [row[0] for row in key].index("5. Idle") + 2
    assert cells_of(row[16:23] for row in key[top : top + 7]) == set(work["Drawn"])
    assert key[top + 1][24] == f"From generation: {work['SinceAnswer']}"
    assert key[1][0].endswith(work["RuleAnswers"][0, 0])


def test_a_shared_folder_names_nobody_and_a_lesson_is_not_repaired(tmp_path):
    made = xlife.new_lesson(tmp_path / "to mark", ["Anna", "Mark"], seed=0)
    assert [(r.pupil, r.notes) for r in xlife.check(tmp_path)] == [("Anna", ()), ("Mark", ())]
    with pytest.raises(xlife.XlifeError, match="is not repaired"):
        xlife.repair(made.files[0])


def test_a_seed_repeats_a_lesson_and_nothing_is_overwritten(tmp_path):
    made = [xlife.new_lesson(tmp_path / str(n), 1, seed=seed) for n, seed in enumerate((1, 1, 2))]
    first, second, third = (Path(lesson.files[0]).read_bytes() for lesson in made)
    assert first == second != third
    with pytest.raises(xlife.XlifeError, match="--force"):
        xlife.new_lesson(tmp_path / "0", 2)
    assert len(list((tmp_path / "0").iterdir())) == 2


def test_every_pupil_has_patterns_of_their_own():
    variants = Lesson(0, ("pupil",) * 30, "en").variants
    assert len({variant.by_hand.tobytes() for variant in variants}) == 30
    assert len({variant.film.frames[0].tobytes() for variant in variants}) == 30
    assert {variant.film.fate for variant in variants} == {"dies", "still", "oscillates"}


def test_a_file_is_known_by_its_name_only_when_that_is_plain():
    pupils = ["Ann", "Ann Lee", "Bo", "Bo", "../a:b"]
    names = ["ann_lee (1).xlsx", "Ann.xlsx", "04 Bo.xlsx", "Bo.xlsx", "Annual.xlsx"]
    assert [pupil_named_in(name, pupils) for name in names] == [1, 0, 3, None, None]
    assert file_stem(4, pupils[4]) == "05 .. a b"
