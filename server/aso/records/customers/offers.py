"""An offer whose price rises from a date becomes two, which together keep its place among
overlapping offers.
"""

from datetime import date
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.records.customers.models import Offer


def continue_offer(offer: Offer, since: date, price: Decimal) -> Offer:
    agreed_from, agreed_id = offer.rank
    continuation = Offer(
        customer_id=offer.customer_id,
        service_id=offer.service_id,
        price=price,
        valid_from=since,
        valid_to=offer.valid_to,
        agreed_from=agreed_from,
        agreed_id=agreed_id,
    )
    offer.valid_to = since - DAY
    db.session.add(continuation)
    return continuation


def part_before(offer: Offer) -> Offer | None:
    """The offer that this one continues, if nobody has put a gap between them."""
    if offer.agreed_id is None or offer.valid_from is None:
        return None
    same_agreement = (Offer.id == offer.agreed_id) | (Offer.agreed_id == offer.agreed_id)
    of_customer = select(Offer).filter_by(
        customer_id=offer.customer_id, service_id=offer.service_id
    )
    return db.session.scalar(
        of_customer.where(same_agreement, Offer.valid_to == offer.valid_from - DAY)
    )


def follow_start(earlier: Offer, offer: Offer) -> None:
    """Moving a rise leaves no days between the two prices."""
    if offer.valid_from and offer.valid_from > (earlier.valid_from or date.min):
        earlier.valid_to = offer.valid_from - DAY


def drop_rise(offer: Offer) -> None:
    """Removing a rise that has not started leaves the price before it in force."""
    if offer.valid_from and offer.valid_from > clock.today() and (earlier := part_before(offer)):
        earlier.valid_to = offer.valid_to
