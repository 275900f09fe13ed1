"""Text that the server itself writes for people: mail, invoices, feeds and exports.

Each language is one of Babel's catalogues in `aso/locales`, whose header names its region.
`scripts/phrases` brings them up to date with the code.
"""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from babel.dates import format_date
from babel.messages import Catalog
from babel.messages.pofile import read_po
from babel.numbers import format_currency, format_decimal

_FOLDER = files("aso") / "locales"
LOCALES = tuple(sorted(file.name.removesuffix(".po") for file in _FOLDER.iterdir()))
_BY_COUNTRY = {"CZ": "cs", "SK": "cs", "DE": "de", "AT": "de", "CH": "de", "FR": "fr", "PT": "pt"}


@dataclass(frozen=True)
class Phrase:
    """An English text. A context tells it from the same words in another meaning."""

    text: str
    context: str | None = None


_DATE_PATTERN = Phrase("dd/MM/y", "date pattern")
# An export has the same few dates and numbers on thousands of rows.
_format_date = lru_cache(1000)(format_date)
_format_decimal = lru_cache(1000)(format_decimal)


@cache
def catalogue_of(locale: str) -> Catalog:
    with (_FOLDER / f"{locale}.po").open("rb") as file:
        return read_po(file)


@cache
def _translated(locale: str, phrase: Phrase) -> str:
    message = catalogue_of(locale).get(phrase.text, phrase.context)
    return str(message.string) if message and message.string else phrase.text


class Language(NamedTuple):
    locale: str

    @classmethod
    def of_country(cls, country: str) -> "Language":
        """For someone who has no login, and so has chosen none."""
        return cls(_BY_COUNTRY.get(country, "en"))

    @property
    def region(self) -> str:
        return str(catalogue_of(self.locale).locale_identifier)

    def say(self, phrase: Phrase, **values: object) -> str:
        return _translated(self.locale, phrase).format(**values)

    def day(self, day: date) -> str:
        return _format_date(day, self.say(_DATE_PATTERN), self.region)

    def day_with_weekday(self, day: date) -> str:
        return format_date(day, "full", self.region)

    def number(self, number: Decimal) -> str:
        return _format_decimal(number, locale=self.region, decimal_quantization=False)

    def money(self, amount: Decimal) -> str:
        return format_currency(amount, "CZK", locale=self.region, decimal_quantization=False)
