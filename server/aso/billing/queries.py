"""Which charges wait for an invoice or a credit note."""

from sqlalchemy import ColumnElement, select

from aso.billing.models import Charge
from aso.core.models import table

# A trial's charges stay off invoices and unlocked, so that they follow a change of `billFrom`.
IS_OWED = Charge.invoice_id.is_(None) & ~Charge.is_waived & Charge.price_source.is_distinct_from("beforeBilling")


def is_billable() -> ColumnElement[bool]:
    """Unpriced charges, and those of pickups under review, wait."""
    pickups = table("pickups").c
    under_review = select(pickups.id).where(pickups.needs_review.is_(True))
    is_undisputed = Charge.pickup_id.is_(None) | Charge.pickup_id.not_in(under_review)
    return IS_OWED & Charge.amount.is_not(None) & is_undisputed
