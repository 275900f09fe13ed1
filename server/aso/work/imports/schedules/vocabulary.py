"""The words of each language, from `words/*.toml`. The lists are model-written.

A key there is what its words mean, as terminals of `grammar.lark` with their values. Words under
the empty key add nothing, and a word under two keys has two meanings. `sud(ý|á)` is two words, and
`#` is each day of a month.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from aso.foundation.core.text import fold

LANGUAGES = ("cs", "sk", "en", "de", "fr", "pt")


class Token(NamedTuple):
    kind: str
    value: object = None


Meaning = tuple[Token, ...]


class Entry(NamedTuple):
    spelling: str
    meaning: Meaning

    def fits(self, typed: str) -> bool:
        """An accent may be left out, but not added: Št is never St."""
        letters = zip(typed, self.spelling, strict=False)
        return all(letter == right or letter.isascii() for letter, right in letters)


@dataclass(frozen=True)
class Vocabulary:
    # By their spelling without accents.
    entries: dict[str, list[Entry]]
    # The most words in an entry, by its first word without accents.
    longest: dict[str, int]
    header_words: frozenset[str]
    letters: frozenset[str]


@cache
def vocabulary_of(language: str) -> Vocabulary:
    source = files("aso.work.imports.schedules") / "words" / f"{language}.toml"
    listed = tomllib.loads(source.read_text(encoding="utf-8"))
    entries = defaultdict(list)
    longest: dict[str, int] = {}
    for meaning, spellings in _with_numbers(listed["words"]):
        for spelling in _spelled_out(spellings):
            entries[fold(spelling)].append(Entry(spelling, _tokens_of(meaning)))
            first, *rest = fold(spelling).split()
            longest[first] = max(longest.get(first, 0), 1 + len(rest))
    return Vocabulary(
        entries=dict(entries),
        longest=longest,
        header_words=frozenset(map(fold, _spelled_out(listed["headers"]))),
        letters=frozenset(listed["letters"]),
    )


def _with_numbers(words: dict[str, str]) -> Iterator[tuple[str, str]]:
    for meaning, spellings in words.items():
        numbers = range(1, 32) if "#" in meaning else [0]
        for number in map(str, numbers):
            yield meaning.replace("#", number), spellings.replace("#", number)


def _spelled_out(spellings: str) -> Iterator[str]:
    for pattern in filter(str.strip, spellings.split(",")):
        choices = [part.split("|") for part in re.split(r"[()]", pattern.strip())]
        yield from map("".join, product(*choices))


def _tokens_of(meaning: str) -> Meaning:
    tokens = []
    for name in meaning.split():
        kind, _, value = name.partition(":")
        is_number = value.lstrip("-").isdigit()
        tokens.append(Token(kind, int(value) if is_number else value))
    return tuple(tokens)
