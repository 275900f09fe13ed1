"""How far a driver has got: the stops behind them, and what is on the truck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from aso.dispatch.routes.drafts import RouteDraft, StopDraft, stop_for
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.shifts import Shift
from aso.dispatch.routes.times import instant_at
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.work.pickups.models import FailureReason, Pickup, PickupState, Report
from aso.work.weighings.models import Weighing


@dataclass(frozen=True)
class Progress:
    # The finished stops, and the unloadings between them.
    stops: Sequence[StopDraft]
    # What has been collected since the last unloading.
    aboard: Sequence[Pickup]
    is_full: bool


def progress_of(
    driver_id: int,
    day: date,
    shift: Shift,
    pickups: Sequence[Pickup],
    route: RouteDraft,
    weighings: Sequence[Weighing],
) -> Progress:
    stops = _finished_stops(pickups, route)
    return Progress(
        stops=stops,
        aboard=_still_aboard(pickups, stops, weighings),
        is_full=_is_reported_full(driver_id, day, shift, pickups, weighings),
    )


def _finished_stops(pickups: Sequence[Pickup], route: RouteDraft) -> list[StopDraft]:
    """In the order of their reports. Two visits to one place stay two."""
    positions = route.stop_positions()
    visits: dict[tuple[int, int | None], list[Pickup]] = defaultdict(list)
    for pickup in _in_order_of_reports(pickups, route):
        visits[pickup.pickup_place_id, positions.get(pickup.id)].append(pickup)

    stops = []
    for (_, position), visited in visits.items():
        # An unloading counts as done once something is collected at the stop that follows it.
        if position and any(pickup.state == PickupState.DONE for pickup in visited):
            previous = route.stops[position - 1]
            if previous.kind == StopKind.DISPOSAL:
                stops.append(previous)
        stops.append(stop_for(visited, eta=visited[-1].reported_at))
    return stops


def _in_order_of_reports(pickups: Sequence[Pickup], route: RouteDraft) -> list[Pickup]:
    # A route that is closed from paper is reported all at once, so its stored order decides.
    ranks = {pickup_id: rank for rank, pickup_id in enumerate(route.pickup_ids)}
    reported = [pickup for pickup in pickups if pickup.reported_at]
    reported.sort(key=lambda pickup: (pickup.reported_at, ranks.get(pickup.id, len(ranks))))
    return reported


def _still_aboard(
    pickups: Sequence[Pickup], finished_stops: Sequence[StopDraft], weighings: Sequence[Weighing]
) -> list[Pickup]:
    """Waste is off the truck once the route has passed a disposal site, or a ticket covers it."""
    ids: set[int] = set()
    for stop in finished_stops:
        if stop.kind == StopKind.DISPOSAL:
            ids.clear()
        ids.update(stop.pickup_ids)
    for weighing in weighings:
        ids.difference_update(weighing.pickup_ids)
    return [pickup for pickup in pickups if pickup.id in ids and pickup.state == PickupState.DONE]


def _is_reported_full(
    driver_id: int,
    day: date,
    shift: Shift,
    pickups: Sequence[Pickup],
    weighings: Sequence[Weighing],
) -> bool:
    """Whether the last report since the last weighing says that the truck is full.

    The driver's own reports count wherever their pickups have gone since. So do those that the
    office made for them.
    """
    since, until = instant_at(day, shift.own_time.start), instant_at(day, shift.own_time.stop)
    for weighing in weighings:
        if weighing.time:
            # A ticket gives only the minute.
            at = clock.instant_of(weighing.date, weighing.time) + timedelta(minutes=1)
            since = at if since < at <= until else since

    is_by_office = ~Report.author.has(role=Role.DRIVER)
    is_on_their_pickup = Report.pickup_id.in_([pickup.id for pickup in pickups])
    last_reason = (
        select(Report.reason)
        .where(
            (Report.author_id == driver_id) | (is_on_their_pickup & is_by_office),
            Report.at >= since,
            Report.at < until,
            Report.state != PickupState.PLANNED,
        )
        .order_by(Report.id.desc())
        .limit(1)
    )
    return db.session.scalar(last_reason) == FailureReason.TRUCK_FULL
