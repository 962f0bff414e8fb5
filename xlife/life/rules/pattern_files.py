"""Pattern files of every kind, told apart by their content."""

import codecs
import gzip
import io
import zlib
from pathlib import Path

from xlife.errors import XlifeError
from xlife.life.rules import plain_text, rle
from xlife.life.rules.pattern import Pattern

MAX_FILE_BYTES = 5_000_000

WRITERS = {".rle": rle.to_rle, ".cells": plain_text.to_drawing, ".csv": plain_text.to_csv}

_OTHER_FORMATS = {
    "[M2]": "a macrocell file",
    "#MCell": "an MCell file",
    "PK\x03\x04": "a zip archive",
    "--": "a script",
}


def read_text(path: Path) -> str:
    """Read a text file, gzipped or not, with lines that end in a newline alone."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if data.startswith(b"\x1f\x8b") and len(data) <= MAX_FILE_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise XlifeError("its gzip packing is cut short or corrupt; get it again") from None
    if len(data) > MAX_FILE_BYTES:
        raise XlifeError(f"a text file may have {MAX_FILE_BYTES:,} bytes; choose a smaller one")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only comments are likely to be outside ASCII, so their encoding does not matter.
    text = data.decode("utf-16" if utf16 else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").rstrip("\x1a")


def parse_pattern(text: str) -> Pattern:
    text = text.lstrip("\n")
    if plain_text.is_drawing(text) and not rle.HEADER.search(text):
        return plain_text.parse_drawing(text)
    for beginning, kind in _OTHER_FORMATS.items():
        if text.startswith(beginning):
            raise XlifeError(f"it is {kind}; open it in Golly and save the pattern as RLE")
    if plain_text.is_list(text) and not rle.HEADER.search(text):
        return plain_text.parse_list(text)
    return rle.parse_rle(text)
