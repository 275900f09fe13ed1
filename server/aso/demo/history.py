"""The made-up hauler's past: orders, and what its drivers reported."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random

from sqlalchemy import delete, select

from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, each_day
from aso.foundation.socket.models import Notification
from aso.records.accounts.logins import actor_of
from aso.records.accounts.models import User
from aso.records.customers.models import CustomerPlace
from aso.records.fleet.models import Vehicle
from aso.records.services.models import BillBy, Service
from aso.work.pickups.actions import assign_driver
from aso.work.pickups.models import FailureReason, Pickup, PickupState
from aso.work.pickups.reports import NewReport, report_states
from aso.work.pickups.snapshots import Snapshot, snapshots
from aso.work.rounds.lookup import Rounds
from aso.work.usings.actions import NewOrder, place_order


def seed_history(
    random: Random,
    start: date,
    trucks: list[Vehicle],
    links: list[CustomerPlace],
    services: list[Service],
) -> None:
    today = clock.today()
    orderable = [service for service in services if service.needs_pickup]
    days = [
        day
        for day in each_day(start, today + 10 * DAY)
        if day.isoweekday() < 6 and random.random() < 0.6
    ]
    by_weight = [service.id for service in services if service.bill_by == BillBy.WEIGHT]
    days += [today, today + DAY, today + 2 * DAY]
    # Rounds take the orders that are ahead, but for the last: it is express, and waits.
    for number, day in enumerate([*days, today]):
        link, service = (
            random.choice(links[:12] if day > today else links),
            random.choice([*orderable, *orderable[-1:] * 3]),
        )
        new_order = NewOrder(
            customer_id=link.customer_id,
            pickup_place_id=link.pickup_place_id,
            service_id=service.id,
            date=day,
            is_express=number == len(days) or (random.random() < 0.1 and day < today),
        )
        order = place_order(SYSTEM, new_order)
        if order.pickup_id and day < today:
            truck = random.choice([each for each in trucks if service.id in each.service_ids])
            assign_driver(SYSTEM, truck.driver_id, [order.pickup_id])

    weighed = set(db.session.scalars(select(Pickup.id).where(Pickup.service_id.in_(by_weight))))
    rounds = Rounds.since(start)
    for truck in trucks:
        driver = db.session.get_one(User, truck.driver_id)
        past = snapshots(Pickup.driver_id == driver.id, Pickup.date < today, ~Pickup.is_withdrawn)
        # The last stop of one driver's yesterday is left open, so that something is overdue.
        past = sorted(past, key=lambda pickup: pickup.date)[: -1 if truck is trucks[1] else None]
        reports = [
            (pickup, made_up_report(random, _time_of(random, pickup, rounds), pickup.id in weighed))
            for pickup in past
        ]
        report_states(actor_of(driver), reports)
    db.session.execute(delete(Notification))


def _time_of(random: Random, pickup: Snapshot, rounds: Rounds) -> datetime:
    """In the order of its round, and an order last."""
    share = 1.0
    if pickup.service_plan_id and pickup.rule_date:
        dated = rounds.round_of(pickup.service_plan_id, pickup.rule_date)
        assert dated, "Every plan of the demo that has days has a round."
        order = dated.lineup.service_plan_ids
        share = order.index(pickup.service_plan_id) / len(order)
    minutes = round(380 * share) + random.randrange(5)
    return clock.instant_of(pickup.date, time(6, 15)) + timedelta(minutes=minutes)


def made_up_report(random: Random, at: datetime, is_weighed: bool) -> NewReport:
    if random.random() < 0.01:
        reason = FailureReason(random.choice(["blocked", "notOut", "locked", "contaminated"]))
        return NewReport(state=PickupState.FAILED, at=at, received_at=at, reason=reason)
    weight_kg = Decimal(random.randrange(80, 900, 5)) if is_weighed else None
    return NewReport(state=PickupState.DONE, at=at, received_at=at, weight_kg=weight_kg)
