"""Past months' weights are added up once, in the background.

A change marks its month as outdated in its own transaction. Records then read that month's pickups
until it has been added up again, so they are never behind.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db, transaction
from aso.foundation.core.days import DAY, month_end
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.insight.statistics.filters import WorkFilter
from aso.insight.waste_records.models import WasteMonth, WasteSum
from aso.insight.waste_records.sums import RECORD_KEYS, sums_of_pickups
from aso.records.services.events import WasteCodeChanged
from aso.work.pickups.events import PickupsChanged
from aso.work.pickups.models import Pickup, PickupState
from aso.work.weighings.events import SharesChanged
from aso.work.weighings.shares import WEIGHED_FACTS

_ROWS_AT_ONCE = 2000


@unscoped()
def stored_months() -> dict[date, int]:
    """The ids of those that are up to date, by their first days, oldest first."""
    current = select(WasteMonth.first_day, WasteMonth.id).where(
        WasteMonth.is_whole, ~WasteMonth.is_outdated
    )
    return dict(db.session.execute(current.order_by(WasteMonth.first_day)).all())


def outdate_for_pickups(event: PickupsChanged) -> None:
    _outdate_months_of(
        pickup.date
        for change in event.changes
        for pickup in change
        if pickup.state == PickupState.DONE and change.touches("date", *WEIGHED_FACTS)
    )


def outdate_for_shares(events: Sequence[SharesChanged]) -> None:
    pickup_ids = {id for event in events for id in event.pickup_ids}
    for batch in batches(list(pickup_ids), 5000):
        dates = select(Pickup.date).where(Pickup.id.in_(batch))
        _outdate_months_of(db.session.scalars(dates))


def outdate_for_code(event: WasteCodeChanged) -> None:
    _outdate(WasteMonth.first_day >= event.since.replace(day=1))


def outdate_for_customer(customer_id: int) -> None:
    """Their pickups have become another's. A month that is being added up may have them too."""
    has_them = exists().where(
        WasteSum.month_id == WasteMonth.id, WasteSum.customer_id == customer_id
    )
    _outdate(has_them | ~WasteMonth.is_whole)


def add_up_past_months() -> None:
    for first_day in _months_to_add_up():
        _add_up(first_day)
    for month_id in db.session.scalars(select(WasteMonth.id).where(WasteMonth.is_outdated)).all():
        _remove(month_id)
    db.session.rollback()


def _outdate_months_of(days: Iterable[date]) -> None:
    this_month = clock.today().replace(day=1)
    first_days = {day.replace(day=1) for day in days if day < this_month}
    if first_days:
        _outdate(WasteMonth.first_day.in_(first_days))


def _outdate(which: ColumnElement[bool]) -> None:
    db.session.execute(
        update(WasteMonth).where(which, ~WasteMonth.is_outdated).values(is_outdated=True)
    )


def _months_to_add_up() -> Iterator[date]:
    """The first days of those that have a done pickup, newest first."""
    stored = stored_months()
    # A day's wait, so that a server whose clock is behind has seen the month end too.
    before = (clock.today() - DAY).replace(day=1)
    last_done = select(func.max(Pickup.date)).where(Pickup.state == PickupState.DONE)
    while day := db.session.scalar(last_done.where(Pickup.date < before)):
        before = day.replace(day=1)
        if before not in stored:
            yield before


def _add_up(first_day: date) -> None:
    # The month's row comes first, so that any change that the sums may miss outdates it.
    with transaction():
        if first_day in stored_months():
            return
        _outdate(WasteMonth.first_day == first_day)
        month = WasteMonth(first_day=first_day)
        db.session.add(month)
        db.session.flush()
        month_id = month.id

    whole_month = WorkFilter(from_date=first_day, to_date=month_end(first_day))
    sums = db.session.execute(sums_of_pickups(whole_month, RECORD_KEYS)).mappings().all()
    is_wanted = (WasteMonth.id == month_id) & ~WasteMonth.is_outdated
    for batch in batches(sums, _ROWS_AT_ONCE):
        with transaction():
            if not db.session.scalar(select(WasteMonth.id).where(is_wanted)):
                return
            rows = [{"month_id": month_id, **row} for row in batch]
            db.session.execute(insert(table("waste_sums")), rows)
    with transaction():
        db.session.execute(update(WasteMonth).where(is_wanted).values(is_whole=True))


def _remove(month_id: int) -> None:
    some = select(WasteSum.id).filter_by(month_id=month_id).limit(10 * _ROWS_AT_ONCE)
    while True:
        with transaction():
            db.session.execute(delete(table("waste_sums")).where(WasteSum.id.in_(some)))
            if db.session.scalar(some) is None:
                db.session.execute(delete(WasteMonth).filter_by(id=month_id))
                return
