"""What must be finished while it is still known who a customer is."""

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.problems import conflict
from aso.money.charges.models import Charge
from aso.money.charges.queries import IS_OWED
from aso.records.customers.models import Customer
from aso.work.skips.models import STANDING, SkipHire


def require_no_obstacle(customer: Customer) -> None:
    _require_no_skip_on_site(customer)
    _require_nothing_unbilled(customer)
    _require_nothing_prepaid(customer)


def _require_no_skip_on_site(customer: Customer) -> None:
    """Nobody would know any more where it stands."""
    standing = select(SkipHire.id).where(
        SkipHire.customer_id == customer.id, SkipHire.state.in_(STANDING)
    )
    if db.session.scalar(standing.limit(1)):
        raise conflict("SKIP_ON_SITE", "This customer has a skip that must be removed first.")


def _require_nothing_unbilled(customer: Customer) -> None:
    owed = select(Charge.id).where(
        Charge.customer_id == customer.id, IS_OWED, Charge.amount.is_distinct_from(0)
    )
    if db.session.scalar(owed.limit(1)):
        raise conflict("UNBILLED", "This customer has charges to invoice or to waive first.")


def _require_nothing_prepaid(customer: Customer) -> None:
    """Deactivating them makes the rest of a prepaid period a charge to credit."""
    ahead = select(Charge.id).where(
        Charge.customer_id == customer.id,
        Charge.date > clock.today(),
        Charge.billing.is_not(None),
        Charge.invoice_id.is_not(None),
    )
    if customer.is_active and db.session.scalar(ahead.limit(1)):
        message = "This customer is invoiced in advance. Deactivate them and credit the rest first."
        raise conflict("PREPAID", message)
