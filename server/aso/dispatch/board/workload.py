"""What drivers' work costs as it stands, and what one more stop would add."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import select

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day import Day
from aso.dispatch.routes.sequencing import ordered_route
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.foundation.web.schemas import Data
from aso.planner.driving import Drive, cheapest_gap
from aso.records.accounts.models import User
from aso.records.fleet.queries import absent_on
from aso.work.pickups.models import Pickup


def present_drivers(day: date) -> Sequence[User]:
    present = User.can_drive, User.id.not_in(absent_on(day))
    return db.session.scalars(select(User).where(*present).order_by(User.name_key)).all()


def as_it_stands(crews: Sequence[Crew]) -> Data:
    """Each stored order of stops, with those that it lacks fitted in."""
    routes = [ordered_route(crew, crew.route.pickup_ids) for crew in crews if crew.pickups]
    totals = {
        name: sum(getattr(route, name) for route in routes) for name in ("distance_m", "duration_s")
    }
    return totals | {"pickup_count": sum(len(crew.pickups) for crew in crews)}


def suggest_drivers(pickup: Pickup) -> list[Data]:
    """Those whose vehicle may carry it, by the minutes that it adds. An express stop goes first on
    the route.

    Drivers without a vehicle come last. Those who cannot make it are named only if nobody can.
    """
    drivers = present_drivers(pickup.date)
    crews = [Crew.of(driver.id, pickup.date) for driver in drivers]
    others = {
        crew.driver_id: [each for each in crew.open_pickups if each.id != pickup.id]
        for crew in crews
    }
    suggestions, unable = [], set()
    for driver, crew in zip(drivers, crews, strict=True):
        if crew.service_ids is None or pickup.service_id in crew.service_ids:
            day = Day(
                [replace(crew, service_ids=None)], [pickup, *others[driver.id]], {pickup.id: 0}
            )
            if day.faults[pickup.id]:
                suggestions.append(
                    {"driver_id": driver.id, "fullname": driver.name, "minutes": None}
                )
                continue
            if not _can_make(day, 0, 0):
                unable.add(driver.id)
            path, task = _path(day, 0, others[driver.id]), day.problem.tasks[0]
            detour, _ = cheapest_gap(
                day.problem, path[:2] if pickup.is_express else path, task.node
            )
            suggestions.append(
                {
                    "driver_id": driver.id,
                    "fullname": driver.name,
                    "minutes": round((detour + task.seconds) / 60),
                }
            )
    on_foot = {crew.driver_id for crew in crews if crew.vehicle is None}
    able = [each for each in suggestions if each["driver_id"] not in unable]
    if all(each["driver_id"] in on_foot for each in able):
        able = suggestions
    return sorted(able, key=lambda each: (each["driver_id"] in on_foot, each["minutes"] or 0))


def split_among(
    pickups: Sequence[Pickup], driver_ids: Sequence[int], when: date
) -> dict[int, list[int]]:
    """Each stop goes to whoever it takes least out of their way, until they have their share."""
    crews = [Crew.of(id, when) for id in driver_ids]
    theirs = [pickup for crew in crews for pickup in crew.open_pickups]
    day = Day(crews, [*pickups, *theirs], {pickup.id: 0 for pickup in theirs})
    paths = [_path(day, number, crew.open_pickups) for number, crew in enumerate(crews)]
    moving = [index for index, task in enumerate(day.problem.tasks) if task.pinned_to is None]
    on_shift = sum(truck.leaves < truck.back_by for truck in day.problem.trucks) or len(crews)
    share, given = -(-len(moving) // on_shift), [0] * len(crews)
    split: dict[int, list[int]] = defaultdict(list)

    def able(service_ids: set[int]) -> list[int]:
        found = [
            n
            for n, crew in enumerate(crews)
            if crew.service_ids is None or crew.service_ids >= service_ids
        ]
        if not found:
            raise invalid("toDriverIds", "cannotCarry")
        return found

    for index in moving:
        group, task = day.groups[index], day.problem.tasks[index]
        gaps = {
            number: cheapest_gap(day.problem, paths[number], task.node)
            for number in able(set(task.services))
        }
        number = min(
            gaps,
            key=lambda each: (not _can_make(day, each, index), given[each] >= share, gaps[each][0]),
        )
        paths[number].insert(gaps[number][1] + 1, task.node)
        given[number] += 1
        split[driver_ids[number]] += [pickup.id for pickup in group]
    for pickup in (pickup for pickup in pickups if day.faults[pickup.id]):
        split[driver_ids[min(able({pickup.service_id}), key=given.__getitem__)]].append(pickup.id)
    return split


def _can_make(day: Day, number: int, task: int) -> bool:
    """Whether the stop alone fits that crew's vehicle and shift."""
    return Drive.start(day.problem, day.problem.trucks[number]).collect(task).finish().is_valid


def _path(day: Day, number: int, pickups: Sequence[Pickup]) -> list[int]:
    """The nodes that a crew has yet to pass, in its stored order, with the rest fitted in."""
    truck, stop_of = day.problem.trucks[number], day.crews[number].route.stop_of
    path = [truck.start, truck.end]
    # By the position of its stored stop, or None, and its node.
    visits = {
        (
            stop_of.get(pickup.id),
            day.node((pickup.pickup_place.lat or 0, pickup.pickup_place.lon or 0)),
        )
        for pickup in pickups
        if not day.faults[pickup.id]
    }
    path[1:1] = [node for _, node in sorted(visit for visit in visits if visit[0] is not None)]
    for node in sorted(node for position, node in visits if position is None):
        path.insert(cheapest_gap(day.problem, path, node)[1] + 1, node)
    return path
