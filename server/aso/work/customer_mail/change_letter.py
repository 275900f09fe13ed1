"""The mail that tells a customer how their pickups differ from what they knew."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from aso.foundation.core.phrases import Language, Phrase
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.phrases import REASONS
from aso.work.customer_mail import phrases
from aso.work.customer_mail.comparison import Difference, Kind
from aso.work.customer_mail.wording import (
    Item,
    Letter,
    cost_in_words,
    names_of,
    number,
    short_day,
    write_letter,
)
from aso.work.pickups.models import FailureReason
from aso.work.usings.costs import OrderCost, costs_of_orders

_HEADINGS = {
    Kind.FAILED: phrases.FAILED,
    Kind.RETRIED: phrases.RETRIED,
    Kind.COLLECTED: phrases.COLLECTED,
    Kind.CANCELLED: phrases.CANCELLED,
    Kind.MOVED: phrases.MOVED,
    Kind.ADDED: phrases.ADDED,
    Kind.CHANGED: phrases.OTHER_TERMS,
}


class NewsItem(NamedTuple):
    place_id: int
    difference: Difference


def letters_of_changes(news: list[NewsItem], locales: Collection[str]) -> dict[str, Letter]:
    news = sorted(news, key=lambda each: (each.difference.kind.value, each.difference.visit.date))
    visits = [each.difference.visit for each in news]
    places = names_of(Place, {each.place_id for each in news})
    services = names_of(Service, {visit.service_id for visit in visits})
    costs = costs_of_orders([visit.order_id for visit in visits if visit.order_id])

    letters = {}
    for locale in locales:
        language = Language(locale)
        sections: dict[Phrase | None, list[Item]] = defaultdict(list)
        for place_id, difference in news:
            visit = difference.visit
            cost = costs.get(visit.order_id) if visit.order_id else None
            item = Item(
                day=visit.date,
                place=places[place_id],
                # Undoing an import deletes the services that it made.
                service=services.get(visit.service_id, "–"),
                quantity=visit.quantity,
                remark=_remark(language, difference, cost),
            )
            sections[_HEADINGS[difference.kind]].append(item)
        letters[locale] = write_letter(language, sections)
    return letters


def _remark(language: Language, difference: Difference, cost: OrderCost | None) -> str | None:
    told = difference.told
    visit = difference.visit
    if difference.kind is Kind.CANCELLED:
        return None
    if difference.kind is Kind.FAILED:
        return language.say(REASONS[visit.reason or FailureReason.OTHER])
    parts = []
    if told and difference.kind is not Kind.ADDED:
        if told.date != visit.date:
            parts.append(language.say(phrases.WAS, before=short_day(language, told.date)))
        if told.quantity != visit.quantity:
            parts.append(language.say(phrases.WAS, before=f"{number(language, told.quantity)}×"))
    if visit.is_express:
        parts.append(language.say(phrases.EXPRESS))
    if cost:
        parts.append(cost_in_words(language, cost))
    return ", ".join(parts) or None
