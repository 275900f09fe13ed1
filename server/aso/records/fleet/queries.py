from collections.abc import Callable
from datetime import date

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.records.fleet.models import Absence


@unscoped()
def absent_on(day: date) -> set[int]:
    return set(
        db.session.scalars(
            select(Absence.driver_id).where(Absence.from_date <= day, Absence.to_date >= day)
        )
    )


@unscoped()
def absence_check(since: date) -> Callable[[int | None, date], bool]:
    """Tells whether a driver is absent on a day, without a query each time."""
    spans: dict[int | None, list[tuple[date, date]]] = {}
    for absence in db.session.scalars(select(Absence).where(Absence.to_date >= since)):
        spans.setdefault(absence.driver_id, []).append(
            (max(since, absence.from_date), absence.to_date)
        )
    return lambda driver_id, day: any(
        first <= day <= last for first, last in spans.get(driver_id, ())
    )
