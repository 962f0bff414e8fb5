"""What the public functions share: checking their arguments, and saving a new workbook."""

from collections.abc import Collection
from pathlib import Path

from xlife.errors import XlifeError
from xlife.life.foreign.layout import Flags
from xlife.life.options import EDGES
from xlife.saved.editing import WORKBOOK_SUFFIXES, finished_bytes
from xlife.spreadsheet.files import PathLike, check_suffix, check_writable, replace_file
from xlife.spreadsheet.interpreter import interpreter_setting, verified_interpreter
from xlife.spreadsheet.options import ENGINES, MAX_SPEED
from xlife.spreadsheet.texts import LANGUAGES
from xlife.spreadsheet.xlsx_book import XlsxBook


def is_workbook(source: PathLike) -> bool:
    return Path(source).suffix.lower() in WORKBOOK_SUFFIXES


def checked_flags(
    arena: str | None, rule: str | None, edges: str | None, following: str | None = None
) -> Flags:
    check_choice("edges", edges or EDGES[0], EDGES)
    return Flags(arena, following, rule, edges)


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise XlifeError(f"{name} cannot be {value!r}; choose from {', '.join(choices)}")


def check_count(name: str, value: int, least: int = 0, most: int = 10**18) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise XlifeError(
            f"{name} cannot be {value!r}; give a whole number from {least} to {most:,}"
        )


def check_seconds(time_limit: float) -> None:
    if not time_limit >= 0:
        raise XlifeError(f"the time limit cannot be {time_limit}; give seconds from 0 up")


def check_new(path: PathLike, engine: str, lang: str, speed: int, force: bool) -> None:
    check_choice("engine", engine, ENGINES)
    check_choice("lang", lang, LANGUAGES)
    check_count("speed", speed, 0, MAX_SPEED)
    check_suffix(Path(path), [".xlsm", ".xlsx"])
    check_writable(Path(path), overwrite=force)


def has_macros(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".xlsm"


def save_new(path: PathLike, book: XlsxBook, portable: bool) -> XlsxBook:
    replace_file(Path(path), finished_bytes(book if portable else with_interpreter(book)))
    return book


def with_interpreter(book: XlsxBook) -> XlsxBook:
    if book.find("PythonInterpreter") and (interpreter := verified_interpreter()):
        book.write([interpreter_setting(interpreter)])
    return book
