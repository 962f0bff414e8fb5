"""The worker that speaks UNO to LibreOffice for a `Link`: `python uno_helper.py PIPE`.

This runs under LibreOffice's own Python, which may be old and has none of our packages.
Books go by their runtime id, and blocks of cells by [sheet, top, left, rows, columns], from 1.
"""

from __future__ import annotations

import math
import re
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue
from com.sun.star.sheet import XFunctionAccess
from com.sun.star.util import CloseVetoException

if TYPE_CHECKING:
    from xlife.system import processes, uno_editing
else:
    import processes
    import uno_editing

_MACRO_MODES = {"never": 0, "ask": 2, "run": 4}
_NEVER_UPDATE_LINKS, _CLOSE_SECONDS = 0, 60
_A1_STYLE, _EXCELS_ENGLISH, _ALL_SYMBOLS = 1, 4, 0x7FFFFFFF
# A text, which stays; a sheet's name before its dot; and the rest of what Excel spells otherwise.
_OWN_SPELLING = re.compile(
    r""""[^"]*"|COM\.MICROSOFT\.|[;|]|\$?((?:'[^']*')+|[^\W\d]\w*)\.(?=\$?[A-Z]{1,3}\$?\d)"""
)


class Functions(unohelper.Base, XFunctionAccess):  # type: ignore[misc]
    """What `Calling.bas` calls. It passes each call on to a worker, which it starts when needed."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._command, self._environment = command, environment
        self._worker: processes.Worker | None = None
        self._lock = threading.Lock()

    def callFunction(self, name: str, arguments: Any) -> Any:
        """Give a function's result, or None if the worker has failed."""
        with self._lock, suppress(OSError):
            self._worker = self._worker or processes.Worker(self._command, self._environment)
            try:
                return _for_basic(self._worker.ask("call", name=name, blocks=arguments))
            except processes.WorkerError:
                self._worker.close()
                self._worker = None
        return None


