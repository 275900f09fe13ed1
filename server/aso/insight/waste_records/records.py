"""Supporting records of waste: the weights, with the names and numbers that the law asks for."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from sqlalchemy import select

from aso.foundation.core.actor import Actor
from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.insight.statistics.filters import WorkFilter
from aso.insight.waste_records.weights import Detail, Subject, Weight, weights_of


@dataclass(frozen=True, kw_only=True)
class WasteRequest(WorkFilter):
    group_by: Detail
    waste_code: str | None = None


@dataclass(kw_only=True)
class WasteRecord:
    waste_code: str
    waste_name: str | None
    is_hazardous: bool | None
    customer_id: int | None
    customer_name: str | None
    ico: str | None
    pickup_place_id: int | None
    place: str | None
    icp: str | None
    depot_id: int | None
    site: str | None
    icz: str | None
    pickup_id: int | None
    date: dt.date | None
    ticket_number: str | None
    tonnes: Decimal
    estimated_tonnes: Decimal
    is_estimated: bool
    pickup_count: int
    unweighed_count: int


def waste_records(actor: Actor, request: WasteRequest) -> list[WasteRecord]:
    weights = weights_of(actor, request, request.group_by)
    subjects = [subject for subject in weights if request.waste_code in (None, subject.waste_code)]
    names = _Names(subjects)
    subjects.sort(key=names.order_of)
    return [names.record_of(subject, weights[subject]) for subject in subjects]


def total_tonnes(actor: Actor, asked: WorkFilter) -> Decimal:
    weights = weights_of(actor, asked, Detail.CODE)
    return _tonnes(sum((weight.kg for weight in weights.values()), Decimal(0)))


class _Names:
    """The rows that records take their names from, read once."""

    def __init__(self, subjects: Collection[Subject]) -> None:
        codes = {subject.waste_code for subject in subjects}
        customer_ids = {subject.customer_id for subject in subjects}
        place_ids = {subject.pickup_place_id for subject in subjects}
        site_ids = {subject.depot_id for subject in subjects}
        self.codes = _rows_by("waste_codes", "code", codes, "name", "is_hazardous")
        self.customers = _rows_by("customers", "id", customer_ids, "name", "name_key", "ico")
        self.places = _rows_by("places", "id", place_ids, "name", "name_key")
        self.sites = _rows_by("depots", "id", site_ids, "name", "icz")
        links = _rows_of("customer_places", "pickup_place_id", place_ids, "customer_id", "icp")
        self.icps = {(link.customer_id, link.pickup_place_id): link.icp for link in links}

    def order_of(self, subject: Subject) -> tuple[bytes, bytes, str, str, dt.date, int]:
        customer = self.customers.get(subject.customer_id)
        place = self.places.get(subject.pickup_place_id)
        site = self.sites.get(subject.depot_id)
        return (
            customer.name_key if customer else b"",
            place.name_key if place else b"",
            subject.waste_code,
            site.name if site else "",
            subject.date or dt.date.min,
            subject.pickup_id or 0,
        )

    def record_of(self, subject: Subject, weight: Weight) -> WasteRecord:
        code = self.codes.get(subject.waste_code)
        customer = self.customers.get(subject.customer_id)
        place = self.places.get(subject.pickup_place_id)
        site = self.sites.get(subject.depot_id)
        return WasteRecord(
            waste_code=subject.waste_code,
            waste_name=code and code.name,
            is_hazardous=code and code.is_hazardous,
            customer_id=subject.customer_id,
            customer_name=customer and customer.name,
            ico=customer and customer.ico,
            pickup_place_id=subject.pickup_place_id,
            place=place and place.name,
            icp=self.icps.get((subject.customer_id, subject.pickup_place_id)),
            depot_id=subject.depot_id,
            site=site and site.name,
            icz=site and site.icz,
            pickup_id=subject.pickup_id,
            date=subject.date,
            ticket_number=subject.ticket_number,
            tonnes=_tonnes(weight.kg),
            estimated_tonnes=_tonnes(weight.estimated_kg),
            is_estimated=bool(weight.estimated_kg or weight.unweighed_count),
            pickup_count=weight.pickup_count,
            unweighed_count=weight.unweighed_count,
        )


def _rows_by(table_name: str, key: str, values: Collection[Any], *names: str) -> dict[Any, Any]:
    return {getattr(row, key): row for row in _rows_of(table_name, key, values, *names)}


def _rows_of(table_name: str, key: str, values: Collection[Any], *names: str) -> list[Any]:
    """A bare table, since the records that a visible pickup points at are not narrowed."""
    columns = table(table_name).c
    query = select(columns[key], *(columns[name] for name in names))
    rows = []
    for batch in batches([value for value in values if value is not None], 5000):
        found = db.session.execute(query.where(columns[key].in_(batch))).mappings()
        # Their fields are several times quicker to read than those of SQLAlchemy's rows.
        rows += [SimpleNamespace(**row) for row in found]
    return rows


def _tonnes(kg: Decimal) -> Decimal:
    """To the gram, without trailing zeros or an exponent."""
    return Decimal(f"{round(kg / 1000, 6).normalize():f}")
