"""What a dispatcher does on the board."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from aso.dispatch.board.undo import Recording
from aso.dispatch.board.workload import split_among
from aso.dispatch.routes.actions import changed_meanwhile, store_decision
from aso.dispatch.routes.crews import Crew
from aso.dispatch.routes.queries import revision_of
from aso.dispatch.routes.sequencing import ordered_route
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import start_writing
from aso.foundation.core.problems import invalid
from aso.foundation.web.schemas import Data
from aso.records.fleet.actions import record_absence
from aso.records.fleet.queries import absent_on
from aso.work.pickups.actions import assign_driver, edit_pickups
from aso.work.pickups.changes import PickupEdit
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots


def move_pickups(actor: Actor, moves: Sequence[Data], undo_key: str | None = None) -> Data:
    """Each move says whose the dispatcher saw the pickups to be, so two dispatchers cannot undo
    each other unseen.
    """
    recording = Recording(
        actor, Pickup.id.in_([id for move in moves for id in move["pickup_ids"]]), _days_of(moves)
    )
    outcome = _assign(actor, moves)
    recording.finish(undo_key)
    return outcome


def _days_of(moves: Sequence[Data]) -> set[tuple[int, date]]:
    """The drivers' days that the moves touch. Refuses if a pickup has gone to a third driver."""
    days = set()
    for move in moves:
        drivers = move["from_driver_id"], move["driver_id"]
        dates = {pickup.date for pickup in _still_with(drivers, move["pickup_ids"])}
        days |= {(driver_id, day) for driver_id in drivers if driver_id for day in dates}
    return days


def _assign(actor: Actor, moves: Sequence[Data]) -> Data:
    outcomes = [assign_driver(actor, move["driver_id"], move["pickup_ids"]) for move in moves]
    return {
        name: [id for outcome in outcomes for id in getattr(outcome, name)]
        for name in ("assigned", "skipped")
    }


def pin_pickups(
    actor: Actor, pins: Sequence[Data], is_pinned: bool, undo_key: str | None
) -> list[int]:
    pickups = {
        pickup.id: pickup
        for pin in pins
        for pickup in _still_with([pin["driver_id"]], pin["pickup_ids"])
    }
    recording = Recording(actor, Pickup.id.in_(pickups))
    edit_pickups(actor, list(pickups.values()), PickupEdit(is_pinned=is_pinned))
    recording.finish(undo_key)
    return list(pickups)


def _still_with(driver_ids: Sequence[int | None], pickup_ids: Sequence[int]) -> list[Snapshot]:
    """The open ones of these pickups. Refuses if one has gone to another driver."""
    pickups = snapshots(Pickup.id.in_(pickup_ids), is_among(PickupState.PLANNED))
    if any(pickup.driver_id not in driver_ids for pickup in pickups):
        raise changed_meanwhile()
    return pickups


def order_by_hand(
    actor: Actor, crew: Crew, pickup_ids: Sequence[int], revision: int | None, undo_key: str | None
) -> None:
    route = replace(ordered_route(crew, pickup_ids), is_ordered_by_hand=True)
    start_writing()
    if revision not in (None, revision_of(crew.driver_id, crew.day)):
        raise changed_meanwhile()
    recording = Recording(actor, days={(crew.driver_id, crew.day)})
    store_decision(actor, crew.driver_id, crew.day, route)
    recording.finish(undo_key)


def hand_over(
    actor: Actor,
    driver_id: int,
    day: date,
    to_ids: Sequence[int],
    is_absent: bool,
    undo_key: str | None = None,
) -> Data:
    """What the driver has finished stays theirs."""
    to_ids = list(dict.fromkeys(to_ids))
    if driver_id in to_ids or set(to_ids) & absent_on(day):
        raise invalid("toDriverIds", "absent")
    pickups = Crew.of(driver_id, day).open_pickups
    # A single taker may be getting the vehicle too, so what theirs can carry does not matter.
    split = (
        split_among(pickups, to_ids, day)
        if len(to_ids) > 1
        else {to_ids[0]: [pickup.id for pickup in pickups]}
    )
    start_writing()
    moves = [
        {"from_driver_id": driver_id, "driver_id": to, "pickup_ids": ids}
        for to, ids in split.items()
    ]
    # An absence also takes away the pickups that no taker got.
    recording = Recording(
        actor,
        Pickup.id.in_([pickup.id for pickup in pickups]),
        {(driver_id, day), *_days_of(moves)},
    )
    outcome, absence = _assign(actor, moves), None
    if is_absent and driver_id not in absent_on(day):
        absence = record_absence(actor, {"driver_id": driver_id, "from_date": day, "to_date": day})
    recording.finish(undo_key, absence)
    return outcome
