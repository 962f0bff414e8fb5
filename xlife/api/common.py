"""What the public functions share: checking their arguments, and saving a new workbook."""

from collections.abc import Callable, Collection
from pathlib import Path

from xlife.errors import XlifeError
from xlife.game import Flags, Kind
from xlife.life.options import EDGES
from xlife.saved.building import finished_bytes
from xlife.spreadsheet.files import PathLike, check_suffix, check_writable
from xlife.spreadsheet.interpreter import interpreter_setting, verified_interpreter
from xlife.spreadsheet.options import ENGINES, MAX_SPEED
from xlife.spreadsheet.texts import LANGUAGES
from xlife.spreadsheet.xlsx_book import XlsxBook

Progress = Callable[[int, int], None]  # is told how much is done, and of how much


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


def new_file(book: XlsxBook, kind: Kind, *, portable: bool) -> bytes:
    """A new workbook's bytes. Unless it is to be portable, it names this Python for the add-in."""
    if kind.macros and not portable and (interpreter := verified_interpreter()):
        book.write([interpreter_setting(interpreter)])
    return finished_bytes(book, kind)
