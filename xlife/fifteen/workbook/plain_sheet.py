"""The `Sheet` protocol over a puzzle without macros: its `Deal`, and the moves `Typed`."""

from collections.abc import Sequence
from functools import partial

from xlife.errors import XlifeError
from xlife.fifteen.foreign.tiles import read_board
from xlife.fifteen.options import MAX_TYPED
from xlife.fifteen.rules.board import BadMove, Board, tidy_moves, undoing
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.store import board_code
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.sheet import Change, Rows, as_text, value_of


class PlainSheet:
    def __init__(self, book: Book) -> None:
        self.book = book

    @property
    def deal(self) -> Board:
        return read_board(self.book.read("Deal"), partial(self.book.address, "Deal"))

    def current(self) -> Playthrough:
        try:
            moves = tidy_moves(as_text(value_of(self.book, "Typed")))
            return Playthrough(self.deal).after(_within_limit(moves))
        except BadMove as error:
            cell = self.book.address("Typed", 0, 0)
            raise XlifeError(
                f"in the typed moves (cell {cell}), {error}; correct it there"
            ) from None

    def read(self, name: str) -> Rows:
        if name not in ("Board", "Played", "PlayedTo", "Plans"):
            return self.book.read(name)
        play = self.current()
        texts = {"Played": play.played, "PlayedTo": board_code(play.board)}
        return play.board.grid if name == "Board" else [[texts.get(name)] * 3]

    def shape(self, name: str) -> tuple[int, int]:
        return self.book.shape("Deal" if name == "Board" else name)

    def address(self, name: str, row: int, column: int) -> str:
        return self.book.address(name, row, column)

    def write(self, changes: Sequence[Change]) -> None:
        written = {change.name: change.rows for change in changes}
        played = _within_limit(as_text(written["Played"][0][0]))
        deal = read_board(written["Board"], partial(self.address, "Board")).after(undoing(played))
        # What the player typed keeps its spelling, as far as it still holds.
        typed = as_text(value_of(self.book, "Typed"))
        while not played.startswith(tidy_moves(typed)):
            typed = typed[:-1]
        typed += played[len(tidy_moves(typed)) :]
        tiles = [[tile or None for tile in row] for row in deal.grid]
        self.book.write([Change("Deal", tiles), Change.cell("Typed", typed or None)])


def _within_limit(moves: str) -> str:
    if len(moves) > MAX_TYPED:
        raise XlifeError(f"an .xlsx takes {MAX_TYPED} moves; take some back, or use an .xlsm")
    return moves
