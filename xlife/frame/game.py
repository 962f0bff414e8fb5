"""The contract between a game and everything else.

A game is one `Game`, with a table of `Action`s, and a `Kind` for each sort of workbook that holds
it. Its functions see a workbook only as a `Sheet`, so a click and a command run the same code.
A *position* is a game's board apart from any workbook, in whatever type the game likes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from xlife.errors import XlifeError
from xlife.frame.checked import Checked
from xlife.frame.inserted import NOTHING_INSERTED, Inserted
from xlife.frame.named_formulas import BookFacts, Formulas
from xlife.frame.sources import Source
from xlife.frame.texts import Texts
from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.cells.book import Book
from xlife.spreadsheet.cells.sheet import OwnNames, Rows, Sheet, value_of
from xlife.spreadsheet.xlsx.book import XlsxBook

RUN = "run"  # the request that starts or stops a run; at Speed 0, `Playing.bas` asks for "step"


class Button(NamedTuple):
    """A button's place in its panel's lines and columns. A `symbol` stands for its caption.

    `panel` names that panel, if it is not the first sheet.
    """

    line: int
    column: int
    columns: int = 2
    lines: int = 1
    prominent: bool = False
    symbol: str = ""
    panel: str = ""


@dataclass(frozen=True)
class Action:
    """One thing that a player can ask for. Its macro, its button and both dispatches follow."""

    request: str  # also its caption's key. What follows a colon is an argument for both engines
    python: Callable[..., None] | None  # takes the Sheet, and the argument if there is a colon
    macro: str = ""
    button: Button | None = None
    vba: str = ""  # the statement that does it without Python; it may hold {argument}
    any_board: bool = False  # it replaces the board, and so does not need a valid one
    slow: bool = False  # the sheet says "thinking" meanwhile, and waits longer for Python
    key: str = ""  # as Excel's OnKey spells it
    aside: bool = False  # it leaves the game alone: VBA does it in any engine, and a run goes on

    @property
    def needs_python(self) -> bool:
        return not self.vba and self.name != RUN

    @property
    def name(self) -> str:
        return self.request.partition(":")[0]

    def caption(self, texts: Texts) -> str:
        # The macros swap Start's caption with Stop's, so it is among the messages.
        captions = texts.labels | {RUN: texts.messages["start"]}
        return (self.button and self.button.symbol) or captions[self.name]


@dataclass(frozen=True)
class Blueprint:
    """What a new workbook is to be like. Speed and colours that are left out are the game's."""

    shape: tuple[int, int]  # the board's rows and columns
    language: str = "en"
    engine: str = "auto"
    speed: int | None = None
    colours: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)  # by defined name, as typed
    inserted: Inserted = NOTHING_INSERTED


class ReadOptions(NamedTuple):
    """What the user has said about a source, where it does not say so itself."""

    arena: str | None = None
    next: str | None = None
    rule: str | None = None
    edges: str | None = None
    alive: str | None = None
    encoding: str | None = None
    seed: object = None
    parameters: Mapping[str, object] = {}


class Export(NamedTuple):
    """What `xlife export` is asked for. `settings` are the source's own, if it is a game."""

    suffix: str
    size: tuple[int, int] | None = None
    after: int = 0
    frames: int = 1
    speed: int | None = None
    colours: str | None = None
    reading: ReadOptions = ReadOptions()
    settings: Mapping[str, object] = {}


class Start(NamedTuple):
    """A new workbook: its blueprint, and what puts the first position into it."""

    blueprint: Blueprint
    begin: "Callable[[Sheet, Kind], None]" = lambda *_: None


class State(Protocol):
    """A game as the API returns it: a dataclass, whose fields are the keys of its JSON."""

    game: ClassVar[str]

    def summary(self) -> str:
        """One line on how the game stands."""

    def picture(self) -> list[str]:
        """The board as lines of text. A terminal draws lines of `*` and `.` in blocks."""


class Trials(Protocol):
    """A game that a sweep plays again and again. It is sent to other processes."""

    @property
    def seed(self) -> int: ...

    @property
    def states(self) -> Sequence[tuple[str, str]]:
        """The name and the colour of each state that is counted."""

    def spelled(self, name: str, value: float) -> str:
        """A setting's own name. It refuses a name or a value that it cannot take."""

    def run(
        self, settings: Mapping[str, float], seed: int, limit: int
    ) -> tuple[int, str, Sequence[int]]:
        """Play until it settles. Gives the generation, the status and the counts by state."""


class NoBoard(XlifeError):
    """A file that xlife did not make holds no board that can be found."""


