"""What `xlife new life` makes, as openpyxl reads it."""

import re
import sys
from itertools import pairwise

import pytest
from lxml import etree

import xlife
from tests.support import files
from tests.support.judges import plain_step
from xlife.frame.game import Blueprint
from xlife.frame.texts import LANGUAGES
from xlife.life.actions import ACTIONS
from xlife.life.options import PALETTES
from xlife.life.wording import texts_in
from xlife.life.workbook import more, panel
from xlife.life.workbook.help_pictures import pictures_in


def shapes_in(path):
    drawings = (data for name, data in files.parts(path).items() if "drawings/drawing" in name)
    return [shape for data in drawings for shape in etree.fromstring(data).iter("{*}sp")]


def controls_in(path):
    drawings = (data for name, data in files.parts(path).items() if name.endswith(".vml"))
    return etree.fromstring(b"<all>" + b"".join(drawings) + b"</all>")


def test_the_names_that_other_programs_rely_on(make):
    book = files.load(make())
    assert book.defined_names["Arena"].attr_text == "'Life'!$C$5:$AP$44"
    assert book.sheetnames[0] == "Life"
    expected = {"XlifeFormat": 3, "XlifeGame": "life", "Generation": 0, "Population": 5}
    expected |= {"Rule": "B3/S23", "Torus": True, "Speed": 10, "Engine": "Auto", "Running": False}
    assert {name: files.value(book, name) for name in expected} == expected
    assert files.cells(book, "Rule")[0][0].number_format == "@"
    assert {v for row in files.values(book, "Arena") for v in row} == {None, 1}


def test_every_formula_carries_a_result(make):
    path = make(size=(47, 5), random=90)
    xlife.step(path, 3)
    sheets = [data for name, data in files.parts(path).items() if "worksheets/sheet" in name]
    cells = [f.getparent() for data in sheets for f in etree.fromstring(data).iter("{*}f")]
    assert len(cells) > 47 * 5
    assert [c.get("r") for c in cells if c.get("t") != "str" and not c.findtext("{*}v")] == []


@pytest.mark.thorough
def test_the_controls_are_wired_to_macros_and_cells(make):
    path = make(edges="bounded", speed=4)
    vml, book = controls_in(path), files.load(path)
    public = re.findall(r"^Public Sub (Life\w+)\(\)", "".join(files.modules(path).values()), re.M)
    buttons = {s.get("macro"): "".join(s.itertext()) for s in shapes_in(path)}
    assert len(public) == len(ACTIONS)
    assert buttons.keys() == {f"[0]!{m}" for m in public if m not in ("LifePaste", "LifeTakeKeys")}
    needing = [caption for caption in buttons.values() if "Python" in caption]
    assert needing == ["Identify (Python)", "Parent (Python)"]

    linked = {
        link.text.replace("$", "").rpartition("!")[2]: link.getparent()
        for link in vml.iter("{*}FmlaLink")
    }
    for name, kind, setting, value in (
        ("SpeedSpin", "Spin", "FmlaMacro", "[0]!SpinSpeed"),
        ("Torus", "Checkbox", "Checked", "0"),
        ("TintChanges", "Checkbox", "Checked", "0"),
        ("StopOnRepeat", "Checkbox", "Checked", "1"),
        ("ClickDraws", "Checkbox", "Checked", "1"),
    ):
        control = linked[files.cells(book, name)[0][0].coordinate]
        assert (control.get("ObjectType"), control.findtext(f"{{*}}{setting}")) == (kind, value)


def test_the_chart_shows_the_populations_so_far(make):
    path = make(size=(12, 9), random=40)
    populations = [40] + [xlife.step(path).population for _ in range(2)]
    chart = etree.fromstring(files.parts(path)["xl/charts/chart1.xml"])
    dates, values = (
        [int(v.text) for v in chart.find(f".//{{*}}{tag}").iter("{*}v")] for tag in ("cat", "val")
    )
    assert set(zip(dates, values, strict=False)) == set(enumerate(populations))
    assert (chart.find(".//{*}lineChart") is not None, dates[-1]) == (True, 100)


def test_every_size_fits_the_screen_beside_its_panel():
    for rows in range(3, 201):
        for columns in (3, 19, 34, 40, 69, 100, 152, 200):
            shape = rows, columns
            for layout in (
                panel.layout_of("Life", Blueprint(shape)),
                more.layout_of("More", shape),
            ):
                box = layout.ruler.box(layout.panel(0, 0, layout.lines, layout.columns))
                assert box.x + box.width <= 1290
                assert sum(layout.ruler.heights) <= 540
                assert box.height >= 18 * layout.lines


def test_the_first_screen_is_the_board_and_what_everyone_needs(make):
    layout, book = panel.layout_of("Life", Blueprint((40, 40))), files.load(make())
    assert layout.ruler.box(layout.arena).width > sum(layout.ruler.widths) / 2
    settings = "Generation Population Speed Pattern Rule Torus Engine Births JumpBy Colours"
    homes = [files.cells(book, name)[0][0].parent.title for name in settings.split()]
    assert homes == ["Life"] * 4 + ["More"] * 6


