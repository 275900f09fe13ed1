"""A driver's day as it stands now."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import joinedload, selectinload

from aso.dispatch.routes.models import Route
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.customers.models import CustomerPlace
from aso.records.customers.queries import same_link
from aso.records.services.models import Service
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.models import Weighing, is_of_shift_on

_IS_NOT_CANCELLED = Pickup.state != PickupState.CANCELLED


class DriverDay(NamedTuple):
    """What a route is known by."""

    driver_id: int
    day: date


def day_pickups(driver_id: int, day: date) -> Sequence[Pickup]:
    return _pickups(day, Pickup.driver_id == driver_id, _IS_NOT_CANCELLED)


def pickups_by_driver(driver_ids: Collection[int], day: date) -> dict[int | None, list[Pickup]]:
    """Each one's `day_pickups`."""
    found = defaultdict(list)
    for pickup in _pickups(day, Pickup.driver_id.in_(driver_ids), _IS_NOT_CANCELLED):
        found[pickup.driver_id].append(pickup)
    return found


def open_pickups(day: date) -> Sequence[Pickup]:
    """Every driver's, and those without one."""
    return _pickups(day, Pickup.state == PickupState.PLANNED)


def _pickups(day: date, *conditions: ColumnElement[bool]) -> Sequence[Pickup]:
    query = (
        select(Pickup)
        .where(Pickup.date == day, ~Pickup.is_withdrawn, *conditions)
        .options(
            joinedload(Pickup.pickup_place),
            joinedload(Pickup.customer),
            joinedload(Pickup.service).selectinload(Service.terms),
        )
        .order_by(Pickup.id)
    )
    return db.session.scalars(query).all()


@unscoped()
def weighings_by_driver(driver_ids: Collection[int], day: date) -> dict[int | None, list[Weighing]]:
    """With the next day's, which a night shift reaches."""
    query = select(Weighing).where(Weighing.driver_id.in_(driver_ids), is_of_shift_on(day))
    found = defaultdict(list)
    for weighing in db.session.scalars(query.order_by(Weighing.id)):
        found[weighing.driver_id].append(weighing)
    return found


def routes_by_driver(driver_ids: Collection[int], day: date) -> dict[int, Route]:
    query = select(Route).where(Route.driver_id.in_(driver_ids), Route.date == day)
    routes = db.session.scalars(query.options(selectinload(Route.stops)))
    return {route.driver_id: route for route in routes}


def stored_route(driver_id: int, day: date) -> Route | None:
    return db.session.scalar(select(Route).filter_by(driver_id=driver_id, date=day))


def revision_of(driver_id: int, day: date) -> int:
    route = stored_route(driver_id, day)
    return route.revision if route else 0


@unscoped()
def contact_phones(driver_id: int, day: date) -> dict[int, str]:
    """By pickup: whom to ring at its place."""
    query = (
        select(Pickup.id, CustomerPlace.contact_phone)
        .join(CustomerPlace, and_(*same_link(Pickup.customer_id, Pickup.pickup_place_id)))
        .where(Pickup.driver_id == driver_id, Pickup.date == day)
    )
    return {id: phone for id, phone in db.session.execute(query) if phone is not None}
