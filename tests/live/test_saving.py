"""Save, close and open again in LibreOffice, by real keys and clicks, with no Python attached."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from threading import Thread

import numpy as np
import pytest
from openpyxl.comments import Comment
from pyopenvba import ExcelFile, check_file

import xlife
from tests.live.conftest import started
from tests.spreadsheet import test_for_excel as for_excel
from tests.support import files
from tests.support.player import Player, wait_until
from tests.support.screen import AutomatonView, PuzzleView, View, rgb
from tests.support.sliding import goal, replayed
from xlife.automaton.options import COLOURS
from xlife.frame.panel import PROMINENT
from xlife.live.libreoffice.office import remember
from xlife.saved.macros import has_only_our_macros
from xlife.saved.opening import open_with_buttons
from xlife.system.office import OfficeError

SHAPE = (9, 12)
GLIDER = {"size": SHAPE[::-1], "pattern": "glider"}


class User:
    """Opens files as a double click does, and answers LibreOffice's questions."""

    def __init__(self, office, screen):
        self.office, self.screen = office, screen

    def open(self, path, answer="alt+e"):
        program, *options = self.office.process.args
        profile = next(option for option in options if option.startswith("-env:"))
        opening = subprocess.Popen([program, profile, path], env=os.environ | self.screen.env)

        def is_ready():
            if self.screen.is_in_front("Security Warning"):
                self.screen.keys(answer)
                time.sleep(0.5)
            if opening.poll() is None or not self.screen.is_in_front(path.name):
                return False
            with suppress(KeyError, OfficeError):
                self.game = Player(self.office.app.books[path.name])
                return answer != "alt+e" or self.game.value("MacrosOn")

        wait_until(is_ready, 40)
        self.path = path
        return self.game

    def save(self, expected=None):
        before = self.path.stat().st_mtime_ns
        self.screen.keys("ctrl+s")

        def is_written():
            if self.screen.is_in_front("Confirm"):
                self.screen.keys("Return")
            return self.path.stat().st_mtime_ns != before

        wait_until(is_written)
        wait_until(lambda: self.screen.is_in_front(expected or self.path.name))
        time.sleep(2)

    def save_as_ods(self):
        self.screen.keys("ctrl+shift+s")
        wait_until(lambda: self.screen.is_in_front("Save"))
        time.sleep(1)
        self.path = self.path.with_suffix(".ods")
        self.screen.keys("ctrl+a")
        self.screen.run("xdotool", "type", self.path)
        time.sleep(1)
        self.screen.keys("Return")
        wait_until(lambda: self.screen.is_in_front(self.path.name))
        time.sleep(2)

    def close(self):
        """With no question, since nothing has changed since the Save."""
        lock = self.path.with_name(f".~lock.{self.path.name}#")
        # LibreOffice drops a key that comes while it is still busy with the Save.
        for _ in range(8):
            if self.screen.is_in_front(self.path.name):
                self.screen.keys("ctrl+w")
            with suppress(AssertionError):
                return wait_until(lambda: not lock.exists(), 5)
        return pytest.fail(f"it is still open, among the windows {self.screen.window_titles()}")


@pytest.fixture
def user(screen):
    with started(env=screen.env) as office:
        yield User(office, screen)


def use_every_control(game, screen, turn):
    """A button, a click on the board, a key, a check box and the spinner."""
    view, then = View(screen, SHAPE), game.generation
    speed, torus = game.value("Speed"), game.value("Torus")
    view.press("Step")
    wait_until(lambda: game.generation == then + 1)
    screen.keys("Right")
    wait_until(lambda: game.generation == then + 2)
    view.press("Slower")
    view.press("Torus")
    wait_until(lambda: game.value("Speed") < speed and bool(game.value("Torus")) != bool(torus))
    screen.click(view.cell(0, turn))
    wait_until(lambda: (0, turn) in game.cells)


def assert_fit_for_excel(path):
    for_excel.test_elements_rows_and_cells_are_in_order(path)
    for_excel.test_every_part_has_its_content_type(path)
    for_excel.test_names_and_code_names_are_ones_that_excel_takes(path)
    assert [issue for issue in check_file(path).issues if "noMultiLvlLbl" not in str(issue)] == []
    book, game = open_with_buttons(path)
    assert has_only_our_macros(book.package, game)


