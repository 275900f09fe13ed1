"""Charges as the items of invoices and credit notes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased, selectinload

from aso.foundation.core.database import db
from aso.foundation.core.money import HALER, KG_IN_TONNE
from aso.money.charges.models import Charge, ChargeKind
from aso.money.charges.queries import BILLING_DAY, is_billable
from aso.money.invoices.contents import Item
from aso.money.invoices.models import Invoice
from aso.records.places.models import Place
from aso.records.services.models import BillBy, Service

_COLUMNS = (
    Charge.id,
    Charge.customer_id,
    Charge.pickup_place_id,
    Charge.service_id,
    Charge.date,
    Charge.bill_on,
    Charge.billing,
    Charge.service_plan_id,
    Charge.kind,
    Charge.description,
    Charge.quantity,
    Charge.weight_kg,
    Charge.is_by_ticket,
    Charge.billed_kg,
    Charge.tickets,
    Charge.inhabitants,
    Charge.former_fee,
    Charge.vat_rate,
    Charge.unit_price,
    Charge.amount,
    Charge.covered_from,
    Charge.covered_to,
    Charge.covered_days,
    Charge.is_difference,
    Charge.skip_units,
    Charge.classed_as,
    Place.name.label("place"),
)
_ONE = Decimal(1)
_SKIP_UNITS = {ChargeKind.SKIP_DISTANCE: "km", ChargeKind.SKIP_RENT: "d"}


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
    costly = select(func.min(BILLING_DAY)).where(
        of_customers, Charge.invoice_id.is_(None), Charge.amount != 0
    )
    first = (db.session.scalar(costly) or to_date).replace(day=1)
    # The index answers this, and spares reading the free work of other months.
    may_be_due = Charge.date.between(first, to_date) | (Charge.amount != 0)
    charges = _charges(
        of_customers, may_be_due, BILLING_DAY.between(first, to_date), Charge.corrects_id.is_(None)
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
    charges = (
        _charges(Charge.customer_id.in_(customer_ids))
        .join(corrected, corrected.id == Charge.corrects_id)
        .add_columns(corrected.invoice_id, Charge.corrects_id)
    )
    rows = db.session.execute(charges).all()
    services = _services_of(rows)
    found: dict[int, list[Refund]] = defaultdict(list)
    for row in rows:
        refund = Refund(
            item=_item(row, services[row.service_id]),
            invoice_id=row.invoice_id,
            corrected_charge_id=row.corrects_id,
        )
        found[row.customer_id].append(refund)
    return found


def standing_items(invoice: Invoice) -> list[Item]:
    """What an issued invoice still bills: the items not taken back, and their later reductions."""
    issued_notes = select(Invoice).where(
        Invoice.corrected_id == invoice.id, Invoice.number.is_not(None)
    )
    in_order = issued_notes.order_by(Invoice.year, Invoice.sequence).options(Invoice.with_items())
    standing: dict[int, Item] = {}
    for document in [invoice, *db.session.scalars(in_order)]:
        held = set(db.session.scalars(select(Charge.id).filter_by(invoice_id=document.id)))
        for item in document.items:
            # A later document that names a charge has taken it back, even if releasing it failed.
            standing.pop(item.charge_id, None)
            if item.charge_id in held:
                standing[item.charge_id] = item
    return list(standing.values())


def _charges(*where: ColumnElement[bool]) -> Any:
    """Plain rows, since a city's month of ORM objects would take seconds to build."""
    return (
        select(*_COLUMNS)
        .join(Place, Place.id == Charge.pickup_place_id)
        .where(is_billable(), *where)
        .order_by(BILLING_DAY, Charge.id)
    )


def _services_of(rows: Collection[Any]) -> dict[int, Service]:
    if not rows:
        return {}
    services = select(Service).where(Service.id.in_({row.service_id for row in rows}))
    found = db.session.scalars(services.options(selectinload(Service.terms)))
    return {service.id: service for service in found}


def _item(charge: Any, service: Service) -> Item:
    day = charge.bill_on or charge.date
    terms = service.terms_on(day)
    is_weighed = terms.bill_by == BillBy.WEIGHT and charge.weight_kg is not None
    unit_price = charge.unit_price
    if charge.billed_kg is not None:
        quantity = charge.billed_kg / KG_IN_TONNE
        unit: str | None = "t"
        unit_price *= KG_IN_TONNE
    elif charge.skip_units is not None:
        quantity = charge.skip_units
        unit = _SKIP_UNITS.get(charge.kind)
    elif charge.kind == ChargeKind.SERVICE and is_weighed:
        quantity = charge.weight_kg
        unit = "kg"
    elif charge.inhabitants:
        quantity, unit_price = _by_inhabitants(charge)
        unit = None
    elif charge.kind in (ChargeKind.SERVICE, ChargeKind.MANUAL):
        quantity = charge.quantity
        unit = service.unit
    else:
        quantity = _ONE
        unit = None
    description = charge.description or service.name
    if charge.classed_as:
        description = f"{description} ({charge.classed_as})"
    vat_rate = terms.vat_rate if charge.vat_rate is None else charge.vat_rate
    return Item(
        charge_id=charge.id,
        date=day,
        place_id=charge.pickup_place_id,
        place=charge.place,
        description=description,
        kind=charge.kind,
        unit=unit,
        quantity=quantity,
        unit_price=unit_price,
        vat_rate=vat_rate,
        vat_exemption=None if vat_rate or terms.vat_rate else service.vat_exemption,
        amount=charge.amount,
        covered_from=charge.covered_from,
        covered_to=charge.covered_to,
        covered_days=charge.covered_days,
        is_difference=charge.is_difference,
        tickets="\n".join(charge.tickets or ()) if charge.is_by_ticket else None,
        billing=charge.billing,
        plan_id=charge.service_plan_id if charge.billing else None,
        month=charge.date.replace(day=1) if charge.billing else None,
    )


def _by_inhabitants(charge: Any) -> tuple[Decimal, Decimal]:
    """Its quantity and price. A difference shows as inhabitants, if it comes to whole ones."""
    if not charge.is_difference:
        return charge.inhabitants, charge.unit_price
    price = (charge.former_fee + charge.amount) / charge.inhabitants
    if price > 0:
        count = Decimal(round(charge.amount / price))
        if count and abs(count * price - charge.amount) <= 2 * HALER:
            return count, round(charge.amount / count, 4)
    return _ONE, charge.unit_price
