"""Life's named one-cell formulas, each beside the result that Python stores for it."""

from functools import cached_property

import numpy as np

from xlife.frame import named_formulas as common
from xlife.frame.named_formulas import Formula, filled_text, switch_formula, without
from xlife.grids.rules.playthrough import Playthrough
from xlife.grids.undo import UNDO_CELLS
from xlife.grids.workbook import formulas as grid
from xlife.life.own_rule.formulas import STEADY, VARYING, FormulaRule
from xlife.life.own_rule.stock import alive_in
from xlife.life.rules.board import Board, Laws, population
from xlife.life.rules.rule import in_capitals, tidy_rule
from xlife.life.store import LifeStore
from xlife.spreadsheet.cells.sheet import Rows, as_count, as_text, value_of
from xlife.spreadsheet.formulas.compiler.values import to_rows

# Cells that the macros and Python write. A rebuild carries the second lot over.
STATE = ("Finding", "FindingDetail", "FindingLaws", "OwnRule")
KEPT_STATE = ("Tool", "StampTurn", "StampFlip", *UNDO_CELLS, "Followed")
TOOLS = ("box", "line", "stamp", "select")


class Facts(grid.PlayFacts):
    @cached_property
    def play(self) -> Playthrough[Laws]:
        return LifeStore(self.book).play()

    @cached_property
    def next_board(self) -> Board:
        return self.play.laws.next_board(self.play.board)

    def own_results(self, *names: str) -> dict[str, Rows]:
        """What the user's formulas give in these ranges. Nothing if they are xlife's."""
        own = self.play.laws.own
        if not isinstance(own, FormulaRule) or own.formulas is None:
            return {}
        names = tuple(filter(own.formulas.has, names))
        found = own.formulas.results(own.cells, own.generation, list(map(self.book.area, names)))
        return dict(zip(names, map(to_rows, found), strict=True))

    @property
    def survivors(self) -> int:
        return population(self.play.board & self.next_board)

    @property
    def next_fails(self) -> bool:
        """False, since a next generation that fails or is unknown raises `CannotEvaluate`."""
        return not self.next_board.size

    @property
    def is_stirring(self) -> bool:
        own = self.play.laws.own
        return bool(own and not np.array_equal(own.cells, own.step(self.play.board)[1].cells))

    @property
    def rule_note(self) -> str:
        if self.play.laws.own and self.play.laws.own.label:
            return self.text("own_hint")
        return self.rule_tidy if self.rule_row else self.text("rule_hint")

    def kept_by_macros(self) -> dict[str, object]:
        own = self.play.laws.own
        return {"OwnRule": own and (VARYING if own.varies else STEADY)}

    @property
    def rule_tidy(self) -> str:
        return tidy_rule(as_text(value_of(self.book, "Rule")))

    @property
    def rule_typed(self) -> str:
        return in_capitals(as_text(value_of(self.book, "Rule")))

    @property
    def rule_row(self) -> int:
        return self.row_of(self.rule_typed, "RuleKeys")

    @property
    def colour_number(self) -> int:
        return self.setting_row("Colours", "ColourNames")

    def setting_row(self, name: str, table: str) -> int:
        return self.row_of(value_of(self.book, name), table) or 1

    @property
    def rule_lettered(self) -> str:
        tidy = self.rule_tidy.rstrip("HV")
        lettered = tidy if "B" in tidy else "S" + tidy.replace("/", "B")
        return lettered.replace("/", "")

    def rule_part(self, letter: str, other: str) -> str:
        return self.rule_lettered.partition(letter)[2].partition(other)[0]

    @property
    def status_key(self) -> str:
        status = self.play.status
        if status == "extinct":
            return "extinct" if self.found("since") else "empty"
        if status == "evolving" and self.play.laws.own and self.play.laws.own.label:
            return "own_rule"
        if status == "evolving":
            return "paused" if self.play.generation else "ready"
        return "long_cycle" if self.play.record.since is None else status

    @property
    def began_with(self) -> str:
        play = self.play
        if play.edited:
            return play.record.code
        return play.history.start.code if play.history.start and not play.record.search_from else ""

    @cached_property
    def load_row(self) -> int:
        rows = enumerate(self.book.read("Loads"), 1)
        return max((number for number, row in rows if row[-1] == self.began_with), default=0)

    @cached_property
    def loaded(self) -> str:
        return as_text(self.book.read("Loads")[self.load_row - 1][0]) if self.load_row else ""

    @cached_property
    def gun_period(self) -> int:
        if str(self.play.laws) != _GUNS_LAWS or not self.loaded:
            return 0
        periods = (row[-1] for row in self.book.read("Library") if row[0] == self.loaded)
        return as_count(next(periods, 0)) or 0

    @property
    def text_key(self) -> str:
        key, gun = self.shown_key(self.status_key), self.gun_period
        is_longer = key == "oscillating" and gun and self.play.record.period != gun
        return "gun_cycle" if is_longer else key

    @property
    def status(self) -> str:
        period, since = self.found("period"), self.found("since")
        return self.text(self.text_key, period=period, since=since, gun=self.gun_period)


