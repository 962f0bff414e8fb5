"""A user's formulas that call the worksheet functions, with no spreadsheet program."""

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

import xlife
from tests.support import files
from tests.support.judges import cells_of, plain_step, rows_of

SHAPE = (9, 12)


def with_sheet(path, **formulas):
    book = files.load(path, data_only=False, keep_vba=True)
    sheet = book.create_sheet("Mine")
    for place, text in formulas.items():
        first, _, last = place.partition("_")
        sheet[first] = ArrayFormula(f"{first}:{last}", text) if last else text
    book.save(path)
    return path


def test_their_results_are_stored_after_a_step(make):
    path = with_sheet(
        make(size=(12, 9), random=40),
        A1_L9="=LIFE_NEXT(Arena)",
        A11="=SUM(LIFE_AFTER(LIFE_NEXT(Arena),1+1,Rule,FALSE)*2)",
        B11="=SUM(A1:L9)+0.5",
        C11='=IF(LIFE_PERIOD(LIFE_PATTERN("blinker"))>0,"repeats","")',
        D11="=INDEX(life_populations(Arena,3),2)",
        E11='=SUM(LIFE_NEXT(--(Arena=1),"B2/S"))',
        F11="=SUM(MOD(LIFE_NEXT(Arena),2))",
        G11='=SUM(LIFE_PATTERN("300o!"))',
    )
    for _ in range(2):
        now = set(xlife.step(path).cells)
        sheet, following = files.load(path)["Mine"], plain_step(now, SHAPE)
        assert cells_of([[cell.value for cell in row] for row in sheet["A1:L9"]]) == following
        later = plain_step(plain_step(following, SHAPE, torus=False), SHAPE, torus=False)
        seeds = plain_step(now, SHAPE, "B2/S")
        assert [cell.value for cell in sheet[11][:6]] == [
            2 * len(later),
            len(following) + 0.5,
            "repeats",
            len(following),
            len(seeds),
            None,
        ]


def test_the_puzzles_too(make_puzzle):
    path = make_puzzle(tiles="1 2 3 0 4 5", size=(3, 2))
    with_sheet(
        path, A1='=FIFTEEN_SOLVE(FIFTEEN_MOVE(Board,"R"))&"!"', B1="=FIFTEEN_DISTANCE(Board)"
    )
    xlife.move(path, "L")
    assert [cell.value for cell in files.load(path)["Mine"][1]] == ["LL!", 1]
    assert xlife.check(path)[0].ok


@pytest.mark.parametrize(
    ("formula", "verdict", "problem"),
    [
        ("=SUM(LIFE_NEXT(Arena))", "right", ""),
        ('=SUM(LIFE_NEXT(Arena,"B9"))', "wrong", "Mine!A1 is refused: Write the rule"),
        ("=LIFE_AFTER(Arena)", "wrong", "takes other arguments"),
        ('=IF(B1="","",SUM(LIFE_PATTERN(B1)))', "right", ""),
        ('=IFERROR(SUM(LIFE_NEXT(Arena,"x")),0)', "right", ""),
        ('=SUM(LIFE_NEXT(LIFE_PATTERN("x")))', "wrong", "is refused"),
        ("=KURT(LIFE_NEXT(Arena))", "unknown", "KURT"),
    ],
)
def test_check_judges_them(make, formula, verdict, problem):
    (report,) = xlife.check(with_sheet(make(size=(12, 9), random=40), A1=formula))
    assert report.verdict == verdict
    assert problem in (report.problem or "")


@pytest.mark.parametrize(
    ("formula", "right", "tampered", "verdict"),
    [
        ("=SUM(LIFE_NEXT(Arena))+1000", b"<v>1004<", b"<v>7<", "wrong"),
        ("=LIFE_PERIOD(Arena)=1", b"=1</f><v>1<", b"=1</f><v>0<", "wrong"),
        ('="p"&LIFE_PERIOD(Arena)', b"<v>p1<", b"<v>p2<", "unknown"),
    ],
)
@pytest.mark.thorough
def test_check_finds_a_stored_result_that_is_not_so(make, formula, right, tampered, verdict):
    xlife.step(path := with_sheet(make(size=(12, 9), pattern="block"), A1=formula))
    assert xlife.check(path)[0].ok
    (part,) = [name for name, data in files.parts(path).items() if right in data]
    files.replace_in(path, part, right, tampered)
    (report,) = xlife.check(path)
    assert (report.verdict, report.problem[:13]) == (verdict, "Mine!A1 shows")


@pytest.mark.parametrize(
    ("laws", "verdict"), [("", "right"), (",,FALSE", "right"), (',"B36/S23"', "wrong")]
)
@pytest.mark.thorough
def test_a_next_generation_by_the_function_is_tried_on_fresh_boards(make, tmp_path, laws, verdict):
    book = openpyxl.Workbook()
    for row in rows_of({(1, 1)}, (6, 6)):
        book.active.append(row)
    book.active["J1"] = ArrayFormula("J1:O6", f"=LIFE_NEXT(A1:F6{laws})")
    book.save(tmp_path / "a.xlsx")
    assert xlife.check(tmp_path / "a.xlsx")[0].verdict == verdict
    if "FALSE" not in laws:
        ours = with_sheet(make(size=(12, 9), random=40), A1_L9=f"=LIFE_NEXT(Arena{laws})")
        assert xlife.check(ours, next="Mine!A1")[0].verdict == verdict
