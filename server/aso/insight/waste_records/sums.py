"""Adding up done pickups, and the stored sums of their months. Both give rows of one shape."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.insight.statistics.filters import WorkFilter
from aso.work.pickups.models import Pickup, PickupState, collects_waste

# What a row has after its keys, its service and its tickets' code.
FIGURES = ("pickup_count", "weighed_count", "kg", "estimated_kg", "unweighed_units")
# The keys that a month's sums are stored by.
RECORD_KEYS = ("customer_id", "pickup_place_id", "depot_id")


def sums_of_pickups(asked: WorkFilter, keys: Sequence[str]) -> Select[Any]:
    # Bare tables, since the caller's scope on pickups is all that is needed.
    shares = table("weighing_shares")
    tickets = table("weighings")
    columns = {
        "customer_id": Pickup.customer_id,
        "pickup_place_id": Pickup.pickup_place_id,
        "depot_id": tickets.c.depot_id,
        "pickup_id": Pickup.id,
        "date": Pickup.date,
        "ticket_number": tickets.c.number,
    }
    groups: list[Any] = [*(columns[key] for key in keys), Pickup.service_id, tickets.c.waste_code]
    # A pickup of several loads has a row for each of its tickets, and is counted on the first.
    own_kg = case((shares.c.quantity.is_(None), Pickup.weight_kg))
    known_kg = func.coalesce(case((tickets.c.net_kg.is_not(None), shares.c.kg)), own_kg)
    units = func.coalesce(shares.c.quantity, Pickup.reported_quantity, Pickup.quantity)
    is_counted = shares.c.is_further.is_not(True)
    return (
        select(
            *groups,
            func.count(case((is_counted, Pickup.id))).label("pickup_count"),
            func.count(case((is_counted, known_kg))).label("weighed_count"),
            func.sum(known_kg).label("kg"),
            func.sum(case((shares.c.is_estimated, shares.c.kg))).label("estimated_kg"),
            func.sum(case((known_kg.is_(None), units))).label("unweighed_units"),
        )
        .select_from(Pickup)
        .outerjoin(shares, _is_its_share(asked))
        .outerjoin(tickets, tickets.c.id == shares.c.weighing_id)
        .where(asked.on_pickups(PickupState.DONE), collects_waste())
        .group_by(*groups)
    )


def _is_its_share(asked: WorkFilter) -> ColumnElement[bool]:
    pickup_id = table("weighing_shares").c.pickup_id
    if db.engine.name == "sqlite" or not asked.is_for_everyone:
        return pickup_id == Pickup.id
    # PostgreSQL would read every share that there is. A period's ids are close together.
    ids = select(Pickup.id).where(asked.on_pickups(PickupState.DONE)).subquery()
    # With the zero it reads the period's index, rather than all ids until one is in the period.
    bounds = select(func.min(ids.c.id + 0), func.max(ids.c.id + 0))
    first, last = db.session.execute(bounds).one()
    return (pickup_id == Pickup.id) & pickup_id.between(first or 0, last or 0)


def sums_of_months(
    month_ids: Collection[int], customer_id: int | None, keys: Sequence[str]
) -> Select[Any]:
    """No scope narrows them, so the caller must name a customer who may see only their own."""
    stored = table("waste_sums").c
    groups = [stored[name] for name in (*keys, "service_id", "waste_code")]
    figures = [func.sum(stored[name]) for name in FIGURES]
    sums = select(*groups, *figures).where(stored.month_id.in_(month_ids)).group_by(*groups)
    if customer_id is not None:
        sums = sums.where(stored.customer_id == customer_id)
    return sums
