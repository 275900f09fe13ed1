"""The way to write pickups, quick enough for a hundred thousand at a time.

Two writes pass it by, and announce nothing: an invoice's lock, and an import that hands a plan's
pickups to the plan that succeeds it. A third, a plan's new quantity, names only drivers and days.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.bulk_rows import insert_rows, loaded, update_records
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.partial import UNSET, Maybe
from aso.foundation.core.problems import invoiced
from aso.foundation.core.scope import unscoped
from aso.records.fleet.queries import stand_in_lookup
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import (
    FailureReason,
    FormerDriver,
    Pickup,
    PickupKind,
    PickupState,
    SkipAction,
)
from aso.work.pickups.snapshots import Change, Snapshot

# A pickup's new values by the names of their columns, on their last step into SQL.
Columns = dict[str, Any]

_BILLED_FACTS = {"state", "date", "quantity", "reported_quantity", "weight_kg", "is_express"}


@dataclass(kw_only=True)
class NewPickup:
    kind: PickupKind
    customer_id: int
    pickup_place_id: int
    service_id: int
    date: dt.date
    quantity: Decimal
    driver_id: int | None
    service_plan_id: int | None
    rule_date: dt.date | None = None
    service_using_id: int | None = None
    skip_hire_id: int | None = None
    skip_action: SkipAction | None = None
    skip_number: str | None = None
    is_express: bool = False
    note: str | None = None
    is_withdrawn: bool = False
    is_merged: bool = False


@dataclass(kw_only=True)
class PickupEdit:
    """The columns to set. `models.py` says what each means."""

    kind: Maybe[PickupKind] = UNSET
    service_plan_id: Maybe[int | None] = UNSET
    rule_date: Maybe[dt.date] = UNSET
    date: Maybe[dt.date] = UNSET
    quantity: Maybe[Decimal] = UNSET
    is_express: Maybe[bool] = UNSET
    note: Maybe[str | None] = UNSET
    driver_id: Maybe[int | None] = UNSET
    chosen_driver_id: Maybe[int | None] = UNSET
    is_moved: Maybe[bool] = UNSET
    is_resized: Maybe[bool] = UNSET
    is_assigned: Maybe[bool] = UNSET
    is_fitted: Maybe[bool] = UNSET
    is_pinned: Maybe[bool] = UNSET
    is_withdrawn: Maybe[bool] = UNSET
    is_merged: Maybe[bool] = UNSET
    state: Maybe[PickupState] = UNSET
    needs_review: Maybe[bool] = UNSET
    is_closed: Maybe[bool] = UNSET
    reason: Maybe[FailureReason | None] = UNSET
    reported_quantity: Maybe[Decimal | None] = UNSET
    missed_bins: Maybe[int] = UNSET
    weight_kg: Maybe[Decimal | None] = UNSET
    skip_number: Maybe[str | None] = UNSET
    reported_at: Maybe[dt.datetime | None] = UNSET

    def give_to(self, driver_id: int | None) -> None:
        """As a person's choice, which the pickup's plan then leaves alone."""
        self.driver_id = driver_id
        self.chosen_driver_id = driver_id
        self.is_assigned = True

    def differences_from(self, pickup: Snapshot) -> Columns:
        return {
            name: value
            for name, value in vars(self).items()
            if value is not UNSET and value != getattr(pickup, name)
        }


def create_pickups(actor: Actor, pickups: Sequence[NewPickup]) -> None:
    if not pickups:
        return
    db.session.flush()
    who_drives = stand_in_lookup(clock.today())
    new_work = set()
    for pickup in pickups:
        pickup.driver_id = who_drives(pickup.driver_id, pickup.date)
        if pickup.driver_id and not pickup.is_withdrawn:
            new_work.add((pickup.driver_id, pickup.date))
    # Most indexes are in order of date, and take a quarter less time when filled in that order.
    by_date = sorted(pickups, key=lambda pickup: pickup.date)
    insert_rows(table("pickups"), [vars(pickup) for pickup in by_date])
    publish(PickupsChanged(actor, new_work=frozenset(new_work)))


@unscoped()
def change_pickups(actor: Actor, edits: Iterable[tuple[Snapshot, PickupEdit]]) -> None:
    """An edit that changes nothing is left out: it raises no version, and nobody hears of it."""
    who_drives = stand_in_lookup(clock.today())
    changes = []
    rows = {}
    for before, edit in edits:
        settled = _without_absent_driver(before, _out_of_its_round(before, edit), who_drives)
        columns = settled.differences_from(before)
        if not columns:
            continue
        if before.is_invoiced and columns.keys() & _BILLED_FACTS:
            raise invoiced()
        if "date" in columns:
            columns["former_date"] = min(before.date, before.former_date or before.date)
        changes.append(Change(before, before._replace(**columns, version=before.version + 1)))
        rows[before.id] = columns
    if not changes:
        return
    update_records(table("pickups"), rows)
    _remember_former_drivers(changes)
    _expire_loaded(changes)
    publish(PickupsChanged(actor, changes))


def _out_of_its_round(pickup: Snapshot, edit: PickupEdit) -> PickupEdit:
    """A pickup that was fitted into one day's round looks for another on a new day."""
    if not pickup.is_fitted or edit.date in (UNSET, pickup.date):
        return edit
    if pickup.is_assigned or edit.driver_id is not UNSET:
        return replace(edit, is_fitted=False)
    return replace(edit, is_fitted=False, driver_id=None)


def _without_absent_driver(
    pickup: Snapshot, edit: PickupEdit, who_drives: Callable[[int | None, dt.date], int | None]
) -> PickupEdit:
    """Whatever brought the pickup to them, nobody absent has work. Their stand-in gets it."""
    state = pickup.state if edit.state is UNSET else edit.state
    driver_id = pickup.driver_id if edit.driver_id is UNSET else edit.driver_id
    day = pickup.date if edit.date is UNSET else edit.date
    present_id = who_drives(driver_id, day)
    if state == PickupState.PLANNED and present_id != driver_id:
        return replace(edit, driver_id=present_id, chosen_driver_id=driver_id)
    return edit


def _expire_loaded(changes: Sequence[Change]) -> None:
    """The rows were written past the ORM, whose objects must read them again."""
    ids = {change.before.id for change in changes}
    for pickup in loaded(Pickup, ids):
        db.session.expire(pickup)


def _remember_former_drivers(changes: Sequence[Change]) -> None:
    taken_away = [
        change.before
        for change in changes
        if change.before.driver_id and change.touches("driver_id")
    ]
    for batch in batches(taken_away):
        stored = select(FormerDriver.pickup_id, FormerDriver.driver_id).where(
            FormerDriver.pickup_id.in_([pickup.id for pickup in batch])
        )
        known = {(row.pickup_id, row.driver_id) for row in db.session.execute(stored)}
        rows = [
            {"pickup_id": pickup.id, "driver_id": pickup.driver_id}
            for pickup in batch
            if (pickup.id, pickup.driver_id) not in known
        ]
        insert_rows(table("former_drivers"), rows)
