"""Charges as the items of invoices and credit notes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased, selectinload, undefer

from aso.foundation.core.database import db
from aso.foundation.core.money import format_money
from aso.money.charges.models import Charge, ChargeKind
from aso.money.charges.queries import is_billable
from aso.money.invoices.contents import Item, plain
from aso.money.invoices.models import Invoice
from aso.records.places.models import Place
from aso.records.services.models import BillBy, Service

_COLUMNS = (
    *(
        Charge.id,
        Charge.customer_id,
        Charge.pickup_place_id,
        Charge.service_id,
        Charge.date,
        Charge.kind,
    ),
    *(Charge.description, Charge.quantity, Charge.weight_kg, Charge.unit_price, Charge.amount),
    *(Charge.covered_from, Charge.covered_to, Charge.covered_days, Charge.is_difference),
)


@dataclass(frozen=True)
class Refund:
    """What an invoice billed and is no longer owed."""

    item: Item
    invoice_id: int
    corrected_charge_id: int


def billable_items(customer_ids: Collection[int], to_date: date) -> dict[int, list[Item]]:
    """By customer and in order of date, each with its service's rate on its day."""
    of_customers = Charge.customer_id.in_(customer_ids)
    # Months of free work alone get no invoice, so years of them may wait before the first that
    # costs something.
    costly = select(func.min(Charge.date)).where(
        of_customers, Charge.invoice_id.is_(None), Charge.amount != 0
    )
    first = (db.session.scalar(costly) or to_date).replace(day=1)
    charges = _charges(
        of_customers, Charge.date.between(first, to_date), Charge.corrects_id.is_(None)
    )
    rows = db.session.execute(charges).all()
    services = _services_of(rows)
    found: dict[int, list[Item]] = defaultdict(list)
    for row in rows:
        found[row.customer_id].append(_item(row, services[row.service_id]))
    return found


def refunds_due(customer_ids: Collection[int]) -> dict[int, list[Refund]]:
    """By customer."""
    corrected = aliased(Charge)
    charges = _charges(Charge.customer_id.in_(customer_ids)).join(
        corrected, corrected.id == Charge.corrects_id
    )
    rows = db.session.execute(charges.add_columns(corrected.invoice_id, Charge.corrects_id)).all()
    services = _services_of(rows)
    found: dict[int, list[Refund]] = defaultdict(list)
    for row in rows:
        found[row.customer_id].append(
            Refund(_item(row, services[row.service_id]), row.invoice_id, row.corrects_id)
        )
    return found


def standing_items(invoice: Invoice) -> list[Item]:
    """What an issued invoice still bills: its items that were not taken back, and reductions of
    them since.
    """
    issued_notes = select(Invoice).where(
        Invoice.corrected_id == invoice.id, Invoice.number.is_not(None)
    )
    documents = [invoice, *db.session.scalars(issued_notes.options(undefer(Invoice.items)))]
    held = select(Charge.id, Charge.invoice_id).where(
        Charge.invoice_id.in_([each.id for each in documents])
    )
    holder_of = dict(db.session.execute(held).all())
    return [
        item
        for each in documents
        for item in items_of(each)
        if holder_of.get(item.charge_id) == each.id
    ]


def items_of(invoice: Invoice) -> list[Item]:
    return [Item(*item) for item in invoice.items]


def _charges(*where: ColumnElement[bool]) -> Any:
    charges = select(*_COLUMNS, Place.name.label("place")).join(
        Place, Place.id == Charge.pickup_place_id
    )
    return charges.where(is_billable(), *where).order_by(Charge.date, Charge.id)


def _services_of(rows: Collection[Any]) -> dict[int, Service]:
    if not rows:
        return {}
    services = select(Service).where(Service.id.in_({row.service_id for row in rows}))
    return {
        service.id: service
        for service in db.session.scalars(services.options(selectinload(Service.terms)))
    }


def _item(row: Any, service: Service) -> Item:
    terms = service.terms_on(row.date)
    quantity, unit = Decimal(1), None
    if (
        row.kind == ChargeKind.SERVICE
        and terms.bill_by == BillBy.WEIGHT
        and row.weight_kg is not None
    ):
        quantity, unit = row.weight_kg, "kg"
    elif row.kind in (ChargeKind.SERVICE, ChargeKind.MANUAL):
        quantity, unit = row.quantity, service.unit
    return Item(
        charge_id=row.id,
        date=row.date.isoformat(),
        place_id=row.pickup_place_id,
        place=row.place,
        description=row.description or service.name,
        kind=row.kind,
        unit=unit,
        quantity=plain(quantity),
        unit_price=format_money(row.unit_price),
        vat_rate=plain(terms.vat_rate),
        amount=format_money(row.amount),
        vat_exemption=None if terms.vat_rate else service.vat_exemption,
        covered_from=row.covered_from and row.covered_from.isoformat(),
        covered_to=row.covered_to and row.covered_to.isoformat(),
        covered_days=row.covered_days,
        is_difference=row.is_difference,
    )
