"""A virtual screen of 1366x768, with a real mouse and keyboard."""

import os
import subprocess
import time
from contextlib import contextmanager
from copy import copy
from typing import ClassVar

import numpy as np

from tests.support.player import wait_until
from tests.support.tools import require
from xlife.automaton.game import AUTOMATON
from xlife.automaton.options import DEFAULT_SHAPE
from xlife.automaton.workbook.build import layout_of
from xlife.fifteen import options as fifteen_colours
from xlife.fifteen.game import FIFTEEN
from xlife.fifteen.workbook.layout import Layout as PuzzleLayout
from xlife.frame.game import Blueprint
from xlife.life.game import LIFE
from xlife.life.options import PALETTES
from xlife.life.workbook import more, panel
from xlife.spreadsheet.build.controls import Box

WIDTH, HEIGHT = 1366, 768


def rgb(color):
    return tuple(bytes.fromhex(color))


def button_of(game, name):
    """The button whose macro begins with the game's name and this one."""
    return next(a.button for a in game.actions if a.macro.startswith(game.name.title() + name))


class Screen:
    def __init__(self):
        require("Xvfb", "openbox", "xdotool", "import")
        quiet = {"stderr": subprocess.DEVNULL}
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE,
            **quiet,
        )
        with server.stdout:
            display = f":{server.stdout.readline().decode().strip()}"
        self.env = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "SAL_USE_VCLPLUGIN": "gtk3"}
        manager = subprocess.Popen(["openbox"], env=os.environ | self.env, **quiet)
        self._processes = [manager, server]

    def close(self):
        for process in self._processes:
            process.terminate()
            process.wait()

    def run(self, *command):
        words = [str(word) for word in command]
        return subprocess.run(words, env=os.environ | self.env, capture_output=True).stdout

    def pixels(self):
        data = self.run("import", "-window", "root", "-depth", "8", "rgb:-")
        return np.frombuffer(data, np.uint8).reshape(HEIGHT, WIDTH, 3)

    def fill_and_find(self, color):
        """Let the window that shows this colour fill the screen. Returns the colour's box."""

        def where():
            return np.nonzero((self.pixels() == rgb(color)).all(axis=2))

        wait_until(lambda: where()[0].size > 1000)
        self.run("xdotool", "getactivewindow", "windowsize", "100%", "100%", "windowmove", 0, 0)
        boxes = []

        def is_at_rest():
            ys, xs = where()
            if xs.size:
                boxes.append(
                    (int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 2, int(np.ptp(ys)) + 2)
                )
            return len(boxes) >= 3 and len(set(boxes[-3:])) == 1

        wait_until(is_at_rest)
        return boxes[-1]

    def window_titles(self):
        found = self.run("xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname", "%@")
        return found.decode().splitlines()

    def is_in_front(self, title):
        return title in self.run("xdotool", "getactivewindow", "getwindowname").decode()

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", 120, *keys)

    def type(self, text):
        self.run("xdotool", "type", "--delay", 20, text)
        self.keys("Return")

    def click(self, point):
        self.run("xdotool", "mousemove", *point, "sleep", 0.05, "click", 1)
        time.sleep(0.3)

    def drag(self, start, end):
        middle = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        pause = ("sleep", 0.15)
        path = ("mousemove", *middle, *pause, "mousemove", *end, *pause)
        self.run("xdotool", "mousemove", *start, "mousedown", 1, *pause, *path, "mouseup", 1)