@pytest.mark.parametrize("suffix", [".xlsm", ".ods"])
def test_life_plays_on_after_every_save(user, screen, make, suffix):
    game = user.open(make(**GLIDER))
    for turn in range(2):
        use_every_control(game, screen, turn)
        cells = game.cells
        if user.path.suffix != suffix:
            user.save_as_ods()
        else:
            user.save()
        # Nobody else is said to have changed the file.
        user.save()
        user.close()
        if suffix == ".xlsm":
            assert_fit_for_excel(user.path)
        game = user.open(user.path)
        assert game.cells == cells
    use_every_control(game, screen, 2)
    assert {file.suffix for file in user.path.parent.glob("life*")} == {".xlsm", suffix}
    assert not list(user.path.parent.glob("*.saved-*"))


@pytest.mark.parametrize("suffix", [".xlsm", ".ods"])
def test_the_puzzle_plays_on_after_every_save(user, screen, make_puzzle, suffix):
    game = user.open(make_puzzle(tiles=replayed(goal(16), 4, "RRRDDLUL")))

    def wait_for(moves):
        wait_until(lambda: user.game.value("Moves") == moves)

    for moves in (0, 2, 4):
        view = PuzzleView(screen, (4, 4))
        assert game.value("Moves") == moves
        screen.keys("Right")
        wait_for(moves + 1)
        view.press("Undo")
        wait_for(moves)
        screen.click(view.cell(9))
        screen.keys("Left")
        wait_for(moves + 2)
        if user.path.suffix != suffix:
            user.save_as_ods()
        else:
            user.save()
        user.game.book.close()
        game = user.open(user.path)


@pytest.mark.parametrize("suffix", [".xlsm", ".ods"])
def test_an_automaton_is_typed_painted_saved_and_played_on(user, screen, make_automaton, suffix):
    game = user.open(make_automaton(size=(75, 40), set={"Ill": 0}))
    view, rule = AutomatonView(screen, COLOURS["sky"]), "=IF(Noise<Drift,West,Self)"
    view.type_at(8, 4, "Drift")
    view.type_at(8, 6, "0.5")
    view.press("Rule")
    time.sleep(1)
    screen.type(rule)
    wait_until(lambda: game.value("Model") == "Own rule")
    screen.keys("ctrl+Prior")
    time.sleep(1)
    screen.click(view.at(view.layout.panel(16, 7)))
    screen.drag(view.cell(5, 5), view.cell(8, 9))
    wait_until(lambda: game.read("Counts")[2] == [20])
    start = xlife.Automaton(rule, pattern=game.read("Arena"), Drift=0.5)
    screen.keys("Right")
    wait_until(lambda: game.generation == 1)
    user.save_as_ods() if suffix == ".ods" else user.save()
    user.close()
    assert xlife.Automaton(user.path).step().array.tolist() == start.step(2).array.tolist()

    game = user.open(user.path)
    view = AutomatonView(screen, COLOURS["sky"])
    view.press("Step")
    wait_until(lambda: game.read("Arena") == start.step(2).array.tolist())
    view.type_at(0, 3, "fyre")
    wait_until(lambda: "no such model" in game.status)
    view.type_at(0, 3, "fire")
    wait_until(lambda: game.read("Arena") == xlife.Automaton("fire").array.tolist())
    view.type_at(7, 2, "1")
    wait_until(lambda: len(view.cells_in(COLOURS["green"])) == 74 * 40)


def test_an_own_button_is_clicked_until_the_workbook_closes(user, screen, make):
    game = user.open(make(**GLIDER))
    remember(user.path.resolve(), user.office.pipe)
    View(screen, SHAPE)
    with xlife.connect(user.path) as book:
        book.button("Invert")(lambda game: ~game.array)
        (serving := Thread(target=book.serve, daemon=True)).start()
        time.sleep(1)
        ys, xs = np.nonzero((screen.pixels()[:300] == rgb("1A56A8")).all(axis=2))
        screen.click((int(xs.mean()), int(ys.mean())))
        wait_until(lambda: len(game.cells) == 12 * 9 - 5)
        user.save()
        user.close()
        serving.join(20)
        assert not serving.is_alive()
    user.open(user.path)
    View(screen, SHAPE)
    assert not (screen.pixels()[150:300] == rgb("1A56A8")).all(axis=2).any()


def test_a_file_that_was_saved_with_macros_off_mends_itself(user, screen, make):
    path = make(**GLIDER)
    # The second such Save leaves nothing of the check boxes.
    for count in (7, 8):
        user.open(path, answer="Escape").set(RandomCount=count)
        screen.click(View(screen, SHAPE).cell(8, 11))
        user.save()
        user.close()
    assert not files.load(path).code_name
    game = user.open(path)
    assert game.value("RandomCount") == 8
    use_every_control(game, screen, 0)
    assert_fit_for_excel(path)


