"""Every text that a workbook shows, from the one table in `texts.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "ru", "uk")


@cache
def texts_in(language: str, game: str, section: str = "messages") -> dict[str, str]:
    """One section of a game's texts by key; English stands in for an unknown language."""
    column = language if language in LANGUAGES else "en"
    rows = _table()[game].get(section, {}) | _table()["common"].get(section, {})
    return {key: row[column] for key, row in rows.items()}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("xlife.spreadsheet").joinpath("texts.toml").read_text("utf-8"))
