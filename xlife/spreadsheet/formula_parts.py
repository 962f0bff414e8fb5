"""Taking a cell's formula apart, with openpyxl's tokenizer."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from xlife.spreadsheet.area import Area

if TYPE_CHECKING:
    from openpyxl.formula.tokenizer import Token


class Parts(NamedTuple):
    functions: list[str]  # in capitals, with any prefix such as _XLFN.
    references: list[str]  # to cells, ranges, names and tables, as they are spelled
    texts: list[str]
    is_constant: bool  # nothing but numbers and their signs
    counted: Sequence[str] = ()  # the texts and numbers that COUNTIF looks for
    oddity: str = ""  # a construct beyond operators and calls, such as "an array constant"
    in_products: Sequence[str] = ()  # the functions inside SUMPRODUCT, which hands them arrays


class Call(NamedTuple):
    function: str
    arguments: list[str]  # as they are spelled; one that is left out is empty
    inside: str  # the function that takes its result, if any


def parts_of(formula: str) -> Parts | None:
    """Take apart a formula that is spelled without its `=`. None if it is malformed."""
    if (tokens := _tokens(formula)) is None:
        return None
    calls = [t.value[:-1] for t in tokens if (t.type, t.subtype) == (t.FUNC, t.OPEN)]
    # In A1:INDEX(...), the tokenizer takes the cell for a part of the function's name.
    heads = [call.rpartition(":") for call in calls]
    ranges = [t.value for t in tokens if t.subtype == t.RANGE]
    words = [t for t in tokens if t.type != t.WSPACE]
    return Parts(
        [_function_name(f"{function}(") for _, _, function in heads],
        ranges + [reference + colon for reference, colon, _ in heads if colon],
        [_literal(t) for t in tokens if t.subtype == t.TEXT],
        bool(tokens) and all(t.subtype == t.NUMBER or t.value in ("+", "-", " ") for t in tokens),
        tuple(
            _literal(sought)
            for call, sought in zip(words, words[3:], strict=False)
            if call.value.upper() == "COUNTIF(" and sought.subtype in (call.TEXT, call.NUMBER)
        ),
        _oddity(words),
        _in_products(words),
    )


def functions_in(formula: str) -> list[str]:
    return parts.functions if (parts := parts_of(formula)) else []


def with_references(formula: str, respell: Callable[[str], str]) -> str:
    """The formula with each reference as `respell` gives it."""
    if (tokens := _tokens(formula)) is None:
        return formula
    return "".join(respell(t.value) if t.subtype == t.RANGE else t.value for t in tokens)


def with_calls(formula: str, names: Container[str], replace: Callable[[Call], str]) -> str:
    """The formula with each call of these functions replaced, the innermost first."""
    # For each bracket that is open: how it began, and its arguments so far.
    open_calls: list[tuple[str, list[str]]] = [("", [""])]
    for token in _tokens(formula) or []:
        opener, arguments = open_calls[-1]
        if token.subtype == token.OPEN:
            open_calls.append((token.value, [""]))
        elif token.subtype == token.CLOSE:
            open_calls.pop()
            name = _function_name(opener)
            around = next((_function_name(o) for o, _ in open_calls[::-1] if len(o) > 1), "")
            call = Call(name, [text.strip() for text in arguments], around)
            text = replace(call) if name in names else opener + ",".join(arguments) + token.value
            open_calls[-1][1][-1] += text
        elif (token.type, token.subtype) == (token.SEP, token.ARG):
            arguments.append("")
        else:
            arguments[-1] += token.value
    return ",".join(open_calls[0][1]) or formula


def _function_name(opener: str) -> str:
    # Excel marks a function that it did not find when it saved.
    return opener[:-1].rpartition(":")[2].upper().removeprefix("_XLUDF.")


def copier_of(formula: str, source: Area) -> Callable[[Area], str]:
    """Make a function that gives a formula as copied to another cell, or "" where it cannot."""
    from openpyxl.formula.tokenizer import TokenizerError
    from openpyxl.formula.translate import Translator, TranslatorError

    try:
        translator = Translator(f"={formula}", source.relative)
    except (TokenizerError, IndexError):
        return lambda _: ""

    def translate(target: Area) -> str:
        try:
            return str(translator.translate_formula(target.relative))[1:]
        except (TranslatorError, IndexError):
            return ""

    return translate


def _tokens(formula: str) -> "list[Token] | None":
    # Only now, since openpyxl takes as long to import as a step takes.
    from openpyxl.formula.tokenizer import Tokenizer, TokenizerError

    # The tokenizer refuses the error values that are newer than itself.
    known = formula.replace("#SPILL!", "#N/A").replace("#CALC!", "#N/A")
    try:
        return Tokenizer(f"={known}").items
    except (TokenizerError, IndexError):
        return None


def _literal(token: "Token") -> str:
    text: str = token.value
    return text[1:-1].replace('""', '"') if token.subtype == token.TEXT else text


def _in_products(words: "list[Token]") -> tuple[str, ...]:
    found, around = [], []
    for token in words:
        if token.subtype == token.OPEN:
            name = _function_name(token.value)
            if name and "SUMPRODUCT" in around:
                found.append(name)
            around.append(name)
        elif token.subtype == token.CLOSE:
            around.pop()
    return tuple(found)


def _oddity(words: "list[Token]") -> str:
    if any(t.type == t.ARRAY for t in words):
        return "an array constant"
    if any((t.type, t.value) == (t.OP_IN, ",") for t in words):
        return "a union of ranges"
    if any(one.type == other.type == one.OPERAND for one, other in pairwise(words)):
        return "an intersection of ranges"
    return ""
