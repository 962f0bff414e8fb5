"""Taking a cell's formula apart, with openpyxl's tokenizer."""

from typing import NamedTuple


class Parts(NamedTuple):
    functions: list[str]  # in capitals, with any prefix such as _XLFN.
    references: list[str]  # to cells, ranges, names and tables, as they are spelled
    texts: list[str]
    is_constant: bool  # nothing but numbers and their signs


def parts_of(formula: str) -> Parts | None:
    """Take apart a formula that is spelled without its `=`. None if it is malformed."""
    # Only now, since openpyxl takes as long to import as a step takes.
    from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

    # The tokenizer refuses the error values that are newer than itself.
    known = formula.replace("#SPILL!", "#N/A").replace("#CALC!", "#N/A")
    try:
        tokens = Tokenizer(f"={known}").items
    except (TokenizerError, IndexError):
        return None
    calls = [t.value[:-1] for t in tokens if (t.type, t.subtype) == (Token.FUNC, Token.OPEN)]
    # In A1:INDEX(...), the tokenizer takes the cell for a part of the function's name.
    heads = [call.rpartition(":") for call in calls]
    ranges = [t.value for t in tokens if t.subtype == Token.RANGE]
    return Parts(
        [function.upper() for _, _, function in heads],
        ranges + [reference for reference, _, _ in heads if reference],
        [t.value[1:-1].replace('""', '"') for t in tokens if t.subtype == Token.TEXT],
        bool(tokens)
        and all(t.subtype == Token.NUMBER or t.value in ("+", "-", " ") for t in tokens),
    )


def functions_in(formula: str) -> list[str]:
    return parts.functions if (parts := parts_of(formula)) else []
