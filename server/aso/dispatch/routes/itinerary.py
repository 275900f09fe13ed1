"""The planner's visits as a route: stops with their times, and what is wrong at each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain

from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day_problem import DayProblem
from aso.dispatch.routes.drafts import (
    RouteDraft,
    StopDraft,
    by_place,
    return_stop,
    stop_at_depot,
    stop_for,
)
from aso.dispatch.routes.models import Part, SkipMoves, StopFault, StopKind
from aso.dispatch.routes.times import instant_at, seconds_at
from aso.planner.model import BringBack, Hours, Truck, Visit
from aso.planner.rules import arrival_with_break, share_of, start_after
from aso.work.pickups.models import Pickup


def route_from_visits(
    day: DayProblem, crew_index: int, visits: Sequence[Visit], unplaced: Sequence[Pickup]
) -> RouteDraft:
    """A crew's whole day: what is behind it, these visits, and last the `unplaced` pickups."""
    crew = day.crews[crew_index]
    truck = day.trucks[crew_index]
    behind = _stops_behind(crew, truck)
    nodes = [*(day.network.node(stop.point) for stop in behind), *(visit.node for visit in visits)]
    drives = day.network.drives_to(nodes)
    seconds = [drive.seconds for drive in drives]
    seconds_ahead = seconds[len(behind) :]
    visits = _timed_by_roads(day, truck, visits, seconds_ahead)
    if crew.progress.stops and all(visit.task is None for visit in visits):
        visits = _timed_from_last_report(visits, crew, truck)

    stops = _with_legs(behind, seconds)
    for stop in _with_legs(_stops_ahead(day, crew, truck, visits), seconds_ahead):
        if stops and _is_same_visit(day, crew, stops[-1], stop):
            stops[-1] = _joined(stops[-1], stop)
        else:
            stops.append(stop)
    stops = [_marked_if_far(day, stop) for stop in stops]
    stops += _unplaced_stops(day, unplaced)
    if all(stop.kind == StopKind.YARD for stop in stops):
        stops = []

    work_ahead = visits[-1].leaves - truck.leaves if visits else 0
    vehicle = crew.equipment.vehicle
    return RouteDraft(
        vehicle_id=vehicle.id if vehicle else None,
        stops=stops,
        distance_m=sum(drive.metres for drive in drives),
        duration_s=max(0, truck.worked + work_ahead),
        travel=day.network.travel.kind,
    )


def _timed_by_roads(
    day: DayProblem, truck: Truck, visits: Sequence[Visit], seconds: Sequence[int]
) -> list[Visit]:
    """On a large day the search may have reckoned with a longer way, through a hub."""
    timed = []
    time = truck.leaves
    for visit, driving in zip(visits, seconds, strict=True):
        time += driving
        if visit.break_seconds:
            time = arrival_with_break(truck, time)
        gain = max(0, visit.starts - start_after(_hours_of(day, visit), time))
        timed.append(replace(visit, starts=visit.starts - gain, leaves=visit.leaves - gain))
        time = timed[-1].leaves
    return timed


def _hours_of(day: DayProblem, visit: Visit) -> Hours:
    if visit.task is not None:
        return day.tasks[visit.task]
    if isinstance(visit.errand, BringBack):
        return visit.errand.home
    return Hours() if visit.site is None else day.sites[visit.site]


def _timed_from_last_report(visits: Sequence[Visit], crew: Crew, truck: Truck) -> Sequence[Visit]:
    """A crew with nothing left set off for home when it finished, not when the route is made."""
    finished_at = max(stop.eta for stop in crew.progress.stops if stop.pickup_ids and stop.eta)
    finished = seconds_at(crew.day, finished_at)
    if finished not in crew.shift.own_time:
        return visits
    idle = truck.leaves - finished
    return [
        replace(visit, starts=visit.starts - idle, leaves=visit.leaves - idle) for visit in visits
    ]


def _stops_behind(crew: Crew, truck: Truck) -> list[StopDraft]:
    stops = []
    if crew.equipment.yard:
        set_off_at = instant_at(crew.day, truck.leaves - truck.worked)
        stops.append(stop_at_depot(crew.equipment.yard, eta=set_off_at))
    stops += crew.progress.stops
    return stops


