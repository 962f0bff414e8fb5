"""Opening a saved workbook of either game, and saving it again with its formulas' results."""

from collections.abc import Callable
from pathlib import Path

from xlife.errors import XlifeError
from xlife.play.sheet import single
from xlife.workbook.fifteen import formulas as fifteen
from xlife.workbook.files import (
    PathLike,
    about,
    check_suffix,
    check_writable,
    lock_for,
    replace_file,
)
from xlife.workbook.formulas import AT_REST
from xlife.workbook.life import results as life
from xlife.workbook.saved import SavedBook

_BOARD_NAMES = {"life": "Arena", "fifteen": "Board"}
_RESULTS = {"life": life.results, "fifteen": fifteen.results}


def open_book(data: bytes, game: str | None = None) -> SavedBook:
    """A workbook of that game, or of either."""
    book = SavedBook(data)
    wanted = [game] if game else list(_BOARD_NAMES)
    if book.game not in wanted:
        raise XlifeError(f"its game is {book.game!r}; this needs a {' or '.join(wanted)} workbook")
    return book


def require_whole_board(book: SavedBook) -> SavedBook:
    name = _BOARD_NAMES[book.game]
    now, built = book.area(name), book.area(f"Spare{name}")
    if (now.rows, now.columns) != (built.rows, built.columns):
        raise XlifeError(
            f"{name} is now {now.columns}x{now.rows} but was built {built.columns}x{built.rows}; "
            "open the file with macros on, or remove the rows or columns added to it"
        )
    return book


def read_book(path: Path, game: str | None = None) -> SavedBook:
    return require_whole_board(open_book(path.read_bytes(), game))


def finish(book: SavedBook) -> bytes:
    """The file, at rest."""
    book.write([single(name, value) for name, value in AT_REST.items()])
    return book.to_bytes(_RESULTS[book.game](book))


def change(
    path: PathLike,
    action: Callable[[SavedBook], None],
    *,
    game: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
) -> SavedBook:
    """Read a workbook, let `action` play on it, and save it. Commands on one file take turns."""
    source = Path(path)
    target = source if output is None else Path(output)
    overwrite = force or target.resolve() == source.resolve()
    with lock_for("file", str(target.resolve())):
        with about(source):
            original = source.read_bytes()
            book = require_whole_board(open_book(original, game))
        check_suffix(target, [".xlsm"])
        check_writable(target, overwrite=overwrite)
        with about(source):
            action(book)
            data = finish(book)
            if output is None and source.read_bytes() != original:
                raise XlifeError("another program changed it meanwhile; run the command again")
        check_writable(target, overwrite=overwrite)
        replace_file(target, data)
    return book
