"""Changing a saved file: other programs' ways of writing it, and losing nothing."""

import os
import re
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

import xlife
from tests.support import files
from tests.support.classic import ONES, classic
from xlife import XlifeError
from xlife.life import actions
from xlife.saved.editing import editing
from xlife.spreadsheet.cells.area import Area, parse_area

SMALL = {"size": (12, 9), "random": 40}
FRONT, TYPES, LINKS = (
    "xl/worksheets/sheet1.xml",
    "[Content_Types].xml",
    "xl/_rels/workbook.xml.rels",
)
BOMB = b'<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
sides = st.integers(1, 8000)


@given(st.builds(Area, st.text("aЖ '!$", min_size=1, max_size=5), sides, sides, sides, sides))
def test_an_area_survives_its_spelling(area):
    assert parse_area(area.qualified) == area
    assert area.relative.startswith(f"{get_column_letter(area.left)}{area.top}")


def add_part(path, kind, content):
    relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="{kind}" Type="{relationships}/{kind}" Target="{kind}.xml"/>'
    files.replace_in(path, LINKS, b"</Relationships>", f"{link}</Relationships>".encode())
    entry = f'<Override PartName="/xl/{kind}.xml" ContentType="application/{kind}+xml"/>'
    files.replace_in(path, TYPES, b"</Types>", f"{entry}</Types>".encode())
    files.write_parts(path, {**files.parts(path), f"xl/{kind}.xml": content})


def test_a_step_leaves_controls_macros_and_styles_byte_for_byte(make):
    path = make(**SMALL)
    before = files.parts(path)
    xlife.step(path)
    after = files.parts(path)
    assert before.keys() == after.keys()
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {
        "xl/charts/chart1.xml",
        *(f"xl/worksheets/sheet{n}.xml" for n in (1, 2, 7, 8, 9)),
    }


def test_shared_strings_and_a_calculation_chain_as_excel_writes_them(make):
    path = make(**SMALL)
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    rich = "<si><r><t>B36</t></r><r><t>/S23</t></r><rPh><t>x</t></rPh></si>"
    add_part(path, "sharedStrings", f'<sst xmlns="{main}">{rich}</sst>')
    add_part(path, "calcChain", f'<calcChain xmlns="{main}"/>')
    more = FRONT.replace("1", "2")
    files.replace_in(path, more, b't="inlineStr"><is><t>B3/S23</t></is>', b't="s"><v>0</v>')
    assert xlife.step(path).rule == "B36/S23"
    assert not any(b"calcChain" in name.encode() + data for name, data in files.parts(path).items())


def test_cells_with_no_address_and_cells_that_are_missing(make):
    path, reference = make(**SMALL), make("reference.xlsm", **SMALL)
    contents = files.parts(path)
    sheet = re.sub(rb'<c r="[C-N]\d+" s="\d+"( t="n")?/>', b"", contents[FRONT])
    sheet = re.sub(rb'<row r="\d+"', b"<row", sheet)
    assert len(sheet) < len(contents[FRONT]) - 1000
    files.write_parts(path, {**contents, FRONT: sheet})
    xlife.step(path)
    assert xlife.show(path) == xlife.step(reference)


@pytest.mark.thorough
def test_users_formulas_keep_a_result_only_where_it_is_right(make):
    path = make(**SMALL)
    book = files.load(path, data_only=False, keep_vba=True)
    formulas = {"Apart": "=NOSUCH(7)", "Mine": "=Population*2", "Onward": "=Mine!A1+0"}
    for title, formula in (formulas | {"Doubtful": "=Generation+LEN(TRIM(1))"}).items():
        book.create_sheet(title)["A1"] = formula
    book.save(path)
    xlife.step(path, 0)
    contents = files.parts(path)
    for part in (
        f"xl/worksheets/sheet{number}.xml"
        for number in range(len(book.worksheets) - 3, len(book.worksheets) + 1)
    ):
        contents[part] = re.sub(rb"<v ?/>|<v></v>", b"<v>80</v>", contents[part])
    files.write_parts(path, contents)

    twice = 2 * xlife.step(path).population
    assert twice != 80
    assert [sheet["A1"].value for sheet in files.load(path).worksheets[-4:]] == [
        80,
        twice,
        twice,
        None,
    ]
    assert files.load(path, data_only=False)["Mine"]["A1"].value == "=Population*2"


@pytest.mark.thorough
def test_a_million_empty_rows_are_kept_but_not_parsed(make):
    path = make(**SMALL)
    rows = b"".join(b'<row r="%d" ht="9" customHeight="1"/>' % row for row in range(99, 2**20 + 1))
    files.replace_in(path, FRONT, b"</sheetData>", rows + b"</sheetData>")
    with editing(path) as saved:
        actions.step(saved.sheet)
    assert len(saved.book.worksheet("Life").root.find("{*}sheetData")) < 150_000
    assert (xlife.show(path).generation, rows in files.parts(path)[FRONT]) == (1, True)


