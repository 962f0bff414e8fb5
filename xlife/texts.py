"""Every text that a workbook shows, from the one table in `texts.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "ru", "uk")


@cache
def texts_in(language: str, game: str, section: str = "messages") -> dict[str, str]:
    """One section of a game's texts by key; English stands in for an unknown language."""
    table = tomllib.loads(files("xlife").joinpath("texts.toml").read_text("utf-8"))
    column = language if language in LANGUAGES else "en"
    return {
        key: row[column] for key, row in (table[game][section] | table["common"][section]).items()
    }
