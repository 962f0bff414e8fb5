"""Conway's Game of Life and the 15-puzzle as Excel workbooks with real buttons.

The names in `__all__` are the public API; everything in the subpackages is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from xlife.errors import XlifeError

if TYPE_CHECKING:
    from xlife.api.any_game import back, export, new_functions, show
    from xlife.api.automaton import Automaton, new_automaton
    from xlife.api.calculating import Calculated, calc
    from xlife.api.checking import check
    from xlife.api.experiments import census, sweep
    from xlife.api.fifteen import Puzzle, move, new_fifteen, solve
    from xlife.api.laboratory import Parents, PopulationAt, identify, parent
    from xlife.api.lesson import LessonFiles, new_lesson, new_plan
    from xlife.api.life import load, new_life, patterns, place
    from xlife.api.playing import run, step
    from xlife.api.rebuilding import Repaired, repair, set_options
    from xlife.api.values import Life
    from xlife.automaton.state import AutomatonState, GridState
    from xlife.experiments.census import Census
    from xlife.experiments.depths import Efforts
    from xlife.experiments.sweep import Sweep
    from xlife.fifteen.rules.playthrough import FifteenState
    from xlife.fifteen.rules.solver import Solution
    from xlife.frame.checked import Checked
    from xlife.life.rules.fate import Fate
    from xlife.life.rules.playthrough import LifeState
    from xlife.live.scripting import OpenBook, connect

# fmt: off
__all__ = [
    "Automaton", "AutomatonState", "Calculated", "Census", "Checked", "Efforts", "Fate",
    "FifteenState", "GridState", "LessonFiles", "Life", "LifeState", "OpenBook", "Parents",
    "PopulationAt", "Puzzle", "Repaired", "Solution", "Sweep", "XlifeError", "back", "calc",
    "census", "check", "connect", "export", "identify", "load", "move", "new_automaton",
    "new_fifteen", "new_functions", "new_lesson", "new_life", "new_plan", "parent", "patterns",
    "place", "repair", "run", "set_options", "show", "solve", "step", "sweep",
]
# fmt: on

# Each name is loaded on first use, so that a command waits only for what it needs.
_HOMES = {
    "api.any_game": "back export new_functions show",
    "api.automaton": "Automaton new_automaton",
    "api.calculating": "Calculated calc",
    "api.checking": "check",
    "api.experiments": "census sweep",
    "api.fifteen": "Puzzle move new_fifteen solve",
    "api.laboratory": "Parents PopulationAt identify parent",
    "api.lesson": "LessonFiles new_lesson new_plan",
    "api.life": "load new_life patterns place",
    "api.playing": "run step",
    "api.rebuilding": "Repaired repair set_options",
    "api.values": "Life",
    "automaton.state": "AutomatonState GridState",
    "experiments.census": "Census",
    "experiments.depths": "Efforts",
    "experiments.sweep": "Sweep",
    "fifteen.rules.playthrough": "FifteenState",
    "fifteen.rules.solver": "Solution",
    "frame.checked": "Checked",
    "life.rules.fate": "Fate",
    "life.rules.playthrough": "LifeState",
    "live.scripting": "OpenBook connect",
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"xlife.{home}"), name)
    raise AttributeError(f"module 'xlife' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