def test_a_zip_bomb_is_refused_unopened(make, monkeypatch):
    path = make(**SMALL)
    monkeypatch.setattr("xlife.spreadsheet.xlsx.package.MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr("xlife.spreadsheet.xlsx.package._unpacked", None)
    with pytest.raises(XlifeError, match="unpacks to over"):
        xlife.show(path)


@pytest.mark.parametrize("moment", ["os.fsync", "shutil.copymode", "pathlib.Path.replace"])
@pytest.mark.thorough
def test_a_kill_leaves_the_old_file_and_no_lock(make, moment):
    path = make(**SMALL)
    script = f"import os, pathlib, shutil, sys, xlife; {moment} = lambda *_: os._exit(9); "
    assert subprocess.call([sys.executable, "-c", script + "xlife.step(sys.argv[1])", path]) == 9
    assert xlife.step(path).generation == 1


def test_nothing_is_overwritten_without_force(make):
    source, other = make(**SMALL), make("other.xlsm")
    before = source.read_bytes(), other.read_bytes()
    for attempt in (lambda: xlife.step(source, output=other), lambda: xlife.new_life(other)):
        with pytest.raises(XlifeError, match="--force"):
            attempt()
    assert (source.read_bytes(), other.read_bytes()) == before
    xlife.step(source, output=other, force=True)
    assert (source.read_bytes(), xlife.show(other).generation) == (before[0], 1)


@pytest.mark.parametrize(
    ("marker", "program"), [("~$life.xlsm", "Excel"), (".~lock.life.xlsm#", "LibreOffice")]
)
def test_a_file_that_is_open_is_read_but_not_written(make, marker, program):
    path = make(**SMALL)
    path.with_name(marker).touch()
    with pytest.raises(XlifeError, match=f"open in {program}"):
        xlife.step(path)
    assert xlife.show(path).generation == 0


def test_a_read_only_file_is_refused(make):
    path = make(**SMALL)
    path.chmod(0o444)
    with pytest.raises(XlifeError, match="read-only"):
        xlife.step(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_permissions_and_links_survive(make):
    path = make(**SMALL)
    path.chmod(0o640)
    link = path.with_name("link.xlsm")
    link.symlink_to(path)
    xlife.step(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, xlife.show(path).generation) == (
        True,
        0o640,
        1,
    )


def test_a_full_disk_leaves_the_old_file_and_no_litter(make, monkeypatch):
    path = make(**SMALL)
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(XlifeError, match="unchanged: No space"):
        xlife.step(path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.thorough
def test_commands_at_once_lose_no_step(make):
    path = make(**SMALL)
    command = [sys.executable, "-m", "xlife", "step", path]
    assert [p.wait() for p in [subprocess.Popen(command) for _ in range(4)]] == [0] * 4
    assert xlife.show(path).generation == 4


def test_a_save_by_another_program_during_a_command_is_not_overwritten(make):
    path = make(**SMALL)
    with pytest.raises(XlifeError, match="changed it meanwhile"), editing(path):
        files.type_into(path, Generation=9)
    assert xlife.show(path).generation == 9


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "cut short"),
        (lambda path: path.write_bytes(b""), "not a workbook"),
        (
            lambda path: path.write_bytes(
                b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
            ),
            "encrypted",
        ),
        (lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "cut short"),
        (lambda path: path.write_bytes(b"PK" + bytes(50_000_000)), "may have 50,000,000 bytes"),
        (
            lambda path: files.replace_in(path, FRONT, b"<worksheet", BOMB + b"<worksheet"),
            "entities",
        ),
        (lambda path: path.unlink(), "no such file"),
        (lambda path: openpyxl.Workbook().save(path), "xlife did not make"),
        (lambda path: files.write_parts(path, {"a.txt": "a"}), "is missing"),
        (lambda path: files.replace_in(path, FRONT, b"</sheetData>", b""), "not well-formed"),
        (lambda path: files.replace_in(path, FRONT, b"<v>1</v>", b"<v>one</v>"), "cannot be read"),
        (
            lambda path: files.replace_in(path, "xl/workbook.xml", b"'Life'!$C$5:$N$13", b"#REF!"),
            "Arena",
        ),
        (
            lambda path: files.replace_in(
                path, "xl/workbook.xml", b"'Life'!$C$5:$N$13", b"Life!C5:N14"
            ),
            "12x10",
        ),
    ],
)
def test_a_spoilt_file_is_refused_by_cause(make, spoil, cause):
    path = make(**SMALL)
    spoil(path)
    with pytest.raises(XlifeError, match=cause):
        xlife.step(path)


def test_only_results_that_a_step_can_reach_are_touched(tmp_path):
    formulas = {
        "A20": 'CUBEVALUE("Sales","Total")',
        "B20": "A20*1",
        "C20": "SUM(C5:K11)*5.25",
        "D20": "SUMPRODUCT(--NOT(C5:K11=0))*MEDIAN(5.25)",
        "E20": "D20+0",
        "F20": 'SUMIF(A30:K30,"",A6)*0+42',
    }
    path = classic(tmp_path / "a.xlsx", ONES, typed={at: f"={f}" for at, f in formulas.items()})
    sheet = re.sub(
        rb'(<c r="[A-F]20">.*?</f>)<v ?(/>|></v>)', rb"\1<v>42</v>", files.parts(path)[FRONT]
    )
    files.write_parts(path, {**files.parts(path), FRONT: sheet})
    now = xlife.step(path).population * 5.25
    assert now != 42
    assert [cell.value for cell in files.load(path).active[20][:6]] == [
        42,
        42,
        now,
        None,
        None,
        None,
    ]


@pytest.mark.parametrize("name", ["İlk", "जनसंख्या", "pop_€"])
@pytest.mark.thorough
def test_a_result_behind_a_name_of_any_letters_does_not_go_stale(make, name):
    book = files.load(
        path := make(size=(12, 9), pattern="r-pentomino"), data_only=False, keep_vba=True
    )
    book.defined_names[name] = files.name(name, book.defined_names["Arena"].attr_text)
    book.create_sheet("Mine")["A1"] = f"=SUM({name})+0"
    book.save(path)
    part = f"xl/worksheets/sheet{len(book.sheetnames)}.xml"
    stored = re.sub(rb"<v ?/>|<v></v>", b"<v>5</v>", files.parts(path)[part])
    files.write_parts(path, {**files.parts(path), part: stored})
    assert xlife.step(path, 3).population == 9
    assert files.load(path)["Mine"]["A1"].value in (9, None)
