"""Reading RLE, the run-length format in which Life patterns are usually passed around."""

import re
from dataclasses import replace

import numpy as np

from xlife.errors import XlifeError
from xlife.life.board import Board, Shape
from xlife.life.pattern import Pattern, cropped
from xlife.life.rule import parse_rule

LONGEST_SIDE = 10_000

_HEADER = re.compile(
    r"x\s*=\s*(?P<x>\d+)\s*,\s*y\s*=\s*(?P<y>\d+)\s*(?:,\s*(?:rule\s*=\s*(?P<rule>.*))?)?",
    re.IGNORECASE | re.ASCII,
)
_FIELD = re.compile(r"(?P<kind>[TP])(?P<x>[1-9]\d*)(?:,(?P<y>[1-9]\d*))?", re.IGNORECASE | re.ASCII)
_RUN = re.compile(r"([0-9]*)(.?)")
_DEAD, _ALIVE = "b.", "oxyA"


def parse_rle(text: str) -> Pattern:
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    lines = [line for line in lines if line and not line.startswith("#")]
    for index, line in enumerate(lines):
        if header := _HEADER.fullmatch(line):
            shape = (_side(header["y"]), _side(header["x"]))
            box = _read_cells("".join(lines[index + 1 :]), at_least=shape)
            return _with_rule(Pattern(box), header["rule"])
    if not lines or lines[0].startswith("!"):
        raise XlifeError("it holds no pattern; an RLE pattern looks like bo$2bo$3o!")
    return Pattern(cropped(_read_cells("".join(lines), at_least=(1, 1))))


def _read_cells(body: str, at_least: Shape) -> Board:
    runs = []
    row = column = 0
    for run in _RUN.finditer("".join(body.partition("!")[0].split())):
        digits, tag = run.groups()
        count = _side(digits or "1")
        if not tag:
            if digits:
                raise XlifeError(f"the pattern breaks off after the count {count}; get it again")
        elif tag == "$":
            row, column = row + count, 0
        elif tag in _DEAD:
            column += count
        elif tag in _ALIVE:
            runs.append((row, column, column + count))
            column += count
        else:
            raise XlifeError(
                f"{tag!r} in row {row + 1} is not RLE, which has only counts, b, o, $ and ! "
                "after a line such as x = 3, y = 3"
            )
        if max(row, column) > LONGEST_SIDE:
            raise _too_large()

    height = max([1, at_least[0], *(top + 1 for top, _, _ in runs)])
    width = max([1, at_least[1], *(end for _, _, end in runs)])
    box = np.zeros((height, width), bool)
    for top, start, end in runs:
        box[top, start:end] = True
    return box


def _with_rule(pattern: Pattern, text: str | None) -> Pattern:
    if not text:
        return pattern
    rule, _, topology = text.partition(":")
    pattern = replace(pattern, rule=parse_rule(rule))
    if not topology:
        return pattern
    field = _FIELD.fullmatch(topology.replace(" ", ""))
    if not field:
        raise XlifeError(
            f"the topology {topology!r} is not supported; "
            "only a torus (:T40,40) and a bounded plane (:P40,40) are"
        )
    shape = (_side(field["y"] or field["x"]), _side(field["x"]))
    return replace(pattern, torus=field["kind"].upper() == "T", field=shape)


def _side(digits: str) -> int:
    if len(digits) > 9 or int(digits) > LONGEST_SIDE:
        raise _too_large()
    return int(digits)


def _too_large() -> XlifeError:
    return XlifeError(f"the pattern is over {LONGEST_SIDE:,} cells across; choose a smaller one")
