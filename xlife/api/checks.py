"""What the public functions of both games check, and how they save a new workbook."""

from collections.abc import Collection
from pathlib import Path

from xlife.errors import XlifeError
from xlife.texts import LANGUAGES
from xlife.workbook.files import PathLike, check_writable, replace_file
from xlife.workbook.interpreter import interpreter_setting, verified_interpreter
from xlife.workbook.options import ENGINES, TOP_SPEED
from xlife.workbook.saved import SavedBook
from xlife.workbook.saving import finish


def is_workbook(source: PathLike) -> bool:
    return Path(source).suffix.lower() in (".xlsm", ".xlsx", ".xls", ".xlsb", ".ods")


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise XlifeError(f"{name} cannot be {value!r}; choose from {', '.join(choices)}")


def check_count(name: str, value: int) -> None:
    if not isinstance(value, int) or value < 0:
        raise XlifeError(f"{name} cannot be {value!r}; give a whole number from 0 up")


def check_new(path: PathLike, engine: str, lang: str, speed: int, force: bool) -> None:
    check_choice("engine", engine, ENGINES)
    check_choice("lang", lang, LANGUAGES)
    if not 0 <= speed <= TOP_SPEED:
        raise XlifeError(f"speed {speed} is out of range; choose from 0 to {TOP_SPEED}")
    check_writable(Path(path), overwrite=force)


def save_new(path: PathLike, book: SavedBook, portable: bool) -> SavedBook:
    if not portable and (interpreter := verified_interpreter()):
        book.write([interpreter_setting(interpreter)])
    replace_file(Path(path), finish(book))
    return book
