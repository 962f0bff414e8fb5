"""Opening a saved Life workbook, and saving it again with its formulas' results."""

from collections.abc import Callable
from pathlib import Path

from xlife.errors import XlifeError
from xlife.life.game import Game
from xlife.play.life_store import LifeStore
from xlife.play.sheet import single
from xlife.workbook.files import PathLike, about, check_writable, lock_for, replace_file
from xlife.workbook.life.formulas import AT_REST, Facts
from xlife.workbook.life.results import results
from xlife.workbook.saved import SavedBook


def open_life(data: bytes) -> SavedBook:
    book = SavedBook(data)
    book.require_game("life")
    arena, built = book.area("Arena"), book.area("NextGeneration")
    if (arena.rows, arena.columns) != (built.rows, built.columns):
        raise XlifeError(
            f"the arena is now {arena.columns}x{arena.rows} but was built {built.columns}x"
            f"{built.rows}; open the file with macros on, or remove the rows or columns added to it"
        )
    return book


def finish(book: SavedBook) -> tuple[bytes, Game]:
    """The file, at rest, and the game that it holds."""
    book.write([single(name, value) for name, value in AT_REST.items()])
    game = LifeStore(book).game()
    return book.to_bytes(results(Facts(book, game))), game


def read_game(path: Path) -> Game:
    with about(path):
        return LifeStore(open_life(path.read_bytes())).game()


def change(
    path: PathLike, output: PathLike | None, force: bool, action: Callable[[SavedBook], None]
) -> Game:
    """Read a workbook, let `action` play on it, and save it. Commands on one file take turns."""
    source = Path(path)
    target = source if output is None else Path(output)
    overwrite = force or target.resolve() == source.resolve()
    with lock_for("file", str(target.resolve())):
        with about(source):
            original = source.read_bytes()
            book = open_life(original)
        check_writable(target, overwrite=overwrite)
        with about(source):
            action(book)
            data, game = finish(book)
            if output is None and source.read_bytes() != original:
                raise XlifeError("another program changed it meanwhile; run the command again")
        check_writable(target, overwrite=overwrite)
        replace_file(target, data)
    return game
