"""How far a driver has got: the stops behind them, and what is on the truck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import select

from aso.dispatch.routes.drafts import RouteDraft, StopDraft, stop_for
from aso.dispatch.routes.loads import Load, collected_load, part_of
from aso.dispatch.routes.models import Part, StopKind
from aso.dispatch.routes.shifts import Shift
from aso.dispatch.routes.times import instant_at
from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.work.pickups.models import FailureReason, Pickup, PickupState, Report
from aso.work.weighings.models import Weighing
from aso.work.weighings.part_loads import Taken, units_in, units_taken


@dataclass(frozen=True)
class Progress:
    # The finished stops, and the unloadings between them.
    stops: Sequence[StopDraft]
    # What has been collected since the last unloading, and how much that is.
    aboard: Sequence[Pickup]
    load: Load
    is_full: bool


class _Finished(NamedTuple):
    """A pickup, or one of its loads."""

    at: datetime
    # Of its stop on the stored route.
    position: int | None
    pickup: Pickup
    part: Part | None = None

    @property
    def is_collected(self) -> bool:
        is_earlier_load = self.part is not None and not self.part.is_last
        return is_earlier_load or self.pickup.state == PickupState.DONE


def finished_stops(
    day: date,
    pickups: Sequence[Pickup],
    route: RouteDraft,
    taken: Mapping[int, Sequence[Taken]],
    weighed_at: Mapping[int, datetime],
) -> list[StopDraft]:
    """In the order of their reports. Two visits to one place stay two."""
    visits: dict[object, list[_Finished]] = defaultdict(list)
    for each in _in_order_of_reports(day, pickups, route, taken):
        own_stop = (each.pickup.id, each.part) if each.part or each.pickup.skip_action else None
        visits[each.pickup.pickup_place_id, each.position, own_stop].append(each)

    stops: list[StopDraft] = []
    for visited in visits.values():
        last = visited[-1]
        # An unloading counts as done once something is collected at the stop that follows it.
        # A skip truck had to run its errands even to find that it could do nothing.
        is_skip = last.pickup.skip_action is not None
        if last.position and (is_skip or any(each.is_collected for each in visited)):
            stops += _errands_before(route.stops[: last.position], stops)
        stops.append(stop_for([each.pickup for each in visited], eta=last.at, part=last.part))
        # After a skip or one of several loads, its ticket tells that too. It goes on from the site.
        is_weighed = last.pickup.id in weighed_at and weighed_at[last.pickup.id] >= last.at
        if (last.part or is_skip) and last.position is not None and is_weighed:
            following = route.stops[last.position + 1 : last.position + 2]
            stops += [
                each for each in following if each.kind == StopKind.DISPOSAL and each not in stops
            ]
    return stops


def _errands_before(earlier: Sequence[StopDraft], behind: Sequence[StopDraft]) -> list[StopDraft]:
    """Those that end `earlier`, but for the return of a skip that has not been taken."""
    errands = reversed(list(takewhile(lambda stop: stop.is_errand, reversed(earlier))))
    taken_ids = {id for stop in behind if stop.skips for id in stop.skips.pickup_ids}
    return [
        stop
        for stop in errands
        if stop not in behind and (stop.kind != StopKind.RETURN or stop.is_return_of(taken_ids))
    ]


def _in_order_of_reports(
    day: date, pickups: Sequence[Pickup], route: RouteDraft, taken: Mapping[int, Sequence[Taken]]
) -> list[_Finished]:
    positions = route.stop_positions()
    parts: dict[int, dict[int, Part]] = defaultdict(dict)
    for position, stop in enumerate(route.stops):
        if stop.part:
            parts[stop.pickup_ids[0]][position] = stop.part

    finished = []
    for pickup in pickups:
        if pickup.id in taken or pickup.id in parts:
            finished += _finished_loads(day, pickup, parts[pickup.id], taken.get(pickup.id, ()))
        elif pickup.reported_at:
            finished.append(_Finished(pickup.reported_at, positions.get(pickup.id), pickup))
    # A route that is closed from paper is reported all at once, so its stored order decides.
    last = len(route.stops)
    return sorted(
        finished, key=lambda each: (each.at, last if each.position is None else each.position)
    )


def _finished_loads(
    day: date, pickup: Pickup, stored: Mapping[int, Part], taken: Sequence[Taken]
) -> list[_Finished]:
    """`stored` are its parts on the route, by position."""
    positions = {part.before: position for position, part in stored.items()}
    collected = units_taken(taken)
    whole = max(units_in(pickup.quantity), collected + 1)
    loads = [
        (load.at, Part(load.before, load.units, whole))
        for load in taken
        if load.driver_id == pickup.driver_id and clock.day_of(load.at) >= day
    ]
    if pickup.reported_at:
        rest = [part for part in stored.values() if part.before >= collected]
        if pickup.state != PickupState.DONE or not rest:
            rest = [Part(collected, whole - collected, whole)]
        # Loads that nobody ticked off are over too.
        loads += [(pickup.reported_at, part) for part in rest]
    return [_Finished(at, positions.get(part.before), pickup, part) for at, part in loads]


def still_aboard(
    pickups: Sequence[Pickup], finished: Sequence[StopDraft], weighed_at: Mapping[int, datetime]
) -> list[tuple[Pickup, Load]]:
    """Waste is off the truck once the route has passed a disposal site, or a ticket covers it."""
    by_id = {pickup.id: pickup for pickup in pickups}
    aboard: list[tuple[Pickup, Load]] = []
    for stop in finished:
        if stop.kind == StopKind.DISPOSAL:
            aboard.clear()
        for pickup in map(by_id.__getitem__, stop.pickup_ids):
            is_done = pickup.state == PickupState.DONE
            part = stop.part
            # A ticket from before this load is for an earlier one.
            is_weighed = pickup.id in weighed_at and not (
                part and stop.eta and weighed_at[pickup.id] < stop.eta
            )
            if (is_done or (part and not part.is_last)) and not is_weighed:
                load = collected_load(pickup)
                aboard.append((pickup, part_of(load, part.units, part.whole) if part else load))
    return aboard


def is_reported_full(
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
