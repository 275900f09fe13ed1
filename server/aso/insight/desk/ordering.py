"""An order taken on the telephone, with its customer and its place if they are new."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.web.schemas import Data
from aso.records.customers.api import CustomerApi
from aso.records.places.api import PlaceApi
from aso.records.places.locating import locate_some
from aso.records.services.models import Service
from aso.work.pickups.actions import assign_driver
from aso.work.skips.actions import NewHire, order_skip
from aso.work.usings.actions import NewOrder, place_order


@dataclass(frozen=True, kw_only=True)
class PhoneOrder:
    service_id: int
    date: dt.date
    # It has one of each of these two pairs.
    customer_id: int | None = None
    customer: Data | None = None
    pickup_place_id: int | None = None
    place: Data | None = None
    quantity: Decimal = Decimal(1)
    is_express: bool = False
    driver_id: int | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class Taken:
    customer_id: int
    pickup_place_id: int
    pickup_id: int | None
    service_using_id: int | None = None
    skip_hire_id: int | None = None


def take_order(actor: Actor, order: PhoneOrder) -> Taken:
    customer_id = order.customer_id or _add_customer(order.customer or {})
    place_id = order.pickup_place_id or _add_place(actor, customer_id, order.place or {})
    if db.session.get_one(Service, order.service_id).is_skip:
        taken = _hire_skip(actor, order, customer_id, place_id)
    else:
        taken = _order_service(actor, order, customer_id, place_id)
    if order.driver_id and taken.pickup_id:
        # As a person's choice, since the caller was told who comes.
        assign_driver(actor, order.driver_id, [taken.pickup_id])
    return taken


def _add_customer(values: Data) -> int:
    customer = CustomerApi().add(dict(values))
    db.session.flush()
    return customer.id


def _add_place(actor: Actor, customer_id: int, values: Data) -> int:
    place = PlaceApi().add(values | {"customer_id": customer_id})
    db.session.flush()
    if place.lat is None:
        locate_some(actor, [place.id])
    return place.id


def _hire_skip(actor: Actor, order: PhoneOrder, customer_id: int, place_id: int) -> Taken:
    wanted = NewHire(
        customer_id=customer_id,
        pickup_place_id=place_id,
        service_id=order.service_id,
        date=order.date,
        note=order.note,
    )
    hire = order_skip(actor, wanted)
    db.session.expire(hire, ["jobs"])
    return Taken(
        customer_id=customer_id,
        pickup_place_id=place_id,
        pickup_id=hire.pickup_id,
        skip_hire_id=hire.id,
    )


def _order_service(actor: Actor, order: PhoneOrder, customer_id: int, place_id: int) -> Taken:
    wanted = NewOrder(
        customer_id=customer_id,
        pickup_place_id=place_id,
        service_id=order.service_id,
        date=order.date,
        quantity=order.quantity,
        is_express=order.is_express,
        note=order.note,
    )
    using = place_order(actor, wanted)
    db.session.expire(using, ["pickup"])
    return Taken(
        customer_id=customer_id,
        pickup_place_id=place_id,
        pickup_id=using.pickup_id,
        service_using_id=using.id,
    )
