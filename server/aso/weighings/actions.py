"""Which pickups a weighing covers, and their shares of it."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from aso.core import clock
from aso.core.database import batches, db
from aso.core.models import set_fields
from aso.core.problems import invalid
from aso.core.scope import unscoped
from aso.pickups.changes import PickupsChanged, pickups_changed
from aso.pickups.models import DONE, Pickup, Report
from aso.services.models import Service
from aso.services.units import per_unit
from aso.web.schemas import Data
from aso.weighings.models import Share, Weighing
from aso.weighings.sharing import Collected, share_out

_NAME_THE_LOAD = ("date", "time", "driver_id", "waste_code")


@unscoped()
def record_weighing(weighing: Weighing, values: Data) -> None:
    """Unless its pickups are named, a new ticket, or one that now speaks of another load, finds them itself."""
    values = dict(values)
    chosen = values.pop("pickup_ids", None)
    is_other_load = any(getattr(weighing, name) != values[name] for name in _NAME_THE_LOAD if name in values)
    with db.session.no_autoflush:
        set_fields(weighing, values)
        _check(weighing)
        if chosen and set(chosen) != set(weighing.pickup_ids):
            _check_chosen(weighing, chosen)
            _cover(weighing, chosen)
        elif is_other_load or chosen == []:
            _cover(weighing, _load_of(weighing))
        _share(weighing)
    db.session.add(weighing)


def _check(weighing: Weighing) -> None:
    if weighing.date > clock.today():
        raise invalid("date", "inTheFuture")
    same = {name: getattr(weighing, name) for name in ("date", "depot_id", "waste_code", "number")}
    if weighing.number and db.session.scalar(select(Weighing.id).filter_by(**same).where(Weighing.id != weighing.id)):
        raise invalid("number", "taken")


def _check_chosen(weighing: Weighing, ids: Sequence[int]) -> None:
    if db.session.scalar(select(Pickup.id).where(Pickup.id.in_(ids), Pickup.service_id.not_in(_services_of(weighing)))):
        raise invalid("pickupIds", "otherWaste")
    if db.session.scalar(select(Share.pickup_id).where(Share.pickup_id.in_(ids), Share.weighing_id != weighing.id)):
        raise invalid("pickupIds", "alreadyWeighed")


def _services_of(weighing: Weighing) -> Sequence[int]:
    # The star only marks a code as hazardous.
    code = weighing.waste_code.rstrip("*")
    return db.session.scalars(select(Service.id).where(Service.waste_code.in_([code, f"{code}*"]))).all()


def _load_of(weighing: Weighing) -> Sequence[int]:
    """That day's done pickups of its code which no other ticket covers: the driver's, up to its time."""
    elsewhere = select(Share.pickup_id).where(Share.pickup_id == Pickup.id, Share.weighing_id != weighing.id)
    where = [Pickup.date == weighing.date, Pickup.state == DONE, Pickup.service_id.in_(_services_of(weighing))]
    if weighing.driver_id:
        where.append(Pickup.driver_id == weighing.driver_id)
    if weighing.time:
        until = clock.instant_of(weighing.date, weighing.time) + timedelta(minutes=1)
        by_driver = select(Report.id).where(Report.pickup_id == Pickup.id, Report.author_id == Pickup.driver_id)
        # What the office entered from paper has the time of its entry, which says nothing of the load.
        where.append((Pickup.reported_at < until) | ~by_driver.exists())
    return db.session.scalars(select(Pickup.id).where(*where, ~elsewhere.exists())).all()


def _cover(weighing: Weighing, ids: Sequence[int]) -> None:
    kept = {share.pickup_id: share for share in weighing.shares}
    weighing.shares = [kept.get(id) or Share(pickup_id=id) for id in sorted(set(ids))]


def _share(weighing: Weighing) -> None:
    done = select(Pickup).where(Pickup.id.in_(weighing.pickup_ids), Pickup.state == DONE).order_by(Pickup.id)
    load = {pickup.id: _collected(pickup) for pickup in db.session.scalars(done.options(joinedload(Pickup.service)))}
    kilograms = dict(zip(load, share_out(weighing.net_kg, list(load.values())), strict=True))
    for share in weighing.shares:
        share.kg = kilograms.get(share.pickup_id, 0 * weighing.net_kg)
        # A load of one pickup was weighed as it is.
        share.is_estimated = len(load) > 1 and share.pickup_id in load and load[share.pickup_id].measured_kg is None


def _collected(pickup: Pickup) -> Collected:
    quantity = pickup.quantity if pickup.reported_quantity is None else pickup.reported_quantity
    litres, kg, _ = per_unit(pickup.service)
    return Collected(pickup.weight_kg, quantity * litres, quantity * kg)


@pickups_changed.listen
def _follow_pickups(news: PickupsChanged) -> None:
    changed = [change.after for change in news.changes if DONE in (change.before.state, change.after.state)]
    for batch in batches(changed, 5000):
        covering = select(Share.weighing_id).where(Share.pickup_id.in_([pickup.id for pickup in batch]))
        # A ticket may be entered before the paper route that it belongs to.
        is_waiting = Weighing.date.in_({pickup.date for pickup in batch}) & ~Weighing.shares.any()
        affected = select(Weighing).where(Weighing.id.in_(covering) | is_waiting).order_by(Weighing.time, Weighing.id)
        for weighing in db.session.scalars(affected).all():
            if not weighing.shares:
                _cover(weighing, _load_of(weighing))
            _share(weighing)
