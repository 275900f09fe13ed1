"""The trips on which a pickup failed.

Each can be charged once, also after the pickup has been tried again.
"""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.money.charges.keys import charge_key
from aso.money.charges.models import Charge, ChargeKind
from aso.work.pickups.models import Pickup, PickupState, Report
from aso.work.pickups.reports import histories
from aso.work.pickups.state_rules import IN_EFFECT


@dataclass(frozen=True)
class FailedTrip:
    key: str
    date: date
    driver_id: int | None
    is_charged: bool


@dataclass
class _Failure:
    # The first one. A repeated report only corrects the reason.
    report: Report
    ended_by: Report | None = None

    @property
    def was_taken_back(self) -> bool:
        """By the driver who reported it, in which case there was no failed trip."""
        return (
            self.ended_by is not None
            and self.ended_by.state == PickupState.PLANNED
            and self.ended_by.author_id == self.report.author_id
            and _is_by_driver(self.report)
        )


def failed_trips(pickup: Pickup) -> list[FailedTrip]:
    """Oldest first."""
    keys = select(Charge.key).filter_by(pickup_id=pickup.id, kind=ChargeKind.FAILED_TRIP)
    charged = set(db.session.scalars(keys))
    trips = []
    for number, failure in enumerate(_failures_of(pickup), 1):
        if failure.was_taken_back:
            continue
        report = failure.report
        key = charge_key(f"pickup:{pickup.id}", ChargeKind.FAILED_TRIP, number)
        trip = FailedTrip(
            key=key,
            date=_day_of_trip(pickup, failure, is_first=number == 1),
            driver_id=report.author_id if _is_by_driver(report) else pickup.driver_id,
            is_charged=key in charged,
        )
        trips.append(trip)
    return trips


def _failures_of(pickup: Pickup) -> list[_Failure]:
    failures: list[_Failure] = []
    for report in histories([pickup.id])[pickup.id]:
        if report.outcome not in IN_EFFECT:
            continue
        was_failed = bool(failures) and failures[-1].ended_by is None
        if report.state == PickupState.FAILED and not was_failed:
            failures.append(_Failure(report))
        elif report.state != PickupState.FAILED and was_failed:
            failures[-1].ended_by = report
    return failures


def _day_of_trip(pickup: Pickup, failure: _Failure, is_first: bool) -> date:
    if failure.ended_by is None:
        return pickup.date
    # The pickup may have moved since. A driver reports on the spot, but the office may enter a
    # failure days after the date that the pickup then had.
    reported = min(clock.day_of(failure.report.at), pickup.date)
    if is_first and pickup.former_date and not _is_by_driver(failure.report):
        return min(reported, pickup.former_date)
    return reported


def _is_by_driver(report: Report) -> bool:
    return report.author is not None and report.author.role == Role.DRIVER
