"""Recording tickets, and keeping their pickups and shares up to date."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import set_fields
from aso.foundation.core.partial import UNSET, Maybe, given
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.records.services.events import WasteCodeChanged
from aso.records.services.units import per_unit
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.snapshots import Snapshot
from aso.work.weighings import coverage
from aso.work.weighings.models import DriversDay, Share, Weighing
from aso.work.weighings.sharing import Collected, share_out


@dataclass(frozen=True, kw_only=True)
class WeighingEdit:
    """What is entered on a ticket, new or stored."""

    date: Maybe[dt.date] = UNSET
    time: Maybe[dt.time | None] = UNSET
    depot_id: Maybe[int] = UNSET
    waste_code: Maybe[str | None] = UNSET
    net_kg: Maybe[Decimal | None] = UNSET
    number: Maybe[str | None] = UNSET
    driver_id: Maybe[int | None] = UNSET
    pickup_ids: Maybe[list[int]] = UNSET
    is_chosen: Maybe[bool] = UNSET


@unscoped()
def record_weighing(weighing: Weighing, edit: WeighingEdit) -> None:
    """A ticket finds its own pickups, until a person changes which it has."""
    old_day = weighing.drivers_day if weighing.id else None
    with db.session.no_autoflush:
        _apply(weighing, edit)
    db.session.add(weighing)
    db.session.flush()
    if old_day and old_day != weighing.drivers_day:
        # The load that it had found stays behind, for the other tickets of that day.
        if not weighing.is_chosen:
            coverage.uncover(weighing, set(weighing.pickup_ids))
        _settle_day(old_day)
    _settle_day(weighing.drivers_day)


def settle_after_removal(weighing: Weighing) -> None:
    if not weighing.is_chosen:
        _settle_day(weighing.drivers_day)
        return
    # Pickups that were ticked on it may belong to any driver's ticket of that day.
    drivers = select(Weighing.driver_id).distinct().filter_by(date=weighing.date)
    for driver_id in db.session.scalars(drivers).all():
        _settle_day(DriversDay(weighing.date, driver_id))


def share_out_again(event: PickupsChanged) -> None:
    # As they were and as they are, since a pickup may have left one load and joined another.
    done = [
        pickup for change in event.changes for pickup in change if pickup.state == PickupState.DONE
    ]
    for batch in batches(done, 5000):
        for day in _days_affected_by(batch, reporter_id=event.actor.id):
            _settle_day(day)


def follow_waste_code(event: WasteCodeChanged) -> None:
    """A code that is dated back moves the service's pickups to tickets of the new code."""
    db.session.flush()
    recoded = (Pickup.service_id == event.service_id) & (Pickup.date >= event.since)
    losing = coverage.uncover_other_codes(recoded)
    gaining = coverage.days_that_may_cover(recoded, event.since)
    for day in losing | gaining:
        _settle_day(day)


def _apply(weighing: Weighing, edit: WeighingEdit) -> None:
    old_code = weighing.waste_code
    set_fields(weighing, given(replace(edit, pickup_ids=UNSET)))
    if weighing.date > clock.today():
        raise invalid("date", "inTheFuture")
    if weighing.number and _is_number_taken(weighing):
        raise invalid("number", "taken")
    # A form sends the same pickups back, which is no choice.
    if edit.pickup_ids is not UNSET and set(edit.pickup_ids) != set(weighing.pickup_ids):
        coverage.cover_chosen(weighing, edit.pickup_ids)
    elif not weighing.is_for(old_code):
        weighing.is_chosen = False


def _is_number_taken(weighing: Weighing) -> bool:
    other = select(Weighing.id).where(
        Weighing.id != weighing.id,
        Weighing.date == weighing.date,
        Weighing.depot_id == weighing.depot_id,
        Weighing.waste_code == weighing.waste_code,
        Weighing.number == weighing.number,
    )
    return db.session.scalar(other) is not None


def _days_affected_by(pickups: Sequence[Snapshot], reporter_id: int | None) -> list[DriversDay]:
    """Those of the tickets that have these pickups, or could have carried them."""
    dates = set()
    driver_ids = {reporter_id}
    for pickup in pickups:
        dates.add(pickup.date)
        dates.add(clock.day_of(pickup.reported_at or clock.now()))
        driver_ids.add(pickup.driver_id)
    has_them = Weighing.id.in_(
        select(Share.weighing_id).where(Share.pickup_id.in_([pickup.id for pickup in pickups]))
    )
    fits_driver = Weighing.driver_id.in_(driver_ids - {None}) | Weighing.driver_id.is_(None)
    days = select(Weighing.date, Weighing.driver_id).where(
        has_them | (Weighing.date.in_(dates) & fits_driver)
    )
    return [DriversDay(*row) for row in db.session.execute(days.distinct())]


def _settle_day(day: DriversDay) -> None:
    """Gives a driver's tickets their loads and shares. Those without a driver take what is left."""
    without_driver = DriversDay(day.date, driver_id=None)
    tickets = _tickets_of(day)
    driverless = _tickets_of(without_driver) if day.driver_id else []
    unchosen = [ticket for ticket in tickets if not ticket.is_chosen]
    if unchosen:
        yielding = [ticket for ticket in driverless if not ticket.is_chosen]
        coverage.cover_loads(unchosen, yielding)
    for ticket in tickets:
        _share(ticket)
    if driverless:
        _settle_day(without_driver)


def _tickets_of(day: DriversDay) -> Sequence[Weighing]:
    tickets = select(Weighing).filter_by(date=day.date, driver_id=day.driver_id)
    return db.session.scalars(tickets).all()


def _share(weighing: Weighing) -> None:
    if weighing.net_kg is None:
        return
    done = (
        select(Pickup)
        .where(Pickup.id.in_(weighing.pickup_ids), is_among(PickupState.DONE))
        .options(joinedload(Pickup.service))
        .order_by(Pickup.id)
    )
    load = {pickup.id: _collected(pickup) for pickup in db.session.scalars(done)}
    kilograms = dict(zip(load, share_out(weighing.net_kg, list(load.values())), strict=True))
    for share in weighing.shares:
        share.kg = kilograms.get(share.pickup_id, Decimal(0))
        is_unmeasured = share.pickup_id in load and load[share.pickup_id].measured_kg is None
        # A load of one pickup was weighed as it is.
        share.is_estimated = is_unmeasured and len(load) > 1


def _collected(pickup: Pickup) -> Collected:
    unit = per_unit(pickup.service)
    return Collected(
        measured_kg=pickup.weight_kg,
        litres=pickup.collected_quantity * unit.litres,
        typical_kg=pickup.collected_quantity * unit.kg,
    )
