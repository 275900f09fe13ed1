"""Moving pickups between drivers, and pinning them."""

from collections.abc import Sequence
from dataclasses import dataclass

from aso.dispatch.board.conflicts import require_still_with
from aso.dispatch.board.recording import Recording
from aso.dispatch.routes.queries import DriverDay
from aso.foundation.core.actor import Actor
from aso.work.pickups.actions import Assigned, assign_driver, edit_pickups
from aso.work.pickups.changes import PickupEdit
from aso.work.pickups.models import Pickup


@dataclass(frozen=True)
class Move:
    """None stands for no driver."""

    pickup_ids: Sequence[int]
    # Whose the dispatcher saw them to be, so that two dispatchers cannot undo each other unseen.
    from_driver_id: int | None
    driver_id: int | None


@dataclass(frozen=True)
class Pin:
    pickup_ids: Sequence[int]
    # Whose the dispatcher saw them to be.
    driver_id: int


def move_pickups(actor: Actor, moves: Sequence[Move], undo_key: str | None) -> Assigned:
    days = check_moves(moves)
    pickup_ids = [pickup_id for move in moves for pickup_id in move.pickup_ids]
    recording = Recording(actor, pickups=Pickup.id.in_(pickup_ids), days=days)
    outcome = make_moves(actor, moves)
    recording.finish(undo_key)
    return outcome


def check_moves(moves: Sequence[Move]) -> set[DriverDay]:
    """Gives the days that the moves touch. Refuses if a pickup has gone to a third driver."""
    days: set[DriverDay] = set()
    for move in moves:
        driver_ids = (move.from_driver_id, move.driver_id)
        for pickup in require_still_with(driver_ids, move.pickup_ids):
            days.update(DriverDay(driver_id, pickup.date) for driver_id in driver_ids if driver_id)
    return days


def make_moves(actor: Actor, moves: Sequence[Move]) -> Assigned:
    assigned: list[int] = []
    skipped: list[int] = []
    for move in moves:
        outcome = assign_driver(actor, move.driver_id, move.pickup_ids)
        assigned += outcome.assigned
        skipped += outcome.skipped
    return Assigned(assigned=assigned, skipped=skipped)


def pin_pickups(
    actor: Actor, pins: Sequence[Pin], is_pinned: bool, undo_key: str | None
) -> list[int]:
    """Gives the ids of those that are still open, and so were changed."""
    pickups = {}
    for pin in pins:
        for pickup in require_still_with([pin.driver_id], pin.pickup_ids):
            pickups[pickup.id] = pickup
    recording = Recording(actor, pickups=Pickup.id.in_(pickups))
    edit_pickups(actor, list(pickups.values()), PickupEdit(is_pinned=is_pinned))
    recording.finish(undo_key)
    return list(pickups)
