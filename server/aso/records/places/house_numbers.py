"""The numbers of a house, as people write them.

A Czech house has a číslo popisné or, if it is a cabin, a číslo evidenční, each counted within the
part of its town. In a street it may also have a číslo orientační.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from aso.records.places.words import Gap, Word

# Stored before a číslo evidenční.
PROVISIONAL = "ev"

_C = r"(?:c|cis|cisl|cislo)"
_PROVISIONAL = r"(?:e|ev|evid|evidencni)"
# The last letter is the number's own, unless it begins the next label: "120 č. o. 12".
_NUMBER = r"\d+(?: ?[a-z]\b(?! ?\d| (?:p|o|e|or|ev|pop)\b))?"
_LABELS = {
    "house": rf"(?:{_C} ?(?:p|pop|popisne)|popisne {_C}|pop {_C})",
    "provisional": rf"(?:{_C} ?{_PROVISIONAL}|{_PROVISIONAL}(?: ?{_C})?)",
    "street": rf"(?:{_C} ?(?:o|or|orientacni)|(?:or|orientacni) {_C})",
    "plain": rf"(?:{_C}|nr|no|hausnummer)",
}
_ANY_LABEL = "|".join(f"(?P<{kind}>{label})" for kind, label in _LABELS.items())
_LABELLED = re.compile(
    rf"(?:/ )?(?:(?:{_ANY_LABEL}) )?(?P<number>{_NUMBER}(?:-(?:\d+[a-z]?|[a-z]))?)(?: |$)"
)
# "5 ev." A lone "e" there is a letter.
_LABEL_BEHIND = re.compile(r"(\d+) (c ?ev?|ev(?: ?c)?|c ?p)")
LABEL_WORDS = frozenset({"c", "p", "cp", "e", "ce", "ev", "cev", "evc", "o", "co", "cislo", "nr"})


@dataclass(frozen=True)
class Numbers:
    # As `Address` stores them.
    house: str | None = None
    street: str | None = None
    # A number alone, which may be either.
    plain: str | None = None

    @property
    def is_pair(self) -> bool:
        return bool(self.house and self.street)

    @property
    def to_look_for(self) -> set[str]:
        numbers = {number for number in (self.house, self.street, self.plain) if number}
        return numbers | {PROVISIONAL + number.removesuffix("e") for number in numbers}

    def are(self, house: str, street: str | None) -> bool:
        if self.plain:
            return self.plain in (house, street)
        return self.house in (None, house) and self.street in (None, street)

    def are_loosely(self, house: str, street: str | None) -> bool:
        """Both of them, but swapped or without the letter, or "5E" for "E5"."""
        if self.plain and self.plain.endswith("e"):
            return house == PROVISIONAL + self.plain[:-1]
        if not (self.is_pair and street):
            return False
        without_letter = street.rstrip("abcdefghijklmnopqrstuvwxyz")
        return (self.house, self.street) in ((street, house), (house, without_letter))

    def distance_to(self, house: str, street: str | None) -> int:
        """For offering the neighbours of a house that is not there."""
        distances = []
        if wanted := self.house or self.plain:
            distances.append(_distance(wanted, house))
        if street and (wanted := self.street or self.plain):
            distances.append(_distance(wanted, street))
        return min(distances, default=value_of(street or house))


def _distance(one: str, other: str) -> int:
    return abs(value_of(one) - value_of(other))


def value_of(number: str) -> int:
    digits = re.search(r"\d{1,9}", number)
    return int(digits[0]) if digits else 0


@lru_cache(maxsize=4096)
def read_numbers(words: tuple[Word, ...]) -> Numbers | None:
    """None unless all the words are the numbers of one house."""
    text = _joined(words)
    if behind := _LABEL_BEHIND.fullmatch(text):
        text = f"{behind[2]} {behind[1]}"
    labelled: dict[str, str] = {}
    plain: list[str] = []
    position = 0
    while position < len(text):
        found = _LABELLED.match(text, position)
        if not found:
            return None
        position = found.end()
        number = found["number"].replace(" ", "").lstrip("0") or "0"
        kind = "street" if found["street"] else "house"
        if not (found["house"] or found["provisional"] or found["street"]):
            plain.append(number)
        elif kind in labelled:
            return None
        else:
            labelled[kind] = PROVISIONAL + number if found["provisional"] else number
    return _numbers_of(labelled, plain, has_slash="/" in text)


def _numbers_of(labelled: dict[str, str], plain: list[str], has_slash: bool) -> Numbers | None:
    if not labelled and len(plain) == 1:
        return Numbers(plain=plain[0])
    # "12, 14" are two houses.
    if not labelled and not (plain and has_slash):
        return None
    unsaid = [kind for kind in ("house", "street") if kind not in labelled]
    if len(plain) > len(unsaid):
        return None
    return Numbers(**labelled, **dict(zip(unsaid, plain, strict=False)))


def _joined(words: Sequence[Word]) -> str:
    """A dash stays only within a range, such as "5-7" or "32 a-b"."""
    text = ""
    has_number = False
    for word in words:
        is_range = has_number and word.gap in (Gap.HYPHEN, Gap.DASH)
        text += ("-" if is_range else " ") + word.text
        has_number |= word.is_number
    return text.strip()
