"""A service's dated terms and prices in a spreadsheet, in the words of its screen."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from aso.foundation.core import clock
from aso.foundation.core.dated import Timeline
from aso.foundation.core.phrases import Phrase
from aso.foundation.web.access import grant_on
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.schemas import camel_case
from aso.records.services.models import Service

_FROM = Phrase("From {day}: {what}")
_PRICE_FROM = Phrase("{price} from {day}")
_MONEY = ("price", "monthly_fee", "express_surcharge")


def describe_change(
    day: date, before: Mapping[str, Any], after: Mapping[str, Any], wording: Wording
) -> str:
    """Such as "From 1/2/2027: Price: CZK 120". Only what differs is named."""
    changed = [name for name, value in after.items() if value != before.get(name)]
    what = " · ".join(
        f"{wording.header(camel_case(name))}: {_in_words(name, after[name], wording)}"
        for name in changed
    )
    return (
        what
        if day == date.min
        else wording.language.say(_FROM, day=wording.language.day(day), what=what)
    )


def describe_timeline(timeline: Timeline, wording: Wording) -> str:
    steps = pairwise([(date.min, {}), *timeline.items()])
    return "; ".join(
        describe_change(day, before, after, wording) for (_, before), (day, after) in steps
    )


def _in_words(name: str, value: Any, wording: Wording) -> str:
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
    starts = [*service.timeline, *(entry.valid_from for entry in service.prices if has_prices)]

    def facts_on(day: date) -> dict[str, Any]:
        return {"price": service.price_on(day) if has_prices else None} | service.terms_on(
            day
        ).values()

    today = clock.today()
    for day in sorted(day for day in starts if day > today):
        if facts_on(day) != facts_on(today):
            return describe_change(day, facts_on(today), facts_on(day), wording)
    return None


def _price_list(service: Service, wording: Wording) -> str:
    language = wording.language
    return "; ".join(
        language.say(
            _PRICE_FROM, price=language.money(entry.price), day=language.day(entry.valid_from)
        )
        for entry in service.prices
    )


SERVICE_COLUMNS = {
    "prices": by_record("prices", _price_list),
    "terms": by_record(
        "terms", lambda service, wording: describe_timeline(service.timeline, wording)
    ),
    "nextTerms": by_record("terms", _next_change),
}
