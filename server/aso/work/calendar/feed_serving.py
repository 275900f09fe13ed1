"""Answering a calendar app, with as little work as what has changed allows."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import orjson
from sqlalchemy import update

from aso.foundation.company.models import the_company
from aso.foundation.core import clock
from aso.foundation.core.database import db, start_writing
from aso.foundation.core.phrases import Language
from aso.foundation.core.problems import not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.records.accounts.models import User
from aso.records.places.models import Place
from aso.work.calendar.feed_days import list_days, pack_days, unpack_days
from aso.work.calendar.feed_entries import MOST_ENTRIES, list_entries, pack, unpack
from aso.work.calendar.feed_events import FeedEvent, events_of_days, events_of_visits
from aso.work.calendar.feed_links import feed_with
from aso.work.calendar.feed_subject import Subject
from aso.work.calendar.feed_text import write_calendar
from aso.work.calendar.models import Feed, PlaceFeed, Subscription

# A feed of days goes back to single pickups only well under the limit, or it would flip daily.
_SHARE_TO_GO_BACK = 0.8
_MOST_FEEDS_KNOWN = 10_000
# By a link's digest, a hash of the records that this server last made its calendar from, and the
# ETag that came out. Not in the database, which would take a write whenever a truck reports.
_last_made: dict[str, tuple[bytes, str]] = {}


@dataclass(frozen=True)
class Calendar:
    etag: str
    # None if the app has it already.
    body: bytes | None


@dataclass(frozen=True)
class _Content:
    events: list[FeedEvent]
    remembered: bytes | None = None
    remembered_days: bytes | None = None


@unscoped()
def calendar_for(token: str, app_has: Callable[[str], bool]) -> Calendar:
    feed = feed_with(token)
    user = db.session.get(User, feed.user_id) if feed else None
    if feed is None or user is None or not user.can_log_in or user.customer_id is None:
        raise not_found()
    subject = Subject(user.customer_id, feed.place_id if isinstance(feed, PlaceFeed) else None)
    link = feed.digest

    sources = repr((subject.fingerprint(), user.locale))
    basis = hashlib.sha256(sources.encode()).digest()
    last_basis, last_etag = _last_made.get(link, (None, ""))
    if basis == last_basis and app_has(last_etag):
        return Calendar(last_etag, body=None)

    body = _make_calendar(feed, subject, Language(user.locale))
    etag = hashlib.sha256(body).hexdigest()
    if len(_last_made) >= _MOST_FEEDS_KNOWN:
        _last_made.clear()
    _last_made[link] = basis, etag
    return Calendar(etag, body=None if app_has(etag) else body)


def _make_calendar(feed: Feed | PlaceFeed, subject: Subject, language: Language) -> bytes:
    name = _name_of(subject)
    content = _content_of(feed, subject, language)
    said = orjson.dumps([name, settings().public_url, content.events], default=tuple)
    digest = hashlib.sha256(said).hexdigest()
    if digest == feed.content_digest and feed.changed_at:
        return write_calendar(name, content.events, feed.changed_at)

    now = clock.now()
    body = write_calendar(name, content.events, now)
    # Last, so that the turn to write is held for this one statement.
    _remember(feed, content, digest, now)
    return body


def _content_of(feed: Subscription, subject: Subject, language: Language) -> _Content:
    most = MOST_ENTRIES
    if feed.remembered_days is not None:
        most = int(MOST_ENTRIES * _SHARE_TO_GO_BACK)
    if subject.count_stored(up_to=most + 1) > most:
        days = list_days(subject, unpack_days(feed.remembered_days))
        return _Content(list(events_of_days(days, language)), remembered_days=pack_days(days))
    listing = list_entries(subject, unpack(feed.remembered))
    events = list(events_of_visits(listing.entries, language))
    return _Content(events, remembered=pack(listing.remembered))


def _name_of(subject: Subject) -> str:
    hauler = the_company().name or "ASO"
    if subject.place_id is None:
        return hauler
    return f"{db.session.get_one(Place, subject.place_id).name} · {hauler}"


def _remember(feed: Feed | PlaceFeed, content: _Content, digest: str, now: datetime) -> None:
    # Of two requests at once the first is kept, so that a sequence never goes back.
    unchanged_feed = update(type(feed)).filter_by(
        digest=feed.digest, content_digest=feed.content_digest
    )
    start_writing()
    db.session.execute(
        unchanged_feed.values(
            remembered=content.remembered,
            remembered_days=content.remembered_days,
            content_digest=digest,
            changed_at=now,
        )
    )
