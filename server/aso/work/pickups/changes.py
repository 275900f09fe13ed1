"""The one way to write pickups, quick enough for a hundred thousand at a time."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.problems import invoiced
from aso.foundation.core.scope import unscoped
from aso.records.fleet.queries import absence_check
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import FormerDriver, Pickup, PickupState
from aso.work.pickups.snapshots import Change, Snapshot

Values = dict[str, Any]

_BILLED_FACTS = {"state", "date", "quantity", "reported_quantity", "weight_kg", "is_express"}


def create_pickups(actor: Actor, rows: Sequence[Values]) -> None:
    if not rows:
        return
    db.session.flush()
    is_absent = absence_check(clock.today())
    rows = [
        row | {"driver_id": None} if is_absent(row["driver_id"], row["date"]) else row
        for row in rows
    ]
    db.session.execute(insert(table("pickups")), rows)
    new_work = {
        (row["driver_id"], row["date"])
        for row in rows
        if row["driver_id"] and not row["is_withdrawn"]
    }
    publish(PickupsChanged(actor, new_work=frozenset(new_work)))


@unscoped()
def change_pickups(actor: Actor, edits: Iterable[tuple[Snapshot, Values]]) -> None:
    changes, rows = [], []
    is_absent = absence_check(clock.today())
    for before, wanted in edits:
        driver_id = wanted.get("driver_id", before.driver_id)
        if wanted.get("state", before.state) == PickupState.PLANNED and is_absent(
            driver_id, wanted.get("date", before.date)
        ):
            # Whatever brought it to them, nobody absent has work.
            wanted = wanted | {"driver_id": None, "chosen_driver_id": driver_id}
        if values := {
            name: value for name, value in wanted.items() if getattr(before, name) != value
        }:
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
    publish(PickupsChanged(actor, changes))


def _remember_former_drivers(changes: Sequence[Change]) -> None:
    former = [
        (c.before.id, c.before.driver_id)
        for c in changes
        if c.before.driver_id and c.touches("driver_id")
    ]
    for batch in batches(former):
        known = select(FormerDriver.pickup_id, FormerDriver.driver_id)
        known = known.where(FormerDriver.pickup_id.in_([pickup_id for pickup_id, _ in batch]))
        if new := set(batch) - {
            (pickup_id, driver_id) for pickup_id, driver_id in db.session.execute(known)
        }:
            db.session.execute(
                insert(FormerDriver), [{"pickup_id": p, "driver_id": d} for p, d in new]
            )
