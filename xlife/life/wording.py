"""A pattern's fate and the library's names, in a player's words."""

import re

from xlife.life.rules.fate import Fate
from xlife.spreadsheet.texts import texts_in

_ARROWS = "↖↑↗← →↙↓↘"


def worded(fate: Fate, language: str) -> tuple[str, str]:
    """What happens on the endless plane; then the census, and what the arena's edges change."""
    texts = texts_in(language, "life", "findings")
    down, right = ((step > 0) - (step < 0) for step in fate.displacement or (0, 0))
    fields = vars(fate) | {
        "speed": translated(fate.speed or "", language),
        "arrow": _ARROWS[3 * down + right + 4],
    }
    details = []
    if fate.census:
        objects = (f"{count} × {translated(name, language)}" for name, count in fate.census.items())
        details.append(texts["census"].format(objects=", ".join(objects)))
    if fate.edges_matter:
        cycle = fate.in_arena
        key = "edges_unknown" if not cycle else "edges_cycle" if cycle.population else "edges_dies"
        details.append(texts[key].format(**(cycle._asdict() if cycle else {})))
    return texts[fate.fate.replace(" ", "_")].format(**fields), " ".join(details)


def translated(name: str, language: str) -> str:
    """A name of the library or of a census, or a speed, in which each known term is replaced."""
    terms = texts_in(language, "life", "terms")
    known = "|".join(sorted(terms, key=len, reverse=True)).replace("_", "[ -]")
    spelled = re.sub(r"-(?=\w$|\d)", " ", name)
    return re.sub(rf"\b({known})\b", lambda term: terms[re.sub("[ -]", "_", term[0])], spelled)
