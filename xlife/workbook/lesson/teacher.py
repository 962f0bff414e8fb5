"""The teacher's two sheets: the answer key, laid out for printing, and the marks."""

from collections.abc import Sequence

import numpy as np
from openpyxl.styles import Alignment, Border, Side
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from xlife.checking.report import Checked
from xlife.lesson.variants import HAND_SHAPE, LAWS, Lesson, Variant
from xlife.workbook.area import Area
from xlife.workbook.drafting import MUTED, Draft, fill, font, set_widths
from xlife.workbook.front import aligned
from xlife.workbook.lesson.places import PLACES
from xlife.workbook.lesson.stamp import KEY, MARKS, add_stamp

_KEY_COLUMNS, _KEY_TOP, _KEY_BLOCK, _PUPILS_A_PAGE = 34, 6, HAND_SHAPE[0] + 3, 4
_LINE = Side("thin", color="9E9E9E")
_MARK_COLOURS = ("FFCDD2", "FFE9A8", "C8E6C9")
_LETTERS_A_LINE = 48


def build_key(lesson: Lesson) -> bytes:
    draft = Draft("lesson", lesson.language, macros=False)
    labels, sheet = draft.labels, _printable(draft, "sheet_key", "portrait")
    set_widths(sheet, [20] * _KEY_COLUMNS)
    cell, answer = (PLACES[name].part(0, 0) for name in ("RuleField", "RuleAnswers"))
    field = PLACES["TorusField"]
    rows, columns = field.shape
    rim = ", ".join(
        f"{field.part(r, c).relative} ={field.part(r % rows, c % columns).relative}"
        for r, c in [
            (-1, 0),
            (rows, 0),
            (0, -1),
            (0, columns),
            (-1, -1),
            (-1, columns),
            (rows, -1),
            (rows, columns),
        ]
    )
    lines = [
        f"{labels['sheet_key']}. {labels['key_seed'].format(seed=lesson.seed)}",
        labels["key_formula"].format(
            answer=answer.relative, cell=cell.relative, block=cell.grown(1).relative
        ),
        labels["key_rim"].format(cells=rim),
    ]
    for row, (line, height) in enumerate(zip(lines, (1, 1, 2), strict=True), 1):
        style = font(14, bold=True) if row == 1 else font(9)
        wrapped = Alignment(vertical="top", wrap_text=True)
        draft.put(
            Area(sheet.title, row, 1, height, _KEY_COLUMNS), line, font=style, alignment=wrapped
        )
    sheet.row_dimensions[1].height = 22
    for index, (name, variant) in enumerate(zip(lesson.pupils, lesson.variants, strict=True)):
        corner = Area(sheet.title, _KEY_TOP + index * _KEY_BLOCK, 1)
        draft.put_text(corner, f"{index + 1}. {name}", font=font(11, bold=True))
        _add_answers(draft, corner.part(2, 0), variant)
        if index and not index % _PUPILS_A_PAGE:
            sheet.row_breaks.append(Break(corner.top - 1))
    add_stamp(draft, KEY, lesson)
    return draft.to_package().to_bytes()


def build_marks(reports: Sequence[Checked], language: str) -> bytes:
    draft = Draft("lesson", language, macros=False)
    labels, sheet = draft.labels, _printable(draft, "sheet_marks", "landscape")
    set_widths(sheet, [190, *[92] * 4, 96, 340, 340, 200])
    headings = [
        "pupil",
        *(f"sheet_task{n}" for n in range(1, 5)),
        "total",
        "mistake",
        "notes",
        "file",
    ]
    for column, key in enumerate(headings, 1):
        white, side = font(10, "FFFFFF", bold=True), aligned("center" if 1 < column < 7 else "left")
        draft.put(
            Area(sheet.title, 1, column),
            labels[key],
            font=white,
            fill=fill("455A64"),
            alignment=side,
        )
    sheet.freeze_panes = "B2"
    under, wrapped = Border(bottom=_LINE), Alignment(vertical="center", wrap_text=True)
    for row, report in enumerate(reports, 2):
        line, marks = Area(sheet.title, row, 1), report.marks or (None,) * 4
        mistake = report.problem if report.marks else None
        texts = {0: report.pupil, 6: mistake, 7: " ".join(report.notes), 8: report.path}
        for column, text in texts.items():
            draft.put_text(
                line.part(0, column), text or "", font=font(), alignment=wrapped, border=under
            )
        for column, mark in enumerate([*marks, sum(report.marks) if report.marks else None], 1):
            cell = draft.put(line.part(0, column), mark, alignment=aligned("center"), border=under)
            cell.font = font(bold=column == 5)
            if mark is not None and column < 5:
                cell.fill = fill(_MARK_COLOURS[mark])
        lengths = [
            len(text or "") * (1 if column in (6, 7) else 2) for column, text in texts.items()
        ]
        sheet.row_dimensions[row].height = 5 + 13 * (1 + max(lengths) // _LETTERS_A_LINE)
    add_stamp(draft, MARKS, None)
    return draft.to_package().to_bytes()


def _printable(draft: Draft, label: str, orientation: str) -> Worksheet:
    sheet = draft.add_sheet(draft.labels[label], "TeacherSheet")
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.orientation = orientation  # type: ignore[assignment]
    return sheet


def _add_answers(draft: Draft, corner: Area, variant: Variant) -> None:
    """In signs rather than colours, for a printer with black ink only."""
    labels, film = draft.labels, variant.film
    grids = {
        "now": np.where(variant.by_hand, "●", ""),
        "marks": np.array(["", "+", "−"])[variant.changes],
        "following": np.where(LAWS.next_board(variant.by_hand), "●", ""),
    }
    ruled = Border(_LINE, _LINE, _LINE, _LINE)
    for index, (label, signs) in enumerate(grids.items()):
        area = corner.part(0, index * (HAND_SHAPE[1] + 1), *HAND_SHAPE)
        draft.put(area.part(-1, 0), labels[label], font=font(9, MUTED))
        for place, sign in area.placed(signs.tolist()):
            cell = Area(area.sheet, *place)
            draft.put(cell, sign or None, font=font(), border=ruled, alignment=aligned("center"))
    answers = {"fate": labels[film.fate], "since": film.since}
    answers |= {"period": film.period} if film.period > 1 else {}
    side = corner.part(0, len(grids) * (HAND_SHAPE[1] + 1))
    draft.put(side.part(-1, 0), labels["sheet_task4"], font=font(9, MUTED))
    for row, (label, answer) in enumerate(answers.items()):
        draft.put(side.part(row, 0), f"{labels[label]}: {answer}", font=font())
