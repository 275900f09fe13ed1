"""The money model's rules for villages, with no code of the product."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from tests.support.money_model import ZERO, Dated, days_of, month_of, to_halers


@dataclass(frozen=True)
class Rate:
    price: Decimal
    lower_price: Decimal | None
    kg_per_inhabitant: int | None


@dataclass(eq=False)
class Village:
    id: int
    population: Dated
    fee_from: date
    quota_tonnes: int | None = None
    used_tonnes: int = 0


@dataclass(eq=False)
class Contract:
    village: Village
    first: date
    per_inhabitant: Dated
    per_lift: Dated
    per_tonne: Dated
    last: date = date.max

    def month_by_inhabitants(self, month):
        days, number = days_of(month), int(month[5:])
        owed = Fraction(0)
        for day in days:
            if self.first <= day <= self.last:
                yearly = Fraction(
                    self.village.population.on(day) * (self.per_inhabitant.on(day) or 0)
                )
                twelfth = to_halers(yearly * number / 12) - to_halers(yearly * (number - 1) / 12)
                owed += Fraction(twelfth) / len(days)
        return to_halers(owed)


@dataclass(eq=False)
class Visit:
    id: int
    contract: Contract
    day: date
    bins: int
    left: dict = field(default_factory=dict)
    kg: int | None = None
    # By "lift" and "tonne", the price at which it is on an invoice.
    invoiced_at: dict = field(default_factory=dict)

    def price_of(self, what):
        dated = self.contract.per_lift if what == "lift" else self.contract.per_tonne
        return self.invoiced_at.get(what, dated.on(self.day))


@dataclass
class VillageModel:
    today: date
    rate: Dated
    contracts: list = field(default_factory=list)
    visits: list = field(default_factory=list)

    def owed(self):
        """By customer and month."""
        sums = defaultdict(Decimal)
        for contract in self.contracts:
            count = (self.today - contract.first).days + 1
            for month in {month_of(contract.first + timedelta(days=n)) for n in range(count)}:
                sums[contract.village.id, month] += contract.month_by_inhabitants(month)
        for visit in self.visits:
            lifts = visit.bins - sum(visit.left.values())
            cost = to_halers(lifts * (visit.price_of("lift") or ZERO))
            if visit.kg is not None:
                cost += to_halers(visit.kg * (visit.price_of("tonne") or ZERO) / 1000)
                cost += self.fee_of(visit)
            sums[visit.contract.village.id, month_of(visit.day)] += cost
        return sums

    def fee_of(self, visit):
        village, rate, year = visit.contract.village, self.rate.on(visit.day), visit.day.year
        if visit.day < village.fee_from:
            return ZERO
        if rate.lower_price is None:
            return to_halers(visit.kg * rate.price / 1000)
        if village.quota_tonnes is None:
            left = rate.kg_per_inhabitant * village.population.on(date(year, 1, 1))
        else:
            left = village.quota_tonnes * 1000
        if year == village.fee_from.year:
            left -= village.used_tonnes * 1000
        for other in self.visits:
            counts = other.contract.village is village and other.day >= village.fee_from
            if counts and other.day.year == year and (other.day, other.id) < (visit.day, visit.id):
                left -= other.kg or 0
        cheap = min(max(left, 0), visit.kg)
        dear = visit.kg - cheap
        return to_halers(cheap * rate.lower_price / 1000) + to_halers(dear * rate.price / 1000)
