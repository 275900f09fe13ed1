"""The pickups that plans will make beyond the stored weeks."""

import datetime as dt
from collections import defaultdict
from collections.abc import Container, Hashable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import selectinload

from aso.foundation.core.database import batches, db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import named_like
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.customers.queries import is_served
from aso.records.services.models import Service
from aso.records.services.queries import bare
from aso.work.calendar.wanted import Wanted
from aso.work.pickups.models import Pickup
from aso.work.plans.models import Plan, Terms
from aso.work.plans.schedule import Closures, due_dates
from aso.work.rounds.lookup import Rounds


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


@dataclass
class _Stored:
    """A plan's pickups that a person or a closure moved out of the stored weeks, or into them.

    They are counted as stored, and must not be projected too.
    """

    rule_dates: set[date | None] = field(default_factory=set)
    days: set[date] = field(default_factory=set)


@dataclass(frozen=True)
class Projection:
    days: list[ProjectedDay]
    # No day up to this one is left out.
    last: dt.date


def projected_days(wanted: Wanted, first: date, last: date) -> list[ProjectedDay]:
    """It sees every plan, so `wanted` must keep a customer or a driver to their own."""
    return project(wanted, first, last).days


@unscoped()
def project(
    wanted: Wanted,
    first: date,
    last: date,
    *,
    with_drivers: bool = True,
    budget: int | None = None,
) -> Projection:
    """`budget` bounds days times different schedules. It looks less far ahead to keep to it."""
    where = _conditions_on_plans(wanted, last)
    if db.session.scalar(select(Plan.id).where(*where).limit(1)) is None:
        return Projection([], last)
    closures = Closures.stored()
    drivers = select(User.id).where(User.can_drive)
    active_drivers = set(db.session.scalars(drivers)) if with_drivers else set()
    matcher = _Matcher(wanted)
    stored = _stored_beyond_horizon()
    # How plans differed before the earliest rule date that counts makes no difference.
    since = min([first, *(closed for closed, day in closures.moves if day >= first)])
    rounds = Rounds.since(since) if with_drivers else Rounds()
    alike = _alike_plans(
        where, closures, rounds, since, with_drivers, named=matcher.named_plans, on_their_own=stored
    )
    if budget and alike:
        last = first + min((last - first).days, budget // len(alike)) * DAY

    projected = []
    plans = select(Plan).where(Plan.generated_through < last)
    for batch in batches(list(alike)):
        for plan in db.session.scalars(plans.where(Plan.id.in_(batch))):
            due = due_dates(plan, closures, max(first, plan.generated_through + DAY), last)
            for day, rule_date in _one_a_day(due, stored.get(plan.id, _Stored())).items():
                driver_id = plan.driver_on(rule_date, rounds)
                projected_day = ProjectedDay(
                    plan_ids=alike[plan.id],
                    service_id=plan.service_id,
                    date=day,
                    rule_date=rule_date,
                    quantity=plan.terms_on(rule_date).quantity,
                    driver_id=driver_id if driver_id in active_drivers else None,
                )
                if matcher.matches(projected_day):
                    projected.append(projected_day)
    return Projection(projected, last)


def _conditions_on_plans(wanted: Wanted, last: date) -> list[ColumnElement[bool]]:
    where = [
        Plan.generated_through < last,
        is_served(Plan),
        Plan.service_id.in_(select(Service.id).where(Service.needs_pickup)),
    ]
    if wanted.customer_ids is not None:
        where.append(Plan.customer_id.in_(wanted.customer_ids))
    if wanted.place_ids is not None:
        where.append(Plan.pickup_place_id.in_(wanted.place_ids))
    if wanted.service_ids is not None:
        where.append(Plan.service_id.in_(wanted.service_ids))
    if wanted.plan_ids is not None:
        where.append(Plan.id.in_(wanted.plan_ids))
    return where


def _one_a_day(due: dict[date, date], stored: _Stored) -> dict[date, date]:
    """Each day that gets a new pickup, and the rule date that stands for all those of the day."""

    def precedence(rule_date: date) -> tuple[bool, date]:
        """The day's own comes first, and then the earliest."""
        return due[rule_date] != rule_date, rule_date

    rule_date_of: dict[date, date] = {}
    for rule_date in sorted(due, key=precedence):
        day = due[rule_date]
        if day not in stored.days and rule_date not in stored.rule_dates:
            rule_date_of.setdefault(day, rule_date)
    return rule_date_of


def _alike_plans(
    where: list[ColumnElement[bool]],
    closures: Closures,
    rounds: Rounds,
    since: date,
    with_drivers: bool,
    named: Container[int],
    on_their_own: Container[int | None],
) -> dict[int, list[int]]:
    """One plan of each schedule, and all that it stands for.

    A city's thousands have a few hundred.
    """
    drivers = [Plan.driver_id, cast(Plan.weekday_drivers, Text)] if with_drivers else []
    # A row for each of a plan's terms. JSON is compared as text, which spares parsing it.
    rows = (
        select(
            Plan.id,
            Plan.pickup_place_id,
            Plan.valid_from,
            Terms.effective_from,
            cast(Terms.rules, Text),
            Terms.quantity,
            Plan.valid_to,
            Plan.generated_through,
            Plan.service_id,
            cast(Plan.pauses, Text),
            *drivers,
        )
        .join(Terms)
        .where(*where)
        .order_by(Terms.effective_from)
    )
    schedules: dict[int, list[Hashable]] = {}
    for id, place_id, valid_from, effective_from, *facts in db.session.execute(rows):
        if id in schedules and effective_from > since:
            schedules[id] += [effective_from, *facts]
            continue
        # These terms are the plan's first, or have replaced all the earlier ones.
        own_id = id if id in on_their_own else None
        # Places matter only where a closure names them.
        closed_place_id = place_id if place_id in closures.place_ids else None
        schedules[id] = [own_id, closed_place_id, id in named, max(valid_from, since), *facts]
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for id, schedule in schedules.items():
        in_rounds = [(dated.id, dated.first_day) for dated in rounds.of_plan(id)]
        groups[(*schedule, *in_rounds)].append(id)
    return {ids[0]: ids for ids in groups.values()}


class _Matcher:
    """The filters that SQL cannot apply to plans, since a plan's pickups differ in them."""

    def __init__(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self.named_plans: set[int] = set()
        self._named_drivers: set[int] = set()
        self._services: dict[int, Service] = {}
        if wanted.words:
            by_customer = named_like(Plan.customer_id, "customers", wanted.words)
            by_place = named_like(Plan.pickup_place_id, "places", wanted.words)
            plans = select(Plan.id).where(by_customer | by_place)
            drivers = select(User.id).where(named_like(User.id, "ab_user", wanted.words))
            self.named_plans = set(db.session.scalars(plans))
            self._named_drivers = set(db.session.scalars(drivers))
        if wanted.waste_code:
            services = db.session.scalars(select(Service).options(selectinload(Service.terms)))
            self._services = {service.id: service for service in services}

    def matches(self, day: ProjectedDay) -> bool:
        wanted = self._wanted
        if wanted.driver_ids is not None and day.driver_id not in wanted.driver_ids:
            return False
        if wanted.is_unassigned is not None and wanted.is_unassigned != (day.driver_id is None):
            return False
        if wanted.dates is not None and day.date not in wanted.dates:
            return False
        if wanted.quantities is not None and day.quantity not in wanted.quantities:
            return False
        if wanted.waste_code and self._code_of(day) != bare(wanted.waste_code):
            return False
        if wanted.words:
            # Plans that are alike are all named, or none is.
            return day.plan_ids[0] in self.named_plans or day.driver_id in self._named_drivers
        return True

    def _code_of(self, day: ProjectedDay) -> str:
        return bare(self._services[day.service_id].terms_on(day.date).waste_code)


def _stored_beyond_horizon() -> dict[int | None, _Stored]:
    """By the ids of their plans."""
    horizon = db.session.scalar(select(func.min(Plan.generated_through)))
    # One that a closure brought into the stored weeks is still stored once that closure is gone.
    own_horizon = (
        select(Plan.generated_through).where(Plan.id == Pickup.service_plan_id).scalar_subquery()
    )
    moved = select(Pickup.service_plan_id, Pickup.rule_date, Pickup.date).where(
        (Pickup.date != Pickup.rule_date) | (Pickup.rule_date > own_horizon), ~Pickup.is_withdrawn
    )
    # Each half has an index, which the two as one condition would not.
    falls_later = moved.where(Pickup.date > horizon)
    is_due_later = moved.where(
        Pickup.service_plan_id.in_(select(Plan.id)), Pickup.rule_date > horizon
    )
    stored: dict[int | None, _Stored] = defaultdict(_Stored)
    for plan_id, rule_date, day in db.session.execute(falls_later.union(is_due_later)):
        stored[plan_id].rule_dates.add(rule_date)
        stored[plan_id].days.add(day)
    return stored
