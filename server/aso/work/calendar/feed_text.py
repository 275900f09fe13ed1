"""Events in the iCalendar format."""

import datetime as dt
from collections.abc import Sequence
from functools import cache
from urllib.parse import urlsplit

from icalendar import vDDDTypes, vText
from icalendar.parser import Contentline

from aso.foundation.core.days import DAY
from aso.foundation.core.settings import settings
from aso.work.calendar.feed_events import FeedEvent


def write_calendar(name: str, events: Sequence[FeedEvent], stamp: dt.datetime) -> bytes:
    """Line by line, since the library's own events take ten times as long."""
    host = urlsplit(settings().public_url).hostname
    # Events share nearly all of their lines.
    text_line = cache(_text_line)
    time_line = cache(_time_line)
    lines = [
        b"BEGIN:VCALENDAR",
        b"VERSION:2.0",
        b"PRODID:-//ASO//Pickups//CS",
        text_line("X-WR-CALNAME", name),
    ]
    for event in events:
        lines += [
            b"BEGIN:VEVENT",
            _folded(f"UID:{event.uid}@{host}"),
            b"SEQUENCE:%d" % event.sequence,
            time_line("DTSTAMP", stamp),
            time_line("DTSTART;VALUE=DATE", event.date),
            time_line("DTEND;VALUE=DATE", event.date + DAY),
            text_line("SUMMARY", event.summary),
            text_line("DESCRIPTION", event.description),
        ]
        if event.location:
            lines.append(text_line("LOCATION", event.location))
        lines += [
            b"STATUS:CANCELLED" if event.is_cancelled else b"STATUS:CONFIRMED",
            b"TRANSP:TRANSPARENT",
            b"END:VEVENT",
        ]
    return b"\r\n".join([*lines, b"END:VCALENDAR", b""])


def _text_line(name: str, text: str) -> bytes:
    return _folded(f"{name}:{vText(text).to_ical().decode()}")


def _time_line(name: str, when: dt.date) -> bytes:
    value: bytes = vDDDTypes(when).to_ical()
    return name.encode() + b":" + value


def _folded(line: str) -> bytes:
    folded: bytes = Contentline(line).to_ical()
    return folded
