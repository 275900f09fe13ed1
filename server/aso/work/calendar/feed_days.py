"""What a large customer's feed lists: one entry for each day and service."""

import datetime as dt
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

import orjson
from sqlalchemy import case, func, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.records.customers.queries import is_served
from aso.work.calendar.feed_entries import MOST_ENTRIES
from aso.work.calendar.feed_subject import Subject, first_day
from aso.work.calendar.projection import Projection
from aso.work.calendar.visits import WAS_NEVER_DUE
from aso.work.pickups.models import Pickup, PickupState
from aso.work.usings.models import Using

# A city's year would be over the megabyte that some calendar apps take.
_AHEAD = dt.timedelta(days=120)


class ServiceDay(NamedTuple):
    customer_id: int
    date: dt.date
    service_id: int


@dataclass
class Totals:
    # Of the visits that are not cancelled.
    count: int = 0
    quantity: Decimal = Decimal(0)
    failed: int = 0
    cancelled: int = 0

    def add(self, state: PickupState, count: int, quantity: Decimal) -> None:
        if state == PickupState.CANCELLED:
            self.cancelled += count
            return
        self.count += count
        self.quantity += quantity
        if state == PickupState.FAILED:
            self.failed += count


class DayEntry(NamedTuple):
    # It rises with each change, or apps keep their older copy.
    sequence: int
    totals: Totals


DayEntries = dict[ServiceDay, DayEntry]


class _Group(NamedTuple):
    """Visits that are alike."""

    date: dt.date
    service_id: int
    state: PickupState
    visits: int
    quantity: Decimal


def list_days(subject: Subject, earlier: DayEntries) -> DayEntries:
    totals: dict[ServiceDay, Totals] = defaultdict(Totals)
    projection = subject.projection(_AHEAD)
    for group in chain(_stored(subject), _orders_without_trip(subject), _projected(projection)):
        day = ServiceDay(subject.customer_id, group.date, group.service_id)
        totals[day].add(group.state, group.visits, group.quantity)

    since = first_day()
    for day, entry in earlier.items():
        # A login may have been moved to another customer.
        is_theirs = day.customer_id == subject.customer_id
        if is_theirs and since <= day.date <= projection.last and day not in totals:
            totals[day] = Totals(cancelled=entry.totals.count + entry.totals.cancelled)

    entries = {}
    for day in _days_that_fit(list(totals)):
        known = earlier.get(day, DayEntry(0, totals[day]))
        has_changed = known.totals != totals[day]
        entries[day] = DayEntry(known.sequence + has_changed, totals[day])
    return entries


def pack_days(entries: DayEntries) -> bytes:
    rows = [(*day, entry.sequence, *astuple(entry.totals)) for day, entry in entries.items()]
    return zlib.compress(orjson.dumps(rows, default=str))


def unpack_days(packed: bytes | None) -> DayEntries:
    entries = {}
    for row in orjson.loads(zlib.decompress(packed)) if packed else ():
        customer_id, date, service_id, sequence, count, quantity, failed, cancelled = row
        day = ServiceDay(customer_id, dt.date.fromisoformat(date), service_id)
        entries[day] = DayEntry(sequence, Totals(count, Decimal(quantity), failed, cancelled))
    return entries


def _days_that_fit(days: list[ServiceDay]) -> list[ServiceDay]:
    """In order. If there are too many, the dates furthest from today are left out whole."""
    today = clock.today()
    distances = sorted(abs(day.date - today) for day in days)
    too_far = distances[MOST_ENTRIES] if len(days) > MOST_ENTRIES else dt.timedelta.max
    return sorted(day for day in days if abs(day.date - today) < too_far)


def _stored(subject: Subject) -> Iterator[_Group]:
    alike = Pickup.date, Pickup.service_id, Pickup.state, Pickup.is_withdrawn
    groups = (
        select(*alike, func.count(), func.sum(Pickup.quantity))
        .where(subject.rows_of(Pickup), Pickup.date >= first_day(), ~WAS_NEVER_DUE)
        .group_by(*alike)
    )
    for date, service_id, state, is_withdrawn, count, quantity in db.session.execute(groups):
        state = PickupState.CANCELLED if is_withdrawn else state
        yield _Group(date, service_id, state, count, quantity)


def _orders_without_trip(subject: Subject) -> Iterator[_Group]:
    is_off = Using.is_cancelled | (~is_served(Using) & (Using.date > clock.today()))
    orders = (
        select(Using.date, Using.service_id, case((is_off, 1), else_=0).label("is_off"))
        .add_columns(Using.quantity)
        .where(subject.rows_of(Using), Using.state.is_(None), Using.date >= first_day())
        .subquery()
    )
    alike = orders.c.date, orders.c.service_id, orders.c.is_off
    groups = select(*alike, func.count(), func.sum(orders.c.quantity)).group_by(*alike)
    for date, service_id, is_cancelled, count, quantity in db.session.execute(groups):
        state = PickupState.CANCELLED if is_cancelled else PickupState.PLANNED
        yield _Group(date, service_id, state, count, quantity)


def _projected(projection: Projection) -> Iterator[_Group]:
    for day in projection.days:
        count = len(day.plan_ids)
        yield _Group(day.date, day.service_id, PickupState.PLANNED, count, count * day.quantity)