def _rule_part(letter: str, other: str) -> str:
    start = f'FIND("{letter}",RuleLettered)'
    end = f'FIND("{other}",RuleLettered&"{other}",{start})'
    return f'IF(RuleValid,MID(RuleLettered,{start}+1,{end}-{start}-1),"")'


def _rule_digits(row: int) -> str:
    return "&".join(f'REPT("{count}",INDEX(RuleTable,{row},{count + 1}))' for count in range(9))


def _row_of(name: str, table: str) -> str:
    """The row of a table, which lies at the top of its sheet, that holds a setting; or else 1."""
    return f"IFERROR(MAX(1,SUMPRODUCT(MAX(({table}={name})*ROW({table})))),1)"


_TIPS, _RULE_HINT, _OWN_HINT = '"tips"', '"rule_hint"', '"own_hint"'
_NEXT_ALIVE = alive_in("NextGeneration")
_FIRST_ERROR = "SUMPRODUCT(MAX(ISERROR(Arena)*(10^11-ROW(Arena)*10^5-COLUMN(Arena))))"

_GUNS_LAWS = "B3/S23 bounded"
_TOOL_TEXTS = ",".join(f'"use_{tool}"' for tool in TOOLS[1:])

# In the order in which the Workings sheet lists them.
WORKINGS: dict[str, Formula[Facts]] = {
    "RuleTidy": Formula(
        'IFERROR(IF(RuleRow>0,INDEX(RuleTexts,RuleRow),RuleTyped),"?")', lambda f: f.rule_tidy
    ),
    "RuleShape": Formula(
        'IF(OR(RIGHT(RuleTidy)="H",RIGHT(RuleTidy)="V"),RIGHT(RuleTidy),"")',
        lambda f: f.play.laws.rule.neighbourhood,
    ),
    "RuleCounts": Formula(
        "LEFT(RuleTidy,LEN(RuleTidy)-LEN(RuleShape))", lambda f: f.rule_tidy.rstrip("HV")
    ),
    "RuleLettered": Formula(
        'IF(ISNUMBER(FIND("B",RuleCounts)),SUBSTITUTE(SUBSTITUTE(RuleCounts,"/S","S"),"/B","B"),'
        '"S"&SUBSTITUTE(RuleCounts,"/","B"))',
        lambda f: f.rule_lettered,
    ),
    "RuleLetters": Formula(
        without("RuleLettered", "012345678"),
        lambda f: "".join(filter(str.isalpha, f.rule_lettered)),
    ),
    "RuleValid": Formula(
        'AND(OR(EXACT(RuleLetters,"BS"),EXACT(RuleLetters,"SB")),'
        'IF(ISNUMBER(FIND("B",RuleTidy)),LEFT(RuleTidy)=LEFT(RuleLetters),TRUE),'
        f'OR(RuleShape="",RuleCounts={without("RuleCounts", "78")}),'
        f'OR(RuleShape<>"V",RuleCounts={without("RuleCounts", "56")}))',
        True,
    ),
    "RuleBorn": Formula(_rule_part("B", "S"), lambda f: f.rule_part("B", "S")),
    "RuleSurvives": Formula(_rule_part("S", "B"), lambda f: f.rule_part("S", "B")),
    "Laws": Formula(
        f'IF(OwnRule="","B"&{_rule_digits(1)}&"/S"&{_rule_digits(2)}&RuleShape,"own")'
        '&IF(TorusOn," torus"," bounded")',
        lambda f: str(f.play.laws),
    ),
    "TintOn": Formula(switch_formula("TintChanges"), lambda f: f.switch("TintChanges")),
    "DrawingOn": Formula(switch_formula("ClickDraws"), lambda f: f.switch("ClickDraws")),
    **common.workings("Arena"),
    **grid.WORKINGS,
    "CombRowsAbove": Formula(
        "ROW(INDEX(Honeycomb,1,1))-1", lambda f: f.book.area("Honeycomb").top - 1
    ),
    "CombColumnsBefore": Formula(
        "COLUMN(INDEX(Honeycomb,1,1))+ROWS(Honeycomb)-2",
        lambda f: f.book.area("Honeycomb").left + len(f.play.board) - 2,
    ),
    # Always 0, so that LibreOffice calculates it on loading: see `name_xlife_as_writer`.
    "ReadOnLoad": Formula("0*INDEX(Alive,1,1)", 0),
    # The user's own formulas may give TRUE, or any mark.
    "Survivors": Formula(
        f'IF(OwnRule="",SUMPRODUCT(Alive,NextGeneration),SUMPRODUCT(Alive*{_NEXT_ALIVE}))',
        lambda f: f.survivors,
    ),
    "Extinct": Formula(
        'AND(Population=0,IF(OwnRule="",INDEX(RuleTable,1,1)=0,'
        f'AND(OwnRule="{STEADY}",NOT(Stirring))))',
        lambda f: f.play.status == "extinct",
    ),
    # Whether the user's own formulas are about to change any cell.
    "Stirring": Formula(
        'IF(OwnRule="",FALSE,IFERROR(SUMPRODUCT(--(Arena<>NextGeneration))>0,TRUE))',
        lambda f: f.is_stirring,
    ),
    "NextFails": Formula("ISERROR(Births)", lambda f: f.next_fails),
    "ArenaValid": Formula(
        "IFERROR(AND(ROWS(Arena)=ROWS(Alive),COLUMNS(Arena)=COLUMNS(Alive)),FALSE)", True
    ),
    "ErrorPlace": Formula(f"IF(ISERROR(SUM(Arena)),10^11-{_FIRST_ERROR},0)", 0),
    "ErrorCell": grid.ERROR_CELL,
    "Problem": Formula(
        'IF(NOT(ArenaValid),"bad_arena",IF(ErrorCell<>"","bad_cell",IF(NOT(RuleValid),"bad_rule",'
        'IF(NOT(TorusValid),"bad_torus",IF(NOT(GenerationValid),"bad_generation","")))))'
    ),
    "FindingShown": Formula(
        'AND(Problem="",OR(Notice="told",Notice="refused",AND(Notice="finding",FindingLaws=Laws)))',
        False,
    ),
    "Trouble": Formula('AND(Problem&Notice<>"",OR(Notice="refused",NOT(FindingShown)))', False),
    "StatusKey": Formula(
        'IF(Problem<>"",Problem,IF(Notice<>"",Notice,'
        'IF(Extinct,IF(N(Since)>0,"extinct","empty"),'
        'IF(Period="",IF(Running,"running",'
        'IF(OwnRule<>"","own_rule",IF(GenerationNow=0,"ready","paused"))),'
        'IF(Since="","long_cycle",IF(Period=1,"still","oscillating"))))))',
        lambda f: f.status_key,
    ),
    "ShownKey": common.shown_key(lambda f: f.status_key),
    "RuleTyped": Formula(
        'IFERROR(SUBSTITUTE(SUBSTITUTE(SUBSTITUTE(UPPER(Rule)," ",""),"В","B"),"Н","H"),"?")',
        lambda f: f.rule_typed,
    ),
    "RuleRow": Formula("SUMPRODUCT((RuleKeys=RuleTyped)*ROW(RuleKeys))", lambda f: f.rule_row),
    "ColourNumber": Formula(_row_of("Colours", "ColourNames"), lambda f: f.colour_number),
    # The palette, while a cell's own value is enough to colour it.
    "PlainColours": Formula(
        "IF(TintOn,0,ColourNumber)", lambda f: 0 if f.switch("TintChanges") else f.colour_number
    ),
    "ToolNumber": Formula(
        _row_of("Tool", "ToolNames"), lambda f: f.setting_row("Tool", "ToolNames")
    ),
    "LastListed": Formula(
        'SUMPRODUCT(MAX((LibraryNames<>"")*ROW(LibraryNames)))',
        lambda f: max(row for row, [name] in enumerate(f.book.read("LibraryNames"), 1) if name),
    ),
    # The board that the game has come from with no edit since, and the pattern that it was.
    "BeganWith": Formula(
        'IF(Recorded,IF(INDEX(History,Slot,3)=0,INDEX(Landmarks,1,2)&"",""),BoardCode)',
        lambda f: f.began_with,
    ),
    "LoadRow": Formula(
        'IF(BeganWith="",0,SUMPRODUCT(MAX(EXACT(LoadCodes,BeganWith)*ROW(LoadCodes))))',
        lambda f: f.load_row,
    ),
    "Loaded": Formula('IF(LoadRow=0,"",INDEX(Loads,LoadRow,1)&"")', lambda f: f.loaded),
    "GunPeriod": Formula(
        f'IF(AND(LoadRow>0,Laws="{_GUNS_LAWS}"),SUMPRODUCT(EXACT(GunNames,Loaded)*GunPeriods),0)',
        lambda f: f.gun_period,
    ),
    # With a gun, the board's period may be longer than its own. An invitation follows the tool.
    "TextKey": Formula(
        'IF(AND(ShownKey="oscillating",GunPeriod>0,GunPeriod<>N(Period)),"gun_cycle",'
        'IF(OR(ShownKey="ready",ShownKey="empty"),'
        f'IF(DrawingOn,CHOOSE(ToolNumber,ShownKey,{_TOOL_TEXTS}),"use_keys"),ShownKey))',
        lambda f: f.text_key,
    ),
}

