"""The calls behind a customer's page, and behind an order that is taken on the telephone."""

from dataclasses import dataclass

from aso.foundation.core.database import db
from aso.foundation.core.problems import not_found
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.schemas import Data
from aso.insight.desk import schemas
from aso.insight.desk.duplicates import Caller, Duplicate, likely_duplicates
from aso.insight.desk.ordering import PhoneOrder, Taken, take_order
from aso.insight.desk.overview import Overview, overview_of
from aso.insight.desk.suggesting import OfferedDay, Usual, Wish, offered_days, usual_order
from aso.insight.desk.timeline import EntryKind, Timeline, timeline_of
from aso.records.customers.models import Customer
from aso.records.places.matching import Locator


@dataclass(frozen=True)
class TimelineRequest:
    first: int
    count: int
    kind: EntryKind | None = None


@dataclass(frozen=True)
class Position:
    lat: float | None = None
    lon: float | None = None


class DeskApi(Api):
    resource_name = "desk"

    @endpoint("GET", "/customers/<int:id>", gives=schemas.CustomerOverviewSchema)
    def overview(self, id: int) -> Overview:
        """The customer's last and next pickups, and their places."""
        return overview_of(_known(id))

    @endpoint(
        "GET",
        "/customers/<int:id>/timeline",
        takes=schemas.TimelineRequestSchema,
        gives=schemas.CustomerTimelineSchema,
    )
    def timeline(self, id: int, data: TimelineRequest) -> Timeline:
        """Notes, files, orders, skips, complaints, invoices and payments, the latest first."""
        return timeline_of(_known(id), data.kind, data.first, data.count)

    @endpoint(
        "GET",
        "/customers/<int:id>/usual",
        takes=schemas.UsualRequestSchema,
        gives=schemas.UsualOrderSchema,
    )
    def usual(self, id: int, data: Data) -> Usual:
        """What they most often have at that place, or else at their only one."""
        return usual_order(_known(id), data.get("pickup_place_id"))

    @endpoint(
        "GET", "/days", takes=schemas.OrderWishSchema, gives=schemas.OfferedDaySchema, many=True
    )
    def days(self, data: Wish) -> list[OfferedDay]:
        """Those of the next seven on which a round passes that could take the order."""
        return offered_days(self.actor, data)

    @endpoint(
        "GET",
        "/duplicates",
        takes=schemas.CallerSchema,
        gives=schemas.LikelyDuplicateSchema,
        many=True,
    )
    def duplicates(self, data: Caller) -> list[Duplicate]:
        """Customers who have the same IČO, phone, e-mail, name or address."""
        return likely_duplicates(data)

    @endpoint("GET", "/position", takes=schemas.TypedAddressSchema, gives=schemas.PositionSchema)
    def position(self, data: Data) -> Position:
        """Where an address is. Null unless the register or the map is sure."""
        match = Locator().find(data.get("street") or "", data.get("city"), data.get("postal_code"))
        if not match.is_sure:
            return Position()
        return Position(match.addresses[0].lat, match.addresses[0].lon)

    @endpoint(
        "POST",
        "/orders",
        takes=schemas.PhoneOrderSchema,
        gives=schemas.TakenOrderSchema,
        status=201,
    )
    def order(self, data: PhoneOrder) -> Taken:
        """Orders a skip or another service. A new customer and place are made with it, or not at
        all.
        """
        return take_order(self.actor, data)


def _known(customer_id: int) -> int:
    if db.session.get(Customer, customer_id) is None:
        raise not_found()
    return customer_id