@dataclass(frozen=True)
class Game:
    """All that the rest of xlife knows of a game. A command whose field is left out refuses it."""

    name: str  # what its workbooks hold in XlifeGame
    package: str  # with texts.toml, workbook/vba/ and workbook/build.py's build(draft, blueprint)
    board: str  # the defined name of the board that the player sees
    shape: tuple[int, int]  # that board's rows and columns, unless a user chooses others
    actions: Sequence[Action]
    tick: Callable[[Sheet, int], None]  # makes so many steps of a run
    state: Callable[[Sheet], Any]  # gives a `State`
    position: Callable[[Sheet], Any]
    export: Callable[[Any, Export], bytes | Start]  # a position as a file, or as a workbook
    base: str = ""  # a package whose workbook/vba/ it shares with other games
    exports: Sequence[str] = ()  # the suffixes that `export` takes besides a workbook's
    # Makes so many steps, and after each tells how many are done.
    step: Callable[[Sheet, int, Callable[[int], None]], None] | None = None
    # Steps until it settles, up to a limit. After each it gives that count and a way to get its
    # `State`, and stops if the answer is true.
    run: Callable[[Sheet, int, Callable[[int, Callable[[], Any]], bool]], None] | None = None
    back: Callable[[Sheet, int], None] | None = None  # takes so many steps back
    put: Callable[[Sheet, Any], None] | None = None  # makes a position the game, with Undo
    obey: Callable[[Sheet, ReadOptions], None] | None = None  # sets what the user has said
    # A SOURCE that is no workbook as a position, or None if it is another game's; and its state.
    read: Callable[[Source, ReadOptions], Any] | None = None
    describe: Callable[[Any], Any] = lambda position: position
    # A position as a game with no workbook, in an arena of that size if one is given.
    in_memory: Callable[[Any, tuple[int, int] | None], Sheet] | None = None
    # For a sweep: from a position, its workbook if it has one, and any size that is given.
    trials: Callable[[Any, Sheet | None, tuple[int, int] | None], Trials] | None = None
    # The board in a file that xlife did not make, and whether such a file holds this game.
    foreign: Callable[[Book, ReadOptions, Path], tuple[Book, Sheet]] | None = None
    recognises: Callable[[Book, ReadOptions], bool] | None = None
    check: "Callable[[str, XlsxBook, Sheet, Kind, ReadOptions], Checked] | None" = None
    check_foreign: "Callable[[str, XlsxBook, ReadOptions], Checked] | None" = None
    # Worksheet functions never raise: they return a message. Their VBA fills in `language`.
    functions: Sequence[Callable[..., object]] = ()
    # Long ranges that only actions write. An attached Python reads them once, not for each step.
    logs: Sequence[str] = ()
    palettes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # From one kind of workbook to another, moves what they keep under different names.
    convert: Callable[[Sheet, Sheet], None] | None = None
    # In a repair, given the damaged book and the fresh one. Returns notes on what it did.
    salvage: Callable[[Book, Sheet, "Kind"], list[str]] | None = None
    # Given a workbook and a fresh one of another language or, if it is `resizable`, size. Returns
    # what of the game had no room.
    refit: Callable[[Sheet, Sheet, "Kind"], list[str]] | None = None
    resizable: bool = False

    def action_for(self, request: str) -> Action | None:
        """Find the action behind a workbook's request, which begins with its game's name."""
        name = request.partition(":")[0]
        return next((a for a in self.actions if f"{self.name}_{a.name}" == name), None)

    def answer(self, sheet: Sheet, request: str) -> None:
        """Do in Python what a request asks. One that is none of this game's is ignored."""
        action = self.action_for(request)
        if action is None or action.python is None:
            return
        # xlwings reads an error value as an empty cell, so the sheet's own formula reports it.
        if not action.any_board and value_of(sheet, "Problem"):
            return
        if ":" in action.request:
            action.python(sheet, request.partition(":")[2])
        else:
            action.python(sheet)


@dataclass(frozen=True)
class Kind:
    """One sort of workbook for a game."""

    game: Game
    macros: bool
    ranges: Sequence[str]  # the names of those that hold the game and its settings, the board first
    formulas: Formulas
    board_shaped_ranges: Sequence[str]  # they tell the size that it was built in; the surest first
    facts: Callable[[Any], BookFacts] = BookFacts  # from its Sheet, what its formulas depend on
    tables: Callable[[Any], Mapping[str, Rows]] = (
        lambda _: {}
    )  # from those, other formulas' results
    view: type[OwnNames] = OwnNames  # its Sheet
    rule: Sequence[str] = ()  # the ranges whose formulas are the rule, which a user may change
    # Does in a saved file what its macros would do on opening it.
    catch_up: Callable[[Sheet], None] = lambda _: None
    # The cells whose formulas `catch_up` would write again, and which are therefore no edits.
    rewrites: Callable[[XlsxBook], Iterable[Area]] = lambda _: ()
    compiled: Sequence[str] = ()  # a name on each sheet whose other results the compiler gives

    @property
    def suffix(self) -> str:
        return ".xlsm" if self.macros else ".xlsx"

    @property
    def stored_board(self) -> str:
        """The range that stores the board, which the player may see only through formulas."""
        return self.ranges[0]

    def is_elsewhere(self, book: Book, reading: ReadOptions) -> bool:
        """Whether `--arena` names a board of the user's own in this workbook of ours."""
        given = reading.arena and book.given(reading.arena, "--arena")
        return bool(given and not book.area(self.stored_board).overlaps(given))
