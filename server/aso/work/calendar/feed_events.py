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
from aso.foundation.core.phrases import Language, Phrase
from aso.foundation.core.settings import settings
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar import phrases
from aso.work.calendar.feed_entries import Entry
from aso.work.calendar.visits import Visit
from aso.work.pickups.models import PickupState

_EVENT_START, _EVENT_END = b"BEGIN:VEVENT\r\n", b"END:VEVENT\r\n"
_CALENDAR_END = b"END:VCALENDAR\r\n"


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
    for each in entries:
        visit, place = each.visit, places[each.site.place_id]
        lines += [
            _EVENT_START,
            _content_line("uid", f"{each.uid}@{host}"),
            line("sequence", each.sequence),
            line("dtstamp", now),
            line("dtstart", visit.date),
            line("dtend", visit.date + DAY),
            line(
                "summary", _marked(language, visit, f"{services[visit.service_id]} · {place.name}")
            ),
            line(
                "description",
                _description(language, visit.quantity, services[visit.service_id], visit.reason),
            ),
            line("location", ", ".join(filter(None, [place.street, place.city])) or place.name),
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
    marks: dict[str, Phrase] = {
        PickupState.CANCELLED: phrases.CANCELLED,
        PickupState.FAILED: phrases.NOT_COLLECTED,
    }
    return f"{language.say(marks[visit.state])}: {title}" if visit.state in marks else title


@lru_cache(maxsize=1024)
def _description(language: Language, quantity: Decimal, service: str, reason: str | None) -> str:
    what = f"{language.number(quantity)}× {service}"
    return f"{what} ({language.say(phrases.REASONS[reason])})" if reason else what
