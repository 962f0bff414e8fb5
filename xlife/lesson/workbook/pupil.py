"""A pupil's workbook: four tasks, each of which says at once whether it is right."""

import numpy as np
from openpyxl.workbook.protection import WorkbookProtection

from xlife.lesson.variants import FATES, GLIDER_CELLS, LAST_FRAME, LAWS, Film, Lesson, Variant
from xlife.lesson.wording import texts_in
from xlife.lesson.workbook.identity import Role, add_identity
from xlife.lesson.workbook.places import BIRTH_MARKS, DEATH_MARKS, PLACES
from xlife.lesson.workbook.task_panel import PALETTE, TaskPanel, disguised, disguised_formula
from xlife.life.workbook.next_generation import alive_in
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.assembly import assemble
from xlife.spreadsheet.draft import Draft

_WRONG = "D93025"


def build_pupil(lesson: Lesson, index: int) -> bytes:
    draft = Draft("lesson", lesson.language, texts_in(lesson.language))
    panels = [TaskPanel(draft, n, lesson.pupils[index], small=n == 4) for n in range(1, 5)]
    for panel, task in zip(panels, (_by_hand, _formula, _torus, _fate), strict=True):
        task(panel, lesson.variants[index])
    draft.add_texts()
    add_identity(draft, Role.PUPIL, lesson, index)
    draft.book.security = WorkbookProtection(lockStructure=True)
    book = assemble(draft, *panels)
    for panel in panels:
        for area, rows in panel.results.items():
            book.store_results(area, rows)
    book.ask_for_recalculation()
    return book.package.to_bytes()


def _place(panel: TaskPanel, name: str) -> Area:
    return PLACES[name].on(panel.sheet.title)


def _by_hand(panel: TaskPanel, variant: Variant) -> None:
    given, changes, drawn = (_place(panel, name) for name in ("ByHand", "Changes", "Drawn"))
    panel.instruct()
    panel.paper(given, "ByHand", variant.by_hand.astype(int), number_format=";;;", caption="now")
    panel.light(given, "{}=1")
    # As General, a lone + or - would begin a formula.
    panel.paper(changes, "Changes", white=True, number_format="@", caption="marks")
    panel.highlight(changes, f"{given.part(0, 0).relative}=1", "C8E6C9")
    panel.paper(drawn, "Drawn", white=True, caption="following")
    panel.light(drawn, f"{alive_in('{}')}=1")

    def mark(cells: str) -> str:
        """A formula for the marks: 0 for none, 1 a birth, 2 a death and 3 anything else."""
        births, deaths = (
            "+".join(f'(TRIM({cells})="{sign}")' for sign in signs)
            for signs in (BIRTH_MARKS, DEATH_MARKS)
        )
        return f'(3*(TRIM({cells})<>"")-2*{births}-({deaths}))'

    marks_right = panel.tick_rows(changes, mark, variant.changes % 3)
    drawing_right = panel.tick_rows(drawn, alive_in, LAWS.next_board(variant.by_hand))
    panel.judge(
        f'IF(COUNTA(Changes,Drawn)=0,"waiting",IF({marks_right},'
        f'IF({drawing_right},"right","drawing_wrong"),"marks_wrong"))'
    )
    panel.lock_all_but(changes, drawn)


def _formula(panel: TaskPanel, variant: Variant) -> None:
    field, answers = _place(panel, "RuleField"), _place(panel, "RuleAnswers")
    first = field.part(0, 0)
    panel.instruct(
        answer=answers.part(0, 0).relative, cell=first.relative, block=first.grown(1).relative
    )
    panel.paper(field.grown(1), None, np.zeros(field.grown(1).shape, int), caption="now")
    panel.paper(field, "RuleField", variant.field.astype(int))
    panel.light(field, "{}=1")
    panel.highlight(field.grown(1), _on_rim(field), "E3E7E9", ink="78909C")
    panel.paper(answers, "RuleAnswers", white=True, caption="following")
    panel.light(answers, f"{alive_in('{}')}=1")
    right = panel.tick_rows(answers, alive_in, LAWS.next_board(variant.field))
    panel.judge(
        f'IF(COUNTA(RuleAnswers)=0,"waiting",IF({_formulas_in("RuleAnswers")}<{answers.size},'
        f'"needs_formulas",IF({right},"right","rows_wrong")))'
    )
    panel.lock_all_but(answers)


