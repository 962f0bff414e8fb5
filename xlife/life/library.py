"""Patterns by name or from a file."""

import codecs
import difflib
from pathlib import Path

from xlife.errors import XlifeError
from xlife.life.pattern import Pattern
from xlife.life.rle import parse_rle

LARGEST_FILE = 5_000_000

LIBRARY = {
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "glider": "bo$2bo$3o!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "r-pentomino": "b2o$2o$bo!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "gosper-gun": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
        "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
    ),
}


def load_pattern(source: str | Path) -> Pattern:
    """The pattern in that file or, if there is no such file, of that name in the library."""
    path = Path(source)
    if path.is_file():
        try:
            return parse_rle(_read_text(path))
        except XlifeError as error:
            raise XlifeError(f"{path}: {error}") from None

    name = "-".join(str(source).lower().replace("_", " ").split())
    if name in LIBRARY:
        return parse_rle(LIBRARY[name])
    close = difflib.get_close_matches(name, LIBRARY)
    hint = f"did you mean {' or '.join(close)}?" if close else "`xlife patterns` lists the names"
    raise XlifeError(f"{str(source)!r} is neither a file nor a pattern in the library; {hint}")


def _read_text(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise XlifeError(f"a pattern file may have {LARGEST_FILE:,} bytes; choose a smaller one")
    data = path.read_bytes()
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only comments are ever outside ASCII, so their encoding does not matter.
    return data.decode("utf-16" if utf16 else "utf-8-sig", errors="replace")
