"""Supporting records of waste.

A pickup weighs its share of a ticket, else what was measured, else what is typical.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from sqlalchemy import ColumnElement, Select, case, func, select
from sqlalchemy.orm import selectinload

from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import table
from aso.foundation.core.scope import unscoped
from aso.foundation.web.schemas import Data, period_of
from aso.records.services.models import Service
from aso.records.services.queries import bare
from aso.work.pickups.models import Pickup, PickupState

_FIGURES = ("pickup_count", "unweighed_count", "kg", "estimated_kg")
_RECORD = ("customer_id", "pickup_place_id", "depot_id")
# What a row stands for, beside its waste code.
GROUPINGS = {
    "record": _RECORD,
    "code": (),
    "pickup": (*_RECORD, "pickup_id", "date", "ticket_number"),
}


def waste_records(actor: Actor, asked: Data) -> list[Data]:
    """By customer, establishment, code and site; by code alone; or pickup by pickup."""
    period, keys = period_of(asked), GROUPINGS[asked["group_by"]]
    whose = [
        getattr(Pickup, name) == asked[name]
        for name in ("customer_id", "pickup_place_id")
        if name in asked
    ]
    parts = list(_collected(period, whose, keys))
    if actor.can(Permission.SEE_OFFICE) and not whose:
        parts += _without_pickups(period)
    rows: dict[object, Data] = {}
    for part in (part for part in parts if asked.get("waste_code") in (None, part["waste_code"])):
        key = {name: part.get(name) for name in (*keys, "waste_code")}
        row = rows.setdefault(tuple(key.values()), key | dict.fromkeys(_FIGURES, 0))
        row |= {name: row[name] + part.get(name, 0) for name in _FIGURES}
    return _named(list(rows.values()))


def _collected(
    period: tuple[date, date], whose: Sequence[ColumnElement[bool]], keys: Sequence[str]
) -> Iterator[Data]:
    with unscoped():
        services = {
            each.id: each
            for each in db.session.scalars(select(Service).options(selectinload(Service.terms)))
        }
    sums = _sums(keys).where(Pickup.state == PickupState.DONE, *whose)
    for first, last in _between_changes_of_code(period, services.values()):
        for row in db.session.execute(sums.where(Pickup.date.between(first, last))).mappings():
            service = services[row["service_id"]]
            typical = (row["units"] or 0) * (service.typical_kg or 0)
            if code := row["waste_code"] or service.terms_on(first).waste_code:
                yield dict(row) | {
                    "waste_code": bare(code),
                    "kg": (row["kg"] or 0) + typical,
                    "estimated_kg": (row["estimated_kg"] or 0) + typical,
                    "unweighed_count": row["pickup_count"] - row["known_count"]
                    if service.typical_kg is None
                    else 0,
                }


def _between_changes_of_code(
    period: tuple[date, date], services: Iterable[Service]
) -> list[tuple[date, date]]:
    """The period, cut wherever a service's code changes.

    That is far quicker than looking up each pickup's code.
    """
    first, last = period
    starts = {first}
    for service in services:
        for before, after in pairwise(service.terms):
            if before.waste_code != after.waste_code and first < after.start <= last:
                starts.add(after.start)
    ends = [start - DAY for start in sorted(starts)[1:]]
    return list(zip(sorted(starts), [*ends, last], strict=True))


def _sums(keys: Sequence[str]) -> Select[Any]:
    # Bare tables, since the caller's scope on pickups is all that is needed.
    share, ticket = table("weighing_shares").c, table("weighings").c
    known = func.coalesce(case((ticket.net_kg.is_not(None), share.kg)), Pickup.weight_kg)
    columns = {
        "customer_id": Pickup.customer_id,
        "pickup_place_id": Pickup.pickup_place_id,
        "depot_id": ticket.depot_id,
        "pickup_id": Pickup.id.label("pickup_id"),
        "date": Pickup.date,
        "ticket_number": ticket.number.label("ticket_number"),
    }
    groups = [*(columns[name] for name in keys), Pickup.service_id, ticket.waste_code]
    sums = select(
        *groups,
        func.count(Pickup.id).label("pickup_count"),
        func.count(known).label("known_count"),
        func.sum(known).label("kg"),
        func.sum(case((share.is_estimated, share.kg))).label("estimated_kg"),
        func.sum(
            case((known.is_(None), func.coalesce(Pickup.reported_quantity, Pickup.quantity)))
        ).label("units"),
    ).select_from(Pickup)
    sums = sums.outerjoin(table("weighing_shares"), share.pickup_id == Pickup.id)
    return sums.outerjoin(table("weighings"), ticket.id == share.weighing_id).group_by(*groups)


def _without_pickups(period: tuple[date, date]) -> list[Data]:
    """Tickets that no pickup has a share of.

    They belong to no customer, but their weight was delivered.
    """
    share, ticket = table("weighing_shares").c, table("weighings").c
    is_shared = (
        select(share.pickup_id)
        .where(share.weighing_id == ticket.id, share.kg > Decimal(0))
        .exists()
    )
    tickets = select(ticket.depot_id, ticket.waste_code, ticket.net_kg).where(
        ticket.date.between(*period), ~is_shared
    )
    tickets = tickets.where(ticket.net_kg.is_not(None), ticket.waste_code.is_not(None))
    return [
        {"depot_id": id, "waste_code": bare(code), "kg": kg}
        for id, code, kg in db.session.execute(tickets)
    ]


def _named(rows: list[Data]) -> list[Data]:
    def by(table_name: str, *key: str) -> dict[Any, Any]:
        return {
            tuple(getattr(row, name) for name in key): row
            for row in db.session.execute(select(table(table_name)))
        }

    codes = by("waste_codes", "code")
    is_detailed = any("customer_id" in row for row in rows)
    customers, places, sites = (
        by(name, "id") if is_detailed else {} for name in ("customers", "places", "depots")
    )
    links = by("customer_places", "customer_id", "pickup_place_id") if is_detailed else {}
    for row in rows:
        customer, place = (
            customers.get((row.get("customer_id"),)),
            places.get((row.get("pickup_place_id"),)),
        )
        site, entry = sites.get((row.get("depot_id"),)), codes.get((row["waste_code"],))
        link = links.get((row.get("customer_id"), row.get("pickup_place_id")))
        row |= {"customer_name": customer and customer.name, "ico": customer and customer.ico}
        row |= {
            "place": place and place.name,
            "icp": link and link.icp,
            "site": site and site.name,
            "icz": site and site.icz,
        }
        row |= {"waste_name": entry and entry.name, "is_hazardous": entry and entry.is_hazardous}
        row |= {"tonnes": _tonnes(row["kg"]), "estimated_tonnes": _tonnes(row["estimated_kg"])}
        row["is_estimated"] = bool(row["estimated_kg"] or row["unweighed_count"])
        row["order"] = [
            *(each.name_key if each else b"" for each in (customer, place)),
            row["waste_code"],
            row["site"] or "",
            row.get("date") or date.min,
        ]
    return sorted(rows, key=lambda row: row["order"])


def _tonnes(kg: Decimal | int) -> Decimal:
    return Decimal(f"{round(Decimal(kg) / 1000, 6).normalize():f}")
