"""What a caller probably wants to order, and the days that suit the rounds."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.dispatch.routes.passing import round_passing
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day
from aso.foundation.core.geography import Point
from aso.money.charges.order_costs import QuoteRequest, quote
from aso.records.accounts.models import User
from aso.records.customers.models import CustomerPlace
from aso.records.fleet.lookup import active_fleet
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.plans.models import Plan
from aso.work.usings.costs import OrderCost

# Each weekday comes once after today.
_DAYS_AHEAD = 7 * DAY
_PICKUPS_COUNTED = 30


@dataclass(frozen=True)
class Usual:
    pickup_place_id: int | None = None
    service_id: int | None = None
    quantity: Decimal | None = None


@dataclass(frozen=True, kw_only=True)
class Wish:
    service_id: int
    quantity: Decimal
    customer_id: int | None = None
    pickup_place_id: int | None = None
    # Of a place that is not stored yet.
    lat: float | None = None
    lon: float | None = None


@dataclass(frozen=True, kw_only=True)
class OfferedDay:
    date: dt.date
    driver: User
    round_name: str | None
    detour_metres: int
    cost: OrderCost
    # They have a pickup of this service there on that day already.
    is_due_anyway: bool


def usual_order(customer_id: int, place_id: int | None) -> Usual:
    place_id = place_id or _only_place(customer_id)
    if place_id is None:
        return Usual()
    # The sum keeps SQLite off the customer's index, which for a city has a million rows.
    there = select(Pickup.service_id, Pickup.quantity).where(
        Pickup.pickup_place_id == place_id,
        Pickup.customer_id + 0 == customer_id,
        Pickup.date <= clock.today() + 4 * _DAYS_AHEAD,
        ~Pickup.is_withdrawn,
        Pickup.service.has(Service.is_active),
    )
    latest = db.session.execute(there.order_by(Pickup.date.desc()).limit(_PICKUPS_COUNTED)).all()
    if latest:
        (service_id, quantity), _ = Counter(latest).most_common(1)[0]
        return Usual(place_id, service_id, quantity)

    # A plan on call may have had no pickup yet.
    plans = select(Plan).filter_by(customer_id=customer_id, pickup_place_id=place_id)
    for plan in db.session.scalars(plans.order_by(Plan.id.desc())):
        if not plan.is_ended and plan.service.is_active:
            return Usual(place_id, plan.service_id, plan.current_terms.quantity)
    return Usual(place_id)


def _only_place(customer_id: int) -> int | None:
    linked = select(CustomerPlace.pickup_place_id).where(
        CustomerPlace.customer_id == customer_id, CustomerPlace.pickup_place.has(Place.is_active)
    )
    ids = db.session.scalars(linked.limit(2)).all()
    return ids[0] if len(ids) == 1 else None


def offered_days(actor: Actor, wish: Wish) -> list[OfferedDay]:
    """From tomorrow. Today's trucks are out, so an order for today is the dispatcher's to place."""
    point = _point_of(wish)
    service = db.session.get_one(Service, wish.service_id)
    if point is None or service.is_skip or not service.needs_pickup:
        return []
    fleet = active_fleet()
    offered = []
    for day in each_day(clock.today() + DAY, clock.today() + _DAYS_AHEAD):
        passing = round_passing(day, fleet, point, wish.service_id, wish.quantity)
        if passing is None:
            continue
        order = QuoteRequest(
            service_id=wish.service_id,
            quantity=wish.quantity,
            is_express=False,
            customer_id=wish.customer_id,
            pickup_place_id=wish.pickup_place_id,
            date=day,
        )
        offered.append(
            OfferedDay(
                date=day,
                driver=db.session.get_one(User, passing.driver_id),
                round_name=passing.round_name,
                detour_metres=passing.detour_metres,
                cost=quote(actor, order),
                is_due_anyway=_is_due(wish, day),
            )
        )
    return offered


def _point_of(wish: Wish) -> Point | None:
    site = db.session.get_one(Place, wish.pickup_place_id) if wish.pickup_place_id else wish
    return None if site.lat is None or site.lon is None else (site.lat, site.lon)


def _is_due(wish: Wish, day: dt.date) -> bool:
    there = select(Pickup.customer_id, Pickup.service_id).where(
        Pickup.pickup_place_id == wish.pickup_place_id,
        Pickup.date == day,
        is_among(PickupState.PLANNED),
        ~Pickup.is_withdrawn,
    )
    found = db.session.execute(there)
    return any(tuple(row) == (wish.customer_id, wish.service_id) for row in found)
