"""What a feed's entries say, in its reader's language."""

import datetime as dt
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.phrases import Language
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar import phrases
from aso.work.calendar.feed_days import DayEntries, Totals
from aso.work.calendar.feed_entries import Entry
from aso.work.pickups.models import FailureReason, PickupState

_MARKS = {PickupState.CANCELLED: phrases.CANCELLED, PickupState.FAILED: phrases.NOT_COLLECTED}


class FeedEvent(NamedTuple):
    uid: str
    sequence: int
    date: dt.date
    summary: str
    description: str
    location: str | None
    is_cancelled: bool


def events_of_visits(entries: Sequence[Entry], language: Language) -> Iterator[FeedEvent]:
    named = select(Place.id, Place.name, Place.street, Place.city).where(
        Place.id.in_({each.site.place_id for each in entries})
    )
    places = {place.id: place for place in db.session.execute(named)}
    services = _service_names()
    for entry in entries:
        visit = entry.visit
        place = places[entry.site.place_id]
        service = services[visit.service_id]
        if visit.skip_action:
            service = phrases.job_in_words(language, service, visit.skip_action)
        quantity = None if visit.skip_action else visit.quantity
        address = ", ".join(filter(None, [place.street, place.city]))
        yield FeedEvent(
            uid=entry.uid,
            sequence=entry.sequence,
            date=visit.date,
            summary=_marked(language, visit.state, f"{service} · {place.name}"),
            description=_description(language, quantity, service, visit.reason),
            location=address or place.name,
            is_cancelled=visit.state == PickupState.CANCELLED,
        )


def events_of_days(entries: DayEntries, language: Language) -> Iterator[FeedEvent]:
    services = _service_names()
    for day, (sequence, totals) in entries.items():
        service = services[day.service_id]
        if totals.count:
            summary = f"{service} · {language.say(phrases.PICKUPS)}: {totals.count}"
        else:
            summary = _marked(language, PickupState.CANCELLED, service)
        yield FeedEvent(
            uid=f"day-{day.customer_id}-{day.date}-{day.service_id}",
            sequence=sequence,
            date=day.date,
            summary=summary,
            description="\n".join(_lines_about(language, totals, service)),
            location=None,
            is_cancelled=not totals.count,
        )


def _lines_about(language: Language, totals: Totals, service: str) -> Iterator[str]:
    if totals.count:
        yield _description(language, totals.quantity, service, None)
    if totals.failed:
        yield f"{language.say(phrases.NOT_COLLECTED)}: {totals.failed}"
    if totals.cancelled:
        yield f"{language.say(phrases.CANCELLED)}: {totals.cancelled}"


def _service_names() -> dict[int, str]:
    return {row.id: row.name for row in db.session.execute(select(Service.id, Service.name))}


def _marked(language: Language, state: PickupState, title: str) -> str:
    """Some calendar apps draw a cancelled event like any other."""
    mark = _MARKS.get(state)
    return f"{language.say(mark)}: {title}" if mark else title


@lru_cache(maxsize=1024)
def _description(
    language: Language, quantity: Decimal | None, service: str, reason: FailureReason | None
) -> str:
    what = service if quantity is None else f"{language.number(quantity)}× {service}"
    return f"{what} ({language.say(phrases.REASONS[reason])})" if reason else what