class View:
    """Where a workbook's things are on the screen, found from the pixels of its arena."""

    PLACES: ClassVar = {
        **{"Box": (14, 1), "Line": (14, 4), "Stamp": (14, 7), "Select": (14, 10), "Pattern": (8, 3)}
    }
    ON_MORE: ClassVar = {
        **{"Rule": (3, 3), "Torus": (5, 0), "StopOnRepeat": (6, 0), "Tint": (9, 0)},
        **{"Colours": (8, 7), "RandomCount": (12, 7), "ClickDraws": (14, 0)},
    }

    def __init__(self, screen, shape):
        self.screen, self.layout = screen, panel.layout_of("Life", Blueprint(shape))
        self.left, self.top, self.width, self.height = screen.fill_and_find(PALETTES["green"].dead)

    @contextmanager
    def on_more(self):
        """Press More, give that sheet's view, and go back to the board."""
        self.press("More")
        view, shape = copy(self), self.layout.shape
        view.layout, view.PLACES = more.layout_of("More", shape), self.ON_MORE
        scale = view.layout.cell_pixels / self.layout.cell_pixels
        view.width, view.height = self.width * scale, self.height * scale
        time.sleep(0.7)
        yield view
        view.press("ToBoard")
        time.sleep(0.7)

    def at(self, area):
        return self.middle(self.layout.ruler.box(area))

    def middle(self, box):
        arena = self.layout.ruler.box(self.layout.arena)
        x, y = box.x + box.width // 2 - arena.x, box.y + box.height // 2 - arena.y
        across, down = self.width / arena.width, self.height / arena.height
        return self.left + round(x * across) - 1, self.top + round(y * down) - 1

    def cell(self, row, column):
        return self.at(self.layout.arena.part(row, column))

    def control(self, name):
        if name in self.PLACES:
            return self.at(self.layout.panel(*self.PLACES[name]))
        if name in ("Slower", "Faster"):
            x, y, _, height = self.layout.ruler.box(self.layout.panel(6, 4))
            return self.middle(Box(x + 1, y + height // 2 * (name == "Slower"), 12, height // 2))
        return self.middle(self.layout.button_box(button_of(LIFE, name)))

    def press(self, name):
        if name in self.ON_MORE and name not in self.PLACES:
            with self.on_more() as view:
                return view.press(name)
        return self.screen.click(self.control(name))

    def cells_in(self, color):
        pixels, (rows, columns) = self.screen.pixels(), self.layout.shape
        points = {(r, c): self.cell(r, c) for r in range(rows) for c in range(columns)}
        return {cell for cell, (x, y) in points.items() if tuple(pixels[y, x]) == rgb(color)}


class AutomatonView(View):
    """The same for an automaton of the usual size, whose board is all in that colour."""

    ON_MORE: ClassVar = {}

    def __init__(self, screen, colour):
        self.screen, self.layout = screen, layout_of("Automaton", Blueprint(DEFAULT_SHAPE))
        self.left, self.top, _, _ = screen.fill_and_find(colour)
        # A counter on the panel has the colour too, so the board's own top row is measured.
        is_coloured = (screen.pixels()[self.top + 1, self.left :] == rgb(colour)).all(axis=1)
        self.width = int(np.argmin(is_coloured))
        self.height = self.width * DEFAULT_SHAPE[0] / DEFAULT_SHAPE[1]

    def control(self, name):
        return self.middle(self.layout.button_box(button_of(AUTOMATON, name)))

    def type_at(self, line, column, text):
        self.screen.click(self.at(self.layout.panel(line, column)))
        self.screen.type(text)


class PuzzleView:
    """The same for the puzzle, found from the pixels of its frame."""

    def __init__(self, screen, shape):
        self.screen, self.layout = screen, PuzzleLayout("Fifteen", shape)
        self._left, self._top, width, _ = screen.fill_and_find(fifteen_colours.FRAME)
        self._frame = self.layout.ruler.box(self.layout.room.grown(1))
        self.zoom = width / self._frame.width

    def middle(self, box):
        x, y = box.x + box.width // 2 - self._frame.x, box.y + box.height // 2 - self._frame.y
        return self._left + round(x * self.zoom), self._top + round(y * self.zoom)

    def at(self, area):
        return self.middle(self.layout.ruler.box(area))

    def cell(self, place):
        return self.at(self.layout.board.part(*divmod(place, self.layout.shape[1])))

    def press(self, name):
        button = button_of(FIFTEEN, name)
        box_of = self.layout.size_box if button.panel else self.layout.button_box
        self.screen.click(self.middle(box_of(button)))

    def places_in(self, color):
        pixels, (rows, columns) = self.screen.pixels(), self.layout.shape
        aside = self.layout.cell_pixels * 2 // 5
        points = enumerate(map(self.cell, range(rows * columns)))
        return {place for place, (x, y) in points if tuple(pixels[y, x - aside]) == rgb(color)}
