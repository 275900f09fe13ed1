"""The rules of billing, said once more: small, slow and obvious, and with no code of the product.

It keeps facts only. Every figure is worked out afresh from them, day by day.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor

ZERO = Decimal(0)


def to_halers(amount):
    """Half a haléř goes away from zero."""
    halers = floor(abs(Fraction(amount)) * 100 + Fraction(1, 2))
    return Decimal(halers if amount >= 0 else -halers) / 100


def month_of(day):
    return day.isoformat()[:7]


def days_of(month):
    first = date.fromisoformat(f"{month}-01")
    return [day for day in (first + timedelta(days=n) for n in range(31)) if month_of(day) == month]


class Dated:
    """A value, and the days from which it is another."""

    def __init__(self, first):
        self.changes = {date.min: first}

    def on(self, day):
        return self.changes[max(start for start in self.changes if start <= day)]

    def set(self, since, value, today):
        """It holds through today, and then until the next scheduled change."""
        self.changes = {
            day: old for day, old in self.changes.items() if not since < day <= today
        } | {since: value}
        self._forget_repeats()

    def drop(self, day):
        self.changes.pop(day, None)
        self._forget_repeats()

    def rise(self, since, percent):
        if self.on(since):
            self.changes[since] = self.on(since)
        for day, price in self.changes.items():
            if day >= since and price:
                self.changes[day] = to_halers(price * (100 + percent) / 100)

    def _forget_repeats(self):
        for day in sorted(self.changes)[1:]:
            if self.changes[day] == self.on(day - timedelta(days=1)):
                del self.changes[day]


@dataclass(eq=False)
class Service:
    list_price: Dated
    vat_rate: Dated
    surcharge: Dated
    bill_by: Dated


@dataclass(eq=False)
class Offer:
    customer: int
    service: Service
    first: date
    last: date
    price: Dated


@dataclass(eq=False)
class Plan:
    customer: int
    service: Service
    first: date
    price: Dated
    fee: Dated
    last: date = date.max
    bill_from: date = date.min
    pauses: list = field(default_factory=list)
    # By month, the parts of its fee that were given up: each a sum, and the fee above which it
    # lies.
    forgiven: dict = field(default_factory=lambda: defaultdict(list))

    def runs_on(self, day):
        return self.first <= day <= self.last and not any(
            start <= day <= end for start, end in self.pauses
        )

    def fee_on(self, day):
        return self.fee.on(day) if self.runs_on(day) and day >= self.bill_from else None

    def whole_fee_of(self, month):
        days = days_of(month)
        return to_halers(sum(Fraction(self.fee_on(day) or 0) for day in days) / len(days))

    def fee_of(self, month):
        whole = self.whole_fee_of(month)
        given_up = sum(
            min(amount, whole - above) for amount, above in self.forgiven[month] if whole > above
        )
        return max(whole - given_up, ZERO)


@dataclass(eq=False)
class Work:
    """A pickup, or an order that needs no trip."""

    customer: int
    service: Service
    day: date
    quantity: Decimal
    is_done: bool = False
    weight: Decimal | None = None
    is_express: bool = False
    own_price: Decimal | None = None
    plan: Plan | None = None
    # The day on which its plan's rules wanted it.
    due_day: date | None = None
    # Which of "service" and "express" are not to be paid.
    waived: set = field(default_factory=set)
    # What it cost when it went on an invoice, for as long as it is there.
    invoiced: dict | None = None

    def is_in_fee(self):
        if self.due_day is None:
            return False
        return self.plan.fee_on(self.day) is not None or self.plan.fee_on(self.due_day) is not None


@dataclass(eq=False)
class LineByHand:
    customer: int
    day: date
    quantity: Decimal
    price: Decimal
    is_waived: bool = False


@dataclass
class Model:
    today: date
    # In the order in which they were agreed.
    offers: list = field(default_factory=list)
    plans: list = field(default_factory=list)
    work: list = field(default_factory=list)
    lines: list = field(default_factory=list)

    def owed(self):
        """By customer and month."""
        sums = defaultdict(Decimal)
        for work in self.work:
            sums[work.customer, month_of(work.day)] += sum(
                amount or ZERO for amount in self.costs(work).values()
            )
        for line in self.lines:
            if not line.is_waived:
                sums[line.customer, month_of(line.day)] += to_halers(line.price * line.quantity)
        for plan in self.plans:
            days = (
                plan.first + timedelta(days=n) for n in range((self.today - plan.first).days + 1)
            )
            for month in {month_of(day) for day in days}:
                sums[plan.customer, month] += plan.fee_of(month)
        return sums

    def billable(self):
        """What is owed, less the surcharges that wait for the price or the weight of their work."""
        sums = self.owed()
        for work in self.unpriced():
            sums[work.customer, month_of(work.day)] -= self.costs(work).get("express", ZERO)
        return sums

    def unpriced(self):
        return [work for work in self.work if None in self.costs(work).values()]

    def costs(self, work):
        if not work.is_done or work.is_in_fee():
            return {}
        costs = self.present_costs(work) if work.invoiced is None else work.invoiced
        return {kind: ZERO if kind in work.waived else amount for kind, amount in costs.items()}

    def present_costs(self, work):
        """None stands for a cost that lacks its price or its weight."""
        service, day = work.service, work.day
        plan = work.plan if work.plan and (work.due_day or work.plan.runs_on(day)) else None
        if plan and day < plan.bill_from and work.own_price is None:
            return {}
        prices = [
            work.own_price,
            plan and plan.price.on(day),
            self._offered(work),
            service.list_price.on(day),
        ]
        price = next((price for price in prices if price is not None), None)
        measure = work.weight if service.bill_by.on(day) == "weight" else work.quantity
        if price == 0:
            costs = {"service": ZERO}
        elif price is None or measure is None:
            costs = {"service": None}
        else:
            costs = {"service": to_halers(price * measure)}
        if work.is_express and service.surcharge.on(day):
            costs["express"] = to_halers(service.surcharge.on(day))
        return costs

    def _offered(self, work):
        """Of overlapping offers the one that starts last, and of those the one that was agreed
        last.
        """
        best = None
        for offer in self.offers:
            applies = (offer.customer, offer.service) == (work.customer, work.service)
            if (
                applies
                and offer.first <= work.day <= offer.last
                and (best is None or offer.first >= best.first)
            ):
                best = offer
        return best and best.price.on(work.day)
