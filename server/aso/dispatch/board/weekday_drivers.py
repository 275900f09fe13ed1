"""Reading and writing the drivers that plans have for single weekdays."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import gathering, publish
from aso.work.plans.events import PlanChanged
from aso.work.plans.models import Plan

# By the weekday's number, as text.
WeekdayDrivers = dict[str, int]


def weekday_drivers_of(plan_ids: Sequence[int]) -> dict[int, WeekdayDrivers]:
    rows = db.session.execute(select(Plan.id, Plan.weekday_drivers).where(Plan.id.in_(plan_ids)))
    return dict(rows.all())


def set_weekday_drivers(actor: Actor, by_plan: Mapping[int, WeekdayDrivers]) -> None:
    for batch in batches(sorted(by_plan)):
        with gathering():
            for plan in db.session.scalars(select(Plan).where(Plan.id.in_(batch))):
                plan.weekday_drivers = by_plan[plan.id]
                publish(PlanChanged(actor, plan))
