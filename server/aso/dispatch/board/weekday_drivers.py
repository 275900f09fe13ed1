"""Reading and writing the drivers that plans have for single weekdays."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.work.plans.changes import PlanEdit, store_edits
from aso.work.plans.models import Plan
from aso.work.plans.snapshots import plan_snapshots

# By the weekday's number, as text.
WeekdayDrivers = dict[str, int]


def weekday_drivers_of(plan_ids: Sequence[int]) -> dict[int, WeekdayDrivers]:
    rows = db.session.execute(select(Plan.id, Plan.weekday_drivers).where(Plan.id.in_(plan_ids)))
    return dict(rows.all())


def set_weekday_drivers(actor: Actor, by_plan: Mapping[int, WeekdayDrivers]) -> None:
    plans = plan_snapshots(by_plan.keys()).values()
    edits = [PlanEdit(plan, plan.replacing(weekday_drivers=by_plan[plan.id])) for plan in plans]
    store_edits(actor, edits)
