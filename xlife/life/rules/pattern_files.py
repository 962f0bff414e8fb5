"""Pattern files of every kind, told apart by their content."""

from xlife.errors import XlifeError
from xlife.life.rules import plain_text, rle
from xlife.life.rules.pattern import Pattern

WRITERS = {".rle": rle.to_rle, ".cells": plain_text.to_drawing, ".csv": plain_text.to_csv}

_OTHER_FORMATS = {"[M2]": "a macrocell file", "#MCell": "an MCell file", "--": "a script"}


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
