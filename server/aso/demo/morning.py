"""The demo's today, under way whenever it is opened: the trucks set off a while ago."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from random import Random

from sqlalchemy import delete, select

from aso.demo.facts import FACTS
from aso.demo.history import made_up_report
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.current import CurrentRoute, CurrentStop, current_route
from aso.dispatch.routes.loads import planned_load, total
from aso.dispatch.routes.models import Route
from aso.dispatch.routes.round_routes import follow_rounds
from aso.dispatch.routes.sequencing import ordered_route
from aso.dispatch.routes.storing import store_route
from aso.foundation.core import clock
from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db, transaction
from aso.foundation.socket.models import Notification
from aso.records.accounts.logins import actor_of
from aso.records.accounts.models import User
from aso.records.services.models import BillBy
from aso.work.pickups.models import Pickup
from aso.work.pickups.reports import report_states
from aso.work.pickups.snapshots import snapshots

UNDER_WAY = timedelta(minutes=90)
# So that each driver has something left to try.
STOPS_LEFT = 3


def seed_morning() -> None:
    random = Random(2027)
    today = clock.today()
    with _clock_at(max(clock.now() - UNDER_WAY, clock.instant_of(today, time.min))):
        follow_rounds(SYSTEM, today)
    with transaction():
        drivers = select(User).join(Route, Route.driver_id == User.id).where(Route.date == today)
        routes = {
            driver: current_route(driver.id, today)
            for driver in db.session.scalars(drivers.order_by(User.id)).all()
        }
        awaited = _customers_last_stop(routes.values())
        for driver, route in routes.items():
            _report_until_now(random, driver, route, awaited)
        _route_skip_trucks()
        db.session.execute(delete(Notification))


def _route_skip_trucks() -> None:
    """They have no rounds, and are about to set off."""
    today = clock.today()
    jobs = select(Pickup.driver_id).where(Pickup.date == today, Pickup.skip_hire_id.is_not(None))
    for driver_id in db.session.scalars(jobs.distinct()).all():
        assert driver_id
        store_route(SYSTEM, driver_id, today, ordered_route(Crew.of(driver_id, today), []))


def _customers_last_stop(routes: Iterable[CurrentRoute]) -> CurrentStop | None:
    """It stays open, so that the demo's customer has a truck to wait for."""
    customer_id = db.session.scalar(
        select(User.customer_id).filter_by(email=FACTS["customerLogin"]["email"])
    )
    theirs = [
        stop
        for route in routes
        for stop in route.stops
        if any(pickup.customer_id == customer_id for pickup in stop.pickups)
    ]
    return max(theirs, key=lambda stop: stop.planned_eta or clock.now(), default=None)


def _report_until_now(
    random: Random, driver: User, route: CurrentRoute, awaited: CurrentStop | None
) -> None:
    """Each crew has a pace of its own."""
    pace = random.uniform(0.9, 1.2)
    visits = [stop for stop in route.stops if stop.pickups]
    for stop in visits[: max(1, len(visits) - STOPS_LEFT)]:
        set_off_at = route.stops[0].planned_eta
        assert set_off_at
        assert stop.planned_eta
        work = timedelta(seconds=total(planned_load(each) for each in stop.pickups).seconds)
        at = set_off_at + pace * (stop.planned_eta + work - set_off_at)
        if at > clock.now() or stop is awaited:
            return
        weighed_ids = [each.id for each in stop.pickups if each.service.bill_by == BillBy.WEIGHT]
        reports = [
            (pickup, made_up_report(random, at, pickup.id in weighed_ids))
            for pickup in snapshots(Pickup.id.in_(stop.pickup_ids))
        ]
        report_states(actor_of(driver), reports)


@contextmanager
def _clock_at(instant: datetime) -> Iterator[None]:
    back = clock.now() - instant
    clock.set_to(instant)
    try:
        yield
    finally:
        clock.set_to(clock.now() + back)
