"""The mail that tells a customer how their pickups differ from what they knew."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from aso.foundation.core.phrases import Language, Phrase
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.phrases import REASONS
from aso.work.calendar.visits import Visit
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
from aso.work.rounds.models import Weeks
from aso.work.usings.costs import OrderCost, costs_of_orders

# Fewer pickups than this are single changes, and not other days.
_SHORTEST_SERIES = 4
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

    first_on_new_days = [
        Item(visit.date, places[place_id], services.get(visit.service_id, "–"), visit.quantity)
        for place_id, visit in _first_visits_on_new_days(news)
    ]

    letters = {}
    for locale in locales:
        language = Language(locale)
        sections: dict[Phrase | None, list[Item]] = defaultdict(list)
        if first_on_new_days:
            sections[phrases.NEW_DAYS] = first_on_new_days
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
                skip_action=visit.skip_action,
            )
            sections[_HEADINGS[difference.kind]].append(item)
        letters[locale] = write_letter(language, sections)
    return letters


def _first_visits_on_new_days(news: list[NewsItem]) -> list[tuple[int, Visit]]:
    """With their places. A plan's new days would otherwise read as a year of cancellations."""
    gone: dict[tuple[int, int], list[Visit]] = defaultdict(list)
    added: dict[tuple[int, int], list[Visit]] = defaultdict(list)
    for place_id, difference in news:
        visit = difference.visit
        if visit.rule_date and difference.kind is Kind.CANCELLED:
            gone[place_id, visit.service_id].append(visit)
        elif visit.rule_date and difference.kind is Kind.ADDED:
            added[place_id, visit.service_id].append(visit)
    firsts = []
    for (place_id, service_id), visits in added.items():
        old = gone[place_id, service_id]
        is_series = min(len(old), len(visits)) >= _SHORTEST_SERIES
        if is_series and _days_of(old[:_SHORTEST_SERIES]) != _days_of(visits[:_SHORTEST_SERIES]):
            firsts.append((place_id, visits[0]))
    return firsts


def _days_of(visits: list[Visit]) -> set[tuple[int, Weeks]]:
    days = [visit.rule_date or visit.date for visit in visits]
    return {(day.isoweekday(), Weeks.of(day)) for day in days}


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
