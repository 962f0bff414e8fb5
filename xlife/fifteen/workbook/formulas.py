"""The puzzle's named formulas, each beside the result that Python stores for it."""

from functools import cached_property

from xlife.fifteen.functions import EXAMPLES
from xlife.fifteen.options import MAX_DEPTH
from xlife.fifteen.rules.board import Board
from xlife.fifteen.rules.playthrough import Plan, Playthrough
from xlife.fifteen.store import TALLY, best_at, board_code, load_play
from xlife.fifteen.undo import game_number
from xlife.frame import named_formulas as common
from xlife.frame.examples import example_results
from xlife.frame.named_formulas import BookFacts, Formula, filled_text, switch_formula
from xlife.spreadsheet.cells.sheet import Rows, value_of

# Cells that the macros and Python write.
STATE = ("Played", "PlayedTo", *TALLY, "GameAt", "GameLast")

_UNKNOWN = "–"


class Facts(BookFacts):
    @cached_property
    def play(self) -> Playthrough:
        return load_play(self.book)

    @property
    def code(self) -> str:
        return board_code(self.play.board)

    @property
    def plan_row(self) -> int:
        plans = [None, self.play.deal_plan, self.play.latest_plan]
        return plans.index(self.play.plan)

    @property
    def hint_at(self) -> int:
        board, remaining = self.play.board, self.play.remaining
        asked = remaining and value_of(self.book, "HintFor") == self.code
        cell = board.mover(remaining[0], board.gap) if asked else None
        return 0 if cell is None else cell + 1

    @property
    def best(self) -> tuple[int, int] | None:
        return best_at(self.book, self.play.level or 0)

    @property
    def won_key(self) -> str:
        play = self.play
        if play.helped:
            return "won_helped"
        is_best = play.level is not None and self.best == (len(play.played), play.seconds)
        return "won_best" if is_best else "won"

    @property
    def par(self) -> int | str:
        plan = self.play.deal_plan
        return len(plan.moves) if plan and plan.shortest else ""

    @property
    def status_key(self) -> str:
        play = self.play
        if not play.board.solvable:
            return "unsolvable"
        if play.board.solved:
            return self.won_key if play.played else "solved"
        if play.plan and self.hint_at:
            return "hint" if play.plan.shortest else "rough_hint"
        return "dealt" if game_number(self.book) and not play.played else "ready"


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _clock_formula(seconds: str) -> str:
    return f'INT({seconds}/60)&":"&RIGHT("0"&MOD({seconds},60),2)'


def _plan(row: object, field: str) -> str:
    return f"INDEX(Plans,{row},{Plan._fields.index(field) + 1})"


def _continues(row: int) -> str:
    moves = _plan(row, "moves")
    return (
        f"AND(Recorded,{_plan(row, 'start')}<=Moves,Moves<LEN({moves}),"
        f'EXACT(LEFT({moves},Moves),Played&""))'
    )


FAULT_KEY = (
    'IF(FaultAt=0,"",IF(FaultTile<0,"bad_tile",IF(FaultTile=0,"missing_tile","duplicate_tile")))'
)
FAULT_TEXT = filled_text(
    "Problem", cell="FaultCell", tile="FaultTile", missing="MissingTile", last="LastTile"
)

