"""What a column holds, as far as its values show."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from aso.foundation.core.text import fold
from aso.work.imports.headers import WEEKDAYS, meanings_of
from aso.work.imports.schedules.columns import is_frequency, looks_like_schedule
from aso.work.imports.whole_addresses import split_address


class Kind(Enum):
    DATE = auto()
    EMAIL = auto()
    POSITION = auto()
    POSTAL_CODE = auto()
    VOLUME = auto()
    NUMBER = auto()
    WEEKDAYS = auto()
    PARITY = auto()
    FREQUENCY = auto()
    WHOLE_ADDRESS = auto()
    WASTE = auto()
    STREET = auto()
    TEXT = auto()


_DATE = r"(\d\d? ?[./] ?\d\d? ?[./] ?(\d\d){1,2}|\d{4}[-/]\d\d[-/]\d\d)( \d\d?:[\d:+]+)?"
_DEGREES = r"-?\d{1,3}[.,]\d{3,}°? ?[nsew]?"
_PARITY = (
    r"(sud|lich|parn|neparn)[yae]( tyd\w+| tyzd\w+)?|(even|odd)( weeks?)?|(un)?gerade( wochen?)?"
    r"|(semaines? )?(im)?paire?s?|(semanas? )?(im)?par(es)?|[sl]"
)
_WASTE = (
    r"(smesny|zmesovy|komunalni|sko|tko|zko|papir|papier|plasty?|sklo|bio|bioodpad|gastro|kovy"
    r"|textil|paper|plastics?|glass|general waste|restmull|restabfall|biomull|altpapier|glas"
    r"|ordures|verre|emballages|papel|vidro|plastico|indiferenciados?)\b.*"
)
SCHEDULE_FIELDS = {"frequency", "week", "summerFrequency", "winterFrequency"}
_MOST_VALUES_READ = 2000
_MOST_CODES = 8
_WEEKDAY_WORDS = {word for days in WEEKDAYS for word in days}


def _matching(pattern: str) -> Callable[[str], object]:
    compiled = re.compile(pattern)
    return lambda text: compiled.fullmatch(fold(text))


def _names_weekdays(text: str) -> bool:
    words = set(re.findall(r"\w{2,}", fold(text))) - {"and", "und", "et", "az", "feira"}
    return bool(words) and words <= _WEEKDAY_WORDS


# The first that fits counts.
_TESTS: dict[Kind, Callable[[str], object]] = {
    Kind.DATE: _matching(rf"{_DATE}([,;] ?{_DATE})*"),
    Kind.EMAIL: _matching(r"[^@\s]+@[^@\s]+\.\w+"),
    Kind.POSITION: _matching(rf"{_DEGREES}[,; ]+{_DEGREES}"),
    Kind.POSTAL_CODE: _matching(r"\d{3} \d\d|\d{4}-\d{3}"),
    Kind.VOLUME: _matching(r"\d[\d ,.]*(l|lt|litr\w*|liter|m3)\.?"),
    Kind.NUMBER: _matching(r"[-+]?\d[\d ,./]*([a-z]|kc|czk|eur|€|ks|-)?"),
    Kind.WEEKDAYS: _names_weekdays,
    Kind.PARITY: _matching(_PARITY),
    Kind.FREQUENCY: is_frequency,
    Kind.WHOLE_ADDRESS: split_address,
    Kind.WASTE: _matching(_WASTE),
    Kind.STREET: _matching(r"\D{3,} \d{1,4}(/\d{1,4})?[a-z]?"),
}


@lru_cache(maxsize=8192)
def kind_of(text: str) -> Kind:
    if len(text) > 200:
        return Kind.TEXT
    return next((kind for kind, fits in _TESTS.items() if fits(text)), Kind.TEXT)


def usual_kind(texts: Sequence[str]) -> Kind | None:
    """That of most of them. None without any."""
    if not texts:
        return None
    kinds: Counter[Kind] = Counter()
    for text in texts:
        kinds[kind_of(text)] += 1
        # Plain text is the slowest to tell, since it fails every test.
        if kinds[Kind.TEXT] > len(texts) / 2:
            return Kind.TEXT
    if kinds[Kind.FREQUENCY]:
        # "sudý" and "Po" are frequencies too, among others.
        kinds[Kind.FREQUENCY] += kinds.pop(Kind.PARITY, 0) + kinds.pop(Kind.WEEKDAYS, 0)
    kind, count = kinds.most_common(1)[0]
    return kind if count > len(texts) / 2 else Kind.TEXT


def may_say_how_often(header: str, texts: Sequence[str]) -> bool:
    """Of a column with these distinct values."""
    if any(meaning.field in SCHEDULE_FIELDS for meaning in meanings_of(header)):
        return True
    # A "26" or an "S" turns up by chance among serial numbers or the letters of districts.
    is_short_list = len(texts) <= _MOST_CODES
    telling = [text for text in texts if is_short_list or len(text) > 2]
    return any(map(looks_like_schedule, [header, *telling[:_MOST_VALUES_READ]]))


def is_serial(texts: Sequence[str]) -> bool:
    """Whether they count the rows, with a few gaps at most."""
    digits = [re.sub(r"[.,]0*$", "", text) for text in texts]
    if not digits or not all(text.isdecimal() and len(text) < 10 for text in digits):
        return False
    numbers = list(map(int, digits))
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return steps.count(1) > len(steps) / 2 if steps else numbers == [1]
