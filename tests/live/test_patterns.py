"""Load, stamps, the gallery and Undo, in each engine."""

from itertools import product

import pytest

import xlife
from tests.support import files
from tests.support.judges import at_origin, golly_cells, plain_step

GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
GOLLYS_RLE = "#N Glider\r\n#C A remark! \r\nx = 3, y = 3, rule = B3/S23\r\nbob$2b\r\no$3o! 2o"


def load(game, typed):
    game.set(Pattern=typed)
    game.press("LifeLoad")


def settings(game):
    return game.value("Laws"), bool(game.value("StopOnRepeat"))


def test_load_by_any_spelling(play):
    game = play(pattern="glider")
    game.press("LifeStep")
    cat = {(r + 1, c + 3) for r, c in xlife.show("cheshire-cat").cells}
    for typed in ("cheshire Cat", "Cheshire-cat", " чеширский кот"):
        load(game, typed)
        assert (game.generation, game.cells, game.status) == (0, cat, "Loaded: Cheshire cat.")
    for typed in ("Gosper-gun", "glider gun", "36o$9o7$o!"):
        load(game, typed)
        assert ("life-large.xlsm" in game.status, game.status[-11:]) == (True, "--size 36x9")
    for typed in ("cat", None, "|", "3o", "3q!", "2b!", "300o!", "x = 1, y = 1, rule = B9\no!"):
        load(game, typed)
        assert game.status.startswith("Choose a pattern"), typed
    assert (game.cells, settings(game)) == (cat, ("B3/S23 torus", True))


def test_load_rle(play, tmp_path):
    game = play()
    for text, laws in (
        (GOLLYS_RLE, "B3/S23 torus"),
        ("x = 8, y = 6, rule = 23/36\n2$5b2o$5bo!", "B36/S23 torus"),
        ("x = 90, y = 70\n60$80b2o$80bo!", "B36/S23 torus"),
        ("x = 12, y = 9, rule = Seeds:P12,9\no8$11bo!", "B2/S bounded"),
    ):
        load(game, text)
        (tmp_path / "a.rle").write_text(text, newline="")
        assert game.cells == set(xlife.show(_loaded(tmp_path)).cells)
        assert game.value("Laws") == laws


def _loaded(folder):
    xlife.export(folder / "a.rle", folder / "placed.rle", size=(12, 9), force=True)
    return folder / "placed.rle"


def test_load_gives_a_pattern_what_it_needs_and_undo_takes_that_back(play):
    game = play(size=(38, 16), rule="B36/S23")
    load(game, "block")
    assert (game.status, settings(game)) == ("Loaded: block.", ("B36/S23 torus", True))
    load(game, "Gosper gun")
    assert settings(game) == ("B3/S23 bounded", False)
    assert all(news in game.status for news in ("B3/S23", "Torus is now off", "Stop on repeat"))
    load(game, "glider")
    assert settings(game) == ("B3/S23 torus", False)
    game.press("LifeUndo", 2)
    assert (len(game.cells), settings(game)) == (4, ("B36/S23 torus", True))


def test_a_run_goes_on_through_repeats_but_not_through_a_still_life(play):
    game = play(pattern="row-4")
    game.set(StopOnRepeat=False)
    game.press("LifeStartStop")
    assert game.status == "Still life: stable since generation 2."


def test_undo_brings_back_drawings_and_whole_games(play):
    game = play(random=40)
    start = game.cells
    game.press("LifeStep", 3)
    seen = []
    for change in ("draw", "LifeClear", "draw", "LifeRandom", "load", "draw"):
        seen.append((game.generation, game.cells))
        if change == "draw":
            game.cell(4, 2).resize(2, 5).select()
        else:
            load(game, "toad") if change == "load" else game.press(change)
    game.press("LifeStep", 2)
    for expected in seen[::-1]:
        game.press("LifeUndo")
        assert (game.generation, game.cells) == expected
    game.press("LifeUndo")
    assert game.status.startswith("There is nothing to undo")
    game.press("LifeBack", 2)
    assert game.cells == plain_step(start, game.shape)
    game.press("LifeReset")
    game.press("LifeUndo")
    assert game.generation == 1


def test_thirty_undos_are_saved_with_the_file(make, open_file):
    path = make(size=(12, 9), random=0)
    game, cells = open_file(path), list(product(range(4), range(8)))
    for cell in cells[:-1]:
        game.cell(*cell).select()
    game.book.save()
    game.book.close()
    xlife.place(path, "row-1", at=cells[-1])
    game = open_file(path)
    game.press("LifeUndo", 31)
    assert game.cells == set(cells[:2])


