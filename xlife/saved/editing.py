"""Opening the game in a saved workbook, and saving it again with its formulas' results."""

from collections.abc import Callable
from pathlib import Path

from xlife.errors import XlifeError
from xlife.fifteen.workbook.plain_sheet import PlainSheet
from xlife.games import kind_of
from xlife.life.foreign.layout import Flags, ForeignLayout
from xlife.life.foreign.sheet import ForeignSheet
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.pattern_files import WRITERS
from xlife.life.store import LifeStore
from xlife.spreadsheet import stale_results as stale
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.book import Book, SheetContent, Snapshot
from xlife.spreadsheet.files import (
    PathLike,
    check_suffix,
    check_writable,
    lock_for,
    naming_file,
    replace_file,
)
from xlife.spreadsheet.named_formulas import AT_REST
from xlife.spreadsheet.readers import file_bytes, parse_book
from xlife.spreadsheet.sheet import cell_change
from xlife.spreadsheet.xlsx_book import XlsxBook

GameSheet = Book | ForeignSheet | PlainSheet

NO_FLAGS = Flags()
WORKBOOK_SUFFIXES = (".xlsm", ".xlsx", ".xls", ".xlsb", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv")


def open_game(data: bytes, game: str | None = None, flags: Flags = NO_FLAGS) -> GameSheet:
    """A workbook of that game, or of either."""
    book = parse_book(data)
    if is_foreign(book, flags):
        if game == "fifteen":
            raise XlifeError("xlife did not make this workbook; give its board with --tiles")
        return ForeignSheet(book, flags)
    kind = kind_of(book)
    if game not in (None, kind.game):
        verbs = "`xlife step` plays Life, and `xlife move` the puzzle"
        raise XlifeError(f"its game is {kind.game!r}; this needs a {game} workbook ({verbs})")
    now, built = book.area(kind.board), book.find(f"Spare{kind.board}") or book.find("View")
    if built and now.shape != built.shape:
        raise XlifeError(
            f"{kind.board} is now {now.columns}x{now.rows} but was built "
            f"{built.columns}x{built.rows}; undo that, or try `xlife repair`"
        )
    return PlainSheet(book) if "Typed" in kind.state else book


def is_foreign(book: Book, flags: Flags) -> bool:
    """`--arena` may also point at a board of the user's own in a workbook of ours."""
    if not book.is_ours:
        return True
    own = book.area(kind_of(book).board)
    return bool(flags.arena) and not own.overlaps(ForeignLayout(book, flags).arena)


def read_game(path: Path, game: str | None = None, flags: Flags = NO_FLAGS) -> GameSheet:
    if path.suffix.lower() in TABLE_SUFFIXES and game != "fifteen":
        return _game_in_table(path, flags)
    return open_game(file_bytes(path), game, flags)


def read_ours(path: Path) -> XlsxBook:
    """An .xlsm of xlife's, in whatever state its board is."""
    book = parse_book(file_bytes(path))
    if not isinstance(book, XlsxBook) or not book.is_ours or kind_of(book).suffix != ".xlsm":
        raise XlifeError("only an .xlsm of xlife's has buttons; make one with `xlife new`")
    return book


def finished_bytes(book: XlsxBook, *, as_ours: bool = True) -> bytes:
    """The file, at rest."""
    if as_ours:
        book.write([cell_change(name, value) for name, value in AT_REST.items() if book.find(name)])
        for name, rows in kind_of(book).results(book).items():
            book.store_results(book.area(name), rows)
    stale.refresh(book)
    book.ask_for_recalculation()
    return book.package.to_bytes()


def edit_saved(
    path: PathLike,
    action: Callable[[GameSheet], None],
    *,
    game: str | None = None,
    flags: Flags = NO_FLAGS,
    output: PathLike | None = None,
    force: bool = False,
) -> GameSheet:
    """Read a workbook, let `action` play on it, and save it. Commands on one file take turns."""
    source = Path(path)
    target = source if output is None else Path(output)
    in_place = target.resolve() == source.resolve()
    with lock_for("file", str(target.resolve())):
        with naming_file(source):
            if source.suffix.lower() not in WORKBOOK_SUFFIXES + TABLE_SUFFIXES:
                raise XlifeError(
                    "it is not a workbook, which must come first; "
                    "`xlife export --after N` steps a pattern"
                )
            original, sheet = file_bytes(source), read_game(source, game, flags)
            book = sheet if isinstance(sheet, Book) else sheet.book
            if in_place and not isinstance(book, XlsxBook):
                raise XlifeError(
                    "xlife cannot write this format in place; add -o NAME.xlsm or .xlsx"
                )
        patched = in_place or target.suffix.lower() == source.suffix.lower() in (".xlsm", ".xlsx")
        if not patched:
            check_suffix(target, [".xlsm", ".xlsx", *(WRITERS if sheet.game == "life" else ())])
        check_writable(target, overwrite=force or in_place)
        with naming_file(source):
            action(sheet)
            if patched and isinstance(book, XlsxBook):
                data = finished_bytes(book, as_ours=not isinstance(sheet, ForeignSheet))
            else:
                data = _converted(sheet, target.suffix.lower())
            if in_place and file_bytes(source) != original:
                raise XlifeError("another program changed it meanwhile; run the command again")
        check_writable(target, overwrite=force or in_place)
        replace_file(target, data)
    return sheet


def _converted(sheet: GameSheet, suffix: str) -> bytes:
    if suffix in WRITERS:
        game = LifeStore(sheet).play()
        return WRITERS[suffix](Pattern.of_board(game.board, game.laws)).encode()
    from xlife.saved.building import rebuilt

    return finished_bytes(rebuilt(sheet, suffix))


def _game_in_table(path: Path, flags: Flags) -> ForeignSheet:
    from xlife.spreadsheet.readers.delimited import read_grid

    board = read_grid(path, flags.arena)
    book, arena = Snapshot({"": SheetContent()}, {}), Area("", 1, 1, *board.shape)
    book.put(arena, board.astype(int).tolist())
    return ForeignSheet(book, Flags(arena.relative, None, flags.rule, flags.edges))
