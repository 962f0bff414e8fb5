"""The texts of a workbook in one language, from the `texts.toml` of a package and the one here."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

LOCALES = {"en": "en-GB", "ru": "ru-RU", "uk": "uk-UA"}
LANGUAGES = tuple(LOCALES)
LANGUAGES_OR_ALL = (*LANGUAGES, "all")


class Texts(NamedTuple):
    """The sections of a `texts.toml`, each with its texts by key."""

    messages: dict[str, str]  # copied into the workbook, where formulas and macros look them up
    labels: dict[str, str]  # fixed captions
    help: dict[str, str]  # the help sheet, in order; each paragraph follows its `_heading`
    plain_help: dict[str, str]  # the same in a workbook without macros
    findings: dict[str, str]  # what Python tells a player or a teacher
    terms: dict[str, str]  # the names of things, which go into findings


@cache
def read_texts(package: str, language: str) -> Texts:
    """A package's texts, its `base`'s and the common ones. English stands in for missing ones."""
    own, common = _table(package), _table("xlife.frame")
    base = _table(own["base"]) if "base" in own else {}
    sections = (base.get(key, {}) | own.get(key, {}) | common.get(key, {}) for key in Texts._fields)
    return Texts(
        *({key: row.get(language, row["en"]) for key, row in rows.items()} for rows in sections)
    )


@cache
def _table(package: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath("texts.toml").read_text("utf-8"))
