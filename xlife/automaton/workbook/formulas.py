"""An automaton's named one-cell formulas. The compiler gives the stored results of most."""

from functools import cached_property

from xlife.automaton import options, stock
from xlife.automaton.laws import NAMED_LENGTH, RULE_PREFIX, Laws
from xlife.automaton.settings import SLOTS
from xlife.automaton.store import AutomatonStore
from xlife.frame import named_formulas as common
from xlife.frame.named_formulas import Formula, filled_text, switch_formula, text_formula
from xlife.grids.rules.playthrough import Playthrough
from xlife.grids.undo import UNDO_CELLS
from xlife.grids.workbook import formulas as grid

# Cells that the macros and Python write. A rebuild carries the second lot over.
STATE = ("NeedsSheet", "Varying", "RuleTrouble", "ForcedNoise", "ChosenTool")
_OBEYED = ("LoadedModel", "RuleText", "StartText", "PendingSetup", "DefinedNames", "SownFor")
KEPT_STATE = (*_OBEYED, *UNDO_CELLS)


class Facts(grid.PlayFacts):
    @cached_property
    def play(self) -> Playthrough[Laws]:
        return AutomatonStore(self.book).play()


def _first(test: str, cells: str) -> str:
    """The row and column of the first cell that passes a test, as one number."""
    return f"10^11-SUMPRODUCT(MAX(({test})*(10^11-ROW({cells})*10^5-COLUMN({cells}))))"


def _is_whole(name: str, least: int, most: int) -> str:
    whole = f"AND({name}>={least},{name}<={most},{name}=INT({name}))"
    return f"IF(ISNUMBER({name}),{whole},{'FALSE' if least else f'ISBLANK({name})'})"


def _limit(name: str, column: int) -> str:
    return f'VLOOKUP(LoadedModel&"|"&{name},Limits,{column},FALSE)'


def _is_bad(name: str, value: str) -> str:
    least, most = (_limit(f"TRIM({name})", column) for column in (2, 3))
    beyond = f"IFERROR(OR({value}<{least},{value}>{most}),FALSE)"
    return f'IF(TRIM({name})="",FALSE,IF(ISNUMBER({value}),{beyond},TRUE))'


_SPACE = '&" "&'
_VALUES = _SPACE.join(f"IF(ISNUMBER({v}),ROUND({v}*10^6,0),{v})" for _, v in SLOTS)
_NAMES = '&"|"&'.join(f"TRIM({name})" for name, _ in SLOTS)
_BLOCK = '&" / "&'.join(
    _SPACE.join(f"INDEX(Bordered,FaultY+{row},FaultX+{column})" for column in range(3))
    for row in range(3)
)
_RESULT = "INDEX(NextGeneration,FaultY,FaultX)"
_ERRORS = '"#NULL!","#DIV/0!","#VALUE!","#REF!","#NAME?","#NUM!","#N/A"'
_PROBLEMS = {
    "bad_arena": "NOT(ArenaValid)",
    "bad_layout": "NOT(LayoutValid)",
    "bad_cell": 'ErrorCell<>""',
    "bad_states": f"NOT({_is_whole('States', 2, options.MAX_STATES)})",
    "bad_seed": f"NOT({_is_whole('Seed', 0, options.MAX_SEED)})",
    "bad_torus": "NOT(TorusValid)",
    "bad_generation": "NOT(GenerationValid)",
    "bad_name": 'IF(MacrosOn,NamesTyped<>DefinedNames&"",FALSE)',
    "bad_number": 'AND(BadParameter<>"",BadLimits="")',
    "bad_parameter": 'BadParameter<>""',
}
_COMPILED = {
    **stock.WORKINGS,
    "Highest": "MAX(Present)",
    "StatesNow": "IFERROR(MAX(2,N(States)),2)",
    "StatesShown": "MAX(StatesNow,Highest+1)",
    "Population": "Width*Height-INDEX(Counts,1)",
    "Settings": f'IFERROR({_VALUES}&" "&States&" "&N(Seed),"?")',
    "BadParameter": "".join(f"IF({_is_bad(*slot)},TRIM({slot[0]})," for slot in SLOTS)
    + '""'
    + ")" * len(SLOTS),
    "BadLimits": f'IFERROR({_limit("BadParameter", 2)}&" … "&{_limit("BadParameter", 3)},"")',
    "Sowing": 'StartText&" "&Settings',
    "IsAsSown": "IFERROR(AND(ISNUMBER(INDEX(StartBoard,1,1)),"
    "SUMPRODUCT(--(Present<>StartBoard))=0),FALSE)",
    "DrawingOn": switch_formula("ClickDraws"),
    "ToolNumber": "MAX(1,N(ChosenTool))",
    # Always 0, so that LibreOffice calculates it on loading: see `name_xlife_as_writer`.
    "ReadOnLoad": "0*INDEX(Present,1,1)*INDEX(NextStates,1,1)",
    "Stirring": "SUMPRODUCT(--(Present<>NextStates))>0",
    "Extinct": "IF(AND(Population=0,N(Varying)=0),NOT(Stirring),FALSE)",
    "NextFails": "MIN(NextStates)<0",
    "FaultPlace": f"IF(NextFails,{_first('NextStates<0', 'NextStates')},0)",
    "FaultY": "IF(NextFails,INT(FaultPlace/10^5)-ROW(INDEX(NextStates,1,1))+1,0)",
    "FaultX": "IF(NextFails,MOD(FaultPlace,10^5)-COLUMN(INDEX(NextStates,1,1))+1,0)",
    "FaultCell": 'IF(NextFails,ADDRESS(RowsAbove+FaultY,ColumnsBefore+FaultX,4),"")',
    "FaultBlock": f'IF(NextFails,{_BLOCK},"")',
    "FaultValue": f'IF(NextFails,IFERROR(IF({_RESULT}="","“”",LEFT({_RESULT},20)),'
    f'IFERROR(CHOOSE(ERROR.TYPE({_RESULT}),{_ERRORS}),"#VALUE!")),"")',
    "Trouble": 'OR(Problem&Notice<>"",NextFails)',
    "StatusKey": 'IF(Problem<>"",Problem,'
    'IF(NextFails,IF(FaultValue="#NAME?","unknown_name",'
    'IF(FaultValue="#VALUE!","bad_value","bad_formula")),'
    'IF(AND(Notice<>"",Notice<>"bad_formula"),Notice,'
    'IF(Extinct,IF(N(Since)>0,"extinct","empty"),'
    'IF(Period="",IF(Running,"running",IF(GenerationNow=0,"ready","paused")),'
    'IF(Since="","long_cycle",IF(Period>1,"oscillating",'
    'IF(Population=0,"extinct","still"))))))))',
    "ShownKey": common.shown_key(lambda _: "").text,
}

