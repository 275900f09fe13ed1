"""An offer whose price rises from a date becomes two.

Together they keep its place among overlapping offers.
"""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import invalid
from aso.records.customers.models import Offer
from aso.records.services.models import Service
from aso.records.services.skip_rates import SKIP_RATES

OFFERED_RATES = ("price", *SKIP_RATES)


def set_rates(offer: Offer, rates: Mapping[str, object], since: date | None) -> Offer:
    """Without a date, or from the offer's start, it changes the whole offer.

    Gives the offer that has the rates.
    """
    if since is None or since <= (offer.valid_from or date.min):
        set_fields(offer, dict(rates))
    elif any(getattr(offer, name) != rate for name, rate in rates.items()):
        if since > (offer.valid_to or date.max):
            raise invalid("effectiveFrom", "afterValidity")
        return _continue_offer(offer, since, rates)
    return offer


def _continue_offer(offer: Offer, since: date, rates: Mapping[str, object]) -> Offer:
    kept = {name: getattr(offer, name) for name in OFFERED_RATES}
    agreed_from, agreed_id = offer.rank
    continuation = Offer(
        customer_id=offer.customer_id,
        service_id=offer.service_id,
        valid_from=since,
        valid_to=offer.valid_to,
        agreed_from=agreed_from,
        agreed_id=agreed_id,
        **(kept | dict(rates)),
    )
    offer.valid_to = since - DAY
    db.session.add(continuation)
    return continuation


def require_a_rate(offer: Offer) -> None:
    """Only an offer for a skip can do without a price."""
    is_skip = db.session.get_one(Service, offer.service_id).is_skip
    names = OFFERED_RATES if is_skip else ["price"]
    if all(getattr(offer, name) is None for name in names):
        raise invalid("price", "required")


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
    if offer.valid_from is None or offer.valid_from <= clock.today():
        return
    earlier = part_before(offer)
    if earlier:
        earlier.valid_to = offer.valid_to
