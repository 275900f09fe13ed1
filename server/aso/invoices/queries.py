"""What can be billed, and what stands in the way."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, case, func, select

from aso.billing.models import MANUAL, SERVICE, Charge
from aso.company.models import Company, the_company
from aso.company.numbers import as_dic, is_ico
from aso.core import clock
from aso.core.database import batches, db
from aso.core.money import format_money
from aso.customers.models import Customer
from aso.invoices.contents import Item, plain
from aso.invoices.models import CREDITED, DRAFT, INVOICE, ISSUED, PAID, PAST_DUE, SENT, Invoice, Party
from aso.pickups.models import PLANNED, Pickup
from aso.places.models import Place
from aso.services.models import BY_WEIGHT, Service, term_on
from aso.web.schemas import Data, camel_case

_IDENTITY = ("name", "ico", "dic", "street", "city", "postal_code")
# A trial's charges stay off invoices and unlocked, so that they follow a change of `billFrom`.
IS_OWED = Charge.invoice_id.is_(None) & ~Charge.is_waived & Charge.price_source.is_distinct_from("beforeBilling")


def has_status(statuses: list[str]) -> ColumnElement[bool]:
    status = case(
        (Invoice.number.is_(None), DRAFT),
        (Invoice.credited_total == Invoice.total, CREDITED),
        (Invoice.paid_on.is_not(None), PAID),
        ((Invoice.kind == INVOICE) & (Invoice.due_date < clock.today()), PAST_DUE),
        (Invoice.sent_at.is_not(None), SENT),
        else_=ISSUED,
    )
    return status.in_(statuses)


def billable_items(*where: ColumnElement[bool]) -> dict[int, list[Item]]:
    """By customer. Unpriced charges, and those of pickups under review, wait."""
    is_vat_payer = the_company().is_vat_payer
    figures = Charge.quantity, Charge.weight_kg, Charge.unit_price, Charge.amount
    charges = (
        select(Charge.id, Charge.customer_id, Charge.date, Charge.kind, Charge.description, *figures)
        .add_columns(Charge.pickup_place_id, Place.name.label("place"), Service.name.label("service"))
        .add_columns(Service.unit, term_on("bill_by", Service.id, Charge.date).label("bill_by"))
        .add_columns(term_on("vat_rate", Service.id, Charge.date).label("vat_rate"))
        .join(Place, Place.id == Charge.pickup_place_id)
        .join(Service, Service.id == Charge.service_id)
        .outerjoin(Pickup, Pickup.id == Charge.pickup_id)
        .where(IS_OWED, Charge.amount.is_not(None), Pickup.needs_review.is_not(True), *where)
    )
    found: dict[int, list[Item]] = defaultdict(list)
    for row in db.session.execute(charges.order_by(Charge.date, Charge.id)):
        found[row.customer_id].append(_item(row, is_vat_payer))
    return found


def _item(row: Any, is_vat_payer: bool) -> Item:
    quantity, unit = (row.quantity, row.unit) if row.kind in (SERVICE, MANUAL) else (Decimal(1), None)
    if row.kind == SERVICE and row.bill_by == BY_WEIGHT and row.weight_kg is not None:
        quantity, unit = row.weight_kg, "kg"
    return Item(
        *(row.id, row.date.isoformat(), row.pickup_place_id, row.place, row.description or row.service, row.kind, unit),
        quantity=plain(quantity),
        unit_price=format_money(row.unit_price),
        vat_rate=plain(row.vat_rate) if is_vat_payer else "0",
        amount=format_money(row.amount),
    )


def seller_of(company: Company) -> Party:
    return {name: getattr(company, name) for name in (*_IDENTITY, "iban", "is_vat_payer")} | {"country": "CZ"}


def buyer_of(customer: Customer) -> Party:
    return {name: getattr(customer, name) for name in (*_IDENTITY, "country", "invoice_detail")}


def missing_of_company() -> list[str]:
    company = the_company()
    needed = ["name", "ico", "street", "city", "iban", *(["dic"] if company.is_vat_payer else [])]
    return [camel_case(name) for name in needed if not getattr(company, name)]


def missing_of_customer(customer: Customer) -> list[str]:
    """A private person has no IČO, and another country's numbers are not checked."""
    is_czech = customer.country == "CZ"
    faults = {
        "street": not customer.street,
        "city": not customer.city,
        "ico": is_czech and customer.ico and not is_ico(customer.ico),
        "dic": is_czech and customer.dic and not as_dic(customer.dic),
    }
    return [name for name, is_faulty in faults.items() if is_faulty]


def standing_of_customers(to_date: date, only: Collection[int] = ()) -> list[Data]:
    """Each customer who has something to bill or to settle up to that date."""
    rows: dict[int, Data] = defaultdict(
        lambda: {"net": Decimal(0), "open_count": 0, "review_count": 0, "unpriced_count": 0}
    )
    owed = select(Charge.customer_id, func.sum(Charge.amount), func.count(Charge.id) - func.count(Charge.amount))
    for id, net, unpriced in db.session.execute(
        owed.where(IS_OWED, Charge.date <= to_date).group_by(Charge.customer_id)
    ):
        if net or unpriced:
            rows[id] |= {"net": net or Decimal(0), "unpriced_count": unpriced}
    for name, condition in {
        "open_count": (Pickup.state == PLANNED) & ~Pickup.is_withdrawn,
        "review_count": Pickup.needs_review.is_(True),
    }.items():
        counts = select(Pickup.customer_id, func.count(Pickup.id)).where(condition, Pickup.date <= to_date)
        for id, count in db.session.execute(counts.group_by(Pickup.customer_id)):
            rows[id][name] = count
    ids = list(rows.keys() & set(only) if only else rows)
    customers = [
        c for batch in batches(ids) for c in db.session.scalars(select(Customer).where(Customer.id.in_(batch)))
    ]
    return [_standing(customer, rows[customer.id]) for customer in sorted(customers, key=lambda each: each.name_key)]


def _standing(customer: Customer, row: Data) -> Data:
    missing = missing_of_customer(customer)
    is_ready = not (missing or row["open_count"] or row["review_count"] or row["unpriced_count"])
    return row | {"customer": customer, "missing": missing, "is_ready": is_ready}
