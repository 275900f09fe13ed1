"""What went onto a driver's truck on a day, and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.services.models import term_on
from aso.work.pickups.models import Pickup, PickupState, Report, is_among
from aso.work.pickups.state_rules import IN_EFFECT
from aso.work.weighings.models import DriversDay

# The waste code that a pickup's service had on the pickup's date.
PICKUP_CODE = term_on("waste_code", Pickup.service_id, Pickup.date)


@dataclass(frozen=True)
class Loaded:
    """A done pickup."""

    id: int
    waste_code: str | None
    at: datetime
    # No driver reported it, so `at` is when the office entered it.
    is_from_paper: bool


def loaded_on(day: DriversDay) -> list[Loaded]:
    """A driver's report says who carried a pickup and when, whatever its date and driver now."""
    start = clock.instant_of(day.date, time.min)
    end = clock.instant_of(day.date + DAY, time.min)
    ids = _scheduled_or_reported(day, start, end)
    reports = _last_reports_from_the_road(ids)
    done = select(Pickup.id, PICKUP_CODE, Pickup.reported_at).where(
        Pickup.id.in_(ids), is_among(PickupState.DONE)
    )
    loaded = []
    for id, code, entered_at in db.session.execute(done):
        report = reports.get(id)
        if report is None:
            loaded.append(Loaded(id, code, at=entered_at or end, is_from_paper=True))
            continue
        is_this_drivers = report.author_id == day.driver_id and start <= report.at < end
        if is_this_drivers or day.driver_id is None:
            at = min(report.at, report.received_at)
            loaded.append(Loaded(id, code, at=at, is_from_paper=False))
    return loaded


def _scheduled_or_reported(day: DriversDay, start: datetime, end: datetime) -> Sequence[int]:
    scheduled = select(Pickup.id).where(Pickup.date == day.date)
    if day.driver_id is None:
        return db.session.scalars(scheduled).all()
    scheduled = scheduled.where(Pickup.driver_id == day.driver_id)
    reported = select(Report.pickup_id).where(
        Report.author_id == day.driver_id, Report.at >= start, Report.at < end
    )
    return db.session.scalars(scheduled.union(reported)).all()


def _last_reports_from_the_road(pickup_ids: Sequence[int]) -> dict[int, Report]:
    reports = select(Report).where(
        Report.pickup_id.in_(pickup_ids),
        Report.state == PickupState.DONE,
        Report.outcome.in_(IN_EFFECT),
        Report.author.has(role=Role.DRIVER),
    )
    return {report.pickup_id: report for report in db.session.scalars(reports.order_by(Report.id))}
