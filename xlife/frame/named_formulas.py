"""Named one-cell formulas, each beside the result that Python stores for it in a saved file.

A file is only ever written at rest: its board is valid, nothing runs, and neither macros nor Python
are there. The results need cover no other case. Tests have LibreOffice recalculate them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from xlife.frame.options import ENGINES, MAX_SPEED
from xlife.frame.texts import LANGUAGES, read_texts
from xlife.spreadsheet.cells.sheet import Change, Sheet, as_number, as_switch, as_text, value_of
from xlife.system.interpreter import setting_name

# Cells that macros and Python write, with the values that they have in a file at rest.
AT_REST = {
    "Running": False,
    "MacrosOn": False,
    "PythonReady": False,
    "Requests": None,
    "Notice": None,
}
# The cell of Speed's spinner: 1 at rest, and 0 or 2 until `SpinSpeed` has acted on a click.
SPIN = "SpeedSpin"

# What any workbook with macros keeps of its engine.
ENGINE_STATE = ("Speed", "Engine", "PythonInterpreter")
# The keys of the texts that ask the player to press or click.
_INVITATIONS = ("ready", "paused", "running", "empty", "solved", "own_rule")


def engine_caption(engine: str, language: str) -> str:
    """One of `ENGINES`, as the cell Engine has it."""
    return read_texts("xlife.frame", language).labels.get(f"engine_{engine}", engine.capitalize())


def engine_named(typed: object) -> str | None:
    """The engine that is so called in any language."""
    captions = {engine_caption(e, code).lower(): e for e in ENGINES for code in LANGUAGES}
    return captions.get(as_text(typed).lower())


@dataclass
class BookFacts:
    """What the formulas of a saved workbook depend on. Each game adds its own."""

    book: Sheet

    @property
    def speed(self) -> float:
        return max(0, min(MAX_SPEED, as_number(value_of(self.book, "Speed")) or 0))

    @property
    def wants_python(self) -> bool:
        return as_text(value_of(self.book, "Engine")).lower() == "python"

    def kept_by_macros(self) -> dict[str, object]:
        """By name, what the macros would put into cells on opening the file."""
        return {}

    def shown_key(self, key: str) -> str:
        """What `ShownKey` gives."""
        return "asleep" if key in _INVITATIONS and not self.switch("MacrosOn") else key

    def switch(self, name: str) -> bool:
        return bool(as_switch(value_of(self.book, name)))

    def row_of(self, typed: object, table: str) -> int:
        """The number of the table's last row that holds this text in any case; else 0."""
        rows = ({as_text(cell).lower() for cell in row} for row in self.book.read(table))
        wanted = as_text(typed).lower() or None
        return max((number for number, row in enumerate(rows, 1) if wanted in row), default=0)

    @cached_property
    def _texts(self) -> dict[object, str]:
        return {row[0]: as_text(row[-1]) for row in reversed(self.book.read("Texts"))}

    def text(self, key: str, **placeholders: object) -> str:
        """What `filled_text` gives: the workbook's own text with that key, filled in."""
        text = self._texts.get(key, "")
        for placeholder, value in placeholders.items():
            text = text.replace(f"{{{placeholder}}}", str(value))
        return text


Facts = TypeVar("Facts", bound=BookFacts, contravariant=True)


@dataclass(frozen=True)
class Formula(Generic[Facts]):
    """A formula without its `=`, and its result in a file at rest: a value, or how to find it.

    With None for its result, it is left to the compiler.
    """

    text: str
    result: Callable[[Facts], object] | str | int | None = ""

    def result_for(self, facts: Facts) -> object:
        return self.result(facts) if callable(self.result) else self.result


Formulas = Mapping[str, Formula[Any]]  # by defined name


def text_formula(key: str) -> str:
    return f"VLOOKUP({key},Texts,2,FALSE)"


def filled_text(key: str, **placeholders: str) -> str:
    """The text with that key, in which each `{placeholder}` gives way to a formula's result."""
    text = text_formula(key)
    for placeholder, formula in placeholders.items():
        text = f'SUBSTITUTE({text},"{{{placeholder}}}",{formula})'
    return text


def without(text: str, characters: str) -> str:
    """The formula of a text with none of these characters."""
    for character in characters:
        text = f'SUBSTITUTE({text},"{character}","")'
    return text


def note_below_status(with_macros: str) -> Formula[Any]:
    # `Saving.bas` says why this calls a macro.
    warning = text_formula('"macros_off"') + '&IFERROR(XlifeWake(NOW()),"")'
    return Formula(f"IF(MacrosOn,{with_macros},{warning})", lambda f: f.text("macros_off"))


def shown_key(status_key: Callable[[Any], str]) -> Formula[Any]:
    """The key of the status bar's text: `StatusKey`, unless that asks for what cannot be done."""
    invites = ",".join(f'StatusKey="{key}"' for key in _INVITATIONS)
    return Formula(
        f'IF(MacrosOn,StatusKey,IF(OR({invites}),"asleep",StatusKey))',
        lambda f: f.shown_key(status_key(f)),
    )


def switch_formula(name: str) -> str:
    return f'IFERROR(IF(ISTEXT({name}),{name}="TRUE",IF({name},TRUE,FALSE)),FALSE)'


def workings(board: str) -> dict[str, Formula[Any]]:
    """The formulas that the common macros need of any game with a board of that name."""
    is_sheet = ",".join(f'Engine="{engine_caption("sheet", code)}"' for code in LANGUAGES)
    return {
        "SpeedNow": Formula(
            f"IF(ISNUMBER(Speed),MAX(0,MIN({MAX_SPEED},Speed)),0)", lambda f: f.speed
        ),
        "EngineChosen": Formula(
            f'IFERROR(IF(Engine="Python","python",IF(OR({is_sheet}),"sheet","auto")),"sheet")',
            lambda f: engine_named(value_of(f.book, "Engine")) or "auto",
        ),
        "EngineAtWork": Formula(
            'IF(OR(EngineChosen="python",AND(EngineChosen="auto",PythonReady)),"Python","Sheet")',
            lambda f: "Python" if f.wants_python else "Sheet",
        ),
        "RowsAbove": Formula(f"ROW(INDEX({board},1,1))-1", lambda f: f.book.area(board).top - 1),
        "ColumnsBefore": Formula(
            f"COLUMN(INDEX({board},1,1))-1", lambda f: f.book.area(board).left - 1
        ),
    }


DISPLAYS: dict[str, Formula[Any]] = {
    "MacrosWarning": note_below_status('""'),
    "SpeedMode": Formula(
        text_formula('IF(SpeedNow=0,"step_mode","automatic_mode")'),
        lambda f: f.text("automatic_mode" if f.speed else "step_mode"),
    ),
    "EngineNote": Formula(
        text_formula(
            'IF(EngineAtWork="Sheet","at_work_sheet",'
            'IF(PythonReady,"at_work_python","at_work_none"))'
        ),
        lambda f: f.text("at_work_none" if f.wants_python else "at_work_sheet"),
    ),
}


def interpreter_setting(interpreter: str | None) -> Change:
    """Name a Python in a workbook, or none. Even an empty setting would hide the user's own."""
    return Change("PythonInterpreter", [[interpreter and setting_name(), interpreter]])
