"""A customer's pickups as an iCalendar feed, for calendar apps, which cannot log in."""

from dataclasses import dataclass

from flask import Response, request
from marshmallow import fields

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import not_found
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Text
from aso.foundation.web.schemas import Schema
from aso.records.places.models import Place
from aso.work.calendar import feed_links
from aso.work.calendar.feed_serving import calendar_for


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
        return FeedAddress(feed_links.link_of(_id_of(self.actor)))

    @endpoint("PUT", gives=FeedSchema)
    def renew(self) -> FeedAddress:
        """Makes a new address. The earlier one stops working, as do those of single places."""
        feed_links.renew_link(_id_of(self.actor))
        return FeedAddress(feed_links.link_of(_id_of(self.actor)))

    @endpoint("DELETE", gives=FeedSchema)
    def revoke(self) -> FeedAddress:
        """Ends the addresses of single places too."""
        feed_links.revoke_links(_id_of(self.actor))
        return FeedAddress(url=None)

    @endpoint("GET", "/places/<int:id>", gives=FeedSchema)
    def read_place(self, id: int) -> FeedAddress:
        _require_own_place(id)
        return FeedAddress(feed_links.link_of(_id_of(self.actor), id))

    @endpoint("PUT", "/places/<int:id>", gives=FeedSchema)
    def renew_place(self, id: int) -> FeedAddress:
        """Makes a new address that shows only this place. Its earlier one stops working."""
        _require_own_place(id)
        feed_links.renew_place_link(_id_of(self.actor), id)
        return FeedAddress(feed_links.link_of(_id_of(self.actor), id))

    @endpoint("DELETE", "/places/<int:id>", gives=FeedSchema)
    def revoke_place(self, id: int) -> FeedAddress:
        feed_links.revoke_place_link(_id_of(self.actor), id)
        return FeedAddress(url=None)

    @endpoint("GET", "/pickups.ics", takes=FeedRequestSchema)
    def events(self, data: FeedRequest) -> Response:
        """Answers 304 if `If-None-Match` has the `ETag` of the present calendar."""
        calendar = calendar_for(data.token, request.if_none_match.contains_weak)
        status = 304 if calendar.body is None else 200
        response = Response(calendar.body, status, mimetype="text/calendar")
        response.set_etag(calendar.etag)
        # An app may keep its copy, and must ask whether it still holds.
        response.cache_control.private = True
        response.cache_control.no_cache = True
        return response


def _id_of(actor: Actor) -> int:
    if actor.id is None:
        raise not_found()
    return actor.id


def _require_own_place(id: int) -> None:
    if db.session.get(Place, id) is None:
        raise not_found()