WORKINGS: dict[str, Formula[Facts]] = {
    "Laws": Formula(
        f'LEFT(RuleText,{NAMED_LENGTH})&" "&Settings&IF(TorusOn," torus"," bounded")',
        lambda f: str(f.play.laws),
    ),
    **common.workings("Arena"),
    **grid.WORKINGS,
    **{name: Formula(text, None) for name, text in _COMPILED.items()},
    "NamesTyped": Formula(
        f'IFERROR({_NAMES},"?")', lambda f: f.book.read("DefinedNames")[0][0] or ""
    ),
    "ArenaValid": Formula("IFERROR(AND(ROWS(Arena)=Height,COLUMNS(Arena)=Width),FALSE)", True),
    "LayoutValid": Formula(
        "IFERROR(AND(ROW(INDEX(Present,1,1))=ROW(INDEX(NextGeneration,1,1))+2,"
        "COLUMN(INDEX(Present,1,1))=COLUMN(INDEX(NextGeneration,1,1))+2,"
        "ROWS(NextGeneration)=Height,COLUMNS(NextGeneration)=Width),FALSE)",
        True,
    ),
    "ErrorPlace": Formula(
        f"IF(ISERROR(SUM(Arena)),{_first('ISERROR(Arena)', 'Arena')},"
        f"IF(SUMPRODUCT(--(Arena<>Present))=0,0,{_first('Arena<>Present', 'Arena')}))",
        0,
    ),
    "ErrorCell": grid.ERROR_CELL,
    "Problem": Formula(
        "".join(f'IF({test},"{key}",' for key, test in _PROBLEMS.items())
        + 'RuleTrouble&""'
        + ")" * len(_PROBLEMS)
    ),
}

_FILLED = {"period": "Period", "since": "Since", "cell": "FaultCell"}
_FILLED |= {"value": "FaultValue", "block": "FaultBlock"}
_PROBLEMS_FILLED = {"cell": "ErrorCell", "name": "BadParameter", "limits": "BadLimits"}
_ABOUT = f"""IFERROR(VLOOKUP(LoadedModel,Models,4,FALSE),{text_formula('"own_about"')})"""


def _shown(cell: str, holder: str) -> Formula[Facts]:
    """A typed formula as text, in the words of the user's own program."""
    return Formula(
        f'IFERROR(_xlfn.FORMULATEXT({cell}),"")',
        lambda f: "=" + str(f.book.read(holder)[0][0]).removeprefix(RULE_PREFIX),
    )


DISPLAYS: dict[str, Formula[Facts]] = {
    "Status": Formula(
        f'IF(Problem<>"",{filled_text("Problem", **_PROBLEMS_FILLED)},'
        f"{filled_text('ShownKey', **_FILLED)})",
        None,
    ),
    "MacrosWarning": common.note_below_status(_ABOUT),
    "EngineNote": common.DISPLAYS["EngineNote"],
    "RuleStatus": Formula('IF(Trouble,Status,"")', None),
    "RuleShown": _shown("RuleFormula", "RuleText"),
    "StartShown": _shown("StartFormula", "StartText"),
}