def test_buttons_that_openpyxl_dropped_are_drawn_again_and_saved(user, screen, make):
    def start_button():
        View(screen, SHAPE)
        rows, columns = (screen.pixels() == rgb(PROMINENT)).all(axis=2).nonzero()
        return [rows.min(), rows.max(), columns.min(), columns.max()]

    user.open(path := make(**GLIDER))
    built = start_button()
    user.game.book.close()
    book = files.load(path, data_only=False, keep_vba=True)
    book["Life"]["A40"].comment = Comment("a note of mine", "me")
    book["Life"].title = "Mine & <yours>"
    for name in book.defined_names.values():
        name.attr_text = name.attr_text.replace("'Life'!", "'Mine & <yours>'!")
    book.save(path)
    game = user.open(path)
    assert start_button() == pytest.approx(built, abs=2)
    View(screen, SHAPE).press("Step")
    wait_until(lambda: game.generation == 1)
    user.save()
    user.close()
    assert files.load(path).worksheets[0]["A40"].comment.text == "a note of mine"
    game = user.open(path)
    View(screen, SHAPE).press("Step")
    wait_until(lambda: game.generation == 2)


def with_fault(path, module, line, fault):
    with ExcelFile(path) as file:
        source = file.get_module(module)
        assert source.count(line) == 1
        file.set_module(module, source.replace(line, fault))
        file.save()
    return path


@pytest.mark.parametrize(
    "fault",
    ['Replace(text, "</sheetData>", "")', 'Without(text, "<row ", "<row ", "</row>")', '""'],
)
def test_a_faulty_draft_never_replaces_the_file(make, open_file, libreoffice, fault):
    line = "    PutPart part, text\r\n"
    path = with_fault(make(**GLIDER), "Mending", line, line.replace("text", fault))
    game = open_file(path)
    game.press("LifeStep")
    game.book.save()
    assert not files.load(path).code_name
    assert xlife.show(path).generation == 1


def test_a_kill_in_the_middle_of_the_write_leaves_a_whole_copy(user, screen, make):
    line = "    own.writeBytes bytes\r\n"
    path = with_fault(make(**GLIDER), "SavedFile", line, f'    MsgBox "", 0, "Halfway"\r\n{line}')
    user.open(path).press("LifeStep")
    user.save(expected="Halfway")
    os.killpg(user.office.process.pid, signal.SIGKILL)
    (copy,) = path.parent.glob("life.saved-*.xlsm")
    assert xlife.show(copy).generation == 1
    assert files.load(copy).code_name == "ThisWorkbook"


def test_a_scripts_save_is_mended_too(libreoffice, lights_out, open_file):
    game = open_file(lights_out).use("python")
    game.press("LightsFill")
    game.book.save()
    game.book.close()
    assert b'macro="[0]!LightsFill"' in files.parts(lights_out)["xl/drawings/drawing1.xml"]
    assert open_file(lights_out).value("MacrosOn")


def test_the_users_own_check_box_stays_and_a_moved_or_deleted_one_of_ours_too(
    libreoffice, make, open_file
):
    path = files.with_macro(
        make(**GLIDER),
        "Dim page, shape, box, i",
        "Set page = ThisComponent.Sheets.getByIndex(1)",
        'If ShapeNamed("More", "Own") Is Nothing And ValueOf("Generation") = 0 Then',
        '    Set box = CreateUnoService("com.sun.star.form.component.CheckBox")',
        '    box.Name = "Own": box.Label = "My own"',
        '    Set shape = ThisComponent.createInstance("com.sun.star.drawing.ControlShape")',
        '    shape.Control = box: shape.Size = ShapeNamed("More", "TorusBox").Size',
        "    page.DrawPage.add shape",
        '    page.DrawPage.remove ShapeNamed("More", "TintChangesBox")',
        '    Set shape = ShapeNamed("More", "StopOnRepeatBox")',
        "    shape.Position = page.getCellByPosition(3, 30).Position",
        "End If",
        "For i = 0 To page.DrawPage.Count - 1",
        "    Set shape = page.DrawPage.getByIndex(i)",
        '    If shape.supportsService("com.sun.star.drawing.ControlShape") Then _',
        '        Mine = Mine & shape.Control.Name & CLng(shape.Position.Y / 500) & "|"',
        "Next i",
    )
    game = open_file(path)
    placed = sorted(game.call("Mine").split("|")[:-1])
    assert len(placed) == 4
    game.press("LifeStep")
    for _ in range(2):
        game.book.save()
        game.book.close()
        game = open_file(path)
        found = sorted(game.call("Mine").split("|")[:-1])
        assert [one for one in found if " " not in one and not one.startswith("Own")] == [
            one for one in placed if not one.startswith("Own")
        ]
        assert len(found) == 4
