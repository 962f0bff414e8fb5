import re

import pytest

from xlife.spreadsheet.texts import LANGUAGES, texts_in
from xlife.spreadsheet.vba_project import sources

GAMES = ("life", "fifteen", "lesson")
SECTIONS = ("messages", "labels", "help", "findings", "terms", "plain_help")


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("game", GAMES)
def test_every_text_is_translated_with_its_placeholders(game, language, section):
    for key, english in texts_in("en", game, section).items():
        text = texts_in(language, game, section)[key]
        assert re.search("[а-я]", text), key
        assert not re.search("[ыэъё]" if language == "uk" else "[іїєґ]", text), key
        assert re.findall(r"{\w+}", text) == re.findall(r"{\w+}", english), key


@pytest.mark.parametrize("game", GAMES[:2])
def test_every_key_that_the_macros_ask_for_is_there(game):
    code = "".join(sources(game).values())
    keys = set(re.findall(r'(?:Notify |TextFor\(|AddinTrouble = )"(\w+)"', code))
    assert len(keys) > 5
    assert keys <= texts_in("en", game).keys()
