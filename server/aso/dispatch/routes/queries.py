"""A driver's day as it stands now."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import joinedload

from aso.dispatch.routes.models import Route
from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.customers.models import CustomerPlace
from aso.records.customers.queries import same_link
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.models import Weighing


def day_pickups(driver_id: int, day: date) -> Sequence[Pickup]:
    return _pickups(day, Pickup.driver_id == driver_id, Pickup.state != PickupState.CANCELLED)


def open_pickups(day: date) -> Sequence[Pickup]:
    return _pickups(day, Pickup.state == PickupState.PLANNED)


def _pickups(day: date, *where: ColumnElement[bool]) -> Sequence[Pickup]:
    related = (
        joinedload(relation) for relation in (Pickup.pickup_place, Pickup.customer, Pickup.service)
    )
    pickups = select(Pickup).where(Pickup.date == day, ~Pickup.is_withdrawn, *where)
    return db.session.scalars(pickups.options(*related).order_by(Pickup.id)).all()


@unscoped()
def weighings_of(driver_id: int, day: date) -> Sequence[Weighing]:
    return db.session.scalars(
        select(Weighing).filter_by(driver_id=driver_id, date=day).order_by(Weighing.id)
    ).all()


def stored_route(driver_id: int, day: date) -> Route | None:
    return db.session.scalar(select(Route).filter_by(driver_id=driver_id, date=day))


def revision_of(driver_id: int, day: date) -> int:
    route = stored_route(driver_id, day)
    return route.revision if route else 0


@unscoped()
def site_phones(driver_id: int, day: date) -> dict[int, str | None]:
    """By pickup."""
    is_theirs = and_(*same_link(Pickup.customer_id, Pickup.pickup_place_id))
    phones = select(Pickup.id, CustomerPlace.contact_phone).join(CustomerPlace, is_theirs)
    phones = phones.where(
        Pickup.driver_id == driver_id, Pickup.date == day, CustomerPlace.contact_phone.is_not(None)
    )
    return dict(db.session.execute(phones).all())


def is_open(pickups: Sequence[Pickup]) -> bool:
    return any(pickup.state == PickupState.PLANNED for pickup in pickups)
