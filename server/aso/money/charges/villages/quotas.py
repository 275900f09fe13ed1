"""How far a customer's year has used up the quota of a fee.

Loads count in the order of their pickups' dates, at all of the customer's places. One that waits
for its ticket counts once it has it, and then pushes the later ones on.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, and_, func, or_, select

from aso.foundation.core.database import db
from aso.foundation.core.money import KG_IN_TONNE
from aso.foundation.core.scope import unscoped
from aso.records.villages.models import CustomerFee, FeeRate, TonneFee
from aso.records.villages.populations import Inhabitants, inhabitants_of
from aso.work.pickups.models import Pickup, PickupState, is_among
from aso.work.weighings.ticket_weights import weighed_pickups

ZERO = Decimal(0)
_MOST_LOADS_AT_ONCE = 5000


class Load(NamedTuple):
    """A weighed pickup, with what the year had used before it."""

    pickup_id: int
    date: date
    kg: Decimal
    used_kg: Decimal


class Split(NamedTuple):
    """A load's kilograms at each rate. None while its weight or the quota is unknown."""

    lower_kg: Decimal | None
    full_kg: Decimal | None


@dataclass(frozen=True)
class FeeAccount:
    """One customer and one fee. It is made anew for each use, since it remembers sums."""

    customer_id: int
    fee: TonneFee
    # They do not overlap.
    agreements: Sequence[CustomerFee]
    population: Inhabitants
    _used_kg: dict[date, Decimal] = field(default_factory=dict)

    @property
    def has_quota(self) -> bool:
        return any(rate.lower_price is not None for rate in self.fee.rates)

    def agreement_on(self, day: date) -> CustomerFee | None:
        return next((each for each in self.agreements if each.covers(day)), None)

    def applies_to(self, service_id: int, day: date) -> bool:
        return service_id in self.fee.service_ids and self.agreement_on(day) is not None

    def lower_rate_on(self, day: date) -> FeeRate | None:
        """The day's rate, if it has a lower price."""
        rate = self.fee.rate_on(day)
        return rate if rate and rate.lower_price is not None else None

    def quota_kg_on(self, day: date) -> Decimal | None:
        agreement = self.agreement_on(day)
        if agreement and agreement.quota_tonnes is not None:
            return agreement.quota_tonnes * KG_IN_TONNE
        rate = self.fee.rate_on(day)
        inhabitants = self.population.for_quota_of(day.year)
        if rate is None or rate.quota_kg_per_inhabitant is None or inhabitants is None:
            return None
        return rate.quota_kg_per_inhabitant * inhabitants

    def lacks_quota_on(self, day: date) -> bool:
        return self.lower_rate_on(day) is not None and self.quota_kg_on(day) is None

    def kg_used_outside(self, year: int) -> Decimal:
        begun = [each for each in self.agreements if each.valid_from.year == year]
        return sum((each.used_tonnes or ZERO for each in begun), ZERO) * KG_IN_TONNE

    def split(self, load: Load) -> Split:
        if self.lower_rate_on(load.date) is None:
            return Split(ZERO, load.kg)
        quota_kg = self.quota_kg_on(load.date)
        if quota_kg is None:
            return Split(None, None)
        lower_kg = min(max(quota_kg - load.used_kg, ZERO), load.kg)
        return Split(lower_kg, load.kg - lower_kg)

    @unscoped()
    def loads(self, first: date, last: date) -> list[Load]:
        """Of some days of one year."""
        in_order = self._weighed(Pickup.date.between(first, last)).order_by(Pickup.date, Pickup.id)
        rows = db.session.execute(in_order).all()
        used_kg = self._used_kg_before(first) if rows else ZERO
        loads = []
        for pickup_id, day, kg in rows:
            loads.append(Load(pickup_id, day, kg, used_kg))
            used_kg += kg
        return loads

    @unscoped()
    def has_many_loads(self, first: date, last: date) -> bool:
        """Too many to check in one transaction."""
        theirs = select(Pickup.id).where(self.is_under_fee(), Pickup.date.between(first, last))
        return db.session.scalar(theirs.offset(_MOST_LOADS_AT_ONCE).limit(1)) is not None

    def is_under_fee(self) -> ColumnElement[bool]:
        """Of a pickup."""
        agreed_days = [
            Pickup.date.between(each.valid_from, each.valid_to or date.max)
            for each in self.agreements
        ]
        return and_(
            Pickup.customer_id == self.customer_id,
            # With the zero, SQLite reads the customer's index and not the service's.
            (Pickup.service_id + 0).in_(self.fee.service_ids),
            is_among(PickupState.DONE),
            Pickup.skip_hire_id.is_(None),
            or_(*agreed_days),
        )

    def _used_kg_before(self, day: date) -> Decimal:
        if day not in self._used_kg:
            earlier = self._weighed(Pickup.date >= date(day.year, 1, 1), Pickup.date < day)
            weighed_kg = db.session.scalar(select(func.sum(earlier.subquery().c.kg))) or ZERO
            self._used_kg[day] = self.kg_used_outside(day.year) + weighed_kg
        return self._used_kg[day]

    def _weighed(self, *where: ColumnElement[bool]) -> Select[int, date, Decimal]:
        return weighed_pickups().where(self.is_under_fee(), *where)


@unscoped()
def fee_accounts(agreed: ColumnElement[bool]) -> list[FeeAccount]:
    """`agreed` is a condition on `CustomerFee` that chooses whole customers."""
    agreements: dict[tuple[int, int], list[CustomerFee]] = defaultdict(list)
    for each in db.session.scalars(select(CustomerFee).where(agreed).order_by(CustomerFee.id)):
        agreements[each.customer_id, each.fee_id].append(each)
    populations = inhabitants_of({customer_id for customer_id, _ in agreements})
    return [
        FeeAccount(customer_id, own[0].fee, own, populations[customer_id])
        for (customer_id, _), own in agreements.items()
    ]
