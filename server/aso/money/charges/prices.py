"""What a piece of work costs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from aso.foundation.core.days import DAY, each_day, is_within, month_end
from aso.foundation.core.money import round_money
from aso.money.charges.models import ChargeKind
from aso.records.customers.models import Offer
from aso.records.services.models import BillBy, Service
from aso.work.plans.models import Plan

FREE = Decimal(0)


@dataclass(frozen=True)
class Job:
    customer_id: int
    service: Service
    date: dt.date
    quantity: Decimal
    weight_kg: Decimal | None = None
    is_express: bool = False
    own_price: Decimal | None = None
    plan: Plan | None = None
    # Only a periodic pickup has one.
    rule_date: dt.date | None = None


@dataclass(frozen=True)
class Line:
    kind: str
    unit_price: Decimal | None
    price_source: str | None
    amount: Decimal | None
    quantity: Decimal | None = None
    weight_kg: Decimal | None = None


@dataclass(frozen=True)
class MonthlyFee:
    """A month's fee, prorated by the days that it covers."""

    first_day: date
    last_day: date
    days: int
    amount: Decimal

    @property
    def month(self) -> str:
        return f"{self.last_day:%Y-%m}"


class Prices:
    def __init__(self, offers: Iterable[Offer]) -> None:
        self._offers: dict[tuple[int, int], list[Offer]] = defaultdict(list)
        for offer in sorted(offers, key=lambda offer: (offer.rank, offer.id), reverse=True):
            self._offers[offer.customer_id, offer.service_id].append(offer)

    def lines(self, job: Job) -> list[Line]:
        price, source = self._unit_price(job)
        terms = job.service.terms_on(job.date)
        billed = job.weight_kg if terms.bill_by == BillBy.WEIGHT else job.quantity
        amount = (
            FREE
            if price == FREE
            else None
            if price is None or billed is None
            else round_money(price * billed)
        )
        lines = [Line(ChargeKind.SERVICE, price, source, amount, job.quantity, job.weight_kg)]
        surcharge = terms.express_surcharge
        if job.is_express and surcharge and source != "beforeBilling":
            lines.append(Line(ChargeKind.EXPRESS, surcharge, "list", round_money(surcharge)))
        return lines

    def _unit_price(self, job: Job) -> tuple[Decimal | None, str | None]:
        plan = job.plan if job.plan and (job.rule_date or job.plan.runs_on(job.date)) else None
        if plan and job.own_price is None and not plan.bills_on(job.date):
            return FREE, "beforeBilling"
        if plan and is_covered_by_fee(plan, job.date, job.rule_date):
            return FREE, "monthlyFee"
        offers = self._offers.get((job.customer_id, job.service.id), ())
        candidates = {
            "using": job.own_price,
            "plan": plan.terms_on(job.date).price if plan else None,
            "offer": next(
                (o.price for o in offers if is_within(job.date, o.valid_from, o.valid_to)), None
            ),
            "list": job.service.price_on(job.date),
        }
        return next(
            ((price, source) for source, price in candidates.items() if price is not None),
            (None, None),
        )


def plan_has_fee(plan: Plan) -> bool:
    return any(terms.monthly_fee is not None for terms in plan.terms)


def is_covered_by_fee(plan: Plan, day: date, rule_date: date | None) -> bool:
    """Only a periodic pickup can be. One that was moved is covered if either of its days is."""
    return rule_date is not None and (
        plan.fee_on(day) is not None or plan.fee_on(rule_date) is not None
    )


def monthly_fees(plan: Plan, through: date) -> Iterator[MonthlyFee]:
    """For each month up to that of `through` in which the fee covers a day."""
    if not plan_has_fee(plan):
        return
    first = max(plan.valid_from, plan.bill_from or date.min).replace(day=1)
    while first <= min(through, plan.valid_to or through):
        last = month_end(first)
        covered = {
            day: fee for day in each_day(first, last) if (fee := plan.fee_on(day)) is not None
        }
        if covered:
            amount = round_money(sum(covered.values(), FREE) / last.day)
            yield MonthlyFee(
                first_day=min(covered), last_day=max(covered), days=len(covered), amount=amount
            )
        first = last + DAY