# In the order in which the Workings sheet lists them. Cells of the board count from 1 here.
WORKINGS: dict[str, Formula[Facts]] = {
    **common.workings("Board"),
    "SlidingOn": Formula(switch_formula("ClickSlides"), lambda f: f.switch("ClickSlides")),
    "Across": Formula("COLUMNS(SpareBoard)", lambda f: f.play.board.columns),
    "LastTile": Formula("ROWS(SpareBoard)*Across-1", lambda f: len(f.play.board.tiles) - 1),
    "BoardValid": Formula(
        "IFERROR(AND(ROWS(Board)=ROWS(SpareBoard),COLUMNS(Board)=Across),FALSE)", True
    ),
    "FaultAt": Formula("IFERROR(MATCH(1,TileFaults,0),0)", 0),
    "FaultTile": Formula("IF(FaultAt=0,0,INDEX(Tiles,FaultAt))", 0),
    "FaultCell": Formula(
        'IFERROR(IF(FaultAt=0,"",'
        'ADDRESS(RowsAbove+1+INT((FaultAt-1)/Across),ColumnsBefore+1+MOD(FaultAt-1,Across),4)),"")'
    ),
    "MissingTile": Formula("MATCH(0,TileCopies,0)", lambda f: len(f.play.board.tiles)),
    "Problem": Formula(f'IF(NOT(BoardValid),"bad_arena",{FAULT_KEY})'),
    "GapAt": Formula("IFERROR(MATCH(0,Tiles,0),0)", lambda f: f.play.board.gap + 1),
    "Solvable": Formula(
        "MOD(SUM(TileInversions)+INT((LastTile+1-GapAt)/Across)*(Across-1),2)=0",
        lambda f: f.play.board.solvable,
    ),
    "Solved": Formula('AND(Problem="",Home=LastTile)', lambda f: f.play.board.solved),
    "Recorded": Formula(
        "EXACT(BoardCode,PlayedTo)", lambda f: value_of(f.book, "PlayedTo") == f.code
    ),
    "PlanRow": Formula(f"IF({_continues(1)},1,IF({_continues(2)},2,0))", lambda f: f.plan_row),
    "Remaining": Formula(
        f'IF(PlanRow=0,"",MID({_plan("PlanRow", "moves")},Moves+1,32767))',
        lambda f: f.play.remaining,
    ),
    "HintAt": Formula(
        "IF(AND(PlanRow>0,EXACT(HintFor,BoardCode)),"
        'GapAt+IFERROR(CHOOSE(FIND(LEFT(Remaining),"LRUD"),1,-1,Across,-Across),0),0)',
        lambda f: f.hint_at,
    ),
    "Trouble": Formula('OR(Problem&Notice<>"",NOT(Solvable))', lambda f: not f.play.board.solvable),
    "StatusKey": Formula(
        'IF(Problem<>"",Problem,IF(Notice<>"",Notice,IF(NOT(Solvable),"unsolvable",'
        'IF(Solved,IF(Moves>0,WonKey,"solved"),IF(AND(Running,PlanRow>0),"running",'
        'IF(HintAt=0,IF(AND(Moves=0,N(GameAt)>0),"dealt","ready"),'
        f'IF({_plan("PlanRow", "shortest")},"hint","rough_hint")))))))',
        lambda f: f.status_key,
    ),
    # Python's changes are made only if this still reads as it did when Python began.
    "Stamp": Formula(
        'BoardCode&" "&Moves&" "&IF(Running,1,0)&Problem',
        lambda f: f"{f.code} {len(f.play.played)} 0",
    ),
    "ShownKey": common.shown_key(lambda f: f.status_key),
    "SecondsNow": Formula("IF(Recorded,N(Seconds),0)", lambda f: f.play.seconds),
    "Counts": Formula(
        f"AND(Recorded,ISNUMBER(Level),N(Level)>=0,N(Level)<={MAX_DEPTH})",
        lambda f: f.play.level is not None,
    ),
    "BestMoves": Formula("N(INDEX(Bests,IF(Counts,Level,0)+1,1))", lambda f: (f.best or (0, 0))[0]),
    "BestSeconds": Formula(
        "N(INDEX(Bests,IF(Counts,Level,0)+1,2))", lambda f: (f.best or (0, 0))[1]
    ),
    "WonKey": Formula(
        'IF(AND(Recorded,N(Helped)=1),"won_helped",'
        'IF(AND(Counts,BestMoves>0,Moves=BestMoves,SecondsNow=BestSeconds),"won_best","won"))',
        lambda f: f.won_key,
    ),
}

# These stand on the first sheet.
DISPLAYS: dict[str, Formula[Facts]] = {
    "Moves": Formula("IF(Recorded,LEN(Played),0)", lambda f: len(f.play.played)),
    "Home": Formula("SUMPRODUCT(1*(Tiles=TilePlaces))", lambda f: f.play.board.tiles_home),
    "Status": Formula(
        f'IF(Problem<>"",{FAULT_TEXT},'
        f"{filled_text('ShownKey', moves='Moves', remaining='LEN(Remaining)')})",
        lambda f: f.text(
            f.shown_key(f.status_key), moves=len(f.play.played), remaining=len(f.play.remaining)
        ),
    ),
    **common.DISPLAYS,
    "Clock": Formula(_clock_formula("SecondsNow"), lambda f: _clock(f.play.seconds)),
    "Par": Formula(
        f'IF(AND(Recorded,IF({_plan(1, "shortest")},TRUE,FALSE)),LEN({_plan(1, "moves")}),"")',
        lambda f: f.par,
    ),
    "Best": Formula(
        f'IF(BestMoves=0,"{_UNKNOWN}",BestMoves&" · "&{_clock_formula("BestSeconds")})',
        lambda f: f"{f.best[0]} · {_clock(f.best[1])}" if f.best else _UNKNOWN,
    ),
}


def tables(facts: Facts) -> dict[str, Rows]:
    examples, places = example_results(facts.book, EXAMPLES), facts.book.area("Tiles").rows
    return {"BoardCode": [[facts.code]], **tile_table(facts.play.board, places), **examples}


def tile_table(board: Board, places: int) -> dict[str, Rows]:
    unused = places - len(board.tiles)
    return {
        "Tiles": [[tile] for tile in (*board.tiles, *[""] * unused)],
        "TileFaults": [[0]] * places,
        "TileInversions": [[count] for count in board.inversions + [0] * unused],
        "TileCopies": [[int(place in board.tiles)] for place in range(1, places + 1)],
    }
