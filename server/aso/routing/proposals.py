"""Planning the whole fleet's day as a job, and applying what it proposes."""

import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import select

from aso.accounts.models import User
from aso.core.actor import Actor
from aso.core.database import db
from aso.core.problems import invalid
from aso.fleet.models import YARD, Vehicle
from aso.fleet.queries import absent_on
from aso.jobs.models import Job
from aso.jobs.running import Run, job_kind, start_job
from aso.pickups.actions import assign_driver
from aso.pickups.changes import snapshots
from aso.pickups.models import PLANNED, Pickup
from aso.routing.actions import changed_meanwhile, store_route
from aso.routing.crews import Crew, stop_for
from aso.routing.day import Day
from aso.routing.loads import defaults_used
from aso.routing.planner.checker import faults_of
from aso.routing.planner.model import Plan
from aso.routing.queries import day_pickups, open_pickups, revision_of
from aso.routing.schemas import ProposalSchema, ProposedRouteSchema
from aso.routing.standing import as_it_stands
from aso.web.schemas import Data


def start_planning(actor: Actor, asked: Data) -> Job:
    day = asked["date"]
    crews = asked.get("crews") or usual_crews(day)
    drivers, vehicles = {crew["driver_id"] for crew in crews}, {crew["vehicle_id"] for crew in crews}
    if not crews:
        raise invalid("crews", "noCrews")
    if min(len(drivers), len(vehicles)) < len(crews):
        raise invalid("crews", "repeatedCrew")
    if drivers & absent_on(day):
        raise invalid("crews", "absent")
    if "pickup_ids" in asked and len(snapshots(Pickup.id.in_(asked["pickup_ids"]), Pickup.date == day)) < len(
        set(asked["pickup_ids"])
    ):
        raise invalid("pickupIds", "notFound")
    return start_job(actor, plan_routes, asked | {"date": day.isoformat(), "crews": crews})


def usual_crews(day: date) -> list[Data]:
    driven = select(Vehicle).join(Vehicle.driver).where(Vehicle.is_active, User.can_drive)
    vehicles = {vehicle.driver_id: vehicle.id for vehicle in db.session.scalars(driven.order_by(Vehicle.id.desc()))}
    absent = absent_on(day)
    return [{"driver_id": driver, "vehicle_id": id} for driver, id in sorted(vehicles.items()) if driver not in absent]


@job_kind
def plan_routes(run: Run) -> Any:
    asked, when = run.arguments, date.fromisoformat(run.arguments["date"])
    crews = [
        Crew.of(each["driver_id"], when, each["vehicle_id"], each.get("service_ids", ())) for each in asked["crews"]
    ]
    numbers: dict[int | None, int] = {crew.driver_id: number for number, crew in enumerate(crews)}
    chosen = set(asked["pickup_ids"]) if "pickup_ids" in asked else None
    pickups = [
        p
        for p in open_pickups(when)
        if p.driver_id in numbers or (p.id in chosen if chosen is not None else not p.driver_id)
    ]
    pickups = [p for p in pickups if p.driver_id in numbers or not (p.is_pinned and p.driver_id)]
    pinned = {
        p.id: numbers[p.driver_id]
        for p in pickups
        if p.driver_id in numbers and (p.is_pinned or (chosen is not None and p.id not in chosen))
    }
    day = Day(crews, pickups, pinned)
    revisions = {crew.driver_id: revision_of(crew.driver_id, when) for crew in crews}
    facts = {
        "before": as_it_stands(crews),
        "defaults": defaults_used(pickup.service for pickup in pickups),
        "basis": {"pickups": [[p.id, p.version] for p in pickups], "routes": list(revisions.items())},
    }
    # The job's own writes would expire every pickup, and each would be read again.
    db.session.expunge_all()

    plan = _solve(run, day, asked["seconds"], asked["balance"])
    if faults := faults_of(day.problem, plan):
        raise RuntimeError(f"The plan breaks its rules: {faults[:5]}")
    reasons = day.faults | {pickup.id: reason for task, reason in plan.left.items() for pickup in day.groups[task]}
    # What cannot be routed, or is pinned and does not fit, stays with its driver, at the end.
    kept = [p for p in pickups if day.faults[p.id] or (reasons[p.id] and p.id in pinned)]
    routes = []
    for number, crew in enumerate(crews):
        unplaced = [p for p in kept if p.driver_id == crew.driver_id]
        routes.append(day.route(number, plan.routes[number], unplaced) | {"date": when, "driver_id": crew.driver_id})
    left = [{"pickup_id": p.id, "reason": reasons[p.id], "name": p.pickup_place.name} for p in pickups if reasons[p.id]]
    return ProposalSchema().dump(
        facts | {"date": when, "routes": routes, "unassigned": left, "travel": day.travel.kind}
    )


