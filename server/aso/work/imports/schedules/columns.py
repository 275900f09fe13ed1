"""What a header or a lone value shows of its column."""

import itertools
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from aso.work.imports.schedules.languages import Style
from aso.work.imports.schedules.phrases import MONTH, WEEK, YEAR
from aso.work.imports.schedules.pieces import Piece, pieces_of
from aso.work.imports.schedules.reading import read
from aso.work.imports.schedules.rules import WEEKLY
from aso.work.imports.schedules.tokens import next_word, words_of
from aso.work.imports.schedules.vocabulary import LANGUAGES, Token, vocabulary_of
from aso.work.imports.schedules.wording import Cell, Unclear, Unit, Wording

_LONGEST = 200
_NOT_UNDERSTOOD = {"unknownFrequency", "noFrequency"}
_TELLING = {"PARITY", "PERIODIC", "ON_CALL", "COMBINED"}
_COUNTS_A_YEAR = {"26", "52"}
_DIGITS_AND_SIGNS = "0123456789 .,;:/-–"
# Any day will do, since only whether the text is understood matters.
_SOME_DAY = date(2024, 1, 1)


@lru_cache(maxsize=4096)
def is_frequency(text: str) -> bool:
    """Whether it is understood, and says more than weekdays, dates or a plain number would."""
    is_other_letter = len(text) == 1 and text.casefold() not in "sl"
    if len(text) > _LONGEST or is_other_letter or not text.strip(_DIGITS_AND_SIGNS):
        return False
    if all(words_of(text, "frequency", language) is None for language in LANGUAGES):
        return False
    try:
        reading = read(Wording((Cell("frequency", text),)), Style(), _SOME_DAY)
    except Unclear as unclear:
        if unclear.code == "ambiguousSchedule":
            return any(rule["every"] != "week" for rules in unclear.suggested for rule in rules)
        return unclear.code not in _NOT_UNDERSTOOD
    return WEEKLY not in reading.assumed


@lru_cache(maxsize=4096)
def looks_like_schedule(text: str) -> bool:
    """Whether it might say how often, among words that are not understood too."""
    if text in _COUNTS_A_YEAR or is_frequency(text):
        return True
    return any(map(_says_how_often, _known_tokens(text)))


def unit_of(header: str) -> Unit | None:
    """The header "Svozů za rok" counts pickups, and "Interval (týdny)" weeks."""
    for tokens in _known_tokens(header):
        for before, token in zip([Token(""), *tokens], tokens, strict=False):
            if token.kind in ("UNIT", "PERIODIC") and token.value in (1, WEEK, MONTH, YEAR):
                assert isinstance(token.value, int)
                is_per = before.kind in ("EVERY", "SLASH") or token.kind == "PERIODIC"
                return Unit(token.value, counts_pickups=is_per or token.value == YEAR)
    return None


def _known_tokens(text: str) -> Iterator[list[Token]]:
    """In each language. An unknown word is a token of no kind."""
    spaced = "".join(char if char.isalnum() or char in "./×" else " " for char in text[:_LONGEST])
    pieces: list[Piece] = []
    for part in spaced.split():
        pieces += pieces_of(part) or [Piece("?")]
    for language in LANGUAGES:
        tokens: list[Token] = []
        position = 0
        while position < len(pieces):
            word, end = next_word(pieces, position, vocabulary_of(language))
            # "s", "l" and "par" are too common among other words to mean even or odd.
            is_too_short = word.may_be("PARITY") and len(word.typed) < 4
            tokens += word.meanings[0] if word.meanings and not is_too_short else [Token("")]
            position = end
        yield tokens


def _says_how_often(tokens: list[Token]) -> bool:
    kinds = " ".join(token.kind or "?" for token in tokens)
    has_notation = any(
        first.kind == "TIMES" and second in [Token("NUMBER", days) for days in (7, 14, 21, 28, 30)]
        for first, second in itertools.pairwise(tokens)
    )
    patterns = ("EVERY UNIT", "EVERY NUMBER UNIT", "EVERY ORDINAL", "ORDINAL DAY", "SLASH UNIT")
    is_fortnight = any(
        first == Token("NUMBER", 14) and second.kind == "UNIT"
        for first, second in itertools.pairwise(tokens)
    )
    is_telling = any(token.kind in _TELLING for token in tokens)
    return is_telling or has_notation or is_fortnight or any(each in kinds for each in patterns)