def _stops_ahead(
    day: DayProblem, crew: Crew, truck: Truck, visits: Sequence[Visit]
) -> list[StopDraft]:
    stops = []
    kg = truck.kg
    litres = truck.litres
    # By task, those of the visits so far.
    units: Counter[int] = Counter()
    for visit in visits:
        eta = instant_at(crew.day, visit.starts)
        fault = None
        if visit.task is not None:
            task = day.tasks[visit.task]
            if truck.slots:
                # It never takes on more than fits beside what it has.
                kg = litres = 0
            kg += share_of(task.kg, visit.units, task)
            litres += share_of(task.litres, visit.units, task)
            if kg > truck.max_kg or litres > truck.max_litres:
                fault = StopFault.OVERLOADED
            elif visit.starts > task.closes:
                fault = StopFault.LATE
            pickups = day.groups[visit.task]
            taken = day.units_taken(visit.task)
            part = Part(taken + units[visit.task], visit.units, whole=taken + task.units)
            units[visit.task] += visit.units
            stop = stop_for(pickups, eta=eta, fault=fault, break_s=visit.break_seconds)
            stops.append(stop if part.units == part.whole else replace(stop, part=part))
        elif visit.site is not None:
            kg = litres = 0
            if visit.starts > day.sites[visit.site].closes:
                fault = StopFault.LATE
            stop = stop_at_depot(day.depots[visit.site], eta=eta, fault=fault)
            stops.append(replace(stop, break_s=visit.break_seconds))
        elif visit.errand:
            stops.append(_stop_for_errand(day, crew, visit, eta))
        elif crew.equipment.yard:
            stop = stop_at_depot(crew.equipment.yard, eta=eta)
            stops.append(replace(stop, break_s=visit.break_seconds))
    return stops


def _stop_for_errand(day: DayProblem, crew: Crew, visit: Visit, eta: datetime) -> StopDraft:
    errand = visit.errand
    if isinstance(errand, BringBack):
        jobs = chain(crew.pickups, *day.groups)
        stop = return_stop(next(job for job in jobs if job.id == errand.home.job), eta)
        fault = StopFault.LATE if visit.starts > errand.home.closes else None
        return replace(stop, fault=fault, break_s=visit.break_seconds)
    assert errand
    moves = SkipMoves(loaded=list(errand.loads), unloaded=list(errand.leaves))
    if day.yards:
        stop = stop_at_depot(day.yards[errand.yard], eta)
    else:
        stop = StopDraft(kind=StopKind.YARD, name="", lat=None, lon=None, eta=eta)
    return replace(stop, skips=moves, break_s=visit.break_seconds)


def _with_legs(stops: Sequence[StopDraft], seconds: Sequence[int]) -> list[StopDraft]:
    return [replace(stop, drive_s=each) for stop, each in zip(stops, seconds, strict=False)]


def _marked_if_far(day: DayProblem, stop: StopDraft) -> StopDraft:
    metres = day.network.far_from_road_m(stop.point)
    return stop if metres == stop.far_from_road_m else replace(stop, far_from_road_m=metres)


def _is_same_visit(day: DayProblem, crew: Crew, earlier: StopDraft, later: StopDraft) -> bool:
    """Work at one place in a row is one stop, with a few exceptions."""
    if earlier.part or later.part or earlier.skips or later.skips:
        return False
    if later.pickup_place_id is None or earlier.pickup_place_id != later.pickup_place_id:
        return False
    pickup_ids = [*earlier.pickup_ids, *later.pickup_ids]
    is_earlier_finished = not day.tasks_of(earlier.pickup_ids)
    if is_earlier_finished:
        # The truck has been there. Work that was not part of that stop means coming back.
        positions = crew.route.stop_positions()
        return len({positions.get(id) for id in pickup_ids}) <= 1
    # Stored stops that are to be kept stay two.
    return len({day.kept_stops[id] for id in pickup_ids if id in day.kept_stops}) <= 1


def _joined(earlier: StopDraft, later: StopDraft) -> StopDraft:
    return replace(
        earlier,
        pickup_ids=sorted([*earlier.pickup_ids, *later.pickup_ids]),
        fault=earlier.fault or later.fault,
        break_s=earlier.break_s + later.break_s,
    )


def _unplaced_stops(day: DayProblem, pickups: Sequence[Pickup]) -> list[StopDraft]:
    stops = []
    for at_place in by_place(pickups):
        fault = day.unroutable.get(at_place[0].id)
        stops.append(stop_for(at_place, eta=None, fault=StopFault(fault) if fault else None))
    return stops
