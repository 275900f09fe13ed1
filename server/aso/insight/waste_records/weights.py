"""How much waste was collected.

A pickup weighs its share of a ticket, else what was measured, else what is typical.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.orm import selectinload

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.insight.statistics.filters import WorkFilter
from aso.records.services.models import Service
from aso.records.services.queries import bare
from aso.work.pickups.models import Pickup, PickupState

ZERO = Decimal(0)


class Detail(StrEnum):
    # By customer, establishment, code and site.
    RECORD = "record"
    CODE = "code"
    PICKUP = "pickup"


class Subject(NamedTuple):
    """What a row stands for. Its detail decides which of these are set."""

    waste_code: str
    customer_id: int | None = None
    pickup_place_id: int | None = None
    depot_id: int | None = None
    pickup_id: int | None = None
    date: dt.date | None = None
    ticket_number: str | None = None


@dataclass
class Weight:
    kg: Decimal = ZERO
    # The part that was shared by volume, or is typical.
    estimated_kg: Decimal = ZERO
    pickup_count: int = 0
    # Pickups with no weight of any kind.
    unweighed_count: int = 0


def weights_of(actor: Actor, asked: WorkFilter, detail: Detail) -> dict[Subject, Weight]:
    weights: dict[Subject, Weight] = defaultdict(Weight)
    _add_pickups(weights, asked, detail)
    if actor.can(Permission.SEE_OFFICE) and asked.is_for_everyone:
        _add_tickets_without_pickups(weights, asked, detail)
    return weights


def _add_pickups(weights: dict[Subject, Weight], asked: WorkFilter, detail: Detail) -> None:
    services = _all_services()
    keys = _keys_of(detail)
    sums = _sums(keys)
    for part in _between_changes_of_code(asked, services.values()):
        for row in db.session.execute(sums.where(part.on_pickups(PickupState.DONE))):
            service = services[row.service_id]
            code = row.waste_code or service.terms_on(part.from_date).waste_code
            if not code:
                continue
            typical_kg = (row.unweighed_units or 0) * (service.typical_kg or 0)
            weight = weights[Subject(bare(code), *row[: len(keys)])]
            weight.kg += (row.kg or 0) + typical_kg
            weight.estimated_kg += (row.estimated_kg or 0) + typical_kg
            weight.pickup_count += row.pickup_count
            if service.typical_kg is None:
                weight.unweighed_count += row.pickup_count - row.weighed_count


def _add_tickets_without_pickups(
    weights: dict[Subject, Weight], asked: WorkFilter, detail: Detail
) -> None:
    """They belong to no customer, but their weight was delivered."""
    share = table("weighing_shares").c
    ticket = table("weighings").c
    shares = select(share.pickup_id).where(share.weighing_id == ticket.id, share.kg > ZERO)
    tickets = select(ticket.depot_id, ticket.waste_code, ticket.net_kg).where(
        ticket.date.between(asked.from_date, asked.to_date),
        ticket.net_kg.is_not(None),
        ticket.waste_code.is_not(None),
        ~shares.exists(),
    )
    for depot_id, code, kg in db.session.execute(tickets):
        subject = Subject(bare(code), depot_id=None if detail == Detail.CODE else depot_id)
        weights[subject].kg += kg


@unscoped()
def _all_services() -> dict[int, Service]:
    services = db.session.scalars(select(Service).options(selectinload(Service.terms)))
    return {service.id: service for service in services}


def _between_changes_of_code(
    asked: WorkFilter, services: Iterable[Service]
) -> Iterator[WorkFilter]:
    """The period, cut wherever a service's code changes.

    That is far quicker than looking up each pickup's code.
    """
    cuts = set()
    for service in services:
        for before, after in pairwise(service.terms):
            is_inside = asked.from_date < after.start <= asked.to_date
            if is_inside and before.waste_code != after.waste_code:
                cuts.add(after.start)
    first = asked.from_date
    for cut in sorted(cuts):
        yield replace(asked, from_date=first, to_date=cut - DAY)
        first = cut
    yield replace(asked, from_date=first)


def _keys_of(detail: Detail) -> list[Any]:
    """The columns behind the fields of `Subject` that follow its code, in their order."""
    ticket = table("weighings").c
    if detail == Detail.CODE:
        return []
    keys = [Pickup.customer_id, Pickup.pickup_place_id, ticket.depot_id]
    if detail == Detail.PICKUP:
        keys += [Pickup.id, Pickup.date, ticket.number]
    return keys


def _sums(keys: list[Any]) -> Any:
    # Bare tables, since the caller's scope on pickups is all that is needed.
    shares = table("weighing_shares")
    tickets = table("weighings")
    known_kg = func.coalesce(case((tickets.c.net_kg.is_not(None), shares.c.kg)), Pickup.weight_kg)
    units = func.coalesce(Pickup.reported_quantity, Pickup.quantity)
    groups = [*keys, Pickup.service_id, tickets.c.waste_code]
    return (
        select(
            *groups,
            func.count(Pickup.id).label("pickup_count"),
            func.count(known_kg).label("weighed_count"),
            func.sum(known_kg).label("kg"),
            func.sum(case((shares.c.is_estimated, shares.c.kg))).label("estimated_kg"),
            func.sum(case((known_kg.is_(None), units))).label("unweighed_units"),
        )
        .select_from(Pickup)
        .outerjoin(shares, shares.c.pickup_id == Pickup.id)
        .outerjoin(tickets, tickets.c.id == shares.c.weighing_id)
        .group_by(*groups)
    )
