"""What a dispatcher does on the board."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from aso.core.actor import Actor
from aso.core.database import batches, db, start_writing
from aso.core.problems import invalid
from aso.core.signals import AvailabilityChanged, availability_changed, gathering
from aso.fleet.actions import record_absence
from aso.fleet.queries import absent_on
from aso.pickups.actions import assign_driver
from aso.pickups.changes import snapshots
from aso.pickups.models import PLANNED, Pickup, is_among
from aso.plans.models import Plan
from aso.routing.actions import changed_meanwhile
from aso.routing.crews import Crew
from aso.routing.standing import split_among
from aso.web.schemas import Data


def move_pickups(actor: Actor, moves: Sequence[Data]) -> Data:
    """Each move says whose the dispatcher saw the pickups to be, so two dispatchers cannot undo each other unseen."""
    for move in moves:
        pickups = snapshots(Pickup.id.in_(move["pickup_ids"]), is_among(PLANNED))
        if any(pickup.driver_id not in (move["from_driver_id"], move["driver_id"]) for pickup in pickups):
            raise changed_meanwhile()
    outcomes = [assign_driver(actor, move["driver_id"], move["pickup_ids"]) for move in moves]
    return {name: [id for outcome in outcomes for id in outcome[name]] for name in ("assigned", "skipped")}


def hand_over(actor: Actor, driver_id: int, day: date, to_ids: Sequence[int], is_absent: bool) -> Data:
    """What the driver has finished stays theirs."""
    to_ids = list(dict.fromkeys(to_ids))
    if driver_id in to_ids or set(to_ids) & absent_on(day):
        raise invalid("toDriverIds", "absent")
    pickups = Crew.of(driver_id, day).open_pickups
    # A single taker may be getting the vehicle too, so what theirs can carry does not matter.
    split = split_among(pickups, to_ids, day) if len(to_ids) > 1 else {to_ids[0]: [pickup.id for pickup in pickups]}
    start_writing()
    moves = [{"from_driver_id": driver_id, "driver_id": to, "pickup_ids": ids} for to, ids in split.items()]
    outcome = move_pickups(actor, moves)
    if is_absent and driver_id not in absent_on(day):
        record_absence(actor, {"driver_id": driver_id, "from_date": day, "to_date": day})
    return outcome


def keep_drivers(actor: Actor, pickup_ids: Sequence[int]) -> list[int]:
    """Writes each pickup's driver onto its plan, for that weekday. Gives the plans."""
    wanted: dict[int | None, dict[str, int]] = defaultdict(dict)
    for pickup in snapshots(Pickup.id.in_(pickup_ids)):
        if pickup.rule_date and pickup.driver_id:
            wanted[pickup.service_plan_id][str(pickup.rule_date.isoweekday())] = pickup.driver_id
    plan_ids = sorted(id for id in wanted if id)
    for batch in batches(plan_ids):
        with gathering():
            for plan in db.session.scalars(select(Plan).where(Plan.id.in_(batch))):
                plan.weekday_drivers = plan.weekday_drivers | wanted[plan.id]
                availability_changed.send(AvailabilityChanged(actor, plan))
    return plan_ids
