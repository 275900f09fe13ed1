"""One driver's route. It holds all of their pickups, also those that no plan would fit in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import takewhile

from aso.core.actor import Actor
from aso.core.database import db, start_writing
from aso.core.models import set_fields
from aso.core.problems import conflict
from aso.core.scope import unscoped
from aso.routing.crews import Crew
from aso.routing.day import Day
from aso.routing.models import Route
from aso.routing.news import tell_drivers
from aso.routing.planner.driving import Drive, Step, Unload, cheapest_gap, sites_for
from aso.routing.planner.model import UNLIMITED, Problem
from aso.routing.planner.planning import plan_day
from aso.routing.queries import revision_of, stored_route
from aso.web.schemas import Data


@unscoped()
def generate_route(actor: Actor, driver_id: int, day: date, keep_order: bool = True) -> None:
    """Finished stops stay in front. An order that a dispatcher set is kept, with new stops fitted into it."""
    stored = stored_route(driver_id, day)
    order = stored.place_order if stored and keep_order else None
    route = route_for(Crew.of(driver_id, day), order)
    # The search took its time outside the turn to write. Whatever changed meanwhile shows as `isStale`.
    start_writing()
    if keep_order and (stored := stored_route(driver_id, day)) and stored.place_order not in (None, order):
        return
    store_route(actor, driver_id, day, route | {"place_order": order})


def order_by_hand(actor: Actor, driver_id: int, day: date, place_ids: list[int], revision: int | None) -> None:
    route = route_for(Crew.of(driver_id, day), place_ids)
    start_writing()
    current = revision_of(driver_id, day)
    if revision not in (None, current):
        raise changed_meanwhile()
    store_route(actor, driver_id, day, route | {"place_order": place_ids, "revision": current + 1})


def changed_meanwhile() -> Exception:
    return conflict("CHANGED_MEANWHILE", "Someone else has changed this work meanwhile.")


def store_route(actor: Actor, driver_id: int, day: date, values: Data) -> None:
    route = stored_route(driver_id, day) or Route(driver_id=driver_id, date=day)
    if route.stops and [stop["pickup_ids"] for stop in route.stops] != [stop["pickup_ids"] for stop in values["stops"]]:
        tell_drivers(actor, {(driver_id, day)})
    set_fields(route, values)
    db.session.add(route)


def route_for(crew: Crew, place_order: Sequence[int] | None) -> Data:
    pickups = crew.open_pickups
    day = Day([replace(crew, service_ids=None)], pickups)
    # The work is theirs already, so it runs over the shift if it must.
    truck = replace(day.problem.trucks[0], back_by=UNLIMITED)
    sites = sites_for(day.problem, truck.services)
    problem = replace(day.problem, trucks=[truck])
    if place_order is None:
        alone = (
            problem
            if sites
            else replace(problem, sites=(), trucks=[replace(truck, max_kg=UNLIMITED, max_litres=UNLIMITED)])
        )
        visits = plan_day(alone, min(max(1.0, len(problem.tasks) / 100), 10)).routes[0]
        steps: list[Step] = [Unload(v.site) if v.site is not None else v.task or 0 for v in visits[:-1]]
        if not sites:
            steps.sort(key=lambda step: _load_rank(problem, step))
    else:
        rank = {place_id: position for position, place_id in enumerate(place_order)}
        known = [(rank[g[0].pickup_place_id], n) for n, g in enumerate(day.groups) if g[0].pickup_place_id in rank]
        steps = [task for _, task in sorted(known)]
    _fit_in_the_rest(problem, steps)
    drive, _ = Drive.start(problem, truck).follow(steps, is_strict=False)
    return day.route(0, drive.finish().visits, [pickup for pickup in pickups if day.faults[pickup.id]])


def _load_rank(problem: Problem, step: Step) -> tuple[bool, bool, list[int]]:
    """Keeps together the stops whose waste goes to the same sites. Waste that no site takes comes last."""
    task = problem.tasks[step] if isinstance(step, int) else None
    sites = sites_for(problem, task.services) if task else []
    return not (task and task.is_express), not sites, sites


def _fit_in_the_rest(problem: Problem, steps: list[Step]) -> None:
    truck = problem.trucks[0]
    nodes = [problem.sites[s.site].node if isinstance(s, Unload) else problem.tasks[s].node for s in steps]
    for index in sorted(set(range(len(problem.tasks))) - set(steps)):
        task = problem.tasks[index]
        express = len(list(takewhile(lambda step: isinstance(step, int) and problem.tasks[step].is_express, steps)))
        later = [truck.start, *nodes, truck.end][express:]
        position = express + (0 if task.is_express else cheapest_gap(problem, later, task.node)[1])
        steps.insert(position, index)
        nodes.insert(position, task.node)
