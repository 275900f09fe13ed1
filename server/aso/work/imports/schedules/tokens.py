"""From a cell to each sequence of tokens that it may be in one language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from aso.foundation.core.text import fold
from aso.work.imports.schedules.pieces import Day, Piece, pieces_of
from aso.work.imports.schedules.vocabulary import (
    LANGUAGES,
    Meaning,
    Token,
    Vocabulary,
    vocabulary_of,
)

# Each word with two meanings doubles the work.
_MAX_EXTRA_TOKENS = 400
_NUMBERS = {"NUMBER", "ORDINAL"}
_DATES = {"DATE", "MONTH"}
_TO = Token("TO")


@dataclass(frozen=True)
class Habits:
    """How a file is typed."""

    # Then a Slovak "St" may be "Št".
    drops_accents: bool = False
    # Of 01/04. None if the file does not show it.
    is_day_first: bool | None = None


class Word(NamedTuple):
    typed: str
    meanings: tuple[Meaning, ...]
    lacks_accents: bool = False

    def may_be(self, *kinds: str) -> bool:
        return any(meaning and meaning[0].kind in kinds for meaning in self.meanings)

    def without(self, kind: str) -> "Word":
        kept = tuple(each for each in self.meanings if not each or each[0].kind != kind)
        return self._replace(meanings=kept)


_NO_WORD = Word("", ())


@lru_cache(maxsize=8192)
def words_of(
    text: str, field: str, language: str, drops_accents: bool = False
) -> tuple[Word, ...] | None:
    """None unless the language has every word."""
    pieces = pieces_of(text, field == "season")
    if pieces is None:
        return None
    if language != LANGUAGES[0] and is_in_digits(text, field):
        return words_of(text, field, LANGUAGES[0])
    words = []
    position = 0
    while position < len(pieces):
        word, position = next_word(pieces, position, vocabulary_of(language), drops_accents)
        if not word.meanings:
            return None
        words.append(word)
    return tuple(words)


@lru_cache(maxsize=2048)
def is_in_digits(text: str, field: str) -> bool:
    """Then it is the same in every language, and a long list of dates is read only once."""
    pieces = pieces_of(text, field == "season") or ()
    return all(piece.token and piece.token.kind != "SLASHED" for piece in pieces)


def next_word(
    pieces: Sequence[Piece], start: int, vocabulary: Vocabulary, drops_accents: bool = False
) -> tuple[Word, int]:
    """The longest entry that starts here, and where it ends. It has no meanings if unknown."""
    first = pieces[start]
    most = vocabulary.longest.get(fold(first.typed), 0)
    if not most:
        return _as_typed(first), start + 1
    for typed, end in reversed(list(_runs(pieces, start, most))):
        entries = [entry for entry in vocabulary.entries.get(fold(typed), []) if entry.fits(typed)]
        exact = [entry for entry in entries if entry.spelling == typed]
        if entries:
            chosen = entries if drops_accents or not exact else exact
            meanings = tuple(dict.fromkeys(entry.meaning for entry in chosen))
            return Word(first.typed, meanings, lacks_accents=not exact), end
    return _as_typed(first), start + 1


def _as_typed(piece: Piece) -> Word:
    return Word(piece.typed, ((piece.token,),) if piece.token else ())


def _runs(pieces: Sequence[Piece], start: int, most: int) -> Iterator[tuple[str, int]]:
    """The first word, the first two, and so on. A hyphen is a space: "segunda-feira"."""
    words: list[str] = []
    for position in range(start, min(len(pieces), start + 2 * most)):
        if len(words) < most and pieces[position].typed != "-":
            words.append(pieces[position].typed.casefold())
            yield " ".join(words), position + 1


def sequences_of(text: str, field: str, language: str, habits: Habits) -> list[tuple[Token, ...]]:
    words = words_of(text, field, language, habits.drops_accents)
    if words is None:
        return []
    choices = [_in_context(words, index, field).meanings for index in range(len(words))]
    if (prod(map(len, choices)) - 1) * len(words) > _MAX_EXTRA_TOKENS:
        return []
    sequences = []
    for meanings in product(*choices):
        tokens = [token for meaning in meanings for token in meaning]
        for is_day_first in _date_orders(words, language, habits):
            dated = [_as_date(token, is_day_first) for token in tokens]
            sequences.append(_with_signs_settled(_with_plain_numbers(dated, field), language))
    return sequences


def _in_context(words: Sequence[Word], index: int, field: str) -> Word:
    """Drops the meanings that a word cannot have beside its neighbours."""
    word = words[index]
    if len(word.meanings) == 1 and not word.typed.isalpha():
        return word
    if len(words) == 1 and len(word.typed) == 1:
        # Week "A" is a code, and not the "a" of "once a week".
        return word.without("EVERY")
    following = words[index + 1] if index + 1 < len(words) else _NO_WORD
    if word.may_be("THE"):
        return word._replace(meanings=_meanings_of_article(words, index))
    if fold(word.typed) == "ne" and following.may_be("DAY") and word.typed.islower():
        # "Po, ne Čt" is Monday and not Thursday.
        return word.without("DAY")
    if word.may_be("DAY") and word.may_be("PARITY"):
        return word if _may_be_even_week(words, index, field) else word.without("PARITY")
    if word.may_be("DAY") and word.may_be("ORDINAL"):
        # "segunda" is Monday, but for "segunda terça-feira do mês".
        is_monthly = any(
            token.value == 30 for each in words for meaning in each.meanings for token in meaning
        )
        counts = following.may_be("DAY", "UNIT") and (is_monthly or field == "week")
        return word.without("DAY" if counts else "ORDINAL")
    return word


def _meanings_of_article(words: Sequence[Word], index: int) -> tuple[Meaning, ...]:
    """In "am 1." it may mark a day of the month. In "am 1. Montag" it adds nothing."""
    number, following, *_ = [*words[index + 1 : index + 3], _NO_WORD, _NO_WORD]
    if not number.may_be(*_NUMBERS) or following.may_be("DAY", "MONTH", "UNIT"):
        return ((),)
    # Between semicolons stand whole rules, which would name their weekday.
    is_whole = any(word.typed == ";" for word in words) and following.typed in (";", ",", "")
    return words[index].meanings if is_whole else ((), *words[index].meanings)


def _may_be_even_week(words: Sequence[Word], index: int, field: str) -> bool:
    """ST is "sudý týden" too, unless the days beside it are in capitals like it."""
    if field == "week":
        return True
    days = [word for word in (*words[:index], *words[index + 1 :]) if word.may_be("DAY")]
    stands_out = words[index].typed.isupper() and not any(day.typed.isupper() for day in days)
    return stands_out and (field != "weekdays" or bool(days))


def _date_orders(words: Sequence[Word], language: str, habits: Habits) -> list[bool]:
    """Whether the day comes first in 01/04. ASO writes it so, with both digits, in English too."""
    slashed = [word.typed for word in words if word.may_be("SLASHED")]
    if not slashed:
        return [True]
    if habits.is_day_first is not None:
        return [habits.is_day_first]
    is_padded = all(len(part) > 1 for typed in slashed for part in typed.split("/"))
    has_words = any(word.typed.isalpha() for word in words)
    is_as_exported = is_padded and (has_words or sum(typed.count("/") for typed in slashed) > 2)
    is_usual = language in ("fr", "pt") or (has_words and language != "en")
    return [True] if is_as_exported or is_usual else [True, False]


def _as_date(token: Token, is_day_first: bool) -> Token:
    if token.kind != "SLASHED":
        return token
    assert isinstance(token.value, Day)
    first, second, year = token.value
    return Token("DATE", token.value if is_day_first else Day(second, first, year))


def _with_plain_numbers(tokens: list[Token], field: str) -> list[Token]:
    """Numbers with no other words are weekdays in their column, and months in the season's."""
    kind, most = {"weekdays": ("DAY", 7), "season": ("MONTH", 12)}.get(field, ("", 0))
    others = {token.kind for token in tokens} - {"JOINT", "DASH", "SLASH", "AND", "TO", "FROM"}
    if not kind or not others <= {"NUMBER", "PARITY", "ORDINAL" if kind == "MONTH" else ""}:
        return tokens
    return [
        Token(kind, token.value)
        if token.kind in _NUMBERS and token.value in range(1, most + 1)
        else token
        for token in tokens
    ]


