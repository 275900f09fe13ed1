"""What a dispatcher does to pickups."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import select

from aso.accounts.models import User
from aso.core import clock
from aso.core.actor import Actor
from aso.core.database import db
from aso.core.problems import conflict, invalid
from aso.core.signals import AvailabilityChanged, availability_changed
from aso.pickups.changes import Snapshot, Values, change_pickups, snapshots
from aso.pickups.models import PLANNED, Pickup


def assign_driver(actor: Actor, driver_id: int | None, pickup_ids: Collection[int]) -> Values:
    """Finished and withdrawn pickups are skipped."""
    pickups = snapshots(Pickup.id.in_(set(pickup_ids)))
    if len(pickups) < len(set(pickup_ids)):
        raise invalid("pickupIds", "notFound")
    open_ids = {pickup.id for pickup in pickups if pickup.state == PLANNED and not pickup.is_withdrawn}
    change_pickups(actor, [(pickup, given_to(driver_id)) for pickup in pickups if pickup.id in open_ids])
    asked = dict.fromkeys(pickup_ids)
    return {"assigned": [id for id in asked if id in open_ids], "skipped": [id for id in asked if id not in open_ids]}


def edit_pickup(actor: Actor, pickup: Snapshot, values: Values) -> None:
    values = {name: value for name, value in values.items() if getattr(pickup, name) != value}
    if values and pickup.is_withdrawn:
        raise conflict("WITHDRAWN", "This pickup is no longer due.")
    if values.keys() & {"date", "driver_id"} and pickup.state != PLANNED:
        raise conflict("FINISHED", "A finished pickup keeps its date and driver. Set it to planned first.")
    if "quantity" in values and pickup.reported_quantity is not None:
        raise invalid("quantity", "reported")
    if "date" in values:
        if plan_has_pickup_on(pickup, values["date"]):
            raise invalid("date", "planHasPickup")
        values["is_moved"] = True
    if "quantity" in values:
        values["is_resized"] = True
    if "driver_id" in values:
        values |= given_to(values["driver_id"])
    change_pickups(actor, [(pickup, values)])


def given_to(driver_id: int | None) -> Values:
    return {"driver_id": driver_id, "chosen_driver_id": driver_id, "is_assigned": True}


def plan_has_pickup_on(pickup: Snapshot, day: date) -> bool:
    if pickup.rule_date is None:
        return False
    sibling = select(Pickup.id).where(
        Pickup.service_plan_id == pickup.service_plan_id,
        Pickup.rule_date != pickup.rule_date,
        Pickup.date == day,
        # A withdrawn one that a person moved there comes back with its customer.
        ~Pickup.is_withdrawn | Pickup.is_moved,
    )
    return db.session.scalar(sibling) is not None


@availability_changed.listen
def _follow_driver(news: AvailabilityChanged) -> None:
    driver = news.record
    if not isinstance(driver, User):
        return
    ahead = Pickup.state == PLANNED, Pickup.date >= clock.today()
    if driver.can_drive:
        pickups = snapshots(*ahead, Pickup.driver_id.is_(None), Pickup.chosen_driver_id == driver.id)
        change_pickups(news.actor, [(pickup, {"driver_id": driver.id}) for pickup in pickups])
    else:
        pickups = snapshots(*ahead, Pickup.driver_id == driver.id)
        # Plans leave a moved pickup alone, so it must remember its driver itself.
        edits = [(p, {"driver_id": None} | ({"chosen_driver_id": driver.id} if p.is_moved else {})) for p in pickups]
        change_pickups(news.actor, edits)