class Errand(unohelper.Base, XCallback):  # type: ignore[misc]
    """Work whose calls are served by the thread of LibreOffice's that asks for it."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self._work = work
        self.outcome: Future[Any] = Future()

    def notify(self, _: object) -> None:
        if not self.outcome.set_running_or_notify_cancel():
            return
        try:
            self.outcome.set_result(self._work())
        except Exception as error:  # noqa: BLE001 - raised again in the thread that waits
            self.outcome.set_exception(error)


def _for_basic(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_for_basic, value))
    return float(value) if type(value) is int else value


class Helper(uno_editing.Editing):
    def __init__(self, pipe: str) -> None:
        self._pipe = pipe
        self._books: dict[str, Any] = {}
        # Meeting a new UNO object costs as much as ten calls to a known one, so they are kept.
        self._windows: dict[str, Any] = {}
        self._names: dict[tuple[str, str], Any] = {}
        self._ranges: dict[tuple[str, str], Any] = {}
        self._addresses: dict[tuple[str, str], str] = {}
        self._farewells: list[tuple[str, str]] = []
        self._doomed_pid = 0

    def connect(self) -> None:
        local = uno.getComponentContext()
        resolver = self._service(local, "com.sun.star.bridge.UnoUrlResolver")
        address = f"uno:pipe,name={self._pipe};urp;StarOffice.ComponentContext"
        self._context = resolver.resolve(address)
        self._desktop = self._service(self._context, "com.sun.star.frame.Desktop")
        self._main_thread = self._service(self._context, "com.sun.star.awt.AsyncCallback")

    def books(self) -> dict[str, str]:
        """The location of each open spreadsheet; empty for one that was never saved."""
        self._books = {
            book.RuntimeUID: book
            for book in self._desktop.Components
            if book.supportsService("com.sun.star.sheet.SpreadsheetDocument")
        }
        return {key: _location(book.URL) for key, book in self._books.items()}

    def count_windows(self) -> int:
        """Count the documents of any kind, of which the Start Center is none."""
        documents = self._desktop.Components
        return sum(d.supportsService("com.sun.star.document.OfficeDocument") for d in documents)

    def open(self, path: str, macros: str) -> str:
        # Loading on any other thread can deadlock with the workbook's first events.
        return str(self._on_main_thread(lambda: self._open(path, macros)))

    def save(self, book: str) -> None:
        self._books[book].store()

    def close(self, book: str) -> None:
        window = self._window(book)
        # From any other thread, LibreOffice may deadlock in closing. It refuses while a macro
        # pauses; given True, it would close later, at a moment of its own.
        deadline = time.monotonic() + _CLOSE_SECONDS
        while True:
            try:
                self._on_main_thread(lambda: window.close(False), deadline)
                break
            except CloseVetoException:
                if time.monotonic() > deadline:
                    raise TimeoutError("the workbook does not close") from None
        del self._books[book], self._windows[book]

    def quit(self) -> None:
        self._desktop.terminate()

    def find_name(self, book: str, name: str) -> list[int]:
        if (book, name) not in self._names:
            self._names[book, name] = self._books[book].NamedRanges.getByName(name)
        return _block_of(self._names[book, name].getReferredCells())

    def read(self, book: str, block: list[int]) -> Any:
        return self._cells(book, block).getDataArray()

    def write(self, book: str, block: list[int], rows: list[list[float | str]]) -> None:
        # UNO takes only numbers and text; TRUE is the number 1 there.
        values = tuple(tuple(v if isinstance(v, str) else float(v) for v in row) for row in rows)
        self._cells(book, block).setDataArray(values)

    def evaluate(self, book: str, writes: list[Any], reads: list[Any]) -> list[Any]:
        """Answer as `ironcalc_worker.py` does."""
        sheet = list(self.titles(book)).index
        self._books[book].enableAutomaticCalculation(False)
        for title, top, left, rows in writes:
            typed = [["" if value is None else value for value in row] for row in rows]
            self.write(book, [sheet(title), top, left, len(rows), len(rows[0])], typed)
        self._books[book].calculateAll()
        blocks = [self.read(book, [sheet(title), *place]) for title, *place in reads]
        return [[[["an error"] if v is None else v for v in row] for row in b] for b in blocks]

    def read_formula(self, book: str, block: list[int]) -> str:
        cell = self._cells(book, block).getCellByPosition(0, 0)
        if not (tokens := cell.getTokens()):
            return str(cell.getFormula())
        return "=" + str(_excel_parser(self._books[book]).printFormula(tokens, cell.CellAddress))

    def read_formulas(self, book: str, block: list[int]) -> list[list[str]]:
        """A block's formulas in one call, respelled as Excel has them."""
        rows = self._cells(book, block).getFormulaArray()
        return [[_as_in_excel(text) for text in row] for row in rows]

    def used_block(self, book: str, sheet: int) -> list[int]:
        cursor = self._books[book].Sheets.getByIndex(sheet).createCursor()
        cursor.gotoStartOfUsedArea(False)
        cursor.gotoEndOfUsedArea(True)
        return _block_of(cursor)

    def write_formula(self, book: str, block: list[int], formula: str) -> None:
        """Fill a block with a formula in Excel's syntax. Its relative references move along."""
        cells = self._cells(book, block)
        if not formula.startswith("="):
            cells.setFormulaArray(((formula,) * block[4],) * block[3])
            return
        corner = cells.getCellByPosition(0, 0).CellAddress
        tokens = _excel_parser(self._books[book]).parseFormula(formula, corner)
        for row in range(block[3]):
            for column in range(block[4]):
                cells.getCellByPosition(column, row).setTokens(tokens)

    def select(self, book: str, block: list[int]) -> None:
        self._books[book].CurrentController.select(self._cells(book, block))

    def run(self, book: str, macro: str, arguments: list[object]) -> Any:
        # From any other thread, the call could overlap with the user's Close, which would be lost.
        return self._on_main_thread(lambda: self._run(book, macro, arguments))

    def offer_functions(self, book: str, command: list[str], environment: dict[str, str]) -> None:
        """Have that command compute the workbook's functions, for as long as this helper lives."""
        self.run(book, "XlifeOfferFunctions", [Functions(command, environment)])
        self.on_farewell(book, "XlifeWithdrawFunctions")

    def titles(self, book: str) -> Any:
        return self._books[book].Sheets.ElementNames

    def on_farewell(self, book: str, macro: str) -> None:
        """Run this macro when the other end is gone, even if it was killed."""
        self._farewells.append((book, macro))

    def kill_on_farewell(self, pid: int) -> None:
        """End an office that nobody can see when the other end is gone."""
        self._doomed_pid = pid

    def say_farewell(self) -> None:
        if self._doomed_pid:
            processes.kill_family(self._doomed_pid)
        for book, macro in self._farewells:
            with suppress(Exception):
                if book in self.books():
                    self.run(book, macro, [])

    def _on_main_thread(self, work: Callable[[], Any], deadline: float = math.inf) -> Any:
        """Do some work between two of LibreOffice's own events, and give its result."""
        errand = Errand(work)
        self._main_thread.addCallback(errand, None)
        while not wait([errand.outcome], timeout=1).done:
            # Raises if LibreOffice has gone, and will never call back.
            self._context.getServiceManager()
            if time.monotonic() > deadline:
                errand.outcome.cancel()
                raise TimeoutError("there is no answer; close the workbook by hand")
        return errand.outcome.result()

    def _open(self, path: str, macros: str) -> str:
        settings = {
            # Named, so that a file in another format cannot bring macros that we never looked at.
            "FilterName": "Calc MS Excel 2007 " + ("XML" if path.endswith(".xlsx") else "VBA XML"),
            "MacroExecutionMode": _MACRO_MODES[macros],
            "UpdateDocMode": _NEVER_UPDATE_LINKS,
        }
        if macros == "ask":
            handler = self._service(self._context, "com.sun.star.task.InteractionHandler")
            settings["InteractionHandler"] = handler
        url = uno.systemPathToFileUrl(path)
        book = self._desktop.loadComponentFromURL(url, "_blank", 0, _properties(settings))
        if book is None:
            raise OSError(f"could not open {path}")
        # Workbook_Open is still to come, and would wipe out the requests of an earlier call.
        self._service(self._context, "com.sun.star.awt.Toolkit").processEventsToIdle()
        self._books[book.RuntimeUID] = book
        return str(book.RuntimeUID)

    def _run(self, book: str, macro: str, arguments: list[object]) -> Any:
        # A script invoked through UNO would run even after the user has said no to macros.
        if not self._books[book].AllowMacroExecution:
            raise PermissionError("macros are off")
        if (book, macro) not in self._addresses:
            self._addresses[book, macro] = _macro_address(self._books[book], macro)
        # LibreOffice crashes if the book closes under a macro, so closing is held off.
        window = self._window(book)
        # A Close that was held off leaves the keyboard with the frame, where no key works.
        if window.ContainerWindow.hasFocus():
            window.ComponentWindow.setFocus()
        window.addActionLock()
        try:
            script = self._script(book, self._addresses[book, macro])
            return script.invoke(tuple(arguments), (), ())[0]
        finally:
            window.removeActionLock()

    def _script(self, book: str, address: str) -> Any:
        """Look a macro up. It is not kept: LibreOffice crashes on quitting while we hold one."""
        # The book's own provider has a lock, on which its events would deadlock with us.
        provider = self._context.ServiceManager.createInstanceWithArgumentsAndContext(
            "com.sun.star.script.provider.ScriptProviderForBasic",
            (self._books[book],),
            self._context,
        )
        return provider.getScript(address)

    def _window(self, book: str) -> Any:
        if book not in self._windows:
            self._windows[book] = self._books[book].CurrentController.Frame
        return self._windows[book]

    def _cells(self, book: str, block: list[int]) -> Any:
        key = (book, str(block))
        # A kept range moves along when rows are inserted above it.
        if key not in self._ranges or _block_of(self._ranges[key]) != block:
            sheet, top, left, rows, columns = block
            corners = (left - 1, top - 1, left + columns - 2, top + rows - 2)
            self._ranges[key] = self._books[book].Sheets.getCellRangeByPosition(*corners, sheet)
        return self._ranges[key]

    @staticmethod
    def _service(context: Any, name: str) -> Any:
        return context.ServiceManager.createInstanceWithContext(name, context)


