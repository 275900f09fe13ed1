"""An address as someone typed it, cut into words."""

import re
from dataclasses import dataclass, field, replace

from aso.foundation.core.text import fold
from aso.records.places.house_numbers import PROVISIONAL
from aso.records.places.names import KINDS, Span, name_of, spans_of_locality, spans_of_street
from aso.records.places.words import Word, words_of

_MOST_CHARACTERS = 300
_MOST_WORDS = 30
_POSTAL_CODES = (
    re.compile(r"(?<![\d/])(?P<code>\d{5})(?![\d/])"),
    # At the line's start, "120 28. října" is a house and its street.
    re.compile(r"(?:\bpsc:? ?|(?<=[\d,])[a-z]? |(?<=,))(?P<code>\d{3} \d\d)(?![\w/.])"),
    re.compile(r"^(?P<code>\d{3} \d\d)(?= \D+\d|,)(?! (?:led|uno|bre|dub|kve|maj|srp|rij|lis))"),
    # Austria's has four digits, as a house may have, so a house must come before it.
    re.compile(r"(?<=\d)(?: ?[a-z])?[, ]+(?:a-)?(?P<code>\d{4})(?= [a-z]{2})"),
)
# The district and the country, and labels such as "část obce".
_FILLERS = re.compile(
    r"\bokr(?:es\b|\.)[^,\d]*"
    r"|(?:^|[,(-]) ?(?:obec|posta|(?:mistni |mestska )?cast(?: obce)?|m\. ?c\.):? (?=[a-z]{2})"
    r"|, ?(?:ceska republika|cesko|cr|cz|czechia|czech republic|osterreich|deutschland) ?(?=,|$)"
)


@dataclass(frozen=True)
class Typed:
    words: tuple[Word, ...]
    # Where the words of the town's own cell begin.
    city_start: int
    postal_code: str
    # Many streets share a name or a town, which is then looked for once.
    _streets: dict[str, list[Span]] = field(default_factory=dict, init=False)
    _localities: dict[str, list[Span]] = field(default_factory=dict, init=False)

    @classmethod
    def read(cls, line: str, city: str | None, postal_code: str | None) -> "Typed":
        line, code_in_line = _without_postal_code(fold(line))
        # As if it followed the house's number.
        city, code_in_city = _without_postal_code(f"0, {fold(city or '')}")
        line_words = words_of(line)[:_MOST_WORDS]
        city_words = words_of(city)[1:_MOST_WORDS]
        return cls(
            words=line_words + city_words,
            city_start=len(line_words),
            postal_code=re.sub(r"\D", "", postal_code or "") or code_in_line or code_in_city,
        )

    @property
    def has_city(self) -> bool:
        return self.city_start < len(self.words)

    @property
    def keys(self) -> tuple[str, ...]:
        """What the names in it may be stored under."""
        keys = {word.text for word in self.words if len(word.text) > 1 and not word.is_number}
        return tuple(sorted(keys))

    @property
    def street_keys(self) -> tuple[str, ...]:
        """A street that is called just "Náměstí" has an empty key."""
        has_kind = any(word.short in KINDS for word in self.words)
        return (*self.keys, "") if has_kind else self.keys

    @property
    def possible_numbers(self) -> list[str]:
        """All that may turn out to be the house's."""
        numbers = []
        for word, following in zip(self.words, [*self.words[1:], None], strict=False):
            if word.is_number:
                number = word.text.lstrip("0")
                numbers += [number, PROVISIONAL + number]
                if following and len(following.text) == 1:
                    numbers.append(number + following.text)
        return numbers

    def spans_of_street(self, name: str) -> list[Span]:
        if name not in self._streets:
            self._streets[name] = spans_of_street(name_of(name), self.words[: self.city_start])
        return self._streets[name]

    def spans_of_locality(self, name: str) -> list[Span]:
        if name not in self._localities:
            self._localities[name] = spans_of_locality(name_of(name), self.words)
        return self._localities[name]

    def respelt(self, position: int, text: str) -> "Typed":
        words = list(self.words)
        words[position] = words[position]._replace(text=text, short=text)
        return replace(self, words=tuple(words))


def _without_postal_code(text: str) -> tuple[str, str]:
    text = _FILLERS.sub(",", text[:_MOST_CHARACTERS])
    for pattern in _POSTAL_CODES:
        if found := pattern.search(text):
            before = re.sub(r"(?:psc:? ?|\b(?:cz|d|a)-)$", "", text[: found.start("code")])
            return f"{before}, {text[found.end('code') :]}", found["code"].replace(" ", "")
    return text, ""
