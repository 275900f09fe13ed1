"""What a dispatcher does to pickups."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import conflict, invalid, invoiced
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.audit.trail import note_changed
from aso.records.fleet.queries import absence_check
from aso.work.pickups.changes import Values, change_pickups
from aso.work.pickups.models import Pickup, PickupState
from aso.work.pickups.snapshots import Snapshot, snapshots


def assign_driver(actor: Actor, driver_id: int | None, pickup_ids: Sequence[int]) -> Values:
    """Finished and withdrawn pickups are skipped."""
    asked = list(dict.fromkeys(pickup_ids))
    assigned: set[int] = set()
    for batch in batches(asked, 10_000):
        pickups = snapshots(Pickup.id.in_(batch))
        if len(pickups) < len(batch):
            raise invalid("pickupIds", "notFound")
        pickups = [
            pickup
            for pickup in pickups
            if pickup.state == PickupState.PLANNED and not pickup.is_withdrawn
        ]
        _change_by_hand(actor, [(pickup, given_to(driver_id)) for pickup in pickups])
        assigned.update(pickup.id for pickup in pickups)
    return {
        "assigned": [id for id in asked if id in assigned],
        "skipped": [id for id in asked if id not in assigned],
    }


def edit_pickups(actor: Actor, pickups: Sequence[Snapshot], values: Values) -> None:
    edits = [(pickup, _edit(pickup, values)) for pickup in pickups]
    moved = [pickup for pickup, edit in edits if "date" in edit and pickup.rule_date]
    if moved and (
        len({pickup.service_plan_id for pickup in moved}) < len(moved)
        or plan_has_pickup_on(moved, values["date"])
    ):
        raise invalid("date", "planHasPickup")
    _change_by_hand(actor, edits)


def _edit(pickup: Snapshot, wanted: Values) -> Values:
    values = {name: value for name, value in wanted.items() if getattr(pickup, name) != value}
    if pickup.is_invoiced and values.keys() - {"note"}:
        raise invoiced()
    if values and pickup.is_withdrawn:
        raise conflict("WITHDRAWN", "This pickup is no longer due.")
    if values.keys() & {"date", "driver_id"} and pickup.state != PickupState.PLANNED:
        raise conflict(
            "FINISHED", "A finished pickup keeps its date and driver. Set it to planned first."
        )
    if "quantity" in values and pickup.reported_quantity is not None:
        raise invalid("quantity", "reported")
    if "date" in values:
        values["is_moved"] = True
    if "quantity" in values:
        values["is_resized"] = True
    return values | given_to(values["driver_id"]) if "driver_id" in values else values


def _change_by_hand(actor: Actor, edits: Sequence[tuple[Snapshot, Values]]) -> None:
    is_absent = absence_check(clock.today())
    if any(
        is_absent(edit.get("driver_id"), edit.get("date", pickup.date)) for pickup, edit in edits
    ):
        raise invalid("driverId", "absent")
    shown = ("date", "quantity", "driver_id", "note", "is_pinned")
    note_changed(
        "pickups",
        {p.id: {n: (getattr(p, n), edit[n]) for n in shown if n in edit} for p, edit in edits},
    )
    change_pickups(actor, edits)


def given_to(driver_id: int | None) -> Values:
    return {"driver_id": driver_id, "chosen_driver_id": driver_id, "is_assigned": True}


def plan_has_pickup_on(pickups: Sequence[Snapshot], day: date) -> bool:
    """Whether the plan of any of these pickups has another one on that day."""
    sibling = select(Pickup.id).where(
        Pickup.service_plan_id.in_(
            [pickup.service_plan_id for pickup in pickups if pickup.rule_date]
        ),
        Pickup.id.not_in([pickup.id for pickup in pickups]),
        Pickup.rule_date.is_not(None),
        Pickup.date == day,
        ~Pickup.is_withdrawn,
    )
    return db.session.scalar(sibling) is not None


def take_or_return_work(event: DriverAvailabilityChanged) -> None:
    driver = event.record
    ahead = Pickup.state == PickupState.PLANNED, Pickup.date >= clock.today()
    if driver.can_drive:
        # Their present pickups go through too, for `change_pickups` to take away those of an
        # absence.
        waiting = (
            Pickup.driver_id.is_(None) & (Pickup.chosen_driver_id == driver.id) & Pickup.is_assigned
        )
        pickups = snapshots(*ahead, waiting | (Pickup.driver_id == driver.id))
        change_pickups(event.actor, [(pickup, {"driver_id": driver.id}) for pickup in pickups])
    else:
        pickups = snapshots(*ahead, Pickup.driver_id == driver.id)
        change_pickups(event.actor, [(pickup, {"driver_id": None}) for pickup in pickups])
