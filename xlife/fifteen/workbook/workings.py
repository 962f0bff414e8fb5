"""The sheets behind the puzzle: its named workings, the tiles as a list, plans and former games."""

from xlife.fifteen.options import MAX_DEPTH, SIDES
from xlife.fifteen.rules.playthrough import Plan
from xlife.fifteen.undo import GAME_COLUMNS, GAME_ROWS
from xlife.fifteen.workbook.formulas import STATE, WORKINGS
from xlife.frame.draft import Draft
from xlife.spreadsheet.build.draft import font
from xlife.spreadsheet.cells.area import Area

_COLUMNS = {
    "TilePlaces": "place",
    "Tiles": "tile",
    "TileFaults": "fault",
    "TileInversions": "inversions",
    "TileCopies": "copies",
}


def add_workings_sheet(draft: Draft, places: int) -> None:
    sheet = draft.add_workings(
        WORKINGS, [100] * 4 + [125] + [30, 130, 120, 400], (*STATE, "HintFor")
    )
    table = add_tile_table(draft, sheet.title, places)
    code = '&" "&'.join(table.part(index, 1).relative for index in range(table.rows))
    draft.put(table.part(table.rows + 1, 1), f'=TRIM("t "&{code})', "BoardCode", font=font())
    plans = table.part(0, table.columns + 1, 2, len(Plan._fields))
    draft.name("Plans", plans)
    draft.add_headings(
        plans.part(-1, 0), [f"plan_{field}" for field in Plan._fields], ["plan_moves"]
    )


def add_games_sheet(draft: Draft) -> None:
    """Add the games that Undo brings back, and the best moves and seconds at each level."""
    games = Area(draft.add_worksheet("Games", "GamesSheet", hidden=True).title, 1, 1)
    draft.name("Games", games.part(0, 0, GAME_ROWS, GAME_COLUMNS))
    draft.name("Bests", games.part(GAME_ROWS + 1, 0, MAX_DEPTH + 1, 2))
    # The same of each size, its two numbers and two plans, for `FifteenSizes.bas`.
    rows = GAME_ROWS + MAX_DEPTH + 5
    draft.name("Parked", games.part(0, GAME_COLUMNS + 1, rows, len(SIDES) * GAME_COLUMNS))


def add_tile_table(draft: Draft, title: str, places: int) -> Area:
    """List the board's tiles. Rows beyond its last place hold none."""
    table = Area(title, 4, 4, places, len(_COLUMNS))
    draft.add_headings(table.part(-1, 0), list(_COLUMNS.values()))
    for column, name in enumerate(_COLUMNS):
        draft.name(name, table.part(0, column, table.rows, 1))

    for index in range(table.rows):
        place, tile = table.part(index, 0).relative, table.part(index, 1).relative
        so_far = table.part(0, 1, index + 1, 1).absolute
        onward = table.part(index, 1, table.rows - index, 1).absolute
        # Read through the name: references to single cells would be rewired by cut and paste.
        typed = f'TRIM(INDEX(Board,INT(({place}-1)/Across)+1,MOD({place}-1,Across)+1)&"")'
        number = f"ROUND(VALUE({typed}),5)"
        valid = f"AND({number}=INT({number}),{number}>=0,{number}<=LastTile)"
        values = (
            index + 1,
            f'=IF({place}>LastTile+1,"",IFERROR(IF({typed}="",0,IF({valid},{number},-1)),-1))',
            f'=IF({tile}="",0,IF(OR({tile}<0,SUMPRODUCT(1*({so_far}={tile}))>1),1,0))',
            f"=SUMPRODUCT(({onward}>0)*({onward}<{tile}))",
            f"=COUNTIF(Tiles,{place})",
        )
        for column, value in enumerate(values):
            draft.put(table.part(index, column), value, font=font())
    return table
