"""What skips cost, said once more in the manner of `money_model.py`: with no code of the product.

It remembers what each closing billed, since that keeps its price.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from tests.support.money_model import ZERO, month_of

NOT_CHARGED = "not charged"


@dataclass(eq=False)
class Skip:
    code: str
    litres: int
    # A `Dated` for each rate, by its name in the API.
    rates: dict


@dataclass(eq=False)
class SkipOffer:
    skip: Skip
    first: date
    last: date
    rates: dict


@dataclass(eq=False)
class Job:
    action: str
    day: date
    kg: Decimal | None = None
    code: str | None = None


@dataclass(eq=False)
class Hire:
    skip: Skip
    own: dict
    # Those that are done.
    jobs: list = field(default_factory=list)

    def day_of(self, action):
        return next((job.day for job in self.jobs if job.action == action), None)


@dataclass
class SkipModel:
    """Of one customer. A thing to pay for is a tuple that starts with its month."""

    today: date
    skips: list = field(default_factory=list)
    # In the order in which they were agreed.
    offers: list = field(default_factory=list)
    hires: list = field(default_factory=list)
    # By thing, the units and the price of each time that it was invoiced.
    invoiced: dict = field(default_factory=lambda: defaultdict(list))

    def rate(self, skip, name, day, own=None):
        offers = [each for each in self.offers if each.skip is skip]
        running = [each for each in offers if each.first <= day <= each.last]
        latest_first = sorted(running, key=lambda each: each.first)[::-1]
        rates = [(own or {}).get(name), *(each.rates.get(name) for each in latest_first)]
        return next((rate for rate in rates if rate is not None), skip.rates[name].on(day))

    def things(self):
        """Each with its units and its price. None stands for one that is missing."""
        found = {}
        for hire in self.hires:
            for job in hire.jobs:
                for what, figures in self._things_of_job(hire, job).items():
                    found[month_of(job.day), job, what] = figures
            for day in self._days_of_rent(hire):
                found[month_of(day), hire, day] = 1, self._if_set(hire, "rentPerDay", day)
        return found

    def _things_of_job(self, hire, job):
        def rate(name):
            return self.rate(hire.skip, name, job.day, hire.own)

        found = {"km": (hire.own.get("distanceKm"), self._if_set(hire, "pricePerKm", job.day))}
        if job.action == "deliver":
            return found | {"delivery": (1, rate("deliveryPrice") or ZERO)}
        found["haul"] = 1, rate("price")
        tonnes = None if job.kg is None else max(job.kg - (rate("includedKg") or 0), ZERO) / 1000
        if job.code in (None, hire.skip.code):
            return found | {"waste": (tonnes, self._if_set(hire, "pricePerTonne", job.day))}
        alike = [skip for skip in self.skips if skip.code == job.code]
        alike.sort(key=lambda skip: abs(skip.litres - hire.skip.litres))
        prices = [self.rate(skip, "pricePerTonne", job.day) for skip in alike]
        return found | {job.code: (tonnes, next((p for p in prices if p is not None), None))}

    def _if_set(self, hire, name, day):
        rate = self.rate(hire.skip, name, day, hire.own)
        return NOT_CHARGED if rate is None else rate

    def _days_of_rent(self, hire):
        delivered = hire.day_of("deliver")
        if delivered is None:
            return []
        count = ((hire.day_of("remove") or self.today) - delivered).days
        days = [delivered + timedelta(days=number + 1) for number in range(count)]
        return days[int(self.rate(hire.skip, "freeDays", delivered, hire.own) or 0) :]

    def _split(self):
        """By thing: what stays of its invoiced units, and the units and price that are new."""
        things = self.things()
        for thing in things.keys() | self.invoiced.keys():
            units, price = things.get(thing, (0, NOT_CHARGED))
            kept, left = [], units
            for billed_units, billed_price in self.invoiced[thing]:
                kept_units = billed_units if left is None else min(billed_units, left)
                kept.append((kept_units, billed_price))
                left = None if left is None else left - kept_units
            is_nothing = price == NOT_CHARGED or left == 0
            yield thing, kept, None if is_nothing else (left, price)

    def owed(self):
        """By month."""
        sums = defaultdict(Decimal)
        for thing, kept, new in self._split():
            lots = [*kept, new] if new and None not in new else kept
            sums[thing[0]] += sum(units * price for units, price in lots)
        return sums

    def unpriced_count(self):
        return sum(1 for _, _, new in self._split() if new and None in new)

    def close(self):
        """A month in which nothing new costs anything gets no invoice."""
        split = list(self._split())
        priced = {thing: new for thing, _, new in split if new and None not in new}
        months = {thing[0] for thing, (_, price) in priced.items() if price}
        for thing, kept, _ in split:
            # Nothing is credited of what was free, so it stays invoiced.
            pairs = zip(kept, self.invoiced[thing], strict=True)
            self.invoiced[thing] = [now if now[1] else before for now, before in pairs]
            if thing in priced and thing[0] in months:
                self.invoiced[thing].append(priced[thing])

    def take_back(self, month):
        for thing in self.invoiced:
            if thing[0] == month:
                self.invoiced[thing] = []
