"""The definitions as people read them, and as a file stores them."""

import re
import textwrap
import tomllib
from functools import cache
from importlib.resources import files

from xlife.life.rules.rule import NAMED_RULES, in_capitals

# A file marks the functions that are newer than Excel 2007.
_NEWER = frozenset(
    [
        "ANCHORARRAY",
        "ISOMITTED",
        "LAMBDA",
        "LET",
        "MAKEARRAY",
        "MAP",
        "REDUCE",
        "SEQUENCE",
        "SWITCH",
        "TOCOL",
    ]
)
# A text, an optional parameter, a local name, a function, or spaces. Local names are in lower case.
_PIECE = re.compile(r'("[^"]*")|\[([a-z_]+)]|\b([a-z_]+)\b|\b([A-Z]+)\(|\s+')


@cache
def definitions() -> dict[str, str]:
    table = tomllib.loads(files("xlife.lambdas").joinpath("definitions.toml").read_text("utf-8"))
    pairs = " ".join(f'"{in_capitals(name)}","{rule}",' for name, rule in NAMED_RULES.items())
    rules = "\n      ".join(textwrap.wrap(pairs, 84))
    return {name: text.replace("{named_rules}", rules) for name, text in table.items()}


def stored(formula: str) -> str:
    """A formula with the prefixes that a file gives it, and with no spaces."""

    def respell(piece: re.Match[str]) -> str:
        text, optional, local, function = piece.groups()
        if optional or local:
            return f"_xlop.{optional}" if optional else f"_xlpm.{local}"
        if function:
            return f"_xlfn.{function}(" if function in _NEWER else f"{function}("
        return text or ""

    return _PIECE.sub(respell, formula)
