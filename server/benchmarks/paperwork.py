"""The large company's other records, so that every list has rows that grow with it."""

from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, literal, select

from aso.foundation.core import clock
from aso.foundation.core.columns import Exact, UnitPrice
from aso.foundation.core.database import transaction
from aso.foundation.core.models import table
from aso.records.customers.models import WORK_FIELDS
from aso.work.complaints.models import ComplaintKind
from aso.work.pickups.models import PickupState
from benchmarks import large
from benchmarks.company import Office

Columns = dict[str, ColumnElement[Any]]


def add_paperwork(office: Office, customer_id: int) -> None:
    """That customer's last month is really invoiced. The others get copies of the invoice."""
    with office.app.app_context():
        closing = {"toDate": str(large.month_to_close()), "customerIds": [customer_id]}
    [invoice_id] = office.result_of(office.call("invoices/run", closing))["invoiceIds"]
    office.call(f"invoices/{invoice_id}/issue", {})
    with office.app.app_context():
        with transaction():
            _copy_invoice(invoice_id)
            _add_offers()
            _add_cancelled_orders()
            _add_complaints()
            _add_mails()
        large.settle()


def _copy_invoice(invoice_id: int) -> None:
    invoices = table("invoices")
    customer = table("customers").c
    own_to_each = ("id", "year", "sequence")
    columns: Columns = {each.name: each for each in invoices.c if each.name not in own_to_each}
    columns["customer_id"] = customer.id
    columns["number"] = "copy " + cast(customer.id, Text)
    is_original = (invoices.c.id == invoice_id) & (invoices.c.customer_id != customer.id)
    large.insert_selected("invoices", columns, is_original)

    body = table("invoice_bodies").c
    bodies: Columns = {each.name: each for each in body}
    bodies["invoice_id"] = invoices.c.id
    is_for_a_copy = (body.invoice_id == invoice_id) & (invoices.c.id > body.invoice_id)
    large.insert_selected("invoice_bodies", bodies, is_for_a_copy)


def _add_offers() -> None:
    plan = table("plans").c
    bought = select(plan.customer_id, plan.service_id).distinct().subquery().c
    columns: Columns = {
        "customer_id": bought.customer_id,
        "service_id": bought.service_id,
        "price": literal(large.PRICE, UnitPrice),
    }
    large.insert_selected("offers", columns)


def _add_cancelled_orders() -> None:
    """One for each plan. Cancelled ones need neither a pickup nor a charge."""
    plan = table("plans").c
    columns: Columns = {
        **{name: plan[name] for name in WORK_FIELDS},
        "date": literal(clock.today()),
        "quantity": literal(Decimal(1), Exact),
        "is_cancelled": literal(True),
    }
    large.insert_selected("usings", columns)


def _add_complaints() -> None:
    """One for each failure."""
    pickup = table("pickups").c
    columns: Columns = {
        **{name: pickup[name] for name in WORK_FIELDS},
        "pickup_id": pickup.id,
        "kind": literal(str(ComplaintKind.MISSED)),
        "is_resolved": literal(True),
    }
    large.insert_selected("complaints", columns, pickup.state == PickupState.FAILED)


def _add_mails() -> None:
    customer = table("customers").c
    columns: Columns = {
        "recipient": cast(customer.id, Text) + "@example.com",
        "subject": customer.name,
        "status": literal("sent"),
    }
    large.insert_selected("mails", columns)
