"""A route that is driven from a printed sheet."""

from collections.abc import Sequence
from datetime import date

from aso.dispatch.routes.queries import stored_route
from aso.foundation.core import clock
from aso.foundation.core.actor import Actor
from aso.foundation.core.problems import not_found
from aso.foundation.web.schemas import Data
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.pickups.reports import NewReport, report_states
from aso.work.pickups.snapshots import snapshots


def note_printed(driver_id: int, day: date, pickup_ids: Sequence[int]) -> None:
    route = stored_route(driver_id, day)
    if route is None:
        raise not_found()
    route.printed_at, route.printed_pickup_ids = clock.now(), list(pickup_ids)


def close_route(actor: Actor, driver_id: int, day: date, lines: Sequence[Data]) -> Data:
    """Paper never overrules what was reported, moved or reassigned while the dispatcher typed it
    in.
    """
    figures = {
        line["pickup_id"]: {name: line.get(name) for name in ("quantity", "weight_kg")}
        for line in lines
    }
    pickups = snapshots(
        Pickup.id.in_(figures),
        Pickup.driver_id == driver_id,
        Pickup.date == day,
        is_among(PickupState.PLANNED),
    )
    # One time for all, so that the route keeps its order.
    now = clock.now()
    refusals = report_states(
        actor,
        [
            (pickup, NewReport(state=PickupState.DONE, at=now, **figures[pickup.id]))
            for pickup in pickups
        ],
    )
    reported = {pickup.id for pickup in pickups} - refusals.keys()
    return {
        "ids": [id for id in figures if id in reported],
        "skipped": [id for id in figures if id not in reported],
    }
