"""The sheets behind the game: the named workings, the history, and the lists to choose from."""

from itertools import product

from openpyxl.styles import Alignment

from xlife.frame.draft import Draft
from xlife.frame.texts import LANGUAGES
from xlife.grids.undo import UNDO_ROWS
from xlife.grids.workbook.chart import add_chart_data
from xlife.life.options import PALETTES
from xlife.life.own_rule.stock import neighbour_entry, table_formula
from xlife.life.rules.library import LIBRARY, needs_of
from xlife.life.rules.rule import NAMED_RULES, RULES_BY_KEY
from xlife.life.starts import key_of
from xlife.life.wording import about_pattern, pattern_name, spellings
from xlife.life.workbook.formulas import KEPT_STATE, STATE, TOOLS, WORKINGS
from xlife.life.workbook.results import OWN_PATTERNS
from xlife.spreadsheet.build.draft import font
from xlife.spreadsheet.cells.area import Area


def add_workings_sheet(draft: Draft) -> Area:
    """Add the named workings, the rule's tables and the chart's data. Returns the last."""
    sheet = draft.add_workings(WORKINGS, [110, 120, 110, 110] + [30] * 9, STATE + KEPT_STATE)
    draft.put(draft.areas["Followed"], number_format="@")
    add_rule_tables(draft, Area(sheet.title, 4, 8))
    return add_chart_data(
        draft,
        Area(sheet.title, 4, 4),
        ["population"],
        lambda _, kept, slot: [f"IF({kept},INDEX(History,{slot},2),Population)"],
    )


def add_rule_tables(draft: Draft, corner: Area) -> None:
    _add_rule_table(draft, corner.part(0, 0, 2, 9))
    _add_neighbours(draft, corner.part(4, 0, 3, 3))


def _add_rule_table(draft: Draft, table: Area) -> None:
    """Add the table of births and survivals."""
    draft.name("RuleTable", table)
    draft.add_headings(table.part(-1, -1), ["neighbours"])
    for row, letter in enumerate("BS"):
        draft.put(table.part(row, -1), letter, font=font(), alignment=Alignment(horizontal="right"))
        for count in range(9):
            draft.put(table.part(-1, count), count, font=font(bold=True))
            draft.put(table.part(row, count), f"={table_formula(row, count)}", font=font())


def _add_neighbours(draft: Draft, mask: Area) -> None:
    """Add a mask with 1 for each cell around the middle one that counts under the rule."""
    draft.name("Neighbours", mask)
    for row, column in product(range(3), repeat=2):
        entry = neighbour_entry(row, column)
        draft.put(mask.part(row, column), entry if entry in (0, 1) else f"={entry}", font=font())


def add_lists_sheet(draft: Draft) -> Area:
    """Add what Rule, Colours and Tool can be. Returns the first free cell of its top row."""
    first = Area(draft.add_worksheet("Lists", "ListsSheet", hidden=True).title, 1, 1)
    colours = [f"colours_{name}" for name in PALETTES]
    tables: dict[str, list[list[str]]] = {
        "RuleList": [[name] for name in NAMED_RULES],
        "RuleKeys": [[key] for key in RULES_BY_KEY],
        "RuleTexts": [[rule] for rule in RULES_BY_KEY.values()],
        "ColourList": [[draft.labels[key]] for key in colours],
        "ColourNames": list(map(spellings, colours)),
        **({"ToolNames": list(map(spellings, TOOLS))} if draft.macros else {}),
    }
    for name, rows in tables.items():
        first = first.part(0, draft.add_table(first, name, rows).columns)
    return first


def add_library_sheet(draft: Draft) -> None:
    """List the patterns as `starts.py` and `LifeLibrary.bas` read them, and then the user's own."""
    first = Area(draft.add_worksheet("Library", "PatternsSheet", hidden=True).title, 1, 1)
    rows = [_library_row(name, draft.language) for name in LIBRARY]
    own = draft.add_table(first, "Library", rows).part(len(rows), 0, OWN_PATTERNS, 3)
    for place in own.places():
        draft.put(Area(own.sheet, *place), number_format="@")
    draft.name("OwnPatterns", own)
    draft.name("LibraryNames", first.part(0, 0, own.bottom))
    draft.name("GunNames", first.part(0, 0, len(rows)))
    draft.name("GunPeriods", first.part(0, len(rows[0]) - 1, len(rows)))
    # The patterns that were loaded lately, each with the code of the board that it made.
    draft.name("Loads", loads := first.part(0, len(rows[0]) + 1, UNDO_ROWS, 2))
    draft.name("LoadCodes", loads.part(0, 1, loads.rows))
    for place in loads.places():
        draft.put(Area(loads.sheet, *place), number_format="@")


def _library_row(name: str, language: str) -> list[object]:
    names = [name, *LIBRARY[name].also]
    names += ["".join(name.split("-")[::-1]), *(pattern_name(name, code) for code in LANGUAGES)]
    keys, needs = "|".join(dict.fromkeys(map(key_of, names))), needs_of(name)
    return [
        pattern_name(name, language),
        LIBRARY[name].rle,
        f"|{keys}|",
        {True: "torus", False: "bounded", None: None}[needs.torus],
        int(needs.repeats),
        needs.counts or None,
        about_pattern(name, language),
        LIBRARY[name].period if LIBRARY[name].group == "gun" else 0,
    ]
