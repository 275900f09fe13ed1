"""Offers, fees and populations. On days that both customers have one, the kept customer's holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.days import DAY
from aso.foundation.core.events import publish
from aso.insight.merging.tables import Merge
from aso.records.customers.models import Offer
from aso.records.customers.offers import OFFERED_RATES
from aso.records.services.events import PriceChanged
from aso.records.villages.events import CustomerFeesChanged, PopulationChanged
from aso.records.villages.models import CustomerFee, Population

Term = TypeVar("Term", Offer, CustomerFee, Population)


@dataclass(frozen=True)
class _Span:
    first: date
    last: date

    @classmethod
    def of(cls, term: Offer | CustomerFee) -> "_Span":
        return cls(term.valid_from or date.min, term.valid_to or date.max)

    def without(self, other: "_Span") -> Iterator["_Span"]:
        if self.first < other.first:
            yield _Span(self.first, min(self.last, other.first - DAY))
        if other.last < self.last:
            yield _Span(max(self.first, other.last + DAY), self.last)

    @property
    def valid_from(self) -> date | None:
        return None if self.first == date.min else self.first

    @property
    def valid_to(self) -> date | None:
        return None if self.last == date.max else self.last


def terms_of(model: type[Term], customer_id: int) -> Sequence[Term]:
    theirs = select(model).where(model.customer_id == customer_id)
    return db.session.scalars(theirs.order_by(model.id)).all()


def _days_left(term: Offer | CustomerFee, rivals: Sequence[Offer | CustomerFee]) -> list[_Span]:
    left = [_Span.of(term)]
    for rival in rivals:
        left = [part for span in left for part in span.without(_Span.of(rival))]
    return left


def _days_of_offers(merge: Merge) -> dict[Offer, list[_Span]]:
    kept = terms_of(Offer, merge.kept_id)
    days = {}
    for offer in terms_of(Offer, merge.emptied_id):
        rivals = [each for each in kept if each.service_id == offer.service_id]
        days[offer] = _days_left(offer, rivals)
    return days


def overlapping_offers(merge: Merge) -> list[Offer]:
    return [offer for offer, left in _days_of_offers(merge).items() if left != [_Span.of(offer)]]


def move_offers(merge: Merge) -> None:
    for offer, left in _days_of_offers(merge).items():
        if left == [_Span.of(offer)]:
            offer.customer_id = merge.kept_id
            continue
        # Its parts keep its rank among the other offers that come with it.
        agreed_from, agreed_id = offer.rank
        for span in left:
            part = Offer(
                customer_id=merge.kept_id,
                service_id=offer.service_id,
                valid_from=span.valid_from,
                valid_to=span.valid_to,
                agreed_from=agreed_from,
                agreed_id=agreed_id,
                **{name: getattr(offer, name) for name in OFFERED_RATES},
            )
            db.session.add(part)
        db.session.delete(offer)


def move_fees(merge: Merge) -> None:
    kept = terms_of(CustomerFee, merge.kept_id)
    for fee in terms_of(CustomerFee, merge.emptied_id):
        rivals = [each for each in kept if each.fee_id == fee.fee_id]
        left = _days_left(fee, rivals)
        if left == [_Span.of(fee)]:
            fee.customer_id = merge.kept_id
            continue
        for span in left:
            part = CustomerFee(
                customer_id=merge.kept_id,
                fee_id=fee.fee_id,
                valid_from=span.first,
                valid_to=span.valid_to,
                quota_tonnes=fee.quota_tonnes,
                used_tonnes=fee.used_tonnes if span.first == fee.valid_from else None,
            )
            db.session.add(part)
        keeps_its_start = any(span.first == fee.valid_from for span in left)
        for rival in rivals:
            if _days_left(fee, [rival]) != [_Span.of(fee)]:
                _fill_in_quota(rival, fee, with_used=not keeps_its_start)
        db.session.delete(fee)


def _fill_in_quota(kept: CustomerFee, other: CustomerFee, with_used: bool) -> None:
    """It is one village, so its quota is not doubled."""
    if kept.quota_tonnes is None:
        kept.quota_tonnes = other.quota_tonnes
    if with_used and kept.used_tonnes is None and kept.valid_from.year == other.valid_from.year:
        kept.used_tonnes = other.used_tonnes


def move_populations(merge: Merge) -> None:
    known_days = {each.valid_from for each in terms_of(Population, merge.kept_id)}
    for population in terms_of(Population, merge.emptied_id):
        if population.valid_from in known_days:
            db.session.delete(population)
        else:
            population.customer_id = merge.kept_id


def charge_by_joint_terms(customer_id: int) -> None:
    """Either customer's terms may now reach the other's work."""
    for service_id in sorted({offer.service_id for offer in terms_of(Offer, customer_id)}):
        publish(PriceChanged(service_id, customer_id=customer_id))
    if terms_of(Population, customer_id):
        publish(PopulationChanged(customer_id))
    if terms_of(CustomerFee, customer_id):
        publish(CustomerFeesChanged(customer_id))
