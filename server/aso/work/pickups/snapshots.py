"""Pickups as plain values, for work on thousands at a time."""

import datetime as dt
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from aso.foundation.core.database import db
from aso.work.pickups.models import FailureReason, Pickup, PickupKind, PickupState, SkipAction


class Snapshot(NamedTuple):
    """A pickup's own columns, at a small part of an ORM object's cost."""

    id: int
    version: int
    kind: PickupKind
    service_plan_id: int | None
    service_using_id: int | None
    skip_hire_id: int | None
    skip_action: SkipAction | None
    skip_number: str | None
    rule_date: dt.date | None
    date: dt.date
    former_date: dt.date | None
    quantity: Decimal
    is_express: bool
    note: str | None
    driver_id: int | None
    chosen_driver_id: int | None
    is_moved: bool
    is_resized: bool
    is_assigned: bool
    is_fitted: bool
    is_pinned: bool
    is_closed: bool
    is_withdrawn: bool
    is_merged: bool
    is_invoiced: bool
    state: PickupState
    needs_review: bool
    reason: FailureReason | None
    reported_quantity: Decimal | None
    missed_bins: int
    weight_kg: Decimal | None
    reported_at: dt.datetime | None


class Change(NamedTuple):
    before: Snapshot
    after: Snapshot

    def touches(self, *names: str) -> bool:
        return any(getattr(self.before, name) != getattr(self.after, name) for name in names)


def snapshots(*where: ColumnElement[bool]) -> list[Snapshot]:
    columns = [getattr(Pickup, name) for name in Snapshot._fields]
    return [Snapshot(*row) for row in db.session.execute(select(*columns).where(*where))]


def snapshot_of(pickup: Pickup) -> Snapshot:
    return Snapshot(*(getattr(pickup, name) for name in Snapshot._fields))
