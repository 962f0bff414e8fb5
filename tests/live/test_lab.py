"""Load, Jump, Identify and Parent."""

import sys

import xlife
from tests.support.judges import at_origin, plain_step
from xlife.life import actions

SMALL = {"size": (12, 9), "pattern": "glider"}


def test_load(play):
    game = play(pattern="glider")
    game.press("LifeStep")
    game.set(Pattern="cheshire Cat")
    game.press("LifeLoad")
    cat = set(xlife.show("cheshire-cat").cells)
    assert (game.generation, game.cells) == (0, {(r + 1, c + 3) for r, c in cat})
    for name, status in (("Gosper gun", "--size 36x9"), ("cat", "Choose a pattern")):
        game.set(Pattern=name)
        game.press("LifeLoad")
        assert (at_origin(game.cells), status in game.status) == (cat, True)


def test_the_sheet_engine_says_how_to_get_python(make, open_file):
    game = open_file(make(**SMALL))
    for macro in ("LifeJump", "LifeIdentify", "LifeParent"):
        game.press(macro)
        assert (game.generation, "xlife open" in game.status) == (0, True)


def test_jump(make, open_file, monkeypatch):
    path = make(**SMALL)
    game = open_file(path).use("python")
    game.set(JumpBy=10**9)
    game.press("LifeJump")
    game.press("LifeBack")
    expected = xlife.step(make("headless.xlsm", **SMALL), 10**9 - 1)
    assert (game.generation, game.cells) == (10**9 - 1, set(expected.cells))
    monkeypatch.setattr(actions, "CLICK_SECONDS", -1)
    game.press("LifeJump")
    assert "fell short" in game.status
    game.set(JumpBy="far")
    game.press("LifeJump")
    assert game.status.startswith("Jump needs a whole number")


def test_identify_says_where_the_edges_change_the_fate(make, open_file):
    game = open_file(make()).use("python")
    game.press("LifeIdentify")
    assert "settles at generation 1103" in game.status
    assert "1 × ship. The arena's edges change that: period 2 from generation 663" in game.value(
        "MacrosWarning"
    )
    game.set(Torus=False)
    assert "1103" not in game.status
    game.set(Pattern="row 7")
    game.press("LifeLoad")
    game.press("LifeIdentify")
    assert game.value("MacrosWarning") == "Census: 4 × beehive."


def test_parent_says_so_where_its_library_is_missing(make, open_file, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat", None)
    game = open_file(make(**SMALL)).use("python")
    game.press("LifeParent")
    assert game.status.startswith("Parent needs the library python-sat")


def test_parent(make, open_file):
    game = open_file(make(**SMALL)).use("python")
    game.press("LifeStep", 2)
    child = game.cells
    game.press("LifeParent")
    assert (game.generation, plain_step(game.cells, game.shape)) == (1, child)
    assert game.status.startswith("Evolving")
    game.set(Rule="B/S")
    game.press("LifeParent")
    assert (game.generation, "Garden of Eden" in game.status) == (1, True)
