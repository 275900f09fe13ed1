"""What is true of customers' pickups and orders.

The calendar feed and customer mail both read it here.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.customers.queries import is_served
from aso.work.calendar.projection import ProjectedDay, Projection, project
from aso.work.calendar.wanted import Wanted
from aso.work.pickups.models import FailureReason, Pickup, PickupState, SkipAction
from aso.work.plans.models import Plan
from aso.work.usings.models import Using

LOOKS_BACK = 31 * DAY
# Customers print the year, and a place may have one pickup in it.
KNOWN_AHEAD = 400 * DAY
# How far a closure may carry a projected pickup past the end of the period, for it still to count
# as moved.
_MARGIN = 62 * DAY
# Withdrawn since it was made, so nobody has ever expected it.
WAS_NEVER_DUE = Pickup.is_withdrawn & (Pickup.version == 1)
# Quicker than calling the enum, which a city's year of visits notices.
_STATES = {state.value: state for state in PickupState}


class Site(NamedTuple):
    """One customer's side of a place."""

    customer_id: int
    place_id: int


class Visit(NamedTuple):
    """A pickup, stored or projected, or an order that needs no trip, as its customer sees it."""

    service_id: int
    date: dt.date
    quantity: Decimal
    # A withdrawn pickup counts as cancelled.
    state: PickupState
    reason: FailureReason | None = None
    # Only a periodic pickup has one.
    rule_date: dt.date | None = None
    # Only an order has these.
    order_id: int | None = None
    own_price: Decimal | None = None
    is_express: bool = False
    skip_action: SkipAction | None = None


class StoredVisit(NamedTuple):
    site: Site
    key: str
    visit: Visit
    pickup_id: int
    version: int


# By a key that a visit keeps when it moves, and when a projected one comes to be stored.
Visits = dict[str, Visit]


def visits_at(sites: Sequence[Site], through: dt.date) -> dict[Site, Visits]:
    """From a month ago. Plans are projected up to the rule date `through`."""
    customer_ids = list({site.customer_id for site in sites})
    place_ids = list({site.place_id for site in sites})
    found: dict[Site, Visits] = defaultdict(dict)

    # Naming the customers too would lead SQLite through all of a city's pickups.
    for stored in stored_visits(Pickup.pickup_place_id.in_(place_ids)):
        found[stored.site][stored.key] = stored.visit
    for site, key, visit in orders_without_trip(customer_ids, Using.pickup_place_id.in_(place_ids)):
        found[site][key] = visit
    projected = projected_visits(customer_ids, through, Plan.pickup_place_id.in_(place_ids))
    for site, key, visit in projected:
        # It replaces only a withdrawn pickup, which will come back when the stored weeks reach its
        # day.
        found[site][key] = visit
    return {site: found[site] for site in sites}


def stored_visits(*where: ColumnElement[bool]) -> Iterator[StoredVisit]:
    rows = (
        select(
            Pickup.id,
            Pickup.version,
            Pickup.customer_id,
            Pickup.pickup_place_id,
            Pickup.service_id,
            Pickup.service_plan_id,
            Pickup.service_using_id,
            Pickup.rule_date,
            Pickup.date,
            Pickup.quantity,
            Pickup.state,
            Pickup.reason,
            Pickup.is_express,
            Pickup.is_withdrawn,
            Pickup.skip_action,
            Using.price,
        )
        .outerjoin(Using, Using.id == Pickup.service_using_id)
        .where(*where, Pickup.date >= clock.today() - LOOKS_BACK, ~WAS_NEVER_DUE)
    )
    for row in db.session.execute(rows):
        visit = Visit(
            service_id=row.service_id,
            date=row.date,
            quantity=row.quantity,
            state=PickupState.CANCELLED if row.is_withdrawn else row.state,
            reason=row.reason,
            rule_date=row.rule_date,
            order_id=row.service_using_id,
            own_price=row.price,
            is_express=row.is_express,
            skip_action=row.skip_action,
        )
        if row.rule_date:
            key = _plan_key(row.service_plan_id, row.rule_date)
        elif row.skip_action:
            key = f"skipJob:{row.id}"
        else:
            key = order_key(row.service_using_id)
        site = Site(row.customer_id, row.pickup_place_id)
        yield StoredVisit(site=site, key=key, visit=visit, pickup_id=row.id, version=row.version)


