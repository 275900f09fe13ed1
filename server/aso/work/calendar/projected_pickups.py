"""Projected pickups one by one, for a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import joinedload, lazyload

from aso.foundation.core.database import batches, db
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.work.calendar.projection import ProjectedDay
from aso.work.plans.models import Plan


@dataclass(frozen=True)
class ProjectedPickup:
    service_plan_id: int
    date: date
    quantity: Decimal
    customer: Customer
    pickup_place: Place
    service: Service
    driver: User | None


@unscoped()
def page_of_pickups(days: Sequence[ProjectedDay], first: int, count: int) -> list[ProjectedPickup]:
    """By date, and then by the name of the place. Only the page's own plans are loaded."""
    place_keys = dict(
        db.session.execute(select(Plan.id, Place.name_key).join(Plan.pickup_place)).all()
    )

    def position(entry: tuple[ProjectedDay, int]) -> tuple[date, bytes, int]:
        day, plan_id = entry
        return day.date, place_keys[plan_id], plan_id

    entries = [(day, plan_id) for day in days for plan_id in day.plan_ids]
    entries.sort(key=position)
    page = entries[first : first + count]

    plans = _plans_with_names({plan_id for _, plan_id in page})
    named_drivers = select(User).where(User.id.in_({day.driver_id for day, _ in page} - {None}))
    drivers: dict[int | None, User] = {
        driver.id: driver for driver in db.session.scalars(named_drivers)
    }
    return [
        ProjectedPickup(
            service_plan_id=plan_id,
            date=day.date,
            quantity=day.quantity,
            customer=plans[plan_id].customer,
            pickup_place=plans[plan_id].pickup_place,
            service=plans[plan_id].service,
            driver=drivers.get(day.driver_id),
        )
        for day, plan_id in page
    ]


def _plans_with_names(ids: set[int]) -> dict[int, Plan]:
    loaders = (
        joinedload(Plan.customer),
        joinedload(Plan.pickup_place),
        joinedload(Plan.service),
        lazyload(Plan.terms),
    )
    plans = {}
    for batch in batches(list(ids)):
        for plan in db.session.scalars(select(Plan).where(Plan.id.in_(batch)).options(*loaders)):
            plans[plan.id] = plan
    return plans
