"""What a dispatcher does to pickups."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.partial import UNSET, given
from aso.foundation.core.problems import conflict, invalid, invoiced
from aso.foundation.steps.kinds import stepped
from aso.records.accounts.events import DriverAvailabilityChanged
from aso.records.accounts.models import User
from aso.records.audit.trail import note_changed
from aso.records.fleet.queries import absence_check
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots

PICKUPS_IN_A_STEP = 500
_FIELDS_IN_HISTORY = ("date", "quantity", "driver_id", "note", "is_pinned")


@dataclass(frozen=True)
class Assigned:
    """Ids of pickups, in the order in which they were asked for."""

    assigned: list[int]
    skipped: list[int]


def assign_driver(actor: Actor, driver_id: int | None, pickup_ids: Sequence[int]) -> Assigned:
    """Finished and withdrawn pickups are skipped."""
    asked = list(dict.fromkeys(pickup_ids))
    pickups = snapshots(Pickup.id.in_(asked))
    if len(pickups) < len(asked):
        raise invalid("pickupIds", "notFound")
    still_open = [
        pickup
        for pickup in pickups
        if pickup.state == PickupState.PLANNED and not pickup.is_withdrawn
    ]
    edit = PickupEdit()
    edit.give_to(driver_id)
    _change_by_hand(actor, [(pickup, edit) for pickup in still_open])
    assigned = {pickup.id for pickup in still_open}
    return Assigned(
        assigned=[id for id in asked if id in assigned],
        skipped=[id for id in asked if id not in assigned],
    )


def check_assignment(driver_id: int | None, pickup_ids: Sequence[int]) -> None:
    """All that `assign_driver` would refuse, without writing."""
    is_absent = absence_check(clock.today())
    for batch in batches(pickup_ids, 10_000):
        is_open = is_among(PickupState.PLANNED) & ~Pickup.is_withdrawn
        rows = db.session.execute(select(Pickup.date, is_open).where(Pickup.id.in_(batch))).all()
        if len(rows) < len(batch):
            raise invalid("pickupIds", "notFound")
        if any(is_absent(driver_id, day) for day, stays_open in set(rows) if stays_open):
            raise invalid("driverId", "absent")


def check_move(pickup_ids: Sequence[int], day: date) -> None:
    """Two pickups of one plan may fall into different steps of a large move."""
    plan_ids: list[int | None] = []
    for batch in batches(pickup_ids, 10_000):
        plan_ids += db.session.scalars(
            select(Pickup.service_plan_id).where(
                Pickup.id.in_(batch), Pickup.rule_date.is_not(None), Pickup.date != day
            )
        )
    if len(set(plan_ids)) < len(plan_ids):
        raise invalid("date", "planHasPickup")


def edit_pickups(actor: Actor, pickups: Sequence[Snapshot], wanted: PickupEdit) -> None:
    """A person's edit of the date, quantity, driver, note or pin."""
    edits = [(pickup, _edit_by_hand(pickup, wanted)) for pickup in pickups]
    if wanted.date is not UNSET:
        _require_one_pickup_a_day(pickups, wanted.date)
    _change_by_hand(actor, edits)


def _edit_by_hand(pickup: Snapshot, wanted: PickupEdit) -> PickupEdit:
    """What really changes, marked as a person's decision so that the plan leaves it alone."""
    changed = wanted.differences_from(pickup)
    _require_editable(pickup, set(changed))
    edit = PickupEdit(**changed)
    if edit.date is not UNSET:
        edit.is_moved = True
    if edit.quantity is not UNSET:
        edit.is_resized = True
    if edit.driver_id is not UNSET:
        edit.give_to(edit.driver_id)
    return edit


def _require_editable(pickup: Snapshot, changed: set[str]) -> None:
    if pickup.is_invoiced and changed - {"note"}:
        raise invoiced()
    if pickup.is_withdrawn and changed:
        raise conflict("WITHDRAWN", "This pickup is no longer due.")
    if pickup.state != PickupState.PLANNED and changed & {"date", "driver_id"}:
        raise conflict(
            "FINISHED", "A finished pickup keeps its date and driver. Set it to planned first."
        )
    if pickup.reported_quantity is not None and "quantity" in changed:
        raise invalid("quantity", "reported")


def _require_one_pickup_a_day(pickups: Sequence[Snapshot], day: date) -> None:
    moved = [pickup for pickup in pickups if pickup.rule_date and pickup.date != day]
    if not moved:
        return
    has_two_of_one_plan = len({pickup.service_plan_id for pickup in moved}) < len(moved)
    if has_two_of_one_plan or plan_has_pickup_on(moved, day):
        raise invalid("date", "planHasPickup")


def _change_by_hand(actor: Actor, edits: Sequence[tuple[Snapshot, PickupEdit]]) -> None:
    is_absent = absence_check(clock.today())
    history = {}
    for pickup, edit in edits:
        day = pickup.date if edit.date is UNSET else edit.date
        if edit.driver_id is not UNSET and is_absent(edit.driver_id, day):
            raise invalid("driverId", "absent")
        history[pickup.id] = {
            name: (getattr(pickup, name), value)
            for name, value in given(edit, *_FIELDS_IN_HISTORY).items()
        }
    note_changed("pickups", history)
    change_pickups(actor, edits)


def plan_has_pickup_on(pickups: Sequence[Snapshot], day: date) -> bool:
    """Whether the plan of any of these pickups has another one on that day."""
    plan_ids = [pickup.service_plan_id for pickup in pickups if pickup.rule_date]
    sibling = select(Pickup.id).where(
        Pickup.service_plan_id.in_(plan_ids),
        Pickup.id.not_in([pickup.id for pickup in pickups]),
        Pickup.rule_date.is_not(None),
        Pickup.date == day,
        ~Pickup.is_withdrawn,
    )
    return db.session.scalar(sibling) is not None


def take_or_return_work(event: DriverAvailabilityChanged) -> None:
    driver = event.record
    ids = db.session.scalars(select(Pickup.id).where(*_work_of(driver)).order_by(Pickup.date))
    follow_drivers_availability(event.actor, ids.all(), driver.id)


@stepped(size=PICKUPS_IN_A_STEP)
def follow_drivers_availability(actor: Actor, pickup_ids: Sequence[int], driver_id: int) -> None:
    driver = db.session.get_one(User, driver_id)
    edit = PickupEdit(driver_id=driver.id if driver.can_drive else None)
    pickups = snapshots(Pickup.id.in_(pickup_ids), *_work_of(driver))
    change_pickups(actor, [(pickup, edit) for pickup in pickups])


def _work_of(driver: User) -> list[ColumnElement[bool]]:
    """What they must lose if they cannot drive, or else what they may get back."""
    is_ahead = is_among(PickupState.PLANNED) & (Pickup.date >= clock.today())
    is_theirs = Pickup.driver_id == driver.id
    if not driver.can_drive:
        return [is_ahead, is_theirs]
    # It has no driver meanwhile, or their stand-in.
    waits_for_them = (Pickup.chosen_driver_id == driver.id) & Pickup.is_assigned
    # Their present pickups go through too, for `change_pickups` to take away those of an absence.
    return [is_ahead, waits_for_them | is_theirs]
