"""A service's dated terms and prices in a spreadsheet, in the words of its screen."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from aso.foundation.core import clock
from aso.foundation.core.dated import Timeline
from aso.foundation.core.phrases import Phrase
from aso.foundation.web.access import grant_on
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.schemas import camel_case
from aso.records.services.models import Service
from aso.records.services.skip_rates import SKIP_PRICES

_FROM = Phrase("From {day}: {what}")
_PRICE_FROM = Phrase("{price} from {day}")
_MONEY = (
    "price",
    "monthly_fee",
    "quarterly_fee",
    "yearly_fee",
    "price_per_inhabitant",
    "price_per_tonne",
    "lower_price",
    "express_surcharge",
    *SKIP_PRICES,
)


def describe_change(
    day: date, before: Mapping[str, object], after: Mapping[str, object], wording: Wording
) -> str:
    """Such as "From 1/2/2027: Price: CZK 120". Only what differs is named."""
    parts = []
    for name, value in after.items():
        if value != before.get(name):
            parts.append(f"{wording.header(camel_case(name))}: {_in_words(name, value, wording)}")
    what = " · ".join(parts)
    if day == date.min:
        return what
    return wording.language.say(_FROM, day=wording.language.day(day), what=what)


def describe_timeline(
    timeline: Timeline, wording: Wording, usual: Mapping[str, object] | None = None
) -> str:
    changes = []
    before = usual or {}
    for day, after in timeline.items():
        changes.append(describe_change(day, before, after, wording))
        before = after
    return "; ".join(changes)


def _in_words(name: str, value: object, wording: Wording) -> str:
    if value is None:
        return "–"
    if isinstance(value, Decimal):
        return wording.language.money(value) if name in _MONEY else wording.language.number(value)
    return str(wording.cell(camel_case(name), value))


def _next_change(service: Service, wording: Wording) -> str | None:
    """Of its list price or its terms, whichever comes first.

    Customers are not given the price list.
    """
    has_prices = "prices" in grant_on("services").reads
    starts = set(service.timeline)
    if has_prices:
        starts |= {entry.valid_from for entry in service.prices}

    def facts_on(day: date) -> Mapping[str, object]:
        price = service.price_on(day) if has_prices else None
        return {"price": price, **service.terms_on(day).values()}

    today = clock.today()
    for day in sorted(day for day in starts if day > today):
        if facts_on(day) != facts_on(today):
            return describe_change(day, facts_on(today), facts_on(day), wording)
    return None


def _price_list(service: Service, wording: Wording) -> str:
    language = wording.language
    entries = []
    for entry in service.prices:
        price = language.money(entry.price)
        entries.append(language.say(_PRICE_FROM, price=price, day=language.day(entry.valid_from)))
    return "; ".join(entries)


def _terms(service: Service, wording: Wording) -> str:
    return describe_timeline(service.timeline, wording)


SERVICE_COLUMNS = {
    "prices": by_record("prices", _price_list),
    "terms": by_record("terms", _terms),
    "nextTerms": by_record("terms", _next_change),
}
