"""The puzzle without macros: its `Sheet`, its named formulas, and the result of every formula."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from xlife.errors import XlifeError
from xlife.fifteen.foreign.tiles import board_of, read_board
from xlife.fifteen.options import DEALS, MAX_TYPED
from xlife.fifteen.rules.board import BadMove, Board, tidy_moves, undoing
from xlife.fifteen.rules.playthrough import Playthrough
from xlife.fifteen.store import board_code
from xlife.fifteen.workbook import formulas
from xlife.fifteen.workbook.formulas import FAULT_TEXT, tile_table
from xlife.frame.named_formulas import Formula, filled_text, without
from xlife.spreadsheet.cells.sheet import (
    Change,
    OwnNames,
    Rows,
    Sheet,
    as_number,
    as_text,
    value_of,
)

# AutoCorrect makes ® of (r).
_NO_BRACKETS = str.maketrans("®", "R", "()")


class PlainSheet(OwnNames):
    """The game is its deal, and the moves in `Entries`."""

    @property
    def entries(self) -> list[str]:
        """What each cell holds, less the brackets around several moves."""
        return [as_text(row[0]).translate(_NO_BRACKETS) for row in self.read("Entries")]

    @property
    def deal_number(self) -> int:
        """Which of `Deals` is in play, from 1; 0 for the one in `Deal`."""
        number = as_number(value_of(self, "DealNumber")) or 0
        return int(number) if 1 <= number <= DEALS else 0

    @property
    def deal(self) -> Board:
        if self.deal_number:
            tiles = as_text(self.read("Deals")[self.deal_number - 1][0]).replace("/", " ")
            return board_of(tiles, self.shape("Deal")[::-1])
        return read_board(self.read("Deal"), partial(self.address, "Deal"))

    def current(self) -> Playthrough:
        entries = self.entries
        try:
            return Playthrough(self.deal).after(_within_limit(tidy_moves("".join(entries))))
        except BadMove as error:
            ends = accumulate(len("".join(entry.replace(",", " ").split())) for entry in entries)
            row = next(row for row, end in enumerate(ends) if end >= error.place)
            cell = self.address("Entries", row, 0)
            raise XlifeError(
                f"in the typed moves (cell {cell}), {error}; correct it there"
            ) from None

    def read(self, name: str) -> Rows:
        if name not in ("Board", "Played", "PlayedTo", "Plans"):
            return super().read(name)
        play = self.current()
        texts = {"Played": play.played, "PlayedTo": board_code(play.board)}
        return play.board.grid if name == "Board" else [[texts.get(name)] * 3] * 2

    def write(self, changes: Sequence[Change]) -> None:
        written = {change.name: change.rows for change in changes}
        if "Board" not in written:
            return super().write(changes)
        played = _within_limit(as_text(written["Played"][0][0]))
        deal = read_board(written["Board"], partial(self.address, "Board")).after(undoing(played))
        if not self.deal_number or deal != self.deal:
            super().write([Change("Deal", [[tile or None for tile in row] for row in deal.grid])])
            if self.deal_number:
                super().write([Change.cell("DealNumber", 0)])
        return self._write_moves(played)

    def _write_moves(self, played: str) -> None:
        """Keep the entries that still hold, and add the rest a move to a cell, while cells last."""
        typed, made = [as_text(row[0]) for row in self.read("Entries")], ""
        kept = 0
        for row, entry in enumerate(self.entries):
            if not played.startswith(made := made + tidy_moves(entry)):
                break
            kept = row + 1 if entry else kept
        rest = played[len(tidy_moves("".join(self.entries[:kept]))) :]
        entries = [*typed[:kept], *rest]
        entries[len(typed) - 1 :] = ["".join(entries[len(typed) - 1 :])]
        entries += [""] * (len(typed) - len(entries))
        super().write([Change("Entries", [[entry or None] for entry in entries])])
        # So that the next entry adds to the game.
        self.select(self.area("Entries").part(min(kept + len(rest), len(typed) - 1), 0))


def bracket_runs(sheet: Sheet) -> list[str]:
    """In a rebuilt workbook, put several moves in brackets, so that no letter completes to them."""
    if isinstance(sheet, PlainSheet):
        entries = [f"({one})" if len(one.strip()) > 1 else one or None for one in sheet.entries]
        sheet.write([Change("Entries", [[entry] for entry in entries])])
    return []


def spelled(board: Board) -> str:
    """Spell a board in three characters a cell, so that a formula finds a tile by its place."""
    return "".join(f"/{tile:02}" for tile in board.tiles)


def _within_limit(moves: str) -> str:
    if len(moves) > MAX_TYPED:
        raise XlifeError(f"an .xlsx takes {MAX_TYPED} moves; take some back, or use an .xlsm")
    return moves


LETTERS = "LRUDЛПВН"
# The columns of `Steps`, which has a row for the deal and one for each move.
STEPS = ("number", "direction", "gap", "board")
JOINED = 20  # entries to a row of `Joined`

_ALL_TYPED = 'SUBSTITUTE(CLEAN(UPPER(INDEX(Joined,ROWS(Joined)))),"®","R")'
_SHARED = "RowsAbove ColumnsBefore FaultAt FaultTile FaultCell MissingTile GapAt Solvable Solved"


class Facts(formulas.Facts):
    book: PlainSheet


def _letters(facts: Facts) -> str:
    return "".join("".join(facts.book.entries).upper().replace(",", "").split())


def _status_key(facts: Facts) -> str:
    return "plain_ready" if facts.status_key in ("ready", "solved") else facts.status_key


WORKINGS: dict[str, Formula[Facts]] = {
    "Letters": Formula(f'IFERROR({without(_ALL_TYPED, " ,()")},"?")', _letters),
    "Across": Formula("COLUMNS(Deal)", lambda f: f.play.board.columns),
    "LastTile": Formula("ROWS(Deal)*Across-1", lambda f: len(f.play.board.tiles) - 1),
    "Position": Formula(f"INDEX(Steps,Moves+1,{len(STEPS)})", lambda f: spelled(f.play.board)),
    "NextLetter": Formula("MID(Letters,Moves+1,1)"),
    **{name: formulas.WORKINGS[name] for name in _SHARED.split()},
    "Problem": Formula(formulas.FAULT_KEY),
    "Trouble": Formula(
        'OR(Problem&NextLetter<>"",NOT(Solvable))', lambda f: not f.play.board.solvable
    ),
    "StatusKey": Formula(
        f'IF(NextLetter<>"",IF(Moves={MAX_TYPED},"plain_too_long",'
        f'IF(ISNUMBER(FIND(NextLetter,"{LETTERS}")),"udf_bad_move","udf_bad_letter")),'
        'IF(NOT(Solvable),"unsolvable",IF(AND(Solved,Moves>0),"won","plain_ready")))',
        _status_key,
    ),
    "DealNow": Formula(
        f"IF(ISNUMBER(DealNumber),IF(AND(DealNumber>=1,DealNumber<={DEALS}),INT(DealNumber),0),0)",
        lambda f: f.book.deal_number,
    ),
}

DISPLAYS: dict[str, Formula[Facts]] = {
    "Moves": Formula('COUNTIF(Gaps,">0")', lambda f: len(f.play.played)),
    "Home": formulas.DISPLAYS["Home"],
    "Status": Formula(
        f'IF(Problem<>"",{FAULT_TEXT},'
        f"{filled_text('StatusKey', moves='Moves', place='Moves+1', letter='NextLetter')})",
        lambda f: f.text(_status_key(f), moves=len(f.play.played)),
    ),
}


def tables(facts: Facts) -> dict[str, Rows]:
    board, entries = facts.book.deal, [as_text(row[0]) for row in facts.book.read("Entries")]
    steps = [[0, 0, board.gap + 1, spelled(board)]]
    for move in facts.play.played:
        board = board.after(move)
        steps.append([0, LETTERS.index(move) + 1, board.gap + 1, spelled(board)])
    ends = range(JOINED, MAX_TYPED + 1, JOINED)
    return {
        "Joined": [["".join(entries[:end])] for end in ends],
        **tile_table(board, len(board.tiles)),
        "Board": [[tile or "" for tile in row] for row in board.grid],
        "Steps": steps + [[0, 0, 0, ""]] * (MAX_TYPED + 1 - len(steps)),
    }
