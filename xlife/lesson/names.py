"""Pupils' names: from a list as people save lists, into file names, and back out of those."""

import re
import unicodedata
from collections.abc import Sequence

from xlife.errors import XlifeError

MOST_PUPILS = 500

_LONGEST_NAME = 100
_HEADING = re.compile(
    r"((first|last|full|given|family|pupil|student)('?s)?[ _]?)?(names?|surname)|forename"
    r"|(pupil|student)s?|(фамилия|имя|отчество|прізвище|ім.я|по батькові|[ ,]|и|та)+"
    r"|ф\.? ?и\.? ?о?\.?|піб|учени(к|ки)|учень|учні|учащийся",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^(\d+[.)]?|[-*•])\s+|^\d+[.)]")


def names_in(rows: Sequence[Sequence[str]]) -> list[str]:
    """Under a heading, the columns that it calls names. Else each row's words, but not its data."""
    table = [[" ".join(cell.split()) for cell in row] for row in rows]
    table = [row for row in table if any(row)]
    for index, row in enumerate(table[:5]):
        if columns := [
            column for column, cell in enumerate(row) if _HEADING.fullmatch(cell.rstrip(":"))
        ]:
            table = [[row[c] for c in columns if c < len(row)] for row in table[index + 1 :]]
            break
    else:
        if len(table) == 1 and len(table[0]) > 2:
            table = [[cell] for cell in table[0]]
        table = [list(filter(_is_a_word, row)) or row[:1] if len(row) > 1 else row for row in table]
    names = [_NUMBERING.sub("", " ".join(filter(None, row))) for row in table]
    return [name for name in names if name]


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    if not 1 <= len(names) <= MOST_PUPILS:
        raise XlifeError(f"a lesson takes 1 to {MOST_PUPILS} pupils, not {len(names)}")
    for name in names:
        if not name.strip() or len(name) > _LONGEST_NAME:
            raise XlifeError(
                f"{name[:40]!r} is no name; give one of 1 to {_LONGEST_NAME} letters a line"
            )
    return tuple(names)


def file_stem(index: int, name: str) -> str:
    """Numbered, so that namesakes differ, and with nothing that any system forbids."""
    safe = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:60].rstrip(". ")
    number = f"{index + 1:02}"
    return safe if safe.endswith(f" {number}") else f"{number} {safe}".strip()


def pupil_named_in(text: str, pupils: Sequence[str]) -> int | None:
    """Whose file this is, by its name or its folder's; None if that is not plain."""
    words = _words(text)
    stems = [file_stem(index, name) for index, name in enumerate(pupils)]
    for spellings in (stems, pupils):
        lengths = [len(wanted) * (wanted in words) for wanted in map(_words, spellings)]
        if max(lengths) > len("  ") and lengths.count(max(lengths)) == 1:
            return lengths.index(max(lengths))
    return None


def _is_a_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _words(text: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold())
    return f" {' '.join(words)} "
