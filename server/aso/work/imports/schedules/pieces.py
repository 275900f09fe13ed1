"""Cutting a cell into words, and into the digits and signs that all languages share."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from aso.foundation.core.text import fold
from aso.work.imports.schedules.vocabulary import Token

# A list of a thousand dates fits, which is the most that a rule has.
MAX_LENGTH = 14_000
# Dates and the commas between them apart.
MAX_WORDS = 150
_MAX_PIECES = 2500

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ROMAN_MONTH = r"(?:i[vx]|vi{0,3}|xi{0,2}|i{1,3})"
_ROMAN_RANGE = re.compile(
    rf"(?<![^\s(,;:])(?:(\d\d?)\. ?)?({_ROMAN_MONTH})\.? ?- ?(?:(\d\d?)\. ?)?({_ROMAN_MONTH})\b\.?",
    re.IGNORECASE,
)
_RUN_OF_DAYS = re.compile(r"\b(?:Po|[ÚU]t|[SŠČC]t|P[áai]|So|Ne){2,7}\b")
# A season as the API has it: 04-01..11-30.
_AS_STORED = re.compile(r"(\d\d)-(\d\d)\D+(\d\d)-(\d\d)")
_PIECE = re.compile(
    r"""(?P<iso>\d{4}-\d\d-\d\d(?:[ T]00:00(?::00)?)?)
    | (?P<dotted>\d\d?\.\ ?\d\d?(?:\.\ ?\d{4}|\.\d\d(?![\d.x])|\.|(?![\dx]|\ x))(?<!\.\ \d))
    | (?P<slashed>\d\d?/\d\d?(?:/\d{4}|/\d\d)?(?![\d/]))
    | (?P<word>
        (?<=\d)x | (?<=\d\ )x                                          # 2xtýdně
        | \d\d?(?:\.?[ªº]|(?:st|nd|rd|th|er|[eè]?re|[eè]me|e|a|o)\b)   # 2ª, 1st, 1er
        | [^\W\d_]+
      )\.?
    | (?P<ordinal>\d\d?\.)
    | (?P<number>\d{1,4}(?!\d))
    | (?P<sign>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_DASHES = str.maketrans("–—−‑×’'", "----x  ")
_SIGNS = {
    "-": Token("DASH"),
    "/": Token("SLASH"),
    "&": Token("AND"),
    "+": Token("JOINT", "+"),
    ";": Token("JOINT", ";"),
    "|": Token("JOINT", ";"),
    ",": Token("JOINT", ","),
    ":": Token("JOINT", ":"),
    "=": Token("JOINT", ":"),
    "(": Token("JOINT", ":"),
    ")": Token("JOINT", ")"),
}


class Day(NamedTuple):
    """A date as typed. The day 0 is a whole month."""

    day: int
    month: int
    year: int | None = None

    def in_year(self, year: int) -> date:
        return date(year, self.month, self.day)


class Piece(NamedTuple):
    typed: str
    # None for a word, whose meaning depends on the language.
    token: Token | None = None


@lru_cache(maxsize=2048)
def pieces_of(text: str, is_season: bool = False) -> tuple[Piece, ...] | None:
    """None for a cell that is too long, or that has a sign which no schedule has."""
    if len(text) > MAX_LENGTH:
        return None
    text = _ROMAN_RANGE.sub(_in_digits, text.translate(_DASHES))
    text = _RUN_OF_DAYS.sub(lambda run: " ".join(re.findall("..", run[0])), text)
    stored = _AS_STORED.fullmatch(text) if is_season else None
    if stored and max(map(int, stored.groups())) > 12:
        text = stored.expand(r"\2.\1.-\4.\3.")
    # One "1/7" is once in seven days. Two of them are the bounds of a season.
    has_slashed_days = is_season or text.count("/") > 1
    pieces: list[Piece] = []
    words = 0
    for found in _PIECE.finditer(text):
        new = _pieces_from(found, has_slashed_days)
        words += found.lastgroup in ("word", "ordinal", "number") or found[0] in "-+/"
        if new is None or words > MAX_WORDS or len(pieces) > _MAX_PIECES:
            return None
        pieces += new
    return tuple(pieces)


def _pieces_from(found: re.Match[str], has_slashed_days: bool) -> list[Piece] | None:
    kind = found.lastgroup or ""
    typed = found[kind]
    numbers = [int(digits) for digits in re.findall(r"\d+", typed)]
    match kind:
        case "word" if fold(typed) == "x":
            return [Piece(typed, Token("TIMES"))]
        case "word":
            return [Piece(typed.replace(".", ""))]
        case "iso":
            return [Piece(typed, Token("DATE", Day(numbers[2], numbers[1], numbers[0])))]
        case "dotted":
            return [Piece(typed, Token("DATE", _day_of(numbers)))]
        case "slashed" if len(numbers) == 3 or (has_slashed_days and min(numbers) <= 12):
            return [Piece(typed, Token("SLASHED", _day_of(numbers)))]
        case "slashed":
            first, second = (Piece(str(number), Token("NUMBER", number)) for number in numbers)
            return [first, Piece("/", _SIGNS["/"]), second]
        case "number" if numbers[0] >= 2000:
            return [Piece(typed, Token("YEAR", numbers[0]))]
        case "ordinal" | "number":
            return [Piece(typed, Token(kind.upper(), numbers[0]))]
    return [Piece(typed, _SIGNS[typed])] if typed in _SIGNS else None


def _day_of(numbers: list[int]) -> Day:
    day, month, *year = numbers
    if not year:
        return Day(day, month)
    return Day(day, month, year[0] + 2000 if year[0] < 100 else year[0])


def _in_digits(found: re.Match[str]) -> str:
    """I, V and X are words too, so they are months only in a range such as IV-X."""
    bounds = []
    for day, month in ((found[1], found[2]), (found[3], found[4])):
        bounds.append(f"{day or 0}.{_ROMAN.index(fold(month).replace('ı', 'i')) + 1}.")
    return "-".join(bounds)
