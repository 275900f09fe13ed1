from datetime import date

from sqlalchemy import ColumnElement, case, select

from aso.foundation.core import clock
from aso.foundation.core.days import month_end
from aso.foundation.core.models import table
from aso.money.invoices.models import Invoice, InvoiceKind, InvoiceStatus


def has_status(statuses: list[str]) -> ColumnElement[bool]:
    status = case(
        (Invoice.number.is_(None), InvoiceStatus.DRAFT),
        (Invoice.credited_total == Invoice.total, InvoiceStatus.CREDITED),
        (Invoice.paid_on.is_not(None), InvoiceStatus.PAID),
        (
            (Invoice.kind == InvoiceKind.INVOICE) & (Invoice.due_date < clock.today()),
            InvoiceStatus.PAST_DUE,
        ),
        (Invoice.sent_at.is_not(None), InvoiceStatus.SENT),
        else_=InvoiceStatus.ISSUED,
    )
    return status.in_(statuses)


def is_of_closing(day: date) -> ColumnElement[bool]:
    """What goes out with that day's month: documents for it or from its closing, and credits that
    arose in it.
    """
    month = day.replace(day=1), month_end(day)
    return (
        Invoice.period_from.between(*month)
        | Invoice.closed_through.between(*month)
        | Invoice.supply_date.between(*month)
    )


def is_supplied_or_corrects(first: date, last: date) -> ColumnElement[bool]:
    """An invoice of that time, or a credit note that is of it or corrects one of it."""
    invoices = table("invoices").alias().c
    supplied = select(invoices.id).where(invoices.supply_date.between(first, last))
    return Invoice.supply_date.between(first, last) | Invoice.corrected_id.in_(supplied)
