"""How much waste was collected.

A pickup weighs its share of a ticket, else what was measured, else what is typical.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY, month_end
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.insight.statistics.filters import WorkFilter
from aso.insight.waste_records.months import stored_months
from aso.insight.waste_records.sums import RECORD_KEYS, sums_of_months, sums_of_pickups
from aso.records.services.models import Service
from aso.records.services.queries import bare

ZERO = Decimal(0)


class Detail(StrEnum):
    # By customer, establishment, code and site.
    RECORD = "record"
    CODE = "code"
    PICKUP = "pickup"


# The fields of `Subject` that follow its code, in their order.
_KEYS = {
    Detail.CODE: (),
    Detail.RECORD: RECORD_KEYS,
    Detail.PICKUP: (*RECORD_KEYS, "pickup_id", "date", "ticket_number"),
}


class Subject(NamedTuple):
    """What a row stands for. Its detail decides which of these are set."""

    waste_code: str
    customer_id: int | None = None
    pickup_place_id: int | None = None
    depot_id: int | None = None
    pickup_id: int | None = None
    date: dt.date | None = None
    ticket_number: str | None = None


@dataclass(slots=True)
class Weight:
    kg: Decimal = ZERO
    # The part that was shared by volume, or is typical.
    estimated_kg: Decimal = ZERO
    pickup_count: int = 0
    # Pickups with no weight of any kind.
    unweighed_count: int = 0


def weights_of(actor: Actor, asked: WorkFilter, detail: Detail) -> dict[Subject, Weight]:
    weights: dict[Subject, Weight] = defaultdict(Weight)
    if not actor.can(Permission.SEE_OFFICE):
        # No scope narrows the sums of past months.
        if actor.customer_id is None or asked.customer_id not in (None, actor.customer_id):
            return weights
        asked = replace(asked, customer_id=actor.customer_id)
    _add_pickups(weights, asked, detail)
    if asked.is_for_everyone:
        _add_tickets_without_pickups(weights, asked, detail)
    return weights


def _add_pickups(weights: dict[Subject, Weight], asked: WorkFilter, detail: Detail) -> None:
    services = _all_services()
    # One place has few pickups, which its own index finds.
    months = stored_months() if asked.pickup_place_id is None else {}
    for part in _between_changes_of_code(asked, services.values()):
        codes = {id: each.terms_on(part.from_date).waste_code for id, each in services.items()}
        for sums in _sums_covering(part, months, _KEYS[detail]):
            _add_sums(weights, db.session.execute(sums).all(), services, codes)


def _sums_covering(
    asked: WorkFilter, months: Mapping[dt.date, int], keys: tuple[str, ...]
) -> Iterator[Select[Any]]:
    """Those of the whole months that are stored, and of the pickups on the days around them."""
    month_ids = []
    first = asked.from_date
    for first_day, month_id in months.items():
        if asked.from_date <= first_day and month_end(first_day) <= asked.to_date:
            if first < first_day:
                yield sums_of_pickups(
                    replace(asked, from_date=first, to_date=first_day - DAY), keys
                )
            month_ids.append(month_id)
            first = month_end(first_day) + DAY
    if first <= asked.to_date:
        yield sums_of_pickups(replace(asked, from_date=first), keys)
    if month_ids:
        yield sums_of_months(month_ids, asked.customer_id, keys)


def _add_sums(
    weights: dict[Subject, Weight],
    rows: Iterable[Any],
    services: Mapping[int, Service],
    codes: Mapping[int, str | None],
) -> None:
    typical_kgs = {id: service.typical_kg for id, service in services.items()}
    for *keys, service_id, ticket_code, count, weighed_count, kg, estimated_kg, units in rows:
        code = ticket_code or codes[service_id]
        if not code:
            continue
        weight = weights[Subject(bare(code), *keys)]
        weight.pickup_count += count
        weight.kg += kg or ZERO
        weight.estimated_kg += estimated_kg or ZERO
        typical_kg = typical_kgs[service_id]
        if typical_kg is None:
            weight.unweighed_count += count - weighed_count
        elif units:
            weight.kg += units * typical_kg
            weight.estimated_kg += units * typical_kg


def _add_tickets_without_pickups(
    weights: dict[Subject, Weight], asked: WorkFilter, detail: Detail
) -> None:
    """They belong to no customer, but their weight was delivered."""
    ticket = table("weighings").c
    tickets = select(ticket.depot_id, ticket.waste_code, ticket.net_kg).where(
        ticket.date.between(asked.from_date, asked.to_date),
        ticket.net_kg.is_not(None),
        ticket.waste_code.is_not(None),
        ticket.is_shared_out.is_(False),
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
