"""The gallery: an index of the groups, and a card for each pattern with its picture in cells."""

from collections.abc import Iterator, Sequence

from openpyxl.cell.cell import Cell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Side

from xlife.frame.draft import Draft
from xlife.frame.panel import BUTTON, aligned
from xlife.life.options import PALETTES, Palette
from xlife.life.rules.library import GROUPS, LIBRARY, from_library
from xlife.life.wording import about_pattern, pattern_name
from xlife.life.workbook.arena import light_ones, paper_rule, ranked
from xlife.life.workbook.results import (
    CARD_COLUMNS,
    COLUMNS,
    GAP,
    OWN_PATTERNS,
    THUMBNAIL,
    own_corner,
)
from xlife.spreadsheet.build.controls import POINTS_PER_PIXEL
from xlife.spreadsheet.build.draft import INK, MUTED, fill, font, set_widths
from xlife.spreadsheet.cells.area import Area

_CELL, _TITLE, _LINE, _BUTTONS, _BELOW, _HEADING = 8, 22, 30, 24, 10, 34  # pixels

_INDEXED = (*GROUPS, "own")
_APART = Border(left=Side("thick", color="FFFFFF"))
_WRAPPED = Alignment(vertical="center", wrap_text=True)


class Gallery:
    def __init__(self, draft: Draft, palette: Palette) -> None:
        self._draft, self._palette, self._labels = draft, palette, draft.labels
        # Old workbooks have a module so named.
        self._sheet = sheet = draft.add_worksheet(draft.labels["sheet_gallery"], "LibrarySheet")
        sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
        set_widths(sheet, [_CELL] * (COLUMNS + 1))
        self._last_row = 0
        self._add_header()
        # It is not frozen: LibreOffice loses the click after one that leaves a sheet with panes.
        self._index = self._rows(4, _BUTTONS).part(1, 0, 1, COLUMNS)
        papers: list[Area] = []
        for group in GROUPS:
            self._add_heading(group)
            names = [name for name, entry in LIBRARY.items() if entry.group == group]
            if group == "row":
                papers.append(self._add_rows_card(names))
                continue
            for shelf in _shelves(names):
                papers += self._add_shelf(shelf)
        light_ones(sheet, papers, palette, paper=True)
        self._add_heading("own")
        self._add_own_cards()

    def _rows(self, *heights: int) -> Area:
        """Take the next rows, and give them these heights."""
        rows = Area(self._sheet.title, self._last_row + 1, 2, len(heights), COLUMNS - GAP)
        for row, height in enumerate(heights, rows.top):
            self._sheet.row_dimensions[row].height = height * POINTS_PER_PIXEL
        self._last_row = rows.bottom
        return rows

    def _add_header(self) -> None:
        bar, left = self._rows(3, _HEADING).part(1, 0, 1, COLUMNS - GAP), aligned("left", indent=1)
        white, text = font(11, "FFFFFF", bold=True), self._labels["gallery"]
        self._draft.put(bar, text, "Gallery", font=white, fill=fill(INK), alignment=left)

    def _add_heading(self, group: str) -> None:
        """Add a group's heading, with a button there from the index and one back."""
        rows, width = self._rows(_HEADING - _BUTTONS, _BUTTONS), COLUMNS // len(_INDEXED)
        heading = rows.part(0, 0, 2, COLUMNS - width)
        self._draft.put(heading, self._labels[f"group_{group}"], font=font(13, bold=True))
        if group != _INDEXED[0]:
            back = rows.part(1, heading.columns, 1, width - GAP)
            self._add_button(back, "show 1", self._labels["to_index"])
        place = self._index.part(0, _INDEXED.index(group) * width, 1, width - GAP)
        self._add_button(place, f"show {heading.top}", self._labels[f"index_{group}"])

    def _add_button(self, place: Area, deed: str, caption: str) -> Cell:
        """The cell tells the macro what to do, and its format shows the player a caption."""
        look = {"font": font(9), "fill": fill(BUTTON), "alignment": aligned("center")}
        return self._draft.put(place, deed, None, number_format=f';;;"{caption}"', **look)

    def _add_rows_card(self, names: Sequence[str]) -> Area:
        """Add one card for all the rows, with a button for each length. Returns its picture."""
        card, width = self._card_rows(3), COLUMNS // len(names)
        paper = self._add_card(card, self._labels["rows"], self._labels["rows_about"], 0, ())
        paper = paper.part(0, 0, paper.rows, len(names) + 2)
        for index, name in enumerate(names):
            self._draft.put(paper.part(1, 1 + index), 1, number_format=";;;")
            place = card.part(card.rows - 2, index * width, 1, width - GAP)
            self._add_button(place, f"load {list(LIBRARY).index(name) + 1}", str(index + 1))
        return paper

    def _card_rows(self, picture_rows: int) -> Area:
        return self._rows(_TITLE, *[_CELL] * picture_rows, _LINE, _BUTTONS, _BELOW)

    def _add_shelf(self, names: Sequence[str]) -> Iterator[Area]:
        """Add a row of cards. Yields the place of each picture."""
        patterns, language = [from_library(name) for name in names], self._draft.language
        rows, column = self._card_rows(max(p.shape[0] for p in patterns) + 2), 0
        for name, pattern in zip(names, patterns, strict=True):
            card = rows.part(0, column, rows.rows, _width(name) - GAP)
            title, about = pattern_name(name, language), about_pattern(name, language)
            paper = self._add_card(card, title, about, list(LIBRARY).index(name) + 1)
            top, left = ((a - b) // 2 for a, b in zip(paper.shape, pattern.shape, strict=True))
            for down, across in pattern.cells.tolist():
                self._draft.put(paper.part(top + down, left + across), 1, number_format=";;;")
            column += _width(name)
            yield paper

    def _add_own_cards(self) -> None:
        cards: list[Area] = []
        for index in range(OWN_PATTERNS):
            if not (column := own_corner(index)[1]):
                rows = self._card_rows(THUMBNAIL)
            cards.append(card := rows.part(0, column, rows.rows, CARD_COLUMNS - GAP))
            title, number = f'=INDEX(OwnPatterns,{index + 1},1)&""', len(LIBRARY) + index + 1
            paper = self._add_card(card, title, "", number, ("load", "stamp", "remove"))
            self._show_thumbnail(paper, f"INDEX(OwnPatterns,{index + 1},3)")
        down, across = own_corner(OWN_PATTERNS - 1)
        self._draft.name("OwnTitles", cards[0].part(0, 0, down + 1, across + 1))

    def _show_thumbnail(self, paper: Area, thumbnail: str) -> None:
        picture = paper.part(0, (paper.columns - THUMBNAIL) // 2, THUMBNAIL, THUMBNAIL)
        first = picture.part(0, 0)
        row, column = (f"{f}({first.relative})-{f}({first.absolute})" for f in ("ROW", "COLUMN"))
        alive = f'MID({thumbnail},({row})*{THUMBNAIL}+{column}+1,1)="o"'
        formats = self._sheet.conditional_formatting
        for number, palette in enumerate(PALETTES.values(), 1):
            lit = [f"AND(ColourNumber={number},{alive})"]
            formats.add(picture.relative, FormulaRule(lit, fill=fill(palette.alive)))
        for number, palette in ranked(self._palette):
            formats.add(paper.relative, paper_rule(f"ColourNumber={number}", palette))

    def _add_card(
        self,
        card: Area,
        title: str,
        about: str,
        number: int,
        deeds: Sequence[str] = ("load", "stamp"),
    ) -> Area:
        """Add the texts and buttons for that row of the library. Returns the picture's place."""
        put = self._draft.put
        put(
            card.part(0, 0, 1, card.columns), title, font=font(bold=True), alignment=aligned("left")
        )
        put(
            card.part(card.rows - 3, 0, 1, card.columns),
            about,
            font=font(8, MUTED),
            alignment=_WRAPPED,
        )
        for index, deed in enumerate(deeds):
            first, after = (card.columns * n // len(deeds) for n in (index, index + 1))
            place = card.part(card.rows - 2, first, 1, after - first)
            cell = self._add_button(place, f"{deed} {number}", self._labels[deed])
            cell.border = _APART if index else Border()
        return card.part(1, 0, card.rows - 4, card.columns)


def _width(name: str) -> int:
    return max(CARD_COLUMNS, from_library(name).shape[1] + 2 + GAP)


def _shelves(names: Sequence[str]) -> list[list[str]]:
    """Split cards into rows that fit the sheet."""
    shelves: list[list[str]] = [[]]
    for name in names:
        if sum(map(_width, [*shelves[-1], name])) > COLUMNS:
            shelves.append([])
        shelves[-1].append(name)
    return shelves
