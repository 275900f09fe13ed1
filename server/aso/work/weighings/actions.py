"""Which pickups a weighing covers, and their shares of it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.foundation.web.schemas import Data
from aso.records.services.events import WasteCodeChanged
from aso.records.services.models import term_on
from aso.records.services.queries import bare
from aso.records.services.units import per_unit
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.weighings.loads import loads_of
from aso.work.weighings.models import Share, Weighing
from aso.work.weighings.sharing import Collected, share_out


@unscoped()
def record_weighing(weighing: Weighing, values: Data) -> None:
    """A ticket finds its own pickups, until a person changes which it has."""
    values = dict(values)
    chosen, code = values.pop("pickup_ids", None), weighing.waste_code
    days = {(weighing.date, weighing.driver_id)} if weighing.id else set()
    with db.session.no_autoflush:
        set_fields(weighing, values)
        _check(weighing)
        if chosen is not None and set(chosen) != set(weighing.pickup_ids):
            _check_chosen(weighing, chosen)
            _cover(weighing, chosen)
            weighing.is_chosen = True
        elif bare(code) != bare(weighing.waste_code):
            weighing.is_chosen = False
    db.session.add(weighing)
    db.session.flush()
    if days and (weighing.date, weighing.driver_id) not in days and not weighing.is_chosen:
        _cover(weighing, [])
    for day, driver_id in dict.fromkeys((*days, (weighing.date, weighing.driver_id))):
        settle_day(day, driver_id)


def settle_day(day: date, driver_id: int | None) -> None:
    """Gives a driver's tickets their loads and shares.

    Tickets without a driver then take what is left.
    """
    tickets = _tickets_of(day, driver_id)
    driverless = _tickets_of(day, None) if driver_id else []
    if finding := [ticket for ticket in tickets if not ticket.is_chosen]:
        yielding = [ticket for ticket in driverless if not ticket.is_chosen]
        loads = loads_of(finding, yielding)
        taken = {id for load in loads.values() for id in load}
        # A pickup must leave one ticket before it joins another.
        for ticket in yielding:
            _cover(ticket, [id for id in ticket.pickup_ids if id not in taken])
        for ticket in finding:
            _cover(ticket, [id for id in ticket.pickup_ids if id in loads[ticket.id]])
        db.session.flush()
        for ticket in finding:
            _cover(ticket, loads[ticket.id])
    for ticket in tickets:
        _share(ticket)
    if driverless:
        settle_day(day, None)


def settle_after_removal(weighing: Weighing) -> None:
    """Pickups that were ticked on it may belong to any driver's ticket of that day."""
    drivers = select(Weighing.driver_id).distinct().filter_by(date=weighing.date)
    for driver_id in (
        db.session.scalars(drivers).all() if weighing.is_chosen else [weighing.driver_id]
    ):
        settle_day(weighing.date, driver_id)


def _tickets_of(day: date, driver_id: int | None) -> Sequence[Weighing]:
    return db.session.scalars(select(Weighing).filter_by(date=day, driver_id=driver_id)).all()


def _check(weighing: Weighing) -> None:
    if weighing.date > clock.today():
        raise invalid("date", "inTheFuture")
    same = {name: getattr(weighing, name) for name in ("date", "depot_id", "waste_code", "number")}
    if weighing.number and db.session.scalar(
        select(Weighing.id).filter_by(**same).where(Weighing.id != weighing.id)
    ):
        raise invalid("number", "taken")


def _check_chosen(weighing: Weighing, ids: Sequence[int]) -> None:
    codes = select(term_on("waste_code", Pickup.service_id, Pickup.date)).where(Pickup.id.in_(ids))
    if any(bare(code) != bare(weighing.waste_code) for code in db.session.scalars(codes)):
        raise invalid("pickupIds", "otherWaste")
    if db.session.scalar(
        select(Share.pickup_id).where(Share.pickup_id.in_(ids), Share.weighing_id != weighing.id)
    ):
        raise invalid("pickupIds", "alreadyWeighed")


