"""Planning the whole fleet's day as a job, and applying what it proposes."""

import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import select

from aso.dispatch.board.undo import Recording
from aso.dispatch.board.workload import as_it_stands
from aso.dispatch.routes.actions import changed_meanwhile, store_decision
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.day import Day
from aso.dispatch.routes.drafts import RouteDraft, StopDraft, by_place, stop_for
from aso.dispatch.routes.loads import defaults_used
from aso.dispatch.routes.queries import open_pickups, revision_of
from aso.dispatch.routes.schemas import ProposalSchema, ProposedRouteSchema
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import Run, job_kind, start_job
from aso.foundation.web.schemas import Data
from aso.planner.checker import faults_of
from aso.planner.model import Plan
from aso.records.accounts.models import User
from aso.records.fleet.models import DepotKind, Vehicle
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import assign_driver
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots


def start_planning(actor: Actor, asked: Data) -> Job:
    day = asked["date"]
    crews = asked.get("crews") or usual_crews(day)
    drivers, vehicles = (
        {crew["driver_id"] for crew in crews},
        {crew["vehicle_id"] for crew in crews},
    )
    if not crews:
        raise invalid("crews", "noCrews")
    if min(len(drivers), len(vehicles)) < len(crews):
        raise invalid("crews", "repeatedCrew")
    if drivers & absent_on(day):
        raise invalid("crews", "absent")
    if "pickup_ids" in asked and len(
        snapshots(Pickup.id.in_(asked["pickup_ids"]), Pickup.date == day)
    ) < len(set(asked["pickup_ids"])):
        raise invalid("pickupIds", "notFound")
    return start_job(actor, plan_routes, asked | {"date": day.isoformat(), "crews": crews})


def usual_crews(day: date) -> list[Data]:
    driven = select(Vehicle).join(Vehicle.driver).where(Vehicle.is_active, User.can_drive)
    vehicles = {
        vehicle.driver_id: vehicle.id
        for vehicle in db.session.scalars(driven.order_by(Vehicle.id.desc()))
    }
    absent = absent_on(day)
    return [
        {"driver_id": driver, "vehicle_id": id}
        for driver, id in sorted(vehicles.items())
        if driver not in absent
    ]


@job_kind
def plan_routes(run: Run) -> Any:
    asked, when = run.arguments, date.fromisoformat(run.arguments["date"])
    crews = [
        Crew.of(each["driver_id"], when, each["vehicle_id"], each.get("service_ids", ()))
        for each in asked["crews"]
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
        "basis": {
            "pickups": [[p.id, p.version] for p in pickups],
            "routes": list(revisions.items()),
        },
    }
    # The job's own writes would expire every pickup, and each would be read again.
    db.session.expunge_all()

    plan = _solve(run, day, asked["seconds"], asked["balance"])
    if faults := faults_of(day.problem, plan):
        raise RuntimeError(f"The plan breaks its rules: {faults[:5]}")
    reasons = day.faults | {
        pickup.id: reason for task, reason in plan.left.items() for pickup in day.groups[task]
    }
    # What cannot be routed, or is pinned and does not fit, stays with its driver, at the end.
    kept = [p for p in pickups if day.faults[p.id] or (reasons[p.id] and p.id in pinned)]
    routes = []
    for number, crew in enumerate(crews):
        unplaced = [p for p in kept if p.driver_id == crew.driver_id]
        route = day.route(number, plan.routes[number], unplaced)
        routes.append(vars(route) | {"date": when, "driver_id": crew.driver_id})
    left = [
        {"pickup_id": p.id, "reason": reasons[p.id], "name": p.pickup_place.name}
        for p in pickups
        if reasons[p.id]
    ]
    return ProposalSchema().dump(
        facts | {"date": when, "routes": routes, "unassigned": left, "travel": day.travel.kind}
    )


def _solve(run: Run, day: Day, seconds: float, balance: bool) -> Plan:
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as answer:
        pickle.dump((day.problem, seconds, balance), question, protocol=5)
        question.seek(0)
        day.travel.move_to_disk()
        with subprocess.Popen(
            [sys.executable, "-m", "aso.planner"], stdin=question, stdout=answer
        ) as solver:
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


def apply_proposal(actor: Actor, job: Job, undo_key: str | None) -> Data:
    """Pickups finished meanwhile are skipped. Any other change to the same work refuses it all."""
    proposal: Data = job.result or {}
    day, routes = date.fromisoformat(proposal["date"]), _proposed_routes(job)
    pickups = {
        pickup.id: pickup for pickup in snapshots(Pickup.id.in_(dict(proposal["basis"]["pickups"])))
    }
    still_open = {
        id: pickup for id, pickup in pickups.items() if pickup.state == PickupState.PLANNED
    }
    _check_basis(proposal["basis"], day, list(still_open.values()))

    recording = Recording(
        actor, Pickup.id.in_(still_open), days={(driver_id, day) for driver_id in routes}
    )
    assigned: list[int] = []
    for driver_id, route in routes.items():
        assigned += assign_driver(
            actor, driver_id, [id for id in route.pickup_ids if id in still_open]
        ).assigned
    left = [still_open[id] for id in still_open.keys() - set(assigned)]
    assign_driver(
        actor,
        None,
        [pickup.id for pickup in left if pickup.driver_id in routes and not pickup.is_pinned],
    )
    for driver_id, route in routes.items():
        crew = Crew.of(driver_id, day, route.vehicle_id)
        store_decision(
            actor,
            driver_id,
            day,
            replace(route, stops=_as_now(route, crew.pickups), basis=crew.basis()),
        )
    recording.finish(undo_key)
    return {"assigned": assigned, "skipped": sorted(pickups.keys() - still_open)}


def _proposed_routes(job: Job) -> dict[int, RouteDraft]:
    """By driver."""
    services = {
        crew["driver_id"]: crew.get("service_ids") or None for crew in job.arguments["crews"]
    }
    routes = {}
    for route in ProposedRouteSchema(many=True).load((job.result or {})["routes"]):
        driver_id, stops = (
            route.pop("driver_id"),
            [StopDraft(**stop) for stop in route.pop("stops")],
        )
        routes[driver_id] = RouteDraft(**route, stops=stops, service_ids=services[driver_id])
    return routes


def _check_basis(basis: Data, day: date, still_open: Sequence[Snapshot]) -> None:
    versions, revisions = dict(basis["pickups"]), dict(basis["routes"])
    present = select(User.id).where(User.id.in_(revisions.keys() - absent_on(day)), User.can_drive)
    if (
        any(pickup.version != versions[pickup.id] for pickup in still_open)
        or any(revision_of(driver_id, day) != revision for driver_id, revision in revisions.items())
        or revisions.keys() != set(db.session.scalars(present))
    ):
        raise changed_meanwhile()


def _as_now(route: RouteDraft, pickups: Sequence[Pickup]) -> list[StopDraft]:
    """A pickup finished since the plan was made stays with whoever finished it, at the front of
    their route.
    """
    theirs, routed = {pickup.id for pickup in pickups}, set(route.pickup_ids)
    stops = [
        replace(stop, pickup_ids=[id for id in stop.pickup_ids if id in theirs])
        for stop in route.stops
    ]
    stops = [stop for stop in stops if stop.pickup_ids or stop.depot_id]
    finished = by_place(
        pickup
        for pickup in pickups
        if pickup.state != PickupState.PLANNED and pickup.id not in routed
    )
    first = 1 if stops and stops[0].kind == DepotKind.YARD else 0
    stops[first:first] = [stop_for(here, here[-1].reported_at) for here in finished]
    return stops
