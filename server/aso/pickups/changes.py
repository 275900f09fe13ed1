"""The one way to write pickups, quick enough for a hundred thousand at a time."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, insert, select, update

from aso.core import clock
from aso.core.actor import Actor
from aso.core.database import batches, db
from aso.core.models import table
from aso.core.problems import invoiced
from aso.core.scope import unscoped
from aso.core.signals import Signal
from aso.fleet.queries import absence_check
from aso.pickups.models import PLANNED, FormerDriver, Pickup

Values = dict[str, Any]

_BILLED_FACTS = {"state", "date", "quantity", "reported_quantity", "weight_kg", "is_express"}


class Snapshot(NamedTuple):
    """A pickup's own columns, at a small part of an ORM object's cost."""

    id: int
    version: int
    kind: str
    service_plan_id: int | None
    service_using_id: int | None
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
    is_pinned: bool
    is_closed: bool
    is_withdrawn: bool
    is_merged: bool
    is_invoiced: bool
    state: str
    needs_review: bool
    reason: str | None
    reported_quantity: Decimal | None
    weight_kg: Decimal | None
    reported_at: dt.datetime | None


class Change(NamedTuple):
    before: Snapshot
    after: Snapshot

    def touches(self, *names: str) -> bool:
        return any(getattr(self.before, name) != getattr(self.after, name) for name in names)


@dataclass(frozen=True)
class PickupsChanged:
    actor: Actor
    changes: Sequence[Change] = ()
    # The driver and the date of each new pickup that has a driver.
    new_work: frozenset[tuple[int, dt.date]] = frozenset()


pickups_changed = Signal[PickupsChanged]()


def snapshots(*where: ColumnElement[bool]) -> list[Snapshot]:
    columns = [getattr(Pickup, name) for name in Snapshot._fields]
    return [Snapshot(*row) for row in db.session.execute(select(*columns).where(*where))]


def snapshot_of(pickup: Pickup) -> Snapshot:
    return Snapshot(*(getattr(pickup, name) for name in Snapshot._fields))


def create_pickups(actor: Actor, rows: Sequence[Values]) -> None:
    if not rows:
        return
    db.session.flush()
    is_absent = absence_check(clock.today())
    rows = [row | {"driver_id": None} if is_absent(row["driver_id"], row["date"]) else row for row in rows]
    db.session.execute(insert(table("pickups")), rows)
    new_work = {(row["driver_id"], row["date"]) for row in rows if row["driver_id"] and not row["is_withdrawn"]}
    pickups_changed.send(PickupsChanged(actor, new_work=frozenset(new_work)))


@unscoped()
def change_pickups(actor: Actor, edits: Iterable[tuple[Snapshot, Values]]) -> None:
    changes, rows = [], []
    is_absent = absence_check(clock.today())
    for before, wanted in edits:
        driver_id = wanted.get("driver_id", before.driver_id)
        if wanted.get("state", before.state) == PLANNED and is_absent(driver_id, wanted.get("date", before.date)):
            # Whatever brought it to them, nobody absent has work.
            wanted = wanted | {"driver_id": None, "chosen_driver_id": driver_id}
        if values := {name: value for name, value in wanted.items() if getattr(before, name) != value}:
            if before.is_invoiced and values.keys() & _BILLED_FACTS:
                raise invoiced()
            values["version"] = before.version + 1
            if "date" in values:
                values["former_date"] = min(before.date, before.former_date or before.date)
            changes.append(Change(before, before._replace(**values)))
            rows.append(values | {"pickup": before.id})
    if not changes:
        return
    pickups = table("pickups")
    for _, alike in groupby(sorted(rows, key=sorted), key=sorted):
        db.session.execute(update(pickups).where(pickups.c.id == bindparam("pickup")), list(alike))
    _remember_former_drivers(changes)
    for change in changes:
        if loaded := db.session.identity_map.get(db.session.identity_key(Pickup, change.before.id)):
            db.session.expire(loaded)
    pickups_changed.send(PickupsChanged(actor, changes))


def _remember_former_drivers(changes: Sequence[Change]) -> None:
    former = [(c.before.id, c.before.driver_id) for c in changes if c.before.driver_id and c.touches("driver_id")]
    for batch in batches(former):
        known = select(FormerDriver.pickup_id, FormerDriver.driver_id)
        known = known.where(FormerDriver.pickup_id.in_([pickup_id for pickup_id, _ in batch]))
        if new := set(batch) - {(pickup_id, driver_id) for pickup_id, driver_id in db.session.execute(known)}:
            db.session.execute(insert(FormerDriver), [{"pickup_id": p, "driver_id": d} for p, d in new])
