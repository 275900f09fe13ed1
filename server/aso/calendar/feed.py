"""A customer's pickups as an iCalendar feed, for calendar apps, which cannot log in."""

import hashlib
import hmac
import secrets
from urllib.parse import urlsplit

from flask import Response
from icalendar import Calendar, Event
from marshmallow import fields
from sqlalchemy import delete, select
from sqlalchemy.orm import joinedload

from aso.accounts.models import User
from aso.calendar.models import Feed
from aso.company.models import the_company
from aso.core import clock
from aso.core.database import db
from aso.core.days import DAY
from aso.core.problems import not_found
from aso.core.scope import unscoped
from aso.core.settings import settings
from aso.pickups.models import CANCELLED, Pickup
from aso.web.api import Api, endpoint
from aso.web.fields import Text
from aso.web.schemas import Data, Schema

_LOOKS_BACK = 31 * DAY


class FeedSchema(Schema):
    url = fields.String(allow_none=True)


class FeedRequestSchema(Schema):
    token = Text(100, required=True)


class FeedApi(Api):
    resource_name = "calendarFeed"

    @endpoint("GET", gives=FeedSchema)
    def read(self) -> Data:
        with unscoped():
            return _address_of(db.session.get(Feed, self.actor.id))

    @endpoint("PUT", gives=FeedSchema)
    def renew(self) -> Data:
        """Makes a new address. The earlier one stops working."""
        seed = secrets.token_urlsafe()
        with unscoped():
            return _address_of(db.session.merge(Feed(user_id=self.actor.id, seed=seed, digest=_digest(_token(seed)))))

    @endpoint("DELETE", gives=FeedSchema)
    def revoke(self) -> Data:
        with unscoped():
            db.session.execute(delete(Feed).filter_by(user_id=self.actor.id))
        return _address_of(None)

    @endpoint("GET", "/pickups.ics", takes=FeedRequestSchema)
    def events(self, data: Data) -> Response:
        return Response(_calendar_for(data["token"]).to_ical(), mimetype="text/calendar")


def _address_of(feed: Feed | None) -> Data:
    if feed is None or _digest(token := _token(feed.seed)) != feed.digest:
        return {"url": None}
    return {"url": f"{settings().public_url}/api/calendarFeed/pickups.ics?token={token}"}


def _token(seed: str) -> str:
    return hmac.new(settings().secret_key.encode(), f"calendar feed {seed}".encode(), "sha256").hexdigest()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@unscoped()
def _calendar_for(token: str) -> Calendar:
    user = db.session.scalar(select(User).join(Feed, Feed.user_id == User.id).where(Feed.digest == _digest(token)))
    if user is None or not user.can_log_in or user.customer_id is None:
        raise not_found()
    pickups = select(Pickup).where(
        Pickup.customer_id == user.customer_id, Pickup.date >= clock.today() - _LOOKS_BACK, ~Pickup.is_withdrawn
    )
    pickups = pickups.options(joinedload(Pickup.pickup_place), joinedload(Pickup.service))
    calendar = Calendar()
    for name, value in {
        "version": "2.0",
        "prodid": "-//ASO//Pickups//CS",
        "x-wr-calname": the_company().name or "ASO",
    }.items():
        calendar.add(name, value)
    for pickup in db.session.scalars(pickups.order_by(Pickup.date, Pickup.id)):
        calendar.add_component(_event_for(pickup))
    return calendar


def _event_for(pickup: Pickup) -> Event:
    place, event = pickup.pickup_place, Event()
    properties = {
        "uid": f"pickup-{pickup.id}@{urlsplit(settings().public_url).hostname}",
        "sequence": pickup.version,
        "dtstamp": clock.now(),
        "dtstart": pickup.date,
        "dtend": pickup.date + DAY,
        "summary": f"{pickup.service.name} · {place.name}",
        "location": ", ".join(filter(None, [place.street, place.city])) or place.name,
        "status": "CANCELLED" if pickup.state == CANCELLED else "CONFIRMED",
        "transp": "TRANSPARENT",
    }
    for name, value in properties.items():
        event.add(name, value)
    return event