def _with_signs_settled(tokens: list[Token], language: str) -> tuple[Token, ...]:
    """What a dash or a slash is depends on both its sides, and the parser sees only one."""
    settled: list[Token] = []
    kinds = [token.kind for token in tokens] + ["", ""]
    for index, token in enumerate(tokens):
        before = settled[-1].kind if settled else ""
        after, later = kinds[index + 1 : index + 3]
        if token.kind == "TIMES" and before == "NUMBER":
            settled[-1] = Token("COUNT", settled[-1].value)
        elif token.kind in ("DASH", "TOWARDS"):
            settled += _link(token, before, after, later)
        elif token.kind == "SLASH":
            is_per = before in ("NUMBER", "COUNT") and after in ("NUMBER", "UNIT")
            settled.append(Token("EVERY") if is_per else Token("JOINT", ","))
        elif token.kind in _NUMBERS and before == "MONTH" and _is_month_first(settled, language):
            is_day = after not in ("TIMES", "UNIT", "DAY") and token.value in range(1, 32)
            settled.insert(len(settled) - is_day, token)
        else:
            settled.append(token)
    return tuple(settled)


def _is_month_first(settled: Sequence[Token], language: str) -> bool:
    return language == "en" and (len(settled) < 2 or settled[-2].kind not in _NUMBERS)


def _link(token: Token, before: str, after: str, later: str) -> list[Token]:
    if before == after == "DAY":
        return [token if token.kind == "DASH" else _TO]
    starts_date = after in _DATES or (after in _NUMBERS and later == "MONTH")
    if before in _DATES and starts_date:
        return [_TO]
    if before in _NUMBERS and after in _NUMBERS:
        # No phrase is a range of numbers, so "1.-3. středa" is not taken for a list.
        return [_TO]
    is_hyphen = before == "NUMBER" and after in ("UNIT", "PERIODIC", "TIMES")
    return [] if is_hyphen or token.kind == "TOWARDS" else [Token("JOINT", ":")]
