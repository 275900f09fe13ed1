"""A customer's pickups as an iCalendar feed, for calendar apps, which cannot log in."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from flask import Response
from marshmallow import fields
from sqlalchemy import delete, select, update

from aso.foundation.core.database import db, start_writing
from aso.foundation.core.phrases import Language
from aso.foundation.core.problems import not_found
from aso.foundation.core.scope import unscoped
from aso.foundation.core.settings import settings
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Text
from aso.foundation.web.schemas import Schema
from aso.records.accounts.models import User
from aso.work.calendar.feed_entries import list_entries, pack, unpack
from aso.work.calendar.feed_events import write_calendar
from aso.work.calendar.models import Feed


class FeedSchema(Schema):
    url = fields.String(allow_none=True)


class FeedRequestSchema(Schema):
    token = Text(100, required=True)


@dataclass(frozen=True)
class FeedAddress:
    url: str | None


@dataclass(frozen=True)
class FeedRequest:
    token: str


class FeedApi(Api):
    resource_name = "calendarFeed"

    @endpoint("GET", gives=FeedSchema)
    def read(self) -> FeedAddress:
        with unscoped():
            return _address_of(db.session.get(Feed, self.actor.id))

    @endpoint("PUT", gives=FeedSchema)
    def renew(self) -> FeedAddress:
        """Makes a new address. The earlier one stops working."""
        seed = secrets.token_urlsafe()
        feed = Feed(user_id=self.actor.id, seed=seed, digest=_digest(_token(seed)))
        with unscoped():
            return _address_of(db.session.merge(feed))

    @endpoint("DELETE", gives=FeedSchema)
    def revoke(self) -> FeedAddress:
        with unscoped():
            db.session.execute(delete(Feed).filter_by(user_id=self.actor.id))
        return FeedAddress(url=None)

    @endpoint("GET", "/pickups.ics", takes=FeedRequestSchema)
    def events(self, data: FeedRequest) -> Response:
        return Response(_calendar_for(data.token), mimetype="text/calendar")


def _address_of(feed: Feed | None) -> FeedAddress:
    if feed is None:
        return FeedAddress(url=None)
    token = _token(feed.seed)
    if _digest(token) != feed.digest:
        # The secret key has changed. The old address still works, but cannot be shown again.
        return FeedAddress(url=None)
    return FeedAddress(url=f"{settings().public_url}/api/calendarFeed/pickups.ics?token={token}")


def _token(seed: str) -> str:
    key = settings().secret_key.encode()
    return hmac.new(key, f"calendar feed {seed}".encode(), "sha256").hexdigest()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@unscoped()
def _calendar_for(token: str) -> bytes:
    user = db.session.scalar(
        select(User).join(Feed, Feed.user_id == User.id).where(Feed.digest == _digest(token))
    )
    if user is None or not user.can_log_in or user.customer_id is None:
        raise not_found()
    user_id = user.id
    earlier = unpack(db.session.get_one(Feed, user_id).remembered)
    listing = list_entries(user.customer_id, earlier)
    calendar = write_calendar(listing.entries, Language(user.locale))
    if listing.remembered != earlier:
        start_writing()
        db.session.execute(
            update(Feed).filter_by(user_id=user_id).values(remembered=pack(listing.remembered))
        )
    return calendar
