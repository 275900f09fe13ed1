"""The pickups that plans will make beyond the stored weeks."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from sqlalchemy import or_, select

from aso.core import clock
from aso.core.actor import DRIVER
from aso.core.database import db
from aso.core.days import DAY
from aso.core.models import named_like, table
from aso.core.scope import unscoped
from aso.customers.queries import is_served
from aso.pickups.models import PERIODIC, PLANNED, Pickup
from aso.plans.models import Plan
from aso.plans.schedule import Closures, due_dates
from aso.services.models import Service

_PLAN_COLUMNS = {
    "customerId": Plan.customer_id,
    "pickupPlaceId": Plan.pickup_place_id,
    "serviceId": Plan.service_id,
    "servicePlanId": Plan.id,
}
# What is true of every pickup that a plan has yet to make. It has no id, reason or note.
_UNMADE = {"kind": PERIODIC, "state": PLANNED}
_UNMADE_FLAGS = ("isExpress", "needsReview", "isWithdrawn", "isOverdue")
_CHECKED_PER_PICKUP = ("driverId", "isUnassigned", "q", "date", "quantity")


@unscoped()
def projected_counts(asked: dict[str, Any], first: date, last: date) -> Counter[date]:
    """`asked` holds the parsed filters of `pickups`, with the caller's own rows among them."""
    counts: Counter[date] = Counter()
    if not _could_match(asked):
        return counts
    where = [
        Plan.generated_through < last,
        is_served(Plan),
        Plan.service_id.in_(select(Service.id).where(Service.needs_pickup)),
        *(column.in_(asked[name]) for name, column in _PLAN_COLUMNS.items() if name in asked),
    ]
    plans = db.session.scalars(select(Plan).where(*where)).all()
    if not plans:
        return counts
    closures, matches = Closures.stored(), _matcher(asked)
    stored_rule_dates, taken = _stored_beyond_horizon()
    for plan in plans:
        start = max(first, plan.generated_through + DAY)
        days = {
            day
            for rule_date, day in due_dates(plan, closures, start, last).items()
            if rule_date not in stored_rule_dates[plan.id] and matches(plan, rule_date, day)
        }
        counts.update(days - taken[plan.id])
    return counts


def _could_match(asked: dict[str, Any]) -> bool:
    for name in asked.keys() - _PLAN_COLUMNS.keys() - set(_CHECKED_PER_PICKUP):
        wanted = asked[name] if isinstance(asked[name], list) else [asked[name]]
        if (False if name in _UNMADE_FLAGS else _UNMADE.get(name)) not in wanted:
            return False
    return True


def _matcher(asked: dict[str, Any]) -> Callable[[Plan, date, date], bool]:
    users = table("ab_user").c
    drivers = set(db.session.scalars(select(users.id).where(users.role == DRIVER, users.active)))
    named_plans: set[int] = set()
    named_drivers: set[int] = set()
    if words := asked.get("q"):
        named = (named_like(Plan.customer_id, "customers", words), named_like(Plan.pickup_place_id, "places", words))
        named_plans.update(db.session.scalars(select(Plan.id).where(or_(*named))))
        named_drivers.update(db.session.scalars(select(users.id).where(named_like(users.id, "ab_user", words))))

    def matches(plan: Plan, rule_date: date, day: date) -> bool:
        driver_id = plan.driver_on(rule_date) if plan.driver_on(rule_date) in drivers else None
        return (
            driver_id in asked.get("driverId", [driver_id])
            and asked.get("isUnassigned", driver_id is None) == (driver_id is None)
            and day in asked.get("date", [day])
            and ("quantity" not in asked or plan.terms_on(rule_date).quantity in asked["quantity"])
            and (not words or plan.id in named_plans or driver_id in named_drivers)
        )

    return matches if asked.keys() & set(_CHECKED_PER_PICKUP) else lambda *_: True


def _stored_beyond_horizon() -> tuple[dict[int, set[date | None]], dict[int, set[date]]]:
    """Pickups that a person or a closure moved. They are counted as stored, and must not be projected too."""
    rule_dates: dict[int, set[date | None]] = defaultdict(set)
    taken: dict[int, set[date]] = defaultdict(set)
    moved = select(Pickup.service_plan_id, Pickup.rule_date, Pickup.date).where(
        Pickup.date >= clock.today(), Pickup.date != Pickup.rule_date, ~Pickup.is_withdrawn
    )
    for plan_id, rule_date, day in db.session.execute(moved):
        rule_dates[plan_id or 0].add(rule_date)
        taken[plan_id or 0].add(day)
    return rule_dates, taken
