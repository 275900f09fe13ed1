"""Applying what the planning job proposed: assigning its pickups and storing its routes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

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
from aso.foundation.core.database import db
from aso.foundation.jobs.models import Job
from aso.records.accounts.models import User
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import Assigned, assign_driver
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots


def apply_proposal(actor: Actor, job: Job, undo_key: str | None) -> Assigned:
    """Pickups finished meanwhile are skipped. Any other change to the same work refuses it all."""
    assert job.result is not None, "Only a job that is done can be applied."
    asked = PlanRequest.from_json(job.arguments)
    basis = Basis.from_json(job.result["basis"])
    routes = _proposed_routes(asked, job.result["routes"])

    pickups = snapshots(Pickup.id.in_(basis.versions))
    still_open = {pickup.id: pickup for pickup in pickups if pickup.state == PickupState.PLANNED}
    _check_basis(basis, asked.date, still_open.values())

    days = [DriverDay(driver_id, asked.date) for driver_id in routes]
    recording = Recording(actor, pickups=Pickup.id.in_(still_open), days=days)
    assigned_ids = _assign(actor, routes, still_open)
    for stored_crew in Crew.of_each(list(routes), asked.date):
        route = routes[stored_crew.driver_id]
        crew = stored_crew.with_vehicle(route.vehicle_id)
        route = replace(route, stops=_stops_as_now(route, crew.pickups), basis=crew.basis())
        store_decision(actor, crew.driver_id, asked.date, route)
    recording.finish(undo_key)
    skipped_ids = [pickup.id for pickup in pickups if pickup.id not in still_open]
    return Assigned(assigned=assigned_ids, skipped=sorted(skipped_ids))


def _proposed_routes(asked: PlanRequest, stored: list[dict[str, object]]) -> dict[int, RouteDraft]:
    """By driver."""
    services = {crew.driver_id: crew.service_ids for crew in asked.crews}
    routes = {}
    for route in ProposedRouteSchema(many=True).load(stored):
        routes[route["driver_id"]] = RouteDraft(
            vehicle_id=route["vehicle_id"],
            service_ids=services[route["driver_id"]] or None,
            stops=[StopDraft.from_fields(**stop) for stop in route["stops"]],
            distance_m=route["distance_m"],
            duration_s=route["duration_s"],
            travel=TravelMode(route["travel"]),
        )
    return routes


def _check_basis(basis: Basis, day: date, still_open: Collection[Snapshot]) -> None:
    if any(pickup.version != basis.versions[pickup.id] for pickup in still_open):
        raise changed_meanwhile()
    for driver_id, revision in basis.revisions.items():
        if revision_of(driver_id, day) != revision:
            raise changed_meanwhile()
    active_ids = set(db.session.scalars(select(User.id).where(User.can_drive)))
    if not basis.revisions.keys() <= active_ids - absent_on(day):
        raise changed_meanwhile()


def _assign(
    actor: Actor, routes: Mapping[int, RouteDraft], still_open: Mapping[int, Snapshot]
) -> list[int]:
    """Gives the ids of those that went to a route. The crews lose the others, unless pinned."""
    assigned_ids: list[int] = []
    for driver_id, route in routes.items():
        open_ids = [pickup_id for pickup_id in route.pickup_ids if pickup_id in still_open]
        assigned_ids += assign_driver(actor, driver_id, open_ids).assigned

    left_over = [still_open[pickup_id] for pickup_id in still_open.keys() - set(assigned_ids)]
    lost_ids = [each.id for each in left_over if each.driver_id in routes and not each.is_pinned]
    assign_driver(actor, None, lost_ids)
    return assigned_ids


def _stops_as_now(route: RouteDraft, pickups: Sequence[Pickup]) -> list[StopDraft]:
    """A pickup finished since the plan was made stays with whoever finished it, and goes first."""
    own_ids = {pickup.id for pickup in pickups}
    stops = []
    for stop in route.stops:
        pickup_ids = [pickup_id for pickup_id in stop.pickup_ids if pickup_id in own_ids]
        if pickup_ids or stop.depot_id:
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
