"""The Help sheet: a card for each topic, with a picture in cells and a few short steps."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openpyxl.styles import Alignment, Border, Side

from xlife.frame.draft import Draft
from xlife.frame.panel import CARD, aligned, span
from xlife.spreadsheet.build.controls import POINTS_PER_PIXEL
from xlife.spreadsheet.build.draft import INK, box, fill, font, set_widths
from xlife.spreadsheet.cells.area import Area

_CELL, _HEADING, _TEXT_LINE = 20, 28, 17  # pixels
# Together no wider than the zoom leaves in sight, as in Zooming.bas.
_ACROSS, _CARD_COLUMNS = 3, 18
_LETTERS = 47  # at least so many fit a line of a card, in any of the languages
_WRAPPED = Alignment(vertical="top", wrap_text=True)


class Pictures(NamedTuple):
    """Rows of characters by topic. One in `colours` is a filled cell, and any other is shown."""

    rows: Mapping[str, Sequence[str]] = {}
    colours: Mapping[str, str] = {}


class Topic(NamedTuple):
    key: str
    heading: str
    text: str


def topics_of(draft: Draft) -> list[Topic]:
    texts = draft.texts.help if draft.macros else draft.texts.plain_help
    keys = (key for key in texts if not key.endswith("_heading"))
    return [Topic(key, texts[f"{key}_heading"], texts[key]) for key in keys]


def add_help_sheet(draft: Draft, pictures: Pictures) -> None:
    sheet = draft.add_worksheet(draft.labels["sheet_help"], "HelpSheet")
    sheet.sheet_view.showGridLines = sheet.sheet_view.showRowColHeaders = False
    set_widths(sheet, [10, *[_CELL] * (_ACROSS * (_CARD_COLUMNS + 1))])
    bar = Area(sheet.title, 2, 2, 1, _ACROSS * (_CARD_COLUMNS + 1) - 1)
    look = {"font": font(15, "FFFFFF", bold=True), "alignment": aligned("left", indent=1)}
    draft.put(bar, draft.labels["title"], None, fill=fill(INK), **look)
    # It tells the sheet. Were it one cell, a rebuild would take that for a setting.
    draft.name("HelpTitle", bar.part(0, 0, 1, 2))
    heights, topics = [3, 34], topics_of(draft)
    for first in range(0, len(topics), _ACROSS):
        line = topics[first : first + _ACROSS]
        tall = max(len(pictures.rows.get(topic.key, ())) for topic in line)
        for index, topic in enumerate(line):
            left = 2 + index * (_CARD_COLUMNS + 1)
            card = Area(sheet.title, len(heights) + 2, left, tall + 4, _CARD_COLUMNS)
            _add_card(draft, card, topic, pictures)
        # Spreadsheet programs don't all fit a row to its text on loading.
        words = _TEXT_LINE * max(_count_lines(topic.text) for topic in line)
        heights += [10, _HEADING, 6, *[_CELL] * tall, 6, words]
    for row, pixels in enumerate(heights, 1):
        sheet.row_dimensions[row].height = pixels * POINTS_PER_PIXEL


def _count_lines(text: str) -> int:
    return sum(len(textwrap.wrap(step, _LETTERS)) for step in text.split("\n"))


def _add_card(draft: Draft, card: Area, topic: Topic, pictures: Pictures) -> None:
    look = {"font": font(11, bold=True), "fill": fill(CARD), "alignment": aligned("left", 1)}
    draft.put(card.part(0, 0, 1, card.columns), topic.heading, None, **look)
    picture = pictures.rows.get(topic.key, ())
    for place, sign in card.part(2, 0).placed(picture):
        cell, text = Area(card.sheet, *place), str(sign)
        if colour := pictures.colours.get(text):
            draft.put(cell, fill=fill(colour), border=box("FFFFFF"))
        if text.isdigit():
            draft.put(
                cell, int(text), font=font(10, "FFFFFF", bold=True), alignment=aligned("center")
            )
        elif not colour and text != " ":
            draft.put(cell, text, font=font(12, bold=True), alignment=aligned("center"))
    below = card.rows - 1 if picture else 2
    room = card.part(below, 0, card.rows - below, card.columns)
    draft.put(room, topic.text, font=font(), alignment=_WRAPPED)


def add_steps(
    draft: Draft, headings: Area, texts: Area, sheet_widths: Sequence[int], keys: Sequence[str]
) -> None:
    """Show these topics side by side in large type, from two areas' cells to the sheet's end."""
    topics, widths = {one.key: one for one in topics_of(draft)}, sheet_widths[texts.left - 1 :]
    shares = [sum(widths[:column]) * len(keys) // sum(widths) for column in range(len(widths))]
    look = {"fill": fill(CARD), "border": Border(right=Side("thick", color="FFFFFF"))}
    steps = Alignment(vertical="top", horizontal="left", wrap_text=True, indent=1)
    for index, key in enumerate(keys):
        heading, text = (
            span(a, shares.index(index), shares.count(index)) for a in (headings, texts)
        )
        large, left = font(16, bold=True), aligned("left", indent=1)
        draft.put(heading, topics[key].heading, None, font=large, alignment=left, **look)
        draft.put(text, topics[key].text, None, font=font(15), alignment=steps, **look)