_SUMMARY = {"generation": "GenerationNow", "population": "Population", "rule": "RuleTidy"}
_KEYS_TIP = filled_text('"keys_tip"')

# These stand on the panels.
DISPLAYS: dict[str, Formula[Facts]] = {
    "Population": Formula("SUM(Alive)", lambda f: f.play.record.population),
    "Births": Formula(
        f'IF(OwnRule="",SUM(NextGeneration),SUMPRODUCT({_NEXT_ALIVE}))-Survivors',
        lambda f: population(f.next_board) - f.survivors,
    ),
    "Deaths": Formula("Population-Survivors", lambda f: f.play.record.population - f.survivors),
    "Status": Formula(
        f'IF(Problem<>"",{filled_text("Problem", cell="ErrorCell")},'
        f"IF(AND(FindingShown,MacrosOn),Finding,"
        f"{filled_text('TextKey', period='Period', since='Since', gun='GunPeriod')}))",
        lambda f: f.status,
    ),
    **common.DISPLAYS,
    "Report": Formula(
        f'IF(FindingShown,FindingDetail&"",{filled_text(_TIPS)})', lambda f: f.text("tips")
    ),
    "About": Formula(
        f'IF(AND(Notice="told",FindingDetail<>""),FindingDetail,{_KEYS_TIP})',
        lambda f: f.text("keys_tip"),
    ),
    "RuleNote": Formula(
        f'IF(OwnRule<>"",{filled_text(_OWN_HINT)},IF(RuleRow>0,RuleTidy,{filled_text(_RULE_HINT)}))',
        lambda f: f.rule_note,
    ),
    "MoreStatus": Formula("Status", lambda f: f.status),
    "MoreNote": common.note_below_status(filled_text('"honeycomb_note"', **_SUMMARY)),
    "HoneycombStatus": Formula("Status", lambda f: f.status),
    "HoneycombNote": common.note_below_status(
        filled_text('IF(RuleShape="H","honeycomb_note","honeycomb_unused")', **_SUMMARY)
    ),
}
