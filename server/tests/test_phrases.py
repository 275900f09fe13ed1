import re

import pytest
from babel.messages.extract import extract_from_dir

from aso.foundation.core.phrases import LOCALES, catalogue_of
from tests.support.installation import ROOT


@pytest.fixture(scope="module")
def phrases_in_code():
    # By the number of arguments: the text alone, or the text and its context.
    keywords = {"Phrase": {1: (1,), 2: (1, (2, "c"))}}
    found = extract_from_dir(ROOT / "server/aso", keywords=keywords)
    return {(text, context) for _, _, text, _, context in found}


def placeholders(text):
    return set(re.findall(r"{(\w+)}", text))


@pytest.mark.parametrize("locale", LOCALES)
def test_each_catalogue_translates_just_the_phrases_of_the_code(phrases_in_code, locale):
    messages = [message for message in catalogue_of(locale) if message.id]
    assert {(message.id, message.context) for message in messages} == phrases_in_code
    for message in messages:
        assert message.string, message.id
        assert placeholders(message.string) >= placeholders(message.id), message.id
