import re
from pathlib import Path

import pytest

import xlife
from xlife.texts import LANGUAGES, texts_in

SECTIONS = ("messages", "labels", "help")


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("section", SECTIONS)
def test_every_text_is_translated_with_its_placeholders(language, section):
    for key, english in texts_in("en", section).items():
        text = texts_in(language, section)[key]
        assert re.search("[а-я]", text), key
        assert not re.search("[ыэъё]" if language == "uk" else "[іїєґ]", text), key
        assert re.findall(r"{\w+}", text) == re.findall(r"{\w+}", english), key


def test_every_key_that_the_macros_ask_for_is_there():
    code = "".join(path.read_text() for path in Path(xlife.__file__).parent.rglob("*.bas"))
    keys = set(re.findall(r'(?:Notify |TextFor\(|AddinTrouble = )"(\w+)"', code))
    assert len(keys) > 5
    assert keys <= texts_in("en").keys()
