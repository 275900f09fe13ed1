"""What a caller asks about first. It reads only a few rows, however large the customer is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.records.customers.models import CustomerPlace
from aso.records.places.models import Place
from aso.work.pickups.models import Outcome, Photo, Pickup, PickupState, Report, is_among

PICKUPS_SHOWN = 4
MOST_PINS = 300
_IN_EFFECT = (Outcome.APPLIED, Outcome.PROVISIONAL, Outcome.ACCEPTED)


@dataclass(frozen=True)
class Visit:
    pickup: Pickup
    # Both are of the report that is in effect.
    photo_id: int | None = None
    note: str | None = None


@dataclass(frozen=True)
class Overview:
    last_visits: list[Visit]
    next_visits: list[Visit]
    place_count: int
    # The first of those that are located.
    places: Sequence[Place]


def overview_of(customer_id: int) -> Overview:
    today = clock.today()
    is_planned = is_among(PickupState.PLANNED)
    # A pickup that nobody has reported is part of the answer too.
    is_behind = (Pickup.date <= today) & ((Pickup.date < today) | ~is_planned)
    latest_first = [Pickup.date.desc(), Pickup.reported_at.desc().nulls_last()]
    last = _pickups(customer_id, is_behind, latest_first)
    ahead = _pickups(customer_id, (Pickup.date >= today) & is_planned, [Pickup.date])

    places = (
        select(Place)
        .join(CustomerPlace, CustomerPlace.pickup_place_id == Place.id)
        .where(CustomerPlace.customer_id == customer_id, Place.is_active)
    )
    return Overview(
        last_visits=[_as_reported(pickup) for pickup in last],
        next_visits=[Visit(pickup) for pickup in ahead],
        place_count=db.session.scalars(places.with_only_columns(func.count(Place.id))).one(),
        places=db.session.scalars(places.where(Place.lat.is_not(None)).limit(MOST_PINS)).all(),
    )


def _pickups(customer_id: int, when: ColumnElement[bool], order: list[Any]) -> Sequence[Pickup]:
    theirs = select(Pickup).where(Pickup.customer_id == customer_id, ~Pickup.is_withdrawn, when)
    return db.session.scalars(theirs.order_by(*order, Pickup.id).limit(PICKUPS_SHOWN)).all()


def _as_reported(pickup: Pickup) -> Visit:
    in_effect = select(Report).where(
        Report.pickup_id == pickup.id, Report.state == pickup.state, Report.outcome.in_(_IN_EFFECT)
    )
    report = db.session.scalar(in_effect.order_by(Report.id.desc()).limit(1))
    if report is None:
        return Visit(pickup)
    photo_id = db.session.scalar(select(func.min(Photo.id)).where(Photo.report_id == report.id))
    return Visit(pickup, photo_id=photo_id, note=report.note)
