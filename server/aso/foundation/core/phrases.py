"""Text that the server itself writes for people: mail and invoices.

The translations are model-written.
"""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from babel.dates import format_date
from babel.numbers import format_currency, format_decimal

_REGIONS = {"cs": "cs_CZ", "en": "en_GB", "de": "de_DE", "fr": "fr_FR", "pt": "pt_PT"}


class Phrase(NamedTuple):
    cs: str
    en: str
    de: str
    fr: str
    pt: str


class Language(NamedTuple):
    locale: str

    @property
    def region(self) -> str:
        return _REGIONS[self.locale]

    def say(self, phrase: Phrase, **values: object) -> str:
        return str(getattr(phrase, self.locale)).format(**values)

    def day(self, day: date) -> str:
        return format_date(day, {"cs": "d. M. y", "de": "dd.MM.y"}.get(self.locale, "dd/MM/y"))

    def day_with_weekday(self, day: date) -> str:
        return format_date(day, "full", _REGIONS[self.locale])

    def number(self, number: Decimal) -> str:
        return format_decimal(number, locale=_REGIONS[self.locale])

    def money(self, amount: Decimal) -> str:
        return format_currency(
            amount, "CZK", locale=_REGIONS[self.locale], decimal_quantization=False
        )