def _macro_address(book: Any, macro: str) -> str:
    heading = re.compile(rf"^(Public )?(Sub|Function) {re.escape(macro)}\(", re.I | re.M)
    project = book.BasicLibraries.ProjectName or "Standard"
    library = book.BasicLibraries.getByName(project)
    for module in library.ElementNames:
        if heading.search(library.getByName(module)):
            script = f"{project}.{module}.{macro}"
            return f"vnd.sun.star.script:{script}?language=Basic&location=document"
    raise LookupError(f"there is no macro {macro}")


def _location(url: str) -> str:
    return str(uno.fileUrlToSystemPath(url) if url.startswith("file:") else url)


def _as_in_excel(formula: str) -> str:
    def respelled(piece: re.Match[str]) -> str:
        text, sheet = piece[0], piece[1]
        return f"{sheet}!" if sheet else {";": ",", "|": ";", "COM.MICROSOFT.": ""}.get(text, text)

    if not formula.startswith(("=", "{=")):
        return formula
    return _OWN_SPELLING.sub(respelled, formula[1:-1] if formula[0] == "{" else formula)


def _excel_parser(book: Any) -> Any:
    parser = book.createInstance("com.sun.star.sheet.FormulaParser")
    mapper = book.createInstance("com.sun.star.sheet.FormulaOpCodeMapper")
    parser.CompileEnglish, parser.FormulaConvention = True, _A1_STYLE
    parser.OpCodeMap = mapper.getAvailableMappings(_EXCELS_ENGLISH, _ALL_SYMBOLS)
    return parser


def _block_of(cells: Any) -> list[int]:
    at = cells.getRangeAddress()
    rows, columns = at.EndRow - at.StartRow + 1, at.EndColumn - at.StartColumn + 1
    return [at.Sheet, at.StartRow + 1, at.StartColumn + 1, rows, columns]


def _properties(settings: dict[str, Any]) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in settings.items())


if __name__ == "__main__":
    helper = Helper(sys.argv[1])
    try:
        processes.serve(helper)
    finally:
        helper.say_farewell()
