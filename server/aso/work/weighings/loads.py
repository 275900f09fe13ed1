"""Which pickups were on the truck at each of a day's weighings."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Role
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.services.models import term_on
from aso.records.services.queries import bare
from aso.work.pickups.models import Pickup, PickupState, Report, is_among
from aso.work.pickups.state_rules import IN_EFFECT
from aso.work.weighings.models import Share, Weighing


def loads_of(tickets: Sequence[Weighing], yielding: Sequence[Weighing]) -> dict[int, list[int]]:
    """For the tickets of one day and driver. A pickup goes to the first one of its code that came
    after it.

    What the office entered from paper has the time of its entry, so it may come after them all, and
    goes to the last. A pickup that another ticket has stays there, unless that ticket is one of
    `yielding`.
    """
    loads: dict[int, list[int]] = {ticket.id: [] for ticket in tickets}
    in_order = sorted(tickets, key=lambda ticket: (_weighed_at(ticket), ticket.id))
    open_ids = [ticket.id for ticket in (*tickets, *yielding)]
    for id, code, collected_at, is_from_paper in _collected(
        tickets[0].date, tickets[0].driver_id, open_ids
    ):
        of_code = [ticket for ticket in in_order if bare(ticket.waste_code) == bare(code)]
        later = [ticket for ticket in of_code if collected_at <= _weighed_at(ticket)]
        for ticket in later[:1] or (of_code[-1:] if is_from_paper else []):
            loads[ticket.id].append(id)
    return loads


def _weighed_at(ticket: Weighing) -> datetime:
    if ticket.time is None:
        return ticket.created_at
    return min(ticket.created_at, clock.instant_of(ticket.date, ticket.time) + timedelta(minutes=1))


def _collected(
    day: date, driver_id: int | None, ticket_ids: list[int]
) -> list[tuple[int, str | None, datetime, bool]]:
    """A driver's report says who carried a pickup and when, whatever its date and whoever has it
    now.
    """
    from_the_road = (
        Report.state == PickupState.DONE,
        Report.outcome.in_(IN_EFFECT),
        Report.author.has(role=Role.DRIVER),
    )
    start, end = (clock.instant_of(each, time.min) for each in (day, day + DAY))
    scheduled = select(Pickup.id).filter_by(
        date=day, **({"driver_id": driver_id} if driver_id else {})
    )
    reported = select(Report.pickup_id).where(
        Report.author_id == (driver_id or 0), Report.at >= start, Report.at < end
    )
    elsewhere = select(Share.pickup_id).where(
        Share.pickup_id == Pickup.id, Share.weighing_id.not_in(ticket_ids)
    )
    ids = db.session.scalars(scheduled.union(reported)).all()
    done = select(
        Pickup.id, term_on("waste_code", Pickup.service_id, Pickup.date), Pickup.reported_at
    )
    reports = select(Report).where(Report.pickup_id.in_(ids), *from_the_road).order_by(Report.id)
    last = {report.pickup_id: report for report in db.session.scalars(reports)}
    found = []
    for id, code, entered_at in db.session.execute(
        done.where(Pickup.id.in_(ids), is_among(PickupState.DONE), ~elsewhere.exists())
    ):
        if (report := last.get(id)) is None:
            found.append((id, code, entered_at or end, True))
        elif driver_id is None or (report.author_id == driver_id and start <= report.at < end):
            found.append((id, code, min(report.at, report.received_at), False))
    return found
