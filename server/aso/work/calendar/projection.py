"""The pickups that plans will make beyond the stored weeks."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Text, cast, func, or_, select
from sqlalchemy.orm import selectinload

from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import named_like
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.customers.queries import is_served
from aso.records.services.models import Service
from aso.records.services.queries import bare
from aso.work.pickups.models import Pickup, PickupKind, PickupState
from aso.work.plans.models import Plan, Terms
from aso.work.plans.schedule import Closures, due_dates

_PLAN_COLUMNS = {
    "customerId": Plan.customer_id,
    "pickupPlaceId": Plan.pickup_place_id,
    "serviceId": Plan.service_id,
    "servicePlanId": Plan.id,
}
# What is true of every pickup that a plan has yet to make. It has no id, reason or note.
_UNMADE = {"kind": PickupKind.PERIODIC, "state": PickupState.PLANNED}
_UNMADE_FLAGS = (
    "isExpress",
    "needsReview",
    "isWithdrawn",
    "isOverdue",
    "isPinned",
    "isClosed",
    "isInvoiced",
)
_CHECKED_PER_PICKUP = ("driverId", "isUnassigned", "q", "date", "quantity", "wasteCode")


@dataclass(frozen=True)
class ProjectedDay:
    """A day on which these plans, whose schedules are alike, will each make a pickup."""

    plan_ids: list[int]
    service_id: int
    date: dt.date
    # The date of the plans' rules that it stands for.
    rule_date: dt.date
    quantity: Decimal
    driver_id: int | None


@unscoped()
def projected_days(asked: dict[str, Any], first: date, last: date) -> list[ProjectedDay]:
    """`asked` holds the parsed filters of `pickups`, with the caller's own rows among them."""
    if not _could_match(asked):
        return []
    where = [
        Plan.generated_through < last,
        is_served(Plan),
        Plan.service_id.in_(select(Service.id).where(Service.needs_pickup)),
        *(column.in_(asked[name]) for name, column in _PLAN_COLUMNS.items() if name in asked),
    ]
    if db.session.scalar(select(Plan.id).where(*where).limit(1)) is None:
        return []
    closures, named_plans = Closures.stored(), _named_plans(asked.get("q"))
    drivers = set(db.session.scalars(select(User.id).where(User.can_drive)))
    matches = _matcher(asked, named_plans)
    stored_rule_dates, taken = _stored_beyond_horizon()
    alike = _alike_plans(where, closures, named_plans, stored_rule_dates.keys())
    projected: list[ProjectedDay] = []
    for batch in batches(list(alike)):
        for plan in db.session.scalars(select(Plan).where(Plan.id.in_(batch))):
            due = due_dates(plan, closures, max(first, plan.generated_through + DAY), last)
            # Of the rule dates that fall on one day, the day's own comes first and stands for all.
            days: dict[date, ProjectedDay] = {}
            for rule_date, day in sorted(
                due.items(), key=lambda entry: (entry[0] != entry[1], entry[0])
            ):
                if (
                    day not in days
                    and day not in taken[plan.id]
                    and rule_date not in stored_rule_dates[plan.id]
                ):
                    driver_id = plan.driver_on(rule_date)
                    days[day] = ProjectedDay(
                        plan_ids=alike[plan.id],
                        service_id=plan.service_id,
                        date=day,
                        rule_date=rule_date,
                        quantity=plan.terms_on(rule_date).quantity,
                        driver_id=driver_id if driver_id in drivers else None,
                    )
            projected += filter(matches, days.values())
    return projected


def _alike_plans(
    where: list[Any], closures: Closures, named: set[int], special: Container[int]
) -> dict[int, list[int]]:
    """One plan of each schedule, and all that it stands for.

    A city's thousands have a few hundred.
    """
    timing = Plan.valid_from, Plan.valid_to, Plan.generated_through, Plan.service_id, Plan.driver_id
    texts = (cast(column, Text) for column in (Plan.pauses, Plan.weekday_drivers, Terms.rules))
    rows = select(
        Plan.id, Plan.pickup_place_id, *timing, *texts, Terms.effective_from, Terms.quantity
    )
    schedules: dict[int, tuple[Any, ...]] = {}
    for id, place_id, *facts in db.session.execute(
        rows.join(Terms).where(*where).order_by(Terms.effective_from)
    ):
        own = id in special and id, place_id in closures.place_ids and place_id, id in named
        schedules[id] = (*schedules.get(id, own), *facts)
    groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for id, schedule in schedules.items():
        groups[schedule].append(id)
    return {ids[0]: ids for ids in groups.values()}


def _named_plans(words: str | None) -> set[int]:
    if not words:
        return set()
    named = (
        named_like(Plan.customer_id, "customers", words),
        named_like(Plan.pickup_place_id, "places", words),
    )
    return set(db.session.scalars(select(Plan.id).where(or_(*named))))


def _could_match(asked: dict[str, Any]) -> bool:
    for name in asked.keys() - _PLAN_COLUMNS.keys() - set(_CHECKED_PER_PICKUP):
        wanted = asked[name] if isinstance(asked[name], list) else [asked[name]]
        if (False if name in _UNMADE_FLAGS else _UNMADE.get(name)) not in wanted:
            return False
    return True


def _matcher(asked: dict[str, Any], named_plans: set[int]) -> Callable[[ProjectedDay], bool]:
    named_drivers: set[int] = set()
    if words := asked.get("q"):
        named_drivers.update(
            db.session.scalars(select(User.id).where(named_like(User.id, "ab_user", words)))
        )
    services: dict[int, Service] = {}
    if code := asked.get("wasteCode"):
        services = {
            each.id: each
            for each in db.session.scalars(select(Service).options(selectinload(Service.terms)))
        }

    def matches(day: ProjectedDay) -> bool:
        return (
            day.driver_id in asked.get("driverId", [day.driver_id])
            and asked.get("isUnassigned", day.driver_id is None) == (day.driver_id is None)
            and day.date in asked.get("date", [day.date])
            and day.quantity in asked.get("quantity", [day.quantity])
            and (
                not code
                or bare(services[day.service_id].terms_on(day.date).waste_code) == bare(code)
            )
            and (not words or day.plan_ids[0] in named_plans or day.driver_id in named_drivers)
        )

    return matches if asked.keys() & set(_CHECKED_PER_PICKUP) else lambda _: True


def _stored_beyond_horizon() -> tuple[dict[int, set[date | None]], dict[int, set[date]]]:
    """Pickups that a person or a closure moved.

    They are counted as stored, and must not be projected too.
    """
    rule_dates: dict[int, set[date | None]] = defaultdict(set)
    taken: dict[int, set[date]] = defaultdict(set)
    horizon = db.session.scalar(select(func.min(Plan.generated_through)))
    # One that a closure brought into the stored weeks is still stored once that closure is gone.
    own_horizon = (
        select(Plan.generated_through).where(Plan.id == Pickup.service_plan_id).scalar_subquery()
    )
    moved = select(Pickup.service_plan_id, Pickup.rule_date, Pickup.date).where(
        (Pickup.date != Pickup.rule_date) | (Pickup.rule_date > own_horizon), ~Pickup.is_withdrawn
    )
    # Each half has an index, which the two as one condition would not.
    due_later = Pickup.service_plan_id.in_(select(Plan.id)) & (Pickup.rule_date > horizon)
    for plan_id, rule_date, day in db.session.execute(
        moved.where(Pickup.date > horizon).union(moved.where(due_later))
    ):
        rule_dates[plan_id or 0].add(rule_date)
        taken[plan_id or 0].add(day)
    return rule_dates, taken