def _cover(weighing: Weighing, ids: Sequence[int]) -> None:
    kept = {share.pickup_id: share for share in weighing.shares}
    weighing.shares = [kept.get(id) or Share(pickup_id=id) for id in sorted(set(ids))]


def _share(weighing: Weighing) -> None:
    if weighing.net_kg is None:
        return
    done = (
        select(Pickup)
        .where(Pickup.id.in_(weighing.pickup_ids), is_among(PickupState.DONE))
        .order_by(Pickup.id)
    )
    load = {
        pickup.id: _collected(pickup)
        for pickup in db.session.scalars(done.options(joinedload(Pickup.service)))
    }
    kilograms = dict(zip(load, share_out(weighing.net_kg, list(load.values())), strict=True))
    for share in weighing.shares:
        share.kg = kilograms.get(share.pickup_id, Decimal(0))
        # A load of one pickup was weighed as it is.
        share.is_estimated = (
            len(load) > 1 and share.pickup_id in load and load[share.pickup_id].measured_kg is None
        )


def _collected(pickup: Pickup) -> Collected:
    litres, kg, _ = per_unit(pickup.service)
    return Collected(
        pickup.weight_kg, pickup.collected_quantity * litres, pickup.collected_quantity * kg
    )


def share_out_again(event: PickupsChanged) -> None:
    changed = [
        pickup for change in event.changes for pickup in change if pickup.state == PickupState.DONE
    ]
    for batch in batches(changed, 5000):
        covering = select(Share.weighing_id).where(
            Share.pickup_id.in_([pickup.id for pickup in batch])
        )
        days = {
            day
            for pickup in batch
            for day in (pickup.date, clock.day_of(pickup.reported_at or clock.now()))
        }
        drivers = {id for id in (event.actor.id, *(pickup.driver_id for pickup in batch)) if id}
        may_cover = Weighing.date.in_(days) & (
            Weighing.driver_id.in_(drivers) | Weighing.driver_id.is_(None)
        )
        affected = (
            select(Weighing.date, Weighing.driver_id)
            .distinct()
            .where(Weighing.id.in_(covering) | may_cover)
        )
        for day, driver_id in db.session.execute(affected).all():
            settle_day(day, driver_id)


def follow_waste_code(event: WasteCodeChanged) -> None:
    """A code that is dated back takes the service's pickups off tickets of the old code, and to
    those of the new.
    """
    db.session.flush()
    of_service = Pickup.service_id == event.service_id, Pickup.date >= event.since
    code = term_on("waste_code", Pickup.service_id, Pickup.date)
    shared = (
        select(Weighing, Share.pickup_id, code)
        .join(Weighing.shares)
        .join(Pickup)
        .where(*of_service)
    )
    leaving: dict[Weighing, set[int]] = defaultdict(set)
    for ticket, pickup_id, waste_code in db.session.execute(shared):
        if bare(waste_code) != bare(ticket.waste_code):
            leaving[ticket].add(pickup_id)
    for ticket, ids in leaving.items():
        _cover(ticket, [id for id in ticket.pickup_ids if id not in ids])

    has_work = select(Pickup.id).where(
        *of_service, Pickup.date == Weighing.date, is_among(PickupState.DONE)
    )
    has_work = has_work.where(
        Weighing.driver_id.is_(None) | (Pickup.driver_id == Weighing.driver_id)
    )
    may_gain = select(Weighing.date, Weighing.driver_id).where(
        Weighing.date >= event.since,
        has_work.where(func.rtrim(code, "*") == func.rtrim(Weighing.waste_code, "*")).exists(),
    )
    days = {(ticket.date, ticket.driver_id) for ticket in leaving}
    for day, driver_id in days.union(db.session.execute(may_gain)):
        settle_day(day, driver_id)
