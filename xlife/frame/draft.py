"""A workbook of xlife's under construction, and the sheets that every game's has."""

from collections.abc import Callable, Mapping, Sequence

from openpyxl.styles import Alignment
from openpyxl.worksheet.worksheet import Worksheet

from xlife.frame.named_formulas import AT_REST, SPIN, Formulas
from xlife.frame.options import FORMAT_VERSION
from xlife.frame.texts import LOCALES, Texts
from xlife.spreadsheet.build.draft import MUTED, WorkbookDraft, font, set_widths
from xlife.spreadsheet.cells.area import Area


class Draft(WorkbookDraft):
    """A draft with texts in one language. `modules` are its VBA's files, if it has macros."""

    def __init__(
        self, game: str, language: str, texts: Texts, modules: Mapping[str, str] | None = None
    ):
        super().__init__(texts.labels["title"])
        self.book.properties.language = LOCALES.get(language, language)
        self.game, self.language, self.modules, self.texts = game, language, modules, texts
        self.labels, self.messages, self.macros = texts.labels, texts.messages, bool(modules)
        self.unrecorded: Sequence[str] = ()  # the sheets that are no part of the game

    def add_headings(
        self, first: Area, labels: Sequence[str], over_text: Sequence[str] = ()
    ) -> None:
        """Put a row of labels, set right like numbers, but for those that stand `over_text`."""
        for column, label in enumerate(labels):
            side = Alignment(horizontal="left" if label in over_text else "right", indent=1)
            text = self.labels[label]
            self.put(first.part(0, column), text, font=font(bold=True), alignment=side)

    def add_workings(
        self, formulas: Formulas, widths: Sequence[int], state: Sequence[str] = ()
    ) -> Worksheet:
        """Add a named cell a row, in columns A and B. The columns from D on have these widths."""
        sheet = self.add_worksheet(self.labels["sheet_workings"], "WorkingsSheet", hidden=True)
        set_widths(sheet, [150, 220, 30, *widths])
        self.put(Area(sheet.title, 1, 1), self.labels["workings"], font=font(bold=True))
        values = {
            "XlifeFormat": FORMAT_VERSION,
            "XlifeGame": self.game,
            "XlifeLanguage": self.language,
            "XlifeKind": "macros" if self.macros else "formulas",
            **({**AT_REST, SPIN: 1} if self.macros else {}),
            **dict.fromkeys(state),
            **{name: f"={formula.text}" for name, formula in formulas.items()},
        }
        left = Alignment(horizontal="left")
        for row, (name, value) in enumerate(values.items(), 3):
            self.put(Area(sheet.title, row, 1), name, font=font(color=MUTED))
            self.put(Area(sheet.title, row, 2), value, name, font=font(), alignment=left)
            # Keeps a long text from spilling over the tables beside it.
            self.put(Area(sheet.title, row, 3), " ")
        return sheet

    def add_board(self, name: str, area: Area, format_board: Callable[[Area], None]) -> None:
        """Format and name the board, and a spare copy from which a macro mends what Cut leaves."""
        spare = area.on(self.add_worksheet("Spare", "SpareSheet", hidden=True).title)
        format_board(area)
        format_board(spare)
        self.name(name, area)
        self.name(f"{name}Frame", area.grown(1))
        self.name(f"Spare{name}", spare)

    def add_texts(self) -> None:
        sheet = self.add_worksheet("Texts", "TextsSheet", hidden=True)
        for row in self.messages.items():
            sheet.append(row)
        set_widths(sheet, [160, 900])
        rows = len(self.messages) + self.macros
        self.name("Texts", Area(sheet.title, 1, 1, rows, 2))
        if self.macros:
            # The last text is whatever a user's script has to say.
            self.put(Area(sheet.title, rows, 1), "said")
            self.put(Area(sheet.title, rows, 2), None, "Said", number_format="@")

    def add_staging(self, rows: int, columns: int) -> None:
        """Add the sheet where Python lays out its changes, for one macro to make all at once."""
        title = self.add_worksheet("Staging", "StagingSheet", hidden=True).title
        self.name("Staging", Area(title, 1, 1, rows, columns))

    def add_clipboard(self, lines: int) -> None:
        """Add the cells through which macros copy and paste text."""
        sheet = self.add_worksheet("Clipboard", "ClipboardSheet", hidden=True)
        sheet.column_dimensions["A"].number_format = "@"
        self.name("Clipboard", Area(sheet.title, 1, 1, lines))

    def add_xlwings_settings(self) -> None:
        """Add xlwings' settings. It reads rows from A1 to the first gap, and takes only text."""
        sheet = self.add_worksheet("xlwings.conf", "SettingsSheet", hidden=True)
        # Looking for modules beside the workbook fails on OneDrive, and we keep none there.
        sheet.append(["ADD_WORKBOOK_TO_PYTHONPATH", "false"])
        # On Windows this keeps one Python alive. No UDF Modules are named: with them, Import
        # Functions would add each function a second time, and the VBA would no longer compile.
        sheet.append(["USE UDF SERVER", "True"])
        set_widths(sheet, [300, 600])
        self.name("PythonInterpreter", Area(sheet.title, 3, 1, 1, 2))
