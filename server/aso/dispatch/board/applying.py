"""Applying what the planning job proposed: assigning its pickups and storing its routes."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypedDict

from marshmallow import EXCLUDE
from sqlalchemy import select

from aso.dispatch.board.conflicts import changed_meanwhile
from aso.dispatch.board.plan_request import PlanRequest
from aso.dispatch.board.planning_schemas import ProposedRouteSchema
from aso.dispatch.board.proposals import Basis
from aso.dispatch.board.recording import Recording
from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.drafts import RouteDraft, StopDraft, by_place, stop_for
from aso.dispatch.routes.models import StopKind
from aso.dispatch.routes.queries import DriverDay, revision_of
from aso.dispatch.routes.storing import store_decision
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db, start_writing
from aso.foundation.jobs.models import Job
from aso.foundation.steps.kinds import InSteps, stepped
from aso.records.accounts.models import User
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import PICKUPS_IN_A_STEP, Assigned, assign_driver
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import snapshots

_STOPS_IN_A_STEP = 300
# Storing even an empty route takes as long as this many stops.
_STOPS_WORTH_A_ROUTE = 30


class Part(TypedDict):
    """As much of a proposal as one transaction takes. It may be stored as a step."""

    # Each pickup's id, its version when it was planned, and its driver or None.
    pickups: list[tuple[int, int, int | None]]
    # In the API's form, with the crew's `serviceIds` and the stored route's `revision`.
    routes: list[dict[str, Any]]


def apply_proposal(actor: Actor, job: Job, undo_key: str | None) -> Assigned | InSteps:
    """Pickups finished meanwhile are skipped. Any other change to the same work refuses it all."""
    assert job.result is not None, "Only a job that is done can be applied."
    asked = PlanRequest.from_json(job.arguments)
    basis = Basis.from_json(job.result["basis"])
    parts = _parts_of(asked, basis, job.result["routes"])
    if not apply_parts.is_large(parts):
        start_writing()
    _check_basis(basis, asked.date)
    return apply_parts.answer(actor, parts, asked.date, [*basis.revisions], undo_key)


def _parts_of(asked: PlanRequest, basis: Basis, proposed: list[dict[str, Any]]) -> list[Part]:
    """The pickups go first, since a route is stored with the work that its driver then has."""
    services = {crew.driver_id: crew.service_ids for crew in asked.crews}
    drivers: dict[int, int | None] = {}
    routes = []
    for route in proposed:
        driver_id = route["driverId"]
        drivers |= {id: driver_id for stop in route["stops"] for id in stop["pickupIds"]}
        crew = {"serviceIds": services[driver_id], "revision": basis.revisions[driver_id]}
        routes.append(route | crew)
    planned_ids = [id for id in drivers | basis.versions if id in basis.versions]
    pickups = [(id, basis.versions[id], drivers.get(id)) for id in planned_ids]
    if len(drivers | basis.versions) <= PICKUPS_IN_A_STEP:
        return [Part(pickups=pickups, routes=routes)]
    parts = [Part(pickups=list(some), routes=[]) for some in batches(pickups, PICKUPS_IN_A_STEP)]
    return parts + [Part(pickups=[], routes=some) for some in _in_groups(routes)]


def _in_groups(routes: Sequence[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    groups: list[list[dict[str, Any]]] = []
    room = 0
    for route in routes:
        size = len(route["stops"]) + _STOPS_WORTH_A_ROUTE
        if size > room:
            groups.append([])
            room = _STOPS_IN_A_STEP
        groups[-1].append(route)
        room -= size
    return groups


def _check_basis(basis: Basis, day: date) -> None:
    for ids in batches(list(basis.versions), 10_000):
        still_open = select(Pickup.id, Pickup.version).where(
            Pickup.id.in_(ids), is_among(PickupState.PLANNED)
        )
        if any(version != basis.versions[id] for id, version in db.session.execute(still_open)):
            raise changed_meanwhile()
    for driver_id, revision in basis.revisions.items():
        if revision_of(driver_id, day) != revision:
            raise changed_meanwhile()
    if not basis.revisions.keys() <= _at_work_on(day):
        raise changed_meanwhile()


def _at_work_on(day: date) -> set[int]:
    return set(db.session.scalars(select(User.id).where(User.can_drive))) - absent_on(day)


@stepped(size=1, queue="pickups")
def apply_parts(
    actor: Actor, parts: Sequence[Part], day: date, driver_ids: list[int], undo_key: str | None
) -> Assigned:
    """What a colleague has changed since a large proposal was checked stays as they left it."""
    pickups = [pickup for part in parts for pickup in part["pickups"]]
    routes = {
        route["driverId"]: _draft_of(route)
        for part in parts
        for route in part["routes"]
        if route["revision"] == revision_of(route["driverId"], day)
    }
    recording = Recording(
        actor,
        pickups=Pickup.id.in_([id for id, _, _ in pickups]),
        days=[DriverDay(driver_id, day) for driver_id in routes],
    )
    assigned = _assign(actor, pickups, crew_ids=_at_work_on(day).intersection(driver_ids))
    for stored_crew in Crew.of_each(list(routes), day):
        route = routes[stored_crew.driver_id]
        crew = stored_crew.with_vehicle(route.vehicle_id)
        route = replace(route, stops=_stops_as_now(route, crew.pickups), basis=crew.basis())
        store_decision(actor, crew.driver_id, day, route)
    recording.finish(undo_key)
    return assigned


def _draft_of(proposed: dict[str, Any]) -> RouteDraft:
    route = ProposedRouteSchema(unknown=EXCLUDE).load(proposed)
    return RouteDraft(
        vehicle_id=route["vehicle_id"],
        service_ids=proposed["serviceIds"] or None,
        stops=[StopDraft.from_fields(**stop) for stop in route["stops"]],
        distance_m=route["distance_m"],
        duration_s=route["duration_s"],
        travel=TravelMode(route["travel"]),
    )


def _assign(
    actor: Actor, planned: Sequence[tuple[int, int, int | None]], crew_ids: Container[int]
) -> Assigned:
    """The crews lose those that went to no route, unless they are pinned."""
    now = {pickup.id: pickup for pickup in snapshots(Pickup.id.in_([id for id, _, _ in planned]))}
    skipped_ids = []
    by_driver = defaultdict(list)
    for id, version, driver_id in planned:
        pickup = now.get(id)
        is_as_planned = pickup and pickup.state == PickupState.PLANNED and pickup.version == version
        if not pickup or not is_as_planned or (driver_id and driver_id not in crew_ids):
            skipped_ids.append(id)
        elif driver_id or (pickup.driver_id in crew_ids and not pickup.is_pinned):
            by_driver[driver_id].append(id)

    assign_driver(actor, None, by_driver.pop(None, []))
    assigned_ids: list[int] = []
    for driver_id, ids in by_driver.items():
        assigned_ids += assign_driver(actor, driver_id, ids).assigned
    return Assigned(assigned=assigned_ids, skipped=sorted(skipped_ids))


def _stops_as_now(route: RouteDraft, pickups: Sequence[Pickup]) -> list[StopDraft]:
    """A pickup finished since the plan was made stays with whoever finished it, and goes first."""
    own_ids = {pickup.id for pickup in pickups}
    stops = []
    for stop in route.stops:
        pickup_ids = [pickup_id for pickup_id in stop.pickup_ids if pickup_id in own_ids]
        if pickup_ids or stop.kind != StopKind.PICKUP:
            stops.append(replace(stop, pickup_ids=pickup_ids))

    routed_ids = set(route.pickup_ids)
    finished_since = [
        pickup
        for pickup in pickups
        if pickup.state != PickupState.PLANNED and pickup.id not in routed_ids
    ]
    finished_stops = [
        stop_for(at_place, eta=at_place[-1].reported_at) for at_place in by_place(finished_since)
    ]
    if stops and stops[0].kind == StopKind.YARD:
        return [stops[0], *finished_stops, *stops[1:]]
    return [*finished_stops, *stops]
