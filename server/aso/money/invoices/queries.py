from datetime import date

from sqlalchemy import ColumnElement, select

from aso.foundation.core.days import month_end
from aso.foundation.core.models import table
from aso.money.invoices.models import Invoice


def is_of_closing(day: date) -> ColumnElement[bool]:
    """What goes out with that day's month.

    That is documents for it or from its closing, and credits that arose in it.
    """
    first = day.replace(day=1)
    last = month_end(day)
    return (
        Invoice.period_from.between(first, last)
        | Invoice.closed_through.between(first, last)
        | Invoice.supply_date.between(first, last)
    )


def is_supplied_or_corrects(first: date, last: date) -> ColumnElement[bool]:
    """An invoice of that time, or a credit note that is of it or corrects one of it."""
    invoices = table("invoices").alias().c
    supplied = select(invoices.id).where(invoices.supply_date.between(first, last))
    return Invoice.supply_date.between(first, last) | Invoice.corrected_id.in_(supplied)
