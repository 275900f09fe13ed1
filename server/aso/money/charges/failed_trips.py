"""The trips on which a pickup failed.

Each can be charged once, also after the pickup has been tried again.
"""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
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


def failed_trips(pickup: Pickup) -> list[FailedTrip]:
    """Oldest first."""
    history = [
        report for report in histories([pickup.id])[pickup.id] if report.outcome in IN_EFFECT
    ]
    charged = set(
        db.session.scalars(
            select(Charge.key).filter_by(pickup_id=pickup.id, kind=ChargeKind.FAILED_TRIP)
        )
    )
    trips = []
    for number, (report, sequel) in enumerate(_failures(history), 1):
        if (
            sequel
            and sequel.state == PickupState.PLANNED
            and sequel.author_id == report.author_id
            and _is_by_driver(report)
        ):
            # The driver took it back.
            continue
        key = (
            f"pickup:{pickup.id}:{ChargeKind.FAILED_TRIP}"
            if number == 1
            else f"pickup:{pickup.id}:{number}:{ChargeKind.FAILED_TRIP}"
        )
        trip = FailedTrip(
            key=key,
            date=pickup.date
            if sequel is None
            else _day_of_earlier_trip(pickup, report, is_first=number == 1),
            driver_id=report.author_id if _is_by_driver(report) else pickup.driver_id,
            is_charged=key in charged,
        )
        trips.append(trip)
    return trips


def _failures(history: list[Report]) -> list[tuple[Report, Report | None]]:
    """Each failure's first report, with the one that ended it.

    A repeated report only corrects the reason.
    """
    failures: list[tuple[Report, Report | None]] = []
    failure = None
    for report in history:
        if report.state == PickupState.FAILED:
            failure = failure or report
        elif failure:
            failures.append((failure, report))
            failure = None
    return [*failures, (failure, None)] if failure else failures


def _day_of_earlier_trip(pickup: Pickup, report: Report, is_first: bool) -> date:
    """A driver reports on the spot.

    The office may enter a failure days after the date that the pickup then had.
    """
    reported = min(clock.day_of(report.at), pickup.date)
    if is_first and pickup.former_date and not _is_by_driver(report):
        return min(reported, pickup.former_date)
    return reported


def _is_by_driver(report: Report) -> bool:
    return report.author is not None and report.author.role == Role.DRIVER