@pytest.mark.parametrize("torus", [True, False])
def test_a_stamp_does_what_place_does(make, open_file, torus):
    options = {"size": (12, 9), "random": 0, "edges": "torus" if torus else "bounded"}
    game = open_file(make(**options))
    game.set(Pattern="pentomino L", Tool="Штамп")
    # Flip mirrors the stamp as it lies, which turns it the other way.
    turns = [(0, False), (90, False), (270, True), (0, True), (90, True), (270, False)]
    macros = ["LifeClear", "LifeTurn", "LifeFlip", "LifeTurn", "LifeTurn", "LifeFlip"]
    for macro, (turn, flip) in zip(macros, turns, strict=True):
        game.press(macro)
        game.press("LifeClear")
        game.cell(6, 8).select()
        try:
            expected = xlife.place(
                make("b.xlsm", **options), "pentomino-L", at=(6, 8), turn=turn, flip=flip
            )
        except xlife.XlifeError:
            assert (torus, game.cells, "over the edge" in game.status) == (False, set(), True)
        else:
            assert game.cells == set(expected.cells)


def test_the_preview_follows_the_pattern(make, open_file):
    game = open_file(make(size=(12, 9), pattern="glider"))

    def shown():
        halves = {"▀": (0,), "▄": (1,), "█": (0, 1)}
        lines = enumerate(game.value("Preview").split("\n"))
        cells = {
            (2 * r + h, c)
            for r, line in lines
            for c, x in enumerate(line)
            for h in halves.get(x, ())
        }
        return {(r // 4, c // 4) for r, c in at_origin(cells)}

    assert shown() == GLIDER
    game.press("LifeTurn")
    assert shown() == {(c, 2 - r) for r, c in GLIDER}


def test_your_own_patterns(play):
    game = play(random=30)
    soup = game.cells
    game.press("LifeKeep")
    game.set(Pattern="=Zoë's")
    game.press("LifeStep")
    game.press("LifeKeep")
    assert [row[0] for row in game.read("OwnPatterns")[:3]] == ["My pattern 1", "=Zoë's", None]
    load(game, "my pattern 1")
    assert at_origin(game.cells) == at_origin(soup)
    for _ in range(11):
        game.press("LifeKeep")
    assert game.status.startswith("The gallery holds 12")


def test_a_click_in_the_gallery_loads_stamps_or_removes(make, open_file):
    path = make(size=(12, 9), pattern="glider")
    own = len(xlife.patterns()) + 1
    wanted = [f"load {xlife.patterns().index('toad') + 1}", f"stamp {own}", f"remove {own}"]
    clicks = {
        cell.value: cell.coordinate for row in files.load(path)["Gallery"].rows for cell in row
    }
    lines = ['Worksheets("Gallery").Activate', 'ActiveSheet.Range(ValueOf("FindingLaws")).Select']
    game = open_file(files.with_macro(path, *lines))
    game.press("LifeKeep")
    seen = []
    for deed in wanted:
        game.set(FindingLaws=clicks[deed])
        game.call("Mine")
        seen.append((game.value("Pattern"), game.value("Tool"), len(game.cells)))
    assert seen == [("toad", "Box", 6), ("My pattern 1", "Stamp", 6), ("bo$2bo$3o!", "Stamp", 6)]
    assert game.read("OwnPatterns")[0] == [None] * 3


def test_golly_reads_the_copied_board(make, open_file, tmp_path):
    path = make(size=(30, 9), random=100, rule="HighLife")
    xlife.export(path, tmp_path / "expected.rle")
    game = open_file(path)
    game.press("LifeCopy")
    copied = tmp_path / "copied.rle"
    copied.write_text("".join(f"{line}\n" for (line,) in game.read("Clipboard") if line))
    assert copied.read_text() == (tmp_path / "expected.rle").read_text()
    assert golly_cells(copied, 1) == at_origin(plain_step(game.cells, game.shape, "B36/S23"))


def test_the_honeycomb_shows_only_under_a_hexagonal_rule(make, open_file):
    game = open_file(
        files.with_macro(make(size=(12, 9)), 'Mine = CLng(Worksheets("Honeycomb").Visible)')
    )
    shown = []
    for rule in ("Hexagonal", "Maze"):
        game.press("LifeMore")
        game.set(Rule=rule)
        game.press("LifeStep")
        shown.append(bool(game.call("Mine")))
    assert shown == [True, False]


def test_a_board_that_golly_holds_inverted_is_loaded_the_right_way_round(play):
    game = play()
    game.set(Pattern="x = 3, y = 3, rule = B0123478/S01234678:T12,9\nbo$2bo$3o!")
    game.press("LifeLoad")
    dead = {(r, c) for r in range(9) for c in range(12)} - game.cells
    assert dead == {(3, 6), (4, 7), (5, 5), (5, 6), (5, 7)}
