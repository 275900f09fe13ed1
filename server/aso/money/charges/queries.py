"""Which charges wait for an invoice or a credit note."""

from functools import cache

from sqlalchemy import ColumnElement, func, select

from aso.foundation.core.models import table
from aso.money.charges.models import Charge, ChargeKind, PriceSource

# The day of supply, which decides a charge's invoice and its rate of VAT.
BILLING_DAY = func.coalesce(Charge.bill_on, Charge.date)

# A trial's charges stay off invoices and unlocked, so that they follow a change of `billFrom`.
IS_OWED = (
    Charge.invoice_id.is_(None)
    & ~Charge.is_waived
    & Charge.price_source.is_distinct_from(PriceSource.BEFORE_BILLING)
)
# It has a price, and lacks a sum only for want of a ticket, or of that ticket's weight.
AWAITS_WEIGHING = (
    Charge.amount.is_(None)
    & Charge.is_by_ticket
    & Charge.billed_kg.is_(None)
    & Charge.unit_price.is_not(None)
)


# Building it takes milliseconds, and issuing asks for it once for each invoice.
@cache
def is_billable() -> ColumnElement[bool]:
    """Unpriced charges, and those of pickups under review, wait.

    So does the surcharge of unpriced work, since invoicing it would lock the order before it has
    its price or weight.
    """
    pickups = table("pickups").c
    others = table("charges").alias().c
    unpriced = select(others.id).where(
        others.service_using_id == Charge.service_using_id, others.amount.is_(None)
    )
    is_waiting_surcharge = (Charge.kind == ChargeKind.EXPRESS) & unpriced.exists()
    is_priced = Charge.amount.is_not(None) & ~is_waiting_surcharge
    under_review = select(pickups.id).where(pickups.needs_review.is_(True))
    is_undisputed = Charge.pickup_id.is_(None) | Charge.pickup_id.not_in(under_review)
    return IS_OWED & is_priced & is_undisputed
