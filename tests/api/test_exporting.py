"""Exported files, judged by Golly, the csv module and their pixels."""

import csv

import numpy as np
import pytest
from PIL import Image, ImageSequence

import xlife
from tests.support import files
from tests.support.judges import at_origin, cells_of, golly_cells, plain_step
from tests.support.screen import rgb
from xlife import XlifeError
from xlife.fifteen.options import TILE
from xlife.life.options import PALETTES

SOUP = {"size": (12, 9), "random": 40}
GREEN = PALETTES["green"]


def where(image, colour):
    return (np.array(image.convert("RGB")) == rgb(colour)).all(axis=2)


@pytest.mark.parametrize("options", [{}, {"edges": "bounded", "rule": "B2/S34H"}])
def test_golly_plays_an_exported_game_on(make, tmp_path, options):
    path = make(**SOUP, **options)
    cells = set(xlife.show(path).cells)
    for suffix in ("rle", "cells", "csv"):
        xlife.export(path, tmp_path / f"out.{suffix}")
    assert golly_cells(tmp_path / "out.cells") == at_origin(cells)
    with (tmp_path / "out.csv").open(newline="") as file:
        assert cells_of([map(int, row) for row in csv.reader(file)]) == cells
    assert golly_cells(tmp_path / "out.rle", 7) == at_origin(xlife.step(path, 7).cells)


def test_a_gif_plays_the_run(make, tmp_path):
    path = make(**SOUP)
    xlife.export(path, tmp_path / "run.gif", frames=5)
    cells = set(xlife.show(path).cells)
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == 5
        for frame in ImageSequence.Iterator(gif):
            assert cells_of(where(frame, GREEN.alive)[12::24, 12::24]) == cells
            cells = plain_step(cells, (9, 12))


def test_a_gif_on_the_plane_follows_a_ship_and_closes_a_loop(tmp_path):
    for name, frames in (("glider", 100), ("pulsar", 3)):
        xlife.export(name, tmp_path / f"{name}.gif")
        with Image.open(tmp_path / f"{name}.gif") as gif:
            assert gif.n_frames == frames


def test_a_hexagon_has_a_point_at_the_top_and_upright_sides(tmp_path):
    xlife.export("row-1", tmp_path / "one.png", rule="B2/S34H")
    with Image.open(tmp_path / "one.png") as image:
        widths = [width for width in where(image, GREEN.alive).sum(axis=1) if width]
    assert max(widths[0], widths[-1]) < 6
    assert widths.count(max(widths)) == pytest.approx(len(widths) / 2, abs=2)


def test_a_gif_plays_the_puzzles_solution(make_puzzle, tmp_path):
    xlife.export(make_puzzle(tiles="7 8 0 6 5 4 1 2 3"), tmp_path / "solution.gif")
    with Image.open(tmp_path / "solution.gif") as gif:
        astray = [where(frame, TILE).any() for frame in ImageSequence.Iterator(gif)]
    assert astray == [True] * 26 + [False]


def test_nothing_is_overwritten_and_nothing_huge_is_drawn(tmp_path):
    (tmp_path / "far.rle").write_text("o999999$999999bo!")
    for target, cause in (("far.rle", "--force"), ("far.png", "too many"), ("far.gif", "too much")):
        with pytest.raises(XlifeError, match=cause):
            xlife.export(tmp_path / "far.rle", tmp_path / target)
    assert xlife.show(tmp_path / "far.rle").population == 2


def test_load_begins_a_game_under_the_files_laws(make, tmp_path):
    path = make(**SOUP)
    (tmp_path / "p.rle").write_text("x = 3, y = 1, rule = B36/S23:P12,9\n3o!")
    xlife.step(path, 3)
    assert xlife.load(path, tmp_path / "p.rle") == xlife.show(tmp_path / "p.rle")
    with pytest.raises(XlifeError, match="--size 36x9 would hold it"):
        xlife.load(path, "gosper-gun")


def test_a_game_goes_through_the_other_edition_whatever_its_load_box_names(make, tmp_path):
    plain, again = tmp_path / "plain.xlsx", tmp_path / "again.xlsm"
    later = xlife.step(make(size=(8, 6), pattern="glider"), 2, output=plain)
    assert xlife.show(plain) == later
    assert xlife.step(plain, 0, output=again) == xlife.show(again) == later
    assert files.value(files.load(again), "Pattern") is None
