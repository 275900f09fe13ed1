"""Questions to the database.

A query sees only the rows that the caller may see. One that a rule depends on must see them all,
and says so with `unscoped`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.accounts.models import User
from aso.records.fleet.models import Absence, Depot, Vehicle


@unscoped()
def has_vehicles(depot: Depot) -> bool:
    """Inactive ones count too, since they may be restored."""
    return db.session.scalar(select(Vehicle.id).where(Vehicle.yard_id == depot.id)) is not None


@unscoped()
def absent_on(day: date) -> set[int]:
    """The ids of those drivers."""
    absent = select(Absence.driver_id).where(Absence.from_date <= day, Absence.to_date >= day)
    return set(db.session.scalars(absent))


@unscoped()
def absence_check(since: date) -> Callable[[int | None, date], bool]:
    """Tells whether a driver is absent on a day from `since` on, without a query each time."""
    spans: dict[int | None, list[tuple[date, date]]] = defaultdict(list)
    for absence in db.session.scalars(select(Absence).where(Absence.to_date >= since)):
        spans[absence.driver_id].append((max(since, absence.from_date), absence.to_date))

    def is_absent(driver_id: int | None, day: date) -> bool:
        return any(first <= day <= last for first, last in spans[driver_id])

    return is_absent


@unscoped()
def stand_in_lookup(since: date) -> Callable[[int | None, date], int | None]:
    """Tells who does a driver's work on a day from `since` on: they, a stand-in, or nobody."""
    stand_in = select(User.id).where(User.id == Absence.stand_in_id, User.can_drive)
    rows = select(Absence.driver_id, Absence.from_date, Absence.to_date, stand_in.scalar_subquery())
    spans: dict[int | None, list[tuple[date, date, int | None]]] = {}
    for driver_id, first, last, stand_in_id in db.session.execute(
        rows.where(Absence.to_date >= since).order_by(Absence.id)
    ):
        spans.setdefault(driver_id, []).append((max(since, first), last, stand_in_id))

    def who_drives(driver_id: int | None, day: date) -> int | None:
        absent_ids = set()
        # A stand-in may be away too, and have one of their own.
        while driver_id in spans and driver_id not in absent_ids:
            named = [id for first, last, id in spans[driver_id] if first <= day <= last]
            if not named:
                break
            absent_ids.add(driver_id)
            driver_id = next((id for id in reversed(named) if id), None)
        return None if driver_id in absent_ids else driver_id

    return who_drives


@unscoped()
def stood_in_for(stand_in_ids: Collection[int], since: date) -> set[int]:
    """The drivers whose work these do in an absence."""
    absences = select(Absence.driver_id).where(
        Absence.stand_in_id.in_(stand_in_ids), Absence.to_date >= since
    )
    return set(db.session.scalars(absences))
