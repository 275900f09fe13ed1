"""Making one day's choice of driver the rule for that weekday."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from sqlalchemy import select

from aso.dispatch.board.undo import Recording
from aso.dispatch.board.weekday_drivers import (
    WeekdayDrivers,
    set_weekday_drivers,
    weekday_drivers_of,
)
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.database import db
from aso.foundation.web.schemas import Data
from aso.records.places.models import Place
from aso.work.pickups.changes import PickupEdit, change_pickups
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot, snapshots

# By plan and weekday: the pickup that the dispatcher chose, whose driver the later ones get.
Examples = Mapping[tuple[int | None, int], Snapshot]


def keep_drivers(actor: Actor, pickup_ids: Sequence[int], undo_key: str | None) -> Data:
    """Writes each pickup's driver onto its plan, for that weekday.

    Later pickups follow, also those that were assigned by hand. Those that cannot are the
    exceptions.
    """
    chosen = [
        pickup
        for pickup in snapshots(Pickup.id.in_(pickup_ids))
        if pickup.rule_date and pickup.driver_id
    ]
    examples = {_round_of(pickup): pickup for pickup in chosen}
    wanted: dict[int, WeekdayDrivers] = defaultdict(dict)
    for (plan_id, weekday), example in examples.items():
        if plan_id and example.driver_id:
            wanted[plan_id][str(weekday)] = example.driver_id
    ahead = (
        Pickup.service_plan_id.in_(wanted)
        & (Pickup.date >= clock.today())
        & is_among(PickupState.PLANNED)
    )

    recording = Recording(actor, ahead, plan_ids=list(wanted))
    later = [
        (pickup, driver_id)
        for pickup in snapshots(ahead)
        if (driver_id := _kept_driver(pickup, examples))
    ]
    change_pickups(actor, [(pickup, _following(pickup, driver_id)) for pickup, driver_id in later])
    set_weekday_drivers(
        actor,
        {id: drivers | wanted[id] for id, drivers in weekday_drivers_of(list(wanted)).items()},
    )
    exceptions = [
        pickup
        for pickup in snapshots(ahead, ~Pickup.is_withdrawn)
        if _kept_driver(pickup, examples) not in (None, pickup.driver_id)
    ]
    recording.finish(undo_key)
    return {"ids": sorted(wanted)} | ({"exceptions": _described(exceptions)} if exceptions else {})


def _round_of(pickup: Snapshot) -> tuple[int | None, int]:
    return pickup.service_plan_id, _due_on(pickup).isoweekday()


def _due_on(pickup: Snapshot) -> date:
    return pickup.rule_date or pickup.date


def _kept_driver(pickup: Snapshot, examples: Examples) -> int | None:
    """Whom it should have, if it comes after a chosen pickup of its plan and weekday."""
    example = examples.get(_round_of(pickup))
    return (
        example.driver_id
        if example and pickup.rule_date and pickup.rule_date > _due_on(example)
        else None
    )


def _following(pickup: Snapshot, driver_id: int) -> PickupEdit:
    """A pin is a decision about that very day, so it holds."""
    if pickup.is_pinned and pickup.driver_id:
        return PickupEdit(is_assigned=True, chosen_driver_id=pickup.driver_id)
    return PickupEdit(is_assigned=False, chosen_driver_id=None, driver_id=driver_id)


def _described(exceptions: Sequence[Snapshot]) -> list[Data]:
    named = (
        select(Pickup.id, Place.name)
        .join(Pickup.pickup_place)
        .where(Pickup.id.in_([p.id for p in exceptions]))
    )
    names = dict(db.session.execute(named).all())
    return [
        {
            "pickup_id": p.id,
            "date": p.date,
            "name": names[p.id],
            "reason": "pinned" if p.driver_id else "absent",
        }
        for p in sorted(exceptions, key=lambda pickup: (pickup.date, pickup.id))
    ]
