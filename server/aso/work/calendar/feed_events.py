"""A customer's pickups as iCalendar events."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache, lru_cache
from urllib.parse import urlsplit

from icalendar import Calendar, Event
from sqlalchemy import select

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.phrases import Language
from aso.foundation.core.settings import settings
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar import phrases
from aso.work.calendar.feed_entries import Entry
from aso.work.calendar.visits import Visit
from aso.work.pickups.models import FailureReason, PickupState

_EVENT_START = b"BEGIN:VEVENT\r\n"
_EVENT_END = b"END:VEVENT\r\n"
_CALENDAR_END = b"END:VCALENDAR\r\n"
_MARKS = {PickupState.CANCELLED: phrases.CANCELLED, PickupState.FAILED: phrases.NOT_COLLECTED}


def write_calendar(entries: Sequence[Entry], language: Language) -> bytes:
    place_ids = {each.site.place_id for each in entries}
    places = {
        place.id: place
        for place in db.session.scalars(select(Place).where(Place.id.in_(place_ids)))
    }
    services = {row.id: row.name for row in db.session.execute(select(Service.id, Service.name))}
    host = urlsplit(settings().public_url).hostname

    # The library takes long over each line, and a city's events share nearly all of theirs.
    line = cache(_content_line)
    now = clock.now()
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//ASO//Pickups//CS")
    calendar.add("x-wr-calname", the_company().name or "ASO")
    lines = [calendar.to_ical().removesuffix(_CALENDAR_END)]
    for entry in entries:
        visit = entry.visit
        place = places[entry.site.place_id]
        service = services[visit.service_id]
        address = ", ".join(filter(None, [place.street, place.city]))
        lines += [
            _EVENT_START,
            _content_line("uid", f"{entry.uid}@{host}"),
            line("sequence", entry.sequence),
            line("dtstamp", now),
            line("dtstart", visit.date),
            line("dtend", visit.date + DAY),
            line("summary", _marked(language, visit, f"{service} · {place.name}")),
            line("description", _description(language, visit.quantity, service, visit.reason)),
            line("location", address or place.name),
            line("status", "CANCELLED" if visit.state == PickupState.CANCELLED else "CONFIRMED"),
            line("transp", "TRANSPARENT"),
            _EVENT_END,
        ]
    return b"".join([*lines, _CALENDAR_END])


def _content_line(name: str, value: object) -> bytes:
    event = Event()
    event.add(name, value)
    written: bytes = event.to_ical()
    return written.removeprefix(_EVENT_START).removesuffix(_EVENT_END)


def _marked(language: Language, visit: Visit, title: str) -> str:
    """Some calendar apps draw a cancelled event like any other."""
    mark = _MARKS.get(visit.state)
    return f"{language.say(mark)}: {title}" if mark else title


@lru_cache(maxsize=1024)
def _description(
    language: Language, quantity: Decimal, service: str, reason: FailureReason | None
) -> str:
    what = f"{language.number(quantity)}× {service}"
    return f"{what} ({language.say(phrases.REASONS[reason])})" if reason else what
