"""Pupils' names: from a list as people save lists, into file names, and back out of those."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from xlife.errors import XlifeError
from xlife.spreadsheet.area import Area
from xlife.spreadsheet.readers import file_bytes, is_workbook, read_book
from xlife.spreadsheet.readers.delimited import read_table
from xlife.spreadsheet.sheet import as_text

MAX_PUPILS = 500

_MAX_NAME_LENGTH = 100
_HEADING = re.compile(
    r"\b((first|last|sur|fore|full)?_?names?|pupils?|students?|фамилия|имя|отчество|прізвище|ім.я"
    r"|по батькові|ф\W*и\W*о|п\W*і\W*б|учени(к|ки|ка|ков|ца)|учень|учні|учня|учащ\w+)\b",
    re.IGNORECASE,
)
_OTHER_HEADING = re.compile(r"\b(id|no|number|e?-?mail|user|parent|teacher)\b|№", re.IGNORECASE)
_TITLE = re.compile(r"\b(class|list|year|grade|список|класс?[ау]?)\b", re.IGNORECASE)
_NUMBERING = re.compile(r"^(\d+[.)]?|[-*•])\s+|^\d+[.)]")
_TOP_ROWS, _LIST_COLUMNS = 6, 30

Table = list[list[str]]


def read_rows(path: Path) -> Table:
    """Read a class list's cells, from text, CSV or a workbook's first sheet."""
    if not is_workbook(path):
        return read_table(_decoded(file_bytes(path)))
    book = read_book(path)
    rows = book.cells(Area(book.titles[0], 1, 1, 4 * MAX_PUPILS, _LIST_COLUMNS))
    return [list(map(as_text, row)) for row in rows]


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            # In a Windows code page, Cyrillic comes in whole words and Western accents one by one.
            code_page = "cp1251" if re.search(rb"[\xc0-\xff]{3}", data) else "cp1252"
            text = data.decode(code_page, "replace")
    if "\0" in text:
        raise XlifeError("it is not a list of names; save it as text, CSV or a workbook")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def names_in(rows: Sequence[Sequence[str]]) -> list[str]:
    """Find the names: the columns headed so, or else each row's words without its data."""
    filled = [row for row in rows if re.search(r"\w", "".join(row))]
    table = [[" ".join(cell.split()) for cell in row] for row in filled]
    table = _under_heading(table) or _words_of(_without_titles(table))
    names = [_NUMBERING.sub("", " ".join(filter(None, row))) for row in table]
    return [name for name in names if name]


def _under_heading(table: Table) -> Table:
    """The cells under a heading for names. A word that comes again below is no heading."""
    columns = list(zip_longest(*table, fillvalue=""))
    headed = [[n for n, cell in enumerate(column) if _is_heading(cell)] for column in columns]
    tops = [
        rows[-1] if rows and len(rows) < 3 and rows[-1] < min(_TOP_ROWS, len(table) - 1) else -1
        for rows in headed
    ]
    if (top := max(tops, default=-1)) < 0:
        return []
    chosen = [column[top + 1 :] for column, row in zip(columns, tops, strict=True) if row == top]
    return list(map(list, zip(*chosen, strict=True)))


def _is_heading(cell: str) -> bool:
    return bool(_HEADING.search(cell)) and not _OTHER_HEADING.search(cell)


def _without_titles(table: Table) -> Table:
    lines = [" ".join(row) for row in table]
    first = next((n for n, line in enumerate(lines[:_TOP_ROWS]) if re.match(r"0?1[.) ]", line)), 0)
    while first < len(lines) - 1 and _TITLE.search(lines[first]) and not _TITLE.search(lines[-1]):
        first += 1
    return table[first:]


def _words_of(table: Table) -> Table:
    cells = [cell for row in table for cell in row if cell]
    if len(table) == 1 and (len(cells) > 2 or all(" " in cell for cell in cells)):
        return [[cell] for cell in cells]
    common = set(cells).intersection(*table) if len(table) > 2 else set()
    words = [[cell for cell in row if _is_a_word(cell) and cell not in common] for row in table]
    return [found or row[:1] for found, row in zip(words, table, strict=True)]


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    if not 1 <= len(names) <= MAX_PUPILS:
        raise XlifeError(f"a lesson takes 1 to {MAX_PUPILS} pupils, not {len(names)}")
    for name in names:
        if not name.strip() or len(name) > _MAX_NAME_LENGTH:
            raise XlifeError(
                f"{name[:40]!r} is no name; give one of 1 to {_MAX_NAME_LENGTH} letters a line"
            )
    return tuple(names)


def file_stem(index: int, name: str) -> str:
    """Name a pupil's file: numbered, so that namesakes differ, and legal on any system."""
    safe = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:60].rstrip(". ")
    number = f"{index + 1:02}"
    return safe if safe.endswith(f" {number}") else f"{number} {safe}".strip()


def pupil_named_in(text: str, pupils: Sequence[str]) -> int | None:
    """Whose file this is, by its name or its folder's; None if that is not plain."""
    words = _words(text)
    stems = [file_stem(index, name) for index, name in enumerate(pupils)]
    for spellings in (stems, pupils):
        lengths = [len(name.strip()) if name in words else 0 for name in map(_words, spellings)]
        if max(lengths) and lengths.count(max(lengths)) == 1:
            return lengths.index(max(lengths))
    return None


def _is_a_word(cell: str) -> bool:
    return len(cell) > 1 and any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _words(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold())
    return f" {' '.join(words)} "
