"""What a piece of work costs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from aso.foundation.core.days import DAY, is_within, month_end
from aso.foundation.core.money import round_money
from aso.money.charges.models import ChargeKind, PriceSource
from aso.records.customers.models import Offer
from aso.records.services.models import BillBy, Service
from aso.work.plans.models import PlanValues
from aso.work.usings.models import Using
from aso.work.weighings.ticket_weights import UNWEIGHED, TicketWeight

FREE = Decimal(0)


# Neither this nor `Line` is frozen, which would make a city's month slower to price.
@dataclass(kw_only=True)
class WorkToPrice:
    customer_id: int
    service: Service
    date: dt.date
    quantity: Decimal
    weight_kg: Decimal | None = None
    # A function, since most work never needs to ask the database for it.
    find_weight: Callable[[], TicketWeight] = lambda: UNWEIGHED
    is_express: bool = False
    own_price: Decimal | None = None
    plan: PlanValues | None = None
    # Only a periodic pickup has one.
    rule_date: dt.date | None = None

    @property
    def weighed(self) -> TicketWeight:
        return self.find_weight()

    @classmethod
    def of_order(
        cls, order: Using, service: Service, plan: PlanValues | None = None
    ) -> "WorkToPrice":
        """`plan` is the on-call plan that it is ordered under."""
        return cls(
            customer_id=order.customer_id,
            service=service,
            date=order.date,
            quantity=order.quantity,
            is_express=order.is_express,
            own_price=order.price,
            plan=plan,
        )


@dataclass(kw_only=True)
class Line:
    """What one charge comes to."""

    kind: ChargeKind
    unit_price: Decimal | None
    price_source: PriceSource | None
    # None while the price or the weight is missing.
    amount: Decimal | None
    quantity: Decimal | None = None
    weight_kg: Decimal | None = None
    is_by_ticket: bool = False
    billed_kg: Decimal | None = None
    # Tells apart a pickup's lines of one kind. It must not be a bare number.
    part: str | None = None
    # In place of the service's name and rate.
    description: str | None = None
    vat_rate: Decimal | None = None

    @classmethod
    def by_ticket(
        cls,
        kind: ChargeKind,
        kg: Decimal | None,
        price_per_kg: Decimal | None,
        price_source: PriceSource | None,
        part: str | None = None,
    ) -> "Line":
        """It waits while `kg` is None, and follows its tickets also after invoicing."""
        return cls(
            kind=kind,
            unit_price=price_per_kg,
            price_source=price_source,
            amount=amount_of(price_per_kg, kg),
            is_by_ticket=True,
            billed_kg=kg,
            part=part,
        )


class Stretch(NamedTuple):
    """Days of one month on which a plan owes the same."""

    first: date
    last: date
    days: int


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
        # By customer and service, the one that prevails first.
        self._offers: dict[tuple[int, int], list[Offer]] = defaultdict(list)
        for offer in sorted(offers, key=lambda offer: (offer.rank, offer.id), reverse=True):
            self._offers[offer.customer_id, offer.service_id].append(offer)

    def lines(self, work: WorkToPrice) -> list[Line]:
        """The work itself, and then its surcharge if it has one."""
        price, source = self._unit_price(work)
        terms = work.service.terms_on(work.date)
        if terms.is_by_ticket:
            for_work = Line.by_ticket(ChargeKind.SERVICE, work.weighed.kg, price, source)
            for_work.quantity = work.quantity
            for_work.weight_kg = work.weighed.kg
        else:
            units = work.weight_kg if terms.bill_by == BillBy.WEIGHT else work.quantity
            for_work = Line(
                kind=ChargeKind.SERVICE,
                unit_price=price,
                price_source=source,
                amount=amount_of(price, units),
                quantity=work.quantity,
                weight_kg=work.weight_kg,
            )
        surcharge = terms.express_surcharge
        if not work.is_express or not surcharge or source == PriceSource.BEFORE_BILLING:
            return [for_work]
        for_haste = Line(
            kind=ChargeKind.EXPRESS,
            unit_price=surcharge,
            price_source=PriceSource.LIST,
            amount=round_money(surcharge),
        )
        return [for_work, for_haste]

    def _unit_price(self, work: WorkToPrice) -> tuple[Decimal | None, PriceSource | None]:
        plan = plan_in_force(work)
        if plan and work.own_price is None and not plan.bills_on(work.date):
            return FREE, PriceSource.BEFORE_BILLING
        if plan and is_covered_by_fee(plan, work.date, work.rule_date):
            return FREE, PriceSource.MONTHLY_FEE
        strongest_first = (
            (work.own_price, PriceSource.USING),
            (plan.terms_on(work.date).price if plan else None, PriceSource.PLAN),
            (FREE if plan and _is_trip_included(plan, work) else None, PriceSource.PLAN),
            (self._offered_price(work), PriceSource.OFFER),
            (work.service.price_on(work.date), PriceSource.LIST),
        )
        for price, source in strongest_first:
            if price is not None:
                return price, source
        return None, None

    def _offered_price(self, work: WorkToPrice) -> Decimal | None:
        for offer in self._offers.get((work.customer_id, work.service.id), ()):
            if is_within(work.date, offer.valid_from, offer.valid_to):
                return offer.price
        return None


def plan_has_fee(plan: PlanValues) -> bool:
    return any(terms.has_fee for terms in plan.terms)


def is_covered_by_fee(plan: PlanValues, day: date, rule_date: date | None) -> bool:
    """Only a periodic pickup can be. One that was moved is covered if either of its days is."""
    if rule_date is None:
        return False
    return plan.fee_on(day) is not None or plan.fee_on(rule_date) is not None


def monthly_fees(plan: PlanValues, through: date, since: date = date.min) -> Iterator[MonthlyFee]:
    """For each month from that of `since` to that of `through` in which the fee covers a day."""
    if not plan_has_fee(plan):
        return
    for month in months_of(plan, through, since):
        covered = []
        whole = FREE
        for stretch in month:
            fee = plan.fee_on(stretch.first)
            if fee is not None:
                covered.append(stretch)
                whole += fee * stretch.days
        if covered:
            yield MonthlyFee(
                first_day=covered[0].first,
                last_day=covered[-1].last,
                days=sum(stretch.days for stretch in covered),
                amount=round_money(whole / month[-1].last.day),
            )


def months_of(
    plan: PlanValues, through: date, since: date, also_cut_on: Iterable[date] = ()
) -> Iterator[list[Stretch]]:
    """Each whole month that the plan may owe for, cut wherever its terms or its running change."""
    turning_days = sorted({*plan.turning_days(), *also_cut_on})
    first = max(plan.valid_from, plan.bill_from or date.min, since).replace(day=1)
    while first <= min(through, plan.valid_to or through):
        following = month_end(first) + DAY
        cuts = [first, *(day for day in turning_days if first < day < following), following]
        yield [Stretch(start, end - DAY, (end - start).days) for start, end in pairwise(cuts)]
        first = following


def _is_trip_included(plan: PlanValues, work: WorkToPrice) -> bool:
    """A contract by inhabitants or tonnes charges for lifts only if it names a price for them."""
    terms = plan.terms_on(work.date)
    if work.rule_date:
        return terms.price_per_inhabitant is not None or terms.price_per_tonne is not None
    # An order is an extra trip, but its weight must not be paid twice.
    is_by_weight = work.service.terms_on(work.date).bill_by == BillBy.WEIGHT
    return is_by_weight and terms.price_per_tonne is not None


def plan_in_force(work: WorkToPrice) -> PlanValues | None:
    """A periodic pickup keeps its plan wherever it is moved. An order has it only while it runs."""
    if work.plan and (work.rule_date or work.plan.runs_on(work.date)):
        return work.plan
    return None


def amount_of(price: Decimal | None, units: Decimal | None) -> Decimal | None:
    if price == FREE:
        # Free work need not wait for its weight.
        return FREE
    if price is None or units is None:
        return None
    return round_money(price * units)
