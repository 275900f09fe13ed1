"""Questions to the database.

A query sees only the rows that the caller may see. One that a rule depends on must see them all,
and says so with `unscoped`.
"""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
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
