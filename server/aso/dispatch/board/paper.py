"""A route that is driven from a printed sheet."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from aso.dispatch.routes.collecting import note_loads_on_paper
from aso.dispatch.routes.queries import stored_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.problems import not_found
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.reports import NewReport, Reported, report_states
from aso.work.pickups.snapshots import snapshots


@dataclass(frozen=True)
class PrintedSheet:
    date: dt.date
    driver_id: int
    pickup_ids: Sequence[int]


@dataclass(frozen=True)
class PaperLine:
    pickup_id: int
    quantity: Decimal | None = None
    weight_kg: Decimal | None = None


@dataclass(frozen=True)
class ReturnedSheet:
    date: dt.date
    driver_id: int
    # What the driver ticked off.
    done: Sequence[PaperLine]


def note_printed(sheet: PrintedSheet) -> None:
    route = stored_route(sheet.driver_id, sheet.date)
    if route is None:
        raise not_found()
    route.printed_at = clock.now()
    route.printed_pickup_ids = list(sheet.pickup_ids)


def close_route(actor: Actor, sheet: ReturnedSheet) -> Reported:
    """Paper never overrules what was reported, moved or reassigned while it was typed in."""
    lines = {line.pickup_id: line for line in sheet.done}
    pickups = snapshots(
        Pickup.id.in_(lines),
        Pickup.driver_id == sheet.driver_id,
        Pickup.date == sheet.date,
        is_among(PickupState.PLANNED),
    )
    # One time for all, so that the route keeps its order.
    now = clock.now()
    reports = []
    for pickup in pickups:
        line = lines[pickup.id]
        report = NewReport(
            state=PickupState.DONE, at=now, quantity=line.quantity, weight_kg=line.weight_kg
        )
        reports.append((pickup, report))
    refusals = report_states(actor, reports)

    reported_ids = {pickup.id for pickup in pickups} - refusals.keys()
    note_loads_on_paper(sheet.driver_id, sheet.date, sorted(reported_ids), now)
    return Reported(
        ids=[id for id in lines if id in reported_ids],
        skipped=[id for id in lines if id not in reported_ids],
    )