def _solve(run: Run, day: Day, seconds: float, balance: bool) -> Plan:
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as answer:
        pickle.dump((day.problem, seconds, balance), question, protocol=5)
        question.seek(0)
        day.travel.move_to_disk()
        with subprocess.Popen([sys.executable, "-m", "aso.routing.planner"], stdin=question, stdout=answer) as solver:
            started = time.monotonic()
            try:
                while _is_running(solver):
                    run.report(min(0.98, (time.monotonic() - started) / (seconds + 1)))
            finally:
                solver.kill()
        answer.seek(0)
        plan: Plan = pickle.load(answer)
    return plan


def _is_running(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(0.5)
    except subprocess.TimeoutExpired:
        return True
    return False


def apply_proposal(actor: Actor, proposal: Data) -> Data:
    """Pickups finished meanwhile are skipped. Any other change to the same work refuses it all."""
    day, versions = date.fromisoformat(proposal["date"]), dict(proposal["basis"]["pickups"])
    pickups = {pickup.id: pickup for pickup in snapshots(Pickup.id.in_(versions))}
    still_open = {id for id, pickup in pickups.items() if pickup.state == PLANNED}
    routes: Sequence[Data] = ProposedRouteSchema(many=True).load(proposal["routes"])
    drivers = {route["driver_id"] for route in routes}
    present = select(User.id).where(User.id.in_(drivers - absent_on(day)), User.can_drive)
    revisions = {id: revision_of(id, day) for id in drivers}
    if (
        any(pickups[id].version != versions[id] for id in still_open)
        or revisions != dict(proposal["basis"]["routes"])
        or drivers != set(db.session.scalars(present))
    ):
        raise changed_meanwhile()

    assigned: list[int] = []
    for route in routes:
        driver_id = route.pop("driver_id")
        ids = [id for stop in route["stops"] for id in stop["pickup_ids"] if id in still_open]
        assigned += assign_driver(actor, driver_id, ids)["assigned"]
        for stop in route["stops"]:
            stop["pickup_ids"] = [
                id
                for id in stop["pickup_ids"]
                if id in still_open or id not in pickups or pickups[id].driver_id == driver_id
            ]
        _put_finished_in_front(route["stops"], day_pickups(driver_id, day))
        store_route(actor, driver_id, day, route | {"place_order": None, "revision": revisions[driver_id] + 1})
    left = [id for id in still_open - set(assigned) if pickups[id].driver_id in drivers and not pickups[id].is_pinned]
    assign_driver(actor, None, left)
    return {"assigned": assigned, "skipped": sorted(pickups.keys() - still_open)}


def _put_finished_in_front(stops: list[Data], pickups: Sequence[Pickup]) -> None:
    """A stop that the plan gave to someone else may have been finished by its own driver meanwhile."""
    routed = {id for stop in stops for id in stop["pickup_ids"]}
    missing = [pickup for pickup in pickups if pickup.state != PLANNED and pickup.id not in routed]
    first = 1 if stops and stops[0]["kind"] == YARD else 0
    for place_id in dict.fromkeys(pickup.pickup_place_id for pickup in missing):
        here = [pickup for pickup in missing if pickup.pickup_place_id == place_id]
        stops.insert(first, stop_for(here, here[-1].reported_at))