def _torus(panel: TaskPanel, variant: Variant) -> None:
    field = _place(panel, "TorusField")
    frame, (rows, columns) = field.grown(1), field.shape
    panel.instruct()
    panel.paper(frame, "TorusFrame", white=True)
    panel.paper(field, "TorusField", variant.numbered)

    source = f"MOD(ROW({{}})-{field.top},{rows})+1,MOD(COLUMN({{}})-{field.left},{columns})+1"
    panel.light(
        frame, f"AND(NOT(ISBLANK({{}})),IFERROR({{}}<>INDEX(TorusField,{source}),TRUE))", _WRONG
    )
    panel.light(frame, f"AND({{}}>=1,{{}}<={GLIDER_CELLS})")
    # With the left and right sides right, the top and bottom rows can be compared corners and all.
    sides = [
        (field.part(0, -1, rows), field.part(0, columns - 1, rows)),
        (field.part(0, columns, rows), field.part(0, 0, rows)),
        (frame.part(0, 0, 1, frame.columns), frame.part(rows, 0, 1, frame.columns)),
        (frame.part(rows + 1, 0, 1, frame.columns), frame.part(1, 0, 1, frame.columns)),
    ]
    wrong = "+".join(f"SUMPRODUCT(1*({rim.absolute}<>{edge.absolute}))" for rim, edge in sides)
    panel.judge(
        f'IF(COUNTA(TorusFrame)={field.size},"waiting",'
        f'IF({_formulas_in("TorusFrame")}<{frame.size - field.size},"needs_formulas",'
        f'IF(IFERROR({wrong},1)=0,"right","rim_wrong")))'
    )
    panel.lock_all_but(*(rim for rim, _ in sides))


def _fate(panel: TaskPanel, variant: Variant) -> None:
    view, labels = _place(panel, "View"), panel.labels
    panel.instruct()
    _add_film(panel, view, variant.film)
    cells = {}
    for index, name in enumerate(("generation", "fate", "since", "period")):
        line = panel.at(6 + 2 * index, view.right + 2)
        panel.label(line, name, 4)
        cells[name] = line.part(0, 4, 1, 4)
    panel.add_spun_field(cells["generation"], "Ahead", 0, LAST_FRAME)
    for name in ("fate", "since", "period"):
        panel.field(cells[name], f"{name.capitalize()}Answer", None)
    words = [labels[fate] for fate in FATES]
    panel.validate(
        cells["fate"], labels["fate_choices"], type="list", formula1=f'"{",".join(words)}"'
    )

    film, fates = variant.film, ",".join(f'"{word}"' for word in words)
    fate = f"MATCH(TRIM(FateAnswer),{{{fates}}},0)"
    given = f"({fate}+4*SinceAnswer+IF({fate}=3,256*PeriodAnswer,0))"
    period = film.period if film.period > 1 else 0
    right = FATES.index(film.fate) + 1 + 4 * film.since + 256 * period
    panel.judge(
        f'IF(COUNTA(FateAnswer,SinceAnswer)<2,"waiting",IF(IFERROR({disguised_formula(given, 4)}='
        f'{disguised(right, 4)},FALSE),"right","fate_wrong"))'
    )
    panel.lock_all_but(*cells.values())


def _add_film(panel: TaskPanel, view: Area, film: Film) -> None:
    """Add the generations as numbers, one a row. Formulas for them would give task 2 away."""
    draft = panel.draft
    title = draft.add_worksheet("Film", "FilmSheet", hidden=True).title
    table = Area(title, 1, 1, len(film.frames), view.rows)
    draft.name("Film", table)
    for frame in film.frames:
        draft.book[table.sheet].append((frame @ 2 ** np.arange(view.columns)).tolist())
    panel.paper(view, "View", number_format=";;;")
    for row, column in np.ndindex(view.shape):
        code = f"INDEX(Film,MAX(0,MIN({LAST_FRAME},N(Ahead)))+1,{row + 1})"
        alive = int(film.frames[0][row, column])
        panel.put_formula(view.part(row, column), f"MOD(INT({code}/{2**column}),2)", alive)
    panel.light(view, "{}=1", PALETTE.alive)


def _formulas_in(name: str) -> str:
    return f"SUMPRODUCT(1*_xlfn.ISFORMULA({name}))"


def _on_rim(field: Area) -> str:
    here = field.grown(1).part(0, 0).relative
    return (
        f"OR(ROW({here})<{field.top},ROW({here})>{field.bottom},"
        f"COLUMN({here})<{field.left},COLUMN({here})>{field.right})"
    )
