"""Where among typed words a name of a street or a town stands, and how fully it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from aso.records.places.words import Gap, Word, words_of


def _set_of(text: str) -> frozenset[str]:
    return frozenset(word.short for word in words_of(text))


# They may be left out, or stand at either end.
KINDS = _set_of("ulice třída náměstí nábřeží sídliště")
# People add these to a street that has neither in its name.
_PLAIN_KINDS = _set_of("ulice třída")
GERMAN_KINDS = _set_of("Straße Gasse Platz Weg")
TITLES = _set_of("dr gen plk pplk mjr kpt por npor prof ing bří")
# What follows one tells a town from its namesakes: "Ústí nad Labem".
_PREPOSITIONS = _set_of("nad pod u na v ve při an am im in bei ob")
# A street is often called by the surname alone. "Stará Lomnice", though, is not "Lomnice".
_GIVEN_NAMES = _set_of(
    "Adolfa Aloise Aleše Antala Antonína Bedřicha Bohumila Bohuslava Boženy Edvarda Eduarda Elišky "
    "Emila Emy Františka Gustava Hany Ivana Jakuba Jana Jaromíra Jaroslava Jindřicha Jiřího Josefa "
    "Julia Karla Karolíny Ladislava Leoše Ludvíka Marie Martina Maxe Mikoláše Milady Milana Miloše "
    "Miroslava Oldřicha Otakara Oty Pavla Petra Prokopa Rudolfa Stanislava Svatopluka Terezy "
    "Tomáše Garrigua Václava Viktora Vítězslava Vladimíra Vladislava Vojtěcha Zdeňka"
)
ROMAN_NUMBER = re.compile(r"[ivx]+")
# A typed name may have a title, a kind and an initial more than the register's.
_MOST_EXTRA_WORDS = 3


class Fit(IntEnum):
    EXACT = 0
    # With initials, or without a title, a given name or "náměstí".
    ABBREVIATED = 1
    # "Lomnice" for "Lomnice nad Popelkou".
    SHORTENED = 2


class Span(NamedTuple):
    start: int
    end: int
    fit: Fit

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


@dataclass(frozen=True)
class Name:
    words: tuple[Word, ...]
    # The one word that every way of writing it has in full, and that the database finds it by.
    # A change of this rule needs a migration of the stored keys.
    key: str
    # Its words up to a preposition or a hyphen, if it has one.
    stem: tuple[Word, ...]


@lru_cache(maxsize=20_000)
def name_of(text: str) -> Name:
    words = words_of(text)
    key = ""
    for position, word in enumerate(words):
        if position and _is_preposition(word):
            break
        is_kind = word.short in KINDS or word.short in GERMAN_KINDS
        if word.text.isalpha() and len(word.text) > 1 and not is_kind:
            key = word.text
    return Name(words=words, key=key, stem=_stem_of(words))


def _stem_of(words: tuple[Word, ...]) -> tuple[Word, ...]:
    for position, word in enumerate(words):
        if position and (_is_preposition(word) or word.gap != Gap.SPACE):
            return words[:position]
    return ()


def _is_preposition(word: Word) -> bool:
    return word.text in _PREPOSITIONS and not word.has_dot


def spans_of_street(name: Name, typed: Sequence[Word]) -> list[Span]:
    """The longest first."""
    spans = []
    longest = len(name.words) + _MOST_EXTRA_WORDS
    for start, end in _stretches_around(name.key, typed, longest):
        fit = _fit_of_street(typed[start:end], name.words)
        if fit is not None:
            spans.append(Span(start, end, fit))
    return sorted(spans, key=lambda span: span.start - span.end)


def spans_of_locality(name: Name, typed: Sequence[Word]) -> list[Span]:
    """Of a town or its part. The longest first."""
    spans = []
    for words, fit in ((name.words, Fit.EXACT), (name.stem, Fit.SHORTENED)):
        if not words:
            continue
        for start in range(len(typed) - len(words) + 1):
            if typed[start].text[0] != words[0].text[0]:
                continue
            if _is_locality(typed[start : start + len(words)], words):
                spans.append(Span(start, start + len(words), fit))
    return spans


def _is_locality(typed: Sequence[Word], words: Sequence[Word]) -> bool:
    """Any word but one may be cut short, as in "Č. Budějovice" and "Ústí n/L"."""
    has_whole_word = False
    is_after_preposition = False
    for position, (said, word) in enumerate(zip(typed, words, strict=True)):
        if position and said.gap == Gap.COMMA:
            return False
        if said.short == word.short:
            has_whole_word |= not _is_preposition(word)
        elif not (_abbreviates(said, word) or (is_after_preposition and _begins(said, word))):
            return False
        is_after_preposition |= position > 0 and _is_preposition(word)
    return has_whole_word


def _stretches_around(key: str, typed: Sequence[Word], longest: int) -> set[tuple[int, int]]:
    """Those that hold the key, and cross no comma."""
    stretches = set()
    for position, word in enumerate(typed):
        if word.text != key and (key or word.short not in KINDS | GERMAN_KINDS):
            continue
        for start in range(position, max(-1, position - longest), -1):
            for end in range(position + 1, min(len(typed), start + longest) + 1):
                stretches.add((start, end))
                if end < len(typed) and typed[end].gap == Gap.COMMA:
                    break
            if typed[start].gap == Gap.COMMA:
                break
    return stretches


def _fit_of_street(typed: Sequence[Word], words: Sequence[Word]) -> Fit | None:
    said = [word.short for word in typed]
    named = [word.short for word in words]
    if named in (said, [short for short in said if short != "ul"]):
        return Fit.EXACT
    # "náměstí Míru" is not "Míru", though "Míru" may be the square.
    if KINDS.intersection(said) - _PLAIN_KINDS - set(named):
        return None
    is_same = _is_same_name(_without_kinds_and_titles(typed), _without_kinds_and_titles(words))
    return Fit.ABBREVIATED if is_same else None


def _without_kinds_and_titles(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.short not in KINDS and word.short not in TITLES]


def _is_same_name(one: Sequence[Word], other: Sequence[Word]) -> bool:
    """The shorter may lack given names. It has none of its own: J. Čapek is not Karel Čapek."""
    shorter, longer = sorted((one, other), key=len)
    if not shorter or not _are_same(shorter[-1], longer[-1]):
        return False
    matched = 0
    for word in longer[:-1]:
        if matched < len(shorter) - 1 and _are_same(shorter[matched], word):
            matched += 1
        elif not _is_given_name(word):
            return False
    return matched == len(shorter) - 1


def _is_given_name(word: Word) -> bool:
    is_initial = word.has_dot and word.text.isalpha() and (len(word.text) == 1 or word.text == "ch")
    return is_initial or word.text in _GIVEN_NAMES


def _are_same(one: Word, other: Word) -> bool:
    return one.short == other.short or _abbreviates(one, other) or _abbreviates(other, one)


def _abbreviates(short: Word, long: Word) -> bool:
    return (short.has_dot or len(short.text) == 1) and _begins(short, long)


def _begins(short: Word, long: Word) -> bool:
    if short.is_number or ROMAN_NUMBER.fullmatch(long.text):
        return False
    return long.text.startswith(short.text)
