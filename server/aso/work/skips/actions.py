"""Ordering a skip and its jobs."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import conflict, invalid
from aso.foundation.core.scope import unscoped
from aso.records.customers.queries import is_served, require_link
from aso.records.services.models import Service
from aso.work.pickups.actions import edit_pickups
from aso.work.pickups.changes import NewPickup, PickupEdit, change_pickups, create_pickups
from aso.work.pickups.models import PickupKind, PickupState, SkipAction
from aso.work.pickups.reports import NewReport, report_state
from aso.work.skips.events import SkipHireChanged
from aso.work.skips.following import follow
from aso.work.skips.jobs import (
    delivery_among,
    is_open,
    jobs_of,
    last_brought,
    not_delivered,
    objection,
)
from aso.work.skips.models import SkipHire
from aso.work.usings.queries import may_order


@dataclass(frozen=True, kw_only=True)
class OwnRates:
    price: Maybe[Decimal | None] = UNSET
    delivery_price: Maybe[Decimal | None] = UNSET
    price_per_km: Maybe[Decimal | None] = UNSET
    distance_km: Maybe[Decimal | None] = UNSET
    price_per_tonne: Maybe[Decimal | None] = UNSET
    included_kg: Maybe[Decimal | None] = UNSET
    rent_per_day: Maybe[Decimal | None] = UNSET
    free_days: Maybe[int | None] = UNSET


@dataclass(frozen=True, kw_only=True)
class NewHire(OwnRates):
    customer_id: int
    pickup_place_id: int
    service_id: int
    date: dt.date
    skip_number: str | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class HireChange(OwnRates):
    date: Maybe[dt.date] = UNSET
    skip_number: Maybe[str | None] = UNSET
    note: Maybe[str | None] = UNSET


@dataclass(frozen=True, kw_only=True)
class NewJob:
    action: SkipAction
    date: dt.date
    # For the driver. By default the hire's.
    note: str | None = None


@unscoped()
def order_skip(actor: Actor, order: NewHire) -> SkipHire:
    service = db.session.get_one(Service, order.service_id)
    if not service.is_skip:
        raise invalid("serviceId", "notSkip")
    require_link(order.customer_id, order.pickup_place_id)
    _check_date(actor, order.date)
    if actor.is_customer and not may_order(order.customer_id, service, order.date):
        raise invalid("serviceId", "notOrderable")

    hire = SkipHire(**given(order))
    db.session.add(hire)
    db.session.flush()
    _add_job(actor, hire, NewJob(action=SkipAction.DELIVER, date=order.date))
    return hire


@unscoped()
def order_job(actor: Actor, hire: SkipHire, job: NewJob) -> int:
    """Gives the id of its pickup."""
    _check_date(actor, job.date)
    if hire.delivered_on is None:
        raise not_delivered()
    if hire.removed_on:
        raise conflict("SKIP_REMOVED", "This skip has been removed.")
    if job.action != SkipAction.REMOVE:
        _require_served(hire)
    _refuse_repeat(actor, hire, job)
    return _add_job(actor, hire, job)


@unscoped()
def change_hire(actor: Actor, hire: SkipHire, wanted: HireChange) -> None:
    if wanted.date is not UNSET:
        edit_pickups(actor, [delivery_among(jobs_of(hire.id))], PickupEdit(date=wanted.date))
    if wanted.skip_number is not UNSET:
        numbering = PickupEdit(skip_number=wanted.skip_number)
        change_pickups(actor, [(last_brought(jobs_of(hire.id)), numbering)])
    if wanted.note is not UNSET:
        # A job with a note of its own keeps it.
        alike = [job for job in jobs_of(hire.id) if is_open(job) and job.note == hire.note]
        edit_pickups(actor, alike, PickupEdit(note=wanted.note))
    set_fields(hire, given(wanted))
    publish(SkipHireChanged(actor, hire))


@unscoped()
def cancel_hire(actor: Actor, hire: SkipHire) -> None:
    if hire.delivered_on:
        raise conflict("SKIP_DELIVERED", "This skip has been delivered. Order its removal instead.")
    delivery = delivery_among(jobs_of(hire.id))
    if delivery.state != PickupState.CANCELLED:
        report_state(actor, delivery, NewReport(state=PickupState.CANCELLED))


def _check_date(actor: Actor, day: dt.date) -> None:
    if day < clock.today() and not actor.can(Permission.SCHEDULE):
        raise invalid("date", "inThePast")


def _require_served(hire: SkipHire) -> None:
    if not db.session.scalar(select(is_served(SkipHire)).where(SkipHire.id == hire.id)):
        raise conflict(
            "SKIP_NOT_SERVED",
            "Its customer, place or service is no longer active, so the skip can only be removed.",
        )


def _refuse_repeat(actor: Actor, hire: SkipHire, new: NewJob) -> None:
    """A customer asks for one thing at a time. The office may book several days ahead."""
    for job in jobs_of(hire.id):
        is_same = (job.skip_action, job.date) == (new.action, new.date)
        if is_open(job) and (is_same or actor.is_customer):
            raise conflict("SKIP_JOB_WAITING", "A job is already ordered for this skip.")


def _add_job(actor: Actor, hire: SkipHire, job: NewJob) -> int:
    pickup = NewPickup(
        kind=PickupKind.EXTRAORDINARY,
        customer_id=hire.customer_id,
        pickup_place_id=hire.pickup_place_id,
        service_id=hire.service_id,
        date=job.date,
        quantity=Decimal(1),
        driver_id=None,
        service_plan_id=None,
        note=job.note or hire.note,
        skip_hire_id=hire.id,
        skip_action=job.action,
        skip_number=hire.skip_number if job.action == SkipAction.DELIVER else None,
    )
    create_pickups(actor, [pickup])
    jobs = jobs_of(hire.id)
    added = max(jobs, key=lambda each: each.id)
    problem = objection(added, jobs)
    if problem:
        raise problem
    follow(hire, jobs)
    publish(SkipHireChanged(actor, hire, new_job_id=added.id))
    return added.id