def visit_of_order(order: Using) -> Visit:
    return Visit(
        service_id=order.service_id,
        date=order.date,
        quantity=order.quantity,
        state=PickupState.CANCELLED if order.is_cancelled else PickupState.PLANNED,
        order_id=order.id,
        own_price=order.price,
        is_express=order.is_express,
    )


def visit_from(
    service_id: int,
    day: str,
    quantity: str,
    state: str,
    reason: str | None,
    rule_date: str | None,
    order_id: int | None,
    own_price: str | None,
    is_express: bool,
    skip_action: str | None = None,
) -> Visit:
    """A visit that was kept as a JSON array."""
    return Visit(
        service_id=service_id,
        date=dt.date.fromisoformat(day),
        quantity=Decimal(quantity),
        state=_STATES[state],
        reason=FailureReason(reason) if reason else None,
        rule_date=dt.date.fromisoformat(rule_date) if rule_date else None,
        order_id=order_id,
        own_price=None if own_price is None else Decimal(own_price),
        is_express=is_express,
        skip_action=SkipAction(skip_action) if skip_action else None,
    )


def order_key(order_id: int) -> str:
    return f"order:{order_id}"


def _plan_key(plan_id: int, rule_date: dt.date) -> str:
    return f"plan:{plan_id}:{rule_date}"


def orders_without_trip(
    customer_ids: list[int], *where: ColumnElement[bool]
) -> Iterator[tuple[Site, str, Visit]]:
    orders = select(Using, is_served(Using)).where(
        Using.customer_id.in_(customer_ids),
        *where,
        Using.state.is_(None),
        Using.date >= clock.today() - LOOKS_BACK,
    )
    for order, is_still_served in db.session.execute(orders):
        visit = visit_of_order(order)
        if not is_still_served and order.date > clock.today():
            visit = visit._replace(state=PickupState.CANCELLED)
        yield Site(order.customer_id, order.pickup_place_id), order_key(order.id), visit


def projected_visits(
    customer_ids: list[int], through: dt.date, *where: ColumnElement[bool]
) -> Iterator[tuple[Site, str, Visit]]:
    site_of = sites_of_plans(Plan.customer_id.in_(customer_ids), *where)
    projection = project_through(Wanted(plan_ids=list(site_of)), through)
    return visits_on(projection.days, site_of)


def sites_of_plans(*where: ColumnElement[bool]) -> dict[int, Site]:
    plans = select(Plan.id, Plan.customer_id, Plan.pickup_place_id).where(*where)
    return {row.id: Site(row.customer_id, row.pickup_place_id) for row in db.session.execute(plans)}


def project_through(wanted: Wanted, through: dt.date, budget: int | None = None) -> Projection:
    """Up to that rule date."""
    projection = project(
        wanted,
        first=clock.today() - LOOKS_BACK,
        last=through + _MARGIN,
        with_drivers=False,
        budget=budget,
    )
    days = [day for day in projection.days if day.rule_date <= through]
    return Projection(days, projection.last)


def visits_on(
    days: Sequence[ProjectedDay], site_of: dict[int, Site]
) -> Iterator[tuple[Site, str, Visit]]:
    for day in days:
        visit = Visit(
            service_id=day.service_id,
            date=day.date,
            quantity=day.quantity,
            state=PickupState.PLANNED,
            rule_date=day.rule_date,
        )
        for plan_id in day.plan_ids:
            yield site_of[plan_id], _plan_key(plan_id, day.rule_date), visit
