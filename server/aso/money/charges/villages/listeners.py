"""A population and a fee reach a customer's charges of any date, invoiced or not."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from aso.foundation.core.actor import SYSTEM
from aso.foundation.core.database import db
from aso.money.charges.deriving import price_pickups
from aso.money.charges.listeners import charge_all_months
from aso.money.charges.models import TONNE_FEE_KINDS, Charge
from aso.money.charges.villages.quotas import fee_accounts
from aso.records.villages.events import CustomerFeesChanged, PopulationChanged
from aso.records.villages.models import CustomerFee
from aso.work.pickups.models import Pickup
from aso.work.plans.models import Plan, Terms


def follow_populations(events: Sequence[PopulationChanged]) -> None:
    customer_ids = {event.customer_id for event in events}
    by_inhabitants = select(Plan.id).where(
        Plan.customer_id.in_(customer_ids), Plan.terms.any(Terms.price_per_inhabitant.is_not(None))
    )
    charge_all_months(SYSTEM, db.session.scalars(by_inhabitants.order_by(Plan.id)).all())
    # A quota goes by inhabitants too.
    price_pickups(SYSTEM, sorted(_pickups_under_fees(customer_ids)))


def follow_fees(events: Sequence[CustomerFeesChanged]) -> None:
    customer_ids = {event.customer_id for event in events}
    charged = select(Charge.pickup_id).where(
        Charge.customer_id.in_(customer_ids), Charge.kind.in_(TONNE_FEE_KINDS)
    )
    ids = _pickups_under_fees(customer_ids).union(id for id in db.session.scalars(charged) if id)
    price_pickups(SYSTEM, sorted(ids))


def _pickups_under_fees(customer_ids: Collection[int]) -> set[int]:
    ids: set[int] = set()
    for account in fee_accounts(CustomerFee.customer_id.in_(customer_ids)):
        ids.update(db.session.scalars(select(Pickup.id).where(account.is_under_fee())))
    return ids
