"""Cutting an address, or a name of the register, into words."""

import re
from enum import IntEnum
from typing import NamedTuple

from aso.foundation.core.text import fold

# A number keeps its letter, as in "12a". Any other letters are a word, as in "čp30" or "1máje".
_WORD = re.compile(
    r"(?P<gap>[\W_]*?)(?P<text>\d+(?:[a-z](?![a-z]))?|[^\W\d_]+|/(?= ?\d))(?P<dot>\.?)"
)
# "Hauptstraße", "Hauptstr." and "Haupt Straße" are one street.
_GERMAN_ENDING = re.compile(r"(?<=[a-z]{2})(strasse|str|gasse|platz|pl|weg)\b")
# "Göttweig" is also written "Goettweig".
_UMLAUT = re.compile(r"(?<=[aou])e")
_DASHES = frozenset("-‐‑–—−")
_COMMAS = frozenset(",;()|")

_LONG_FORMS = {
    "nam": "namesti",
    "tr": "trida",
    "nabr": "nabrezi",
    "sidl": "sidliste",
    "ul": "ulice",
    "str": "strasse",
    "pl": "platz",
    "st": "sankt",
    "sv": "svaty svata svate svateho",
    "dr": "doktora doktorky doktor mudr judr phdr",
    "gen": "generala",
    "plk": "plukovnika",
    "pplk": "podplukovnika",
    "mjr": "majora",
    "kpt": "kapitana",
    "por": "porucika",
    "npor": "nadporucika",
    "prof": "profesora",
    "ing": "inzenyra",
    "bri": "bratri",
    "cs": "csl ceskoslovenske ceskoslovenskych",
    "1": "prvniho",
}
_SHORT_FORMS = {long: short for short, forms in _LONG_FORMS.items() for long in forms.split()}


class Gap(IntEnum):
    """What stands before a word, from the weakest."""

    SPACE = 0
    HYPHEN = 1
    # With a space beside it.
    DASH = 2
    COMMA = 3


class Word(NamedTuple):
    text: str
    # "nam" for both "náměstí" and "nám."
    short: str
    # With the "e" that `text` drops as an umlaut's.
    spelt: str
    has_dot: bool
    gap: Gap

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()


def words_of(text: str) -> tuple[Word, ...]:
    words = []
    for gap, spelt, dot in _WORD.findall(_GERMAN_ENDING.sub(r" \1", fold(text))):
        word = _UMLAUT.sub("", spelt)
        words.append(Word(word, _SHORT_FORMS.get(word, word), spelt, bool(dot), _gap_of(gap)))
    return tuple(words)


def _gap_of(marks: str) -> Gap:
    if not _COMMAS.isdisjoint(marks):
        return Gap.COMMA
    if _DASHES.isdisjoint(marks):
        return Gap.SPACE
    return Gap.DASH if " " in marks else Gap.HYPHEN