@pytest.mark.thorough
def test_texts_are_marked_with_their_language_and_the_engine_is_translated(make):
    path = make(size=(12, 9), lang="uk", engine="sheet")
    for code, engine in (("uk-UA", "Аркуш"), ("ru-RU", "Лист")):
        book = files.load(path)
        assert (book.properties.language, files.value(book, "Engine")) == (code, engine)
        assert {shape.find(".//{*}rPr").get("lang") for shape in shapes_in(path)} == {code}
        assert files.value(book, "EngineChosen") == "sheet"
        xlife.set_options(path, lang="ru")


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.thorough
def test_no_english_text_is_left_in_another_language(make, language):
    path = make(size=(12, 9), lang=language)
    # The hidden lists hold the names of colours and tools in every language.
    sheets = [sheet for sheet in files.load(path) if sheet.title != "Lists"]
    shown = {cell.value for sheet in sheets for row in sheet.rows for cell in row}
    shown |= {"".join(shape.itertext()) for shape in shapes_in(path)}
    shown |= {text.strip() for text in controls_in(path).itertext()}
    english = {
        t
        for section in ("messages", "labels", "help")
        for t in getattr(texts_in("en"), section).values()
    }
    # Workings and Controls list defined names, the tool and the engine, alike in every language.
    assert shown & english <= {"Period", "Stamp", "Box", "Honeycomb", "Sheet"}
    assert texts_in(language).messages["start"] in shown


def test_a_choice_of_colours(make):
    book = files.load(make(size=(12, 9), colours="night"))
    assert files.value(book, "Colours") == "night"
    assert files.cells(book, "Arena")[0][0].fill.fgColor.rgb.endswith(PALETTES["night"].dead)


@pytest.mark.parametrize(("rule", "fourth"), [("B3/S23", []), ("hexagonal", ["Honeycomb"])])
@pytest.mark.thorough
def test_the_tabs_and_what_a_new_workbook_says(make, rule, fourth):
    book = files.load(make(size=(12, 9), rule=rule, pattern="f pentomino"))
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert shown == ["Life", "More", "Gallery", "Help", "Functions", *fourth, "Next"]
    assert files.value(book, "Pattern") == "pentomino F"
    assert files.value(book, "Status").startswith("Macros are off")
    assert "LibreOffice" in files.value(book, "MacrosWarning")


def test_the_gallery_draws_every_pattern(make):
    gallery = files.load(make(size=(12, 9)))["Gallery"]
    values = [cell.value for row in gallery.rows for cell in row if cell.value is not None]
    drawn = [name for name in xlife.patterns() if not name.startswith("row-")] + ["row-20"]
    assert values.count(1) == sum(xlife.show(name).population for name in drawn)
    assert {f"load {number + 1}" for number in range(len(xlife.patterns()))} < set(values)
    index = [v for v in values if str(v).startswith("show ") and v != "show 1"]
    headings = [gallery.cell(int(v[5:]), 2).value for v in index]
    assert (len(headings), headings[:2], headings[-2]) == (9, ["Spaceships", "Guns"], "Rows")
    assert {"Gosper gun", "Repeats with period 15.", f"stamp {len(xlife.patterns())}"} < set(values)


def test_the_pictures_of_help_keep_to_the_rule():
    pictures = pictures_in(PALETTES["green"]).rows

    def frames(topic):
        rows = [re.split("[ →]+", row) for row in pictures[topic]]
        return [list(frame) for frame in zip(*rows, strict=True)]

    def alive(frame):
        return {(r, c) for r, row in enumerate(frame) for c, x in enumerate(row) if x in "ox"}

    for frame in frames("birth") + frames("death"):
        assert ((1, 1) in plain_step(alive(frame), (3, 3), torus=False)) == (frame[1][1] != "x")
    for now, following in pairwise(frames("playing")):
        assert plain_step(alive(now), (4, 4), torus=False) == alive(following)


@pytest.mark.thorough
def test_the_same_arguments_give_the_same_bytes(tmp_path):
    paths = [tmp_path / f"{name}.xlsm" for name in "abc"]
    for path, seed in zip(paths, (0, 0, 1), strict=True):
        xlife.new_life(path, size=(12, 9), random=30, seed=seed)
    assert paths[0].read_bytes() == paths[1].read_bytes() != paths[2].read_bytes()


def test_xlwings_settings_are_text_with_no_gaps(make):
    rows = list(files.load(make(size=(12, 9), portable=False))["xlwings.conf"].values)
    assert all(isinstance(value, str) and value for row in rows for value in row)
    assert rows[-1][1] == sys.executable
    settings = {key.upper(): value for key, value in rows}
    assert settings["USE UDF SERVER"] == "True"
    # With it, Import Functions would add a second copy of each function.
    assert "UDF MODULES" not in settings
