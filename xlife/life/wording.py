"""Life's texts, and with them a pattern's name and its fate in a player's language."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from xlife.frame.texts import LANGUAGES, read_texts
from xlife.life.options import PALETTES
from xlife.life.rules.census import Species
from xlife.life.rules.fate import Fate, Speed, identify
from xlife.life.rules.library import LIBRARY, from_library
from xlife.life.rules.pattern import Pattern
from xlife.spreadsheet.cells.sheet import Sheet, as_text, value_of

texts_in = partial(read_texts, "xlife.life")

# By the sign of a spaceship's way down, and then of its way right.
_ARROWS = {-1: "↖↑↗", 0: "← →", 1: "↙↓↘"}


def language_of(sheet: Sheet) -> str:
    return as_text(value_of(sheet, "XlifeLanguage"))


def spellings(key: str) -> list[str]:
    """A label in every language."""
    return [texts_in(language).labels[key] for language in LANGUAGES]


def palette_named(typed: object) -> str | None:
    """The palette that has this name in any language."""
    wanted = as_text(typed).lower()
    return next((name for name in PALETTES if wanted in spellings(f"colours_{name}")), None)


def pattern_named(typed: object) -> str | None:
    """The library's name for the pattern that is so called in any language."""
    return _patterns_by_name().get(as_text(typed).lower())


@cache
def _patterns_by_name() -> dict[str, str]:
    return {pattern_name(name, code).lower(): name for code in LANGUAGES for name in LIBRARY}


def about_pattern(name: str, language: str) -> str:
    """One line on what a pattern of the library does."""
    entry, texts = LIBRARY[name], texts_in(language)
    speed, _, direction = entry.speed.partition(" ")
    repeating = "rake" if entry.rake else entry.group
    key = repeating if entry.lifespan is None else "dies" if entry.dies else "settles"
    return texts.findings[f"about_{'repeats' if entry.lifespan == 0 else key}"].format(
        cells=len(from_library(name).cells),
        period=entry.period,
        speed=f"{speed} {texts.terms.get(direction)}",
        lifespan=entry.lifespan,
    )


def pattern_name(name: str, language: str) -> str:
    """Translate a name of the library. A family, such as `row-7`'s, has one key for all."""
    terms = texts_in(language).terms
    family, _, member = name.partition("-")
    return terms.get(name) or (f"{terms[family]} {member}" if family in terms else name)


def tell_fate(
    pattern: Pattern, language: str, limit: int, out_of_time: Callable[[], bool]
) -> tuple[str, str]:
    """Identify a pattern, and give the headline and the details of its fate in that language."""
    if 0 in pattern.laws.rule.born:
        return texts_in(language).findings["endless_rule"], ""
    fate = identify(pattern, limit, out_of_time, partial(_term, language=language))
    return fate_in_words(fate, language)


def fate_in_words(fate: Fate, language: str) -> tuple[str, str]:
    """Say what happens on the endless plane; then give the census, and what edges change."""
    texts = texts_in(language).findings
    down, right = (max(-1, min(1, step)) for step in fate.displacement or (0, 0))
    headline = texts[fate.fate.replace(" ", "_")]
    if growth := fate.growth:
        return texts[f"grows_{growth.kind}"].format(**growth._asdict()), texts["measured"]
    details = []
    for key, counts in (("census", fate.census), ("groups", fate.groups)):
        if counts:
            details.append(texts[key].format(objects=counted(counts)))
    if fate.apgcode:
        details.append(f"Apgcode: {fate.apgcode}.")
    if cycle := fate.in_arena:
        text = texts["edges_cycle" if cycle.population else "edges_dies"]
        details.append(text.format(**cycle._asdict()))
    elif fate.edges_matter:
        details.append(texts["edges_unknown"])
    return headline.format(**vars(fate), arrow=_ARROWS[down][right + 1]), " ".join(details)


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} × {name}" for name, count in counts.items())


def _term(thing: Species | Speed, language: str) -> str:
    terms = texts_in(language).terms
    if isinstance(thing, Speed):
        return f"{thing.notation} {terms[thing.direction]}"
    if not thing.cells:
        return pattern_name(thing.name, language)
    text = terms["unnamed_periodic" if thing.period > 1 else "unnamed"]
    return text.format(name=terms[thing.name], cells=thing.cells, period=thing.period)
