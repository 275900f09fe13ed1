"""What a closing would bill, and what stands in its way."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from sqlalchemy import ColumnElement, case, func, select

from aso.foundation.company.models import Company, the_company
from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.core.days import month_end
from aso.foundation.core.models import table
from aso.money.charges.models import Charge
from aso.money.charges.queries import AWAITS_WEIGHING, BILLING_DAY, IS_OWED, is_billable
from aso.money.invoices.contents import ZERO
from aso.money.invoices.documents import invoice_to_discount
from aso.money.invoices.parties import missing_of_company, missing_of_customer
from aso.money.invoices.periods import DAYS_TO_ISSUE, period_around
from aso.records.customers.models import Customer
from aso.records.services.models import Service, ServiceTerms, term_on
from aso.records.villages.models import CustomerFee
from aso.work.pickups.models import Pickup, PickupState
from aso.work.plans.billing import USUAL_BILLING
from aso.work.plans.models import FEE_FIELDS


@dataclass
class Standing:
    customer: Customer = field(init=False)
    net: Decimal = ZERO
    # For credit notes, and not negative.
    owed_back: Decimal = ZERO
    # Discounts that outweigh their month, which has no invoice to take them off.
    waiting_discount: Decimal = ZERO
    open_count: int = 0
    review_count: int = 0
    unpriced_count: int = 0
    # Those of the unpriced that wait for a ticket.
    unweighed_count: int = 0
    missing: list[str] = field(default_factory=list)
    # The first days of the periods that have something to bill.
    periods: set[date] = field(default_factory=set)

    @property
    def is_ready(self) -> bool:
        return not (self.missing or self.open_count or self.review_count or self.unpriced_count)


@dataclass(frozen=True)
class Deadline:
    month: date
    issue_by: date


@dataclass(frozen=True)
class Closing:
    company_missing: list[str]
    lacks_register_entry: bool
    customers: list[Standing]
    deadlines: list[Deadline]
    unexplained_exemptions: Sequence[Service]


@dataclass
class _Unbilled:
    """A customer's charges of one period."""

    net: Decimal = ZERO
    # Not negative.
    discounts: Decimal = ZERO
    unpriced_count: int = 0


def last_day_to_bill(to_date: date) -> date:
    """A month that has not begun has no invoice."""
    return min(to_date, month_end(clock.today()))


def closing_up_to(to_date: date) -> Closing:
    company = the_company()
    customers = standing_of_customers(to_date)
    periods = {first for standing in customers for first in standing.periods}
    taxed_months = sorted({first.replace(day=1) for first in periods if company.pays_vat_on(first)})
    exemptions = _unexplained_exemptions(last_day_to_bill(to_date)) if taxed_months else []
    return Closing(
        company_missing=missing_of_company(company, _is_taxed(company, periods)),
        lacks_register_entry=not company.register_entry,
        customers=customers,
        deadlines=[Deadline(month, month_end(month) + DAYS_TO_ISSUE) for month in taxed_months],
        unexplained_exemptions=exemptions,
    )


def standing_of_customers(to_date: date, only: Collection[int] = ()) -> list[Standing]:
    """Each customer who has something to bill, to credit or to settle up to that date."""
    company = the_company()
    to_date = last_day_to_bill(to_date)
    standings: dict[int, Standing] = defaultdict(Standing)
    _add_refunds(standings)
    _add_unbilled(standings, to_date, company)
    _add_unweighed(standings, to_date)
    _add_pickups(standings, to_date)
    customer_ids = standings.keys() & set(only) if only else standings.keys()
    found = []
    for batch in batches(list(customer_ids)):
        for customer in db.session.scalars(select(Customer).where(Customer.id.in_(batch))):
            standing = standings[customer.id]
            standing.customer = customer
            standing.missing = missing_of_customer(customer, _is_taxed(company, standing.periods))
            found.append(standing)
    return sorted(found, key=lambda standing: standing.customer.name_key)


def _is_taxed(company: Company, periods: Collection[date]) -> bool:
    return any(company.pays_vat_on(first) for first in periods or [clock.today()])


def _add_refunds(standings: dict[int, Standing]) -> None:
    refunds = (
        select(Charge.customer_id, func.sum(Charge.amount))
        .where(IS_OWED, Charge.amount < 0, Charge.corrects_id.is_not(None))
        .group_by(Charge.customer_id)
    )
    for customer_id, amount in db.session.execute(refunds):
        standings[customer_id].owed_back -= amount or ZERO


def _add_unbilled(standings: dict[int, Standing], to_date: date, company: Company) -> None:
    """The sums that `documents.documents_due` would come to, without reading every charge."""
    for (customer_id, first), unbilled in _unbilled_by_period(to_date, company).items():
        if unbilled.unpriced_count:
            standings[customer_id].unpriced_count += unbilled.unpriced_count
        net = unbilled.net
        if net < 0:
            if invoice_to_discount(customer_id, first, unbilled.discounts, pending={}) is None:
                standings[customer_id].waiting_discount -= net
                continue
            standings[customer_id].owed_back += unbilled.discounts
            net += unbilled.discounts
        if net > 0:
            standings[customer_id].net += net
            standings[customer_id].periods.add(first)


def _unbilled_by_period(to_date: date, company: Company) -> dict[tuple[int, date], _Unbilled]:
    """By customer and the period's first day. As on a draft, only billable charges are summed."""
    billable_amount = case((is_billable(), Charge.amount))
    days = (
        select(
            Charge.customer_id,
            BILLING_DAY,
            func.sum(billable_amount),
            func.sum(case((Charge.amount < 0, billable_amount))),
            func.count(Charge.id) - func.count(Charge.amount),
        )
        .where(
            Charge.amount.is_distinct_from(0),
            IS_OWED,
            to_date >= BILLING_DAY,
            Charge.corrects_id.is_(None),
        )
        .group_by(Charge.customer_id, BILLING_DAY)
    )
    found: dict[tuple[int, date], _Unbilled] = defaultdict(_Unbilled)
    for customer_id, day, net, discounts, unpriced_count in db.session.execute(days):
        unbilled = found[customer_id, period_around(day, company).first]
        unbilled.net += net or ZERO
        unbilled.discounts -= discounts or ZERO
        unbilled.unpriced_count += unpriced_count
    return found


def _add_unweighed(standings: dict[int, Standing], to_date: date) -> None:
    with_unpriced = [id for id, standing in standings.items() if standing.unpriced_count]
    for batch in batches(with_unpriced, 10_000):
        counts = (
            select(Charge.customer_id, func.count(Charge.id))
            .where(Charge.customer_id.in_(batch), Charge.date <= to_date, IS_OWED, AWAITS_WEIGHING)
            .group_by(Charge.customer_id)
        )
        for customer_id, count in db.session.execute(counts):
            standings[customer_id].unweighed_count = count


def _add_pickups(standings: dict[int, Standing], to_date: date) -> None:
    counts = (
        select(Pickup.customer_id, func.count(Pickup.id))
        .where(Pickup.date <= to_date, ~_is_free_under_period_fee())
        .group_by(Pickup.customer_id)
    )
    still_open = counts.where(Pickup.state == PickupState.PLANNED, ~Pickup.is_withdrawn)
    for customer_id, count in db.session.execute(still_open):
        standings[customer_id].open_count = count
    for customer_id, count in db.session.execute(counts.where(Pickup.needs_review.is_(True))):
        standings[customer_id].review_count = count


def _is_free_under_period_fee() -> ColumnElement[bool]:
    """Whatever is reported of such a pickup changes no invoice, so none waits for it."""
    terms = table("plan_terms").c
    is_all_in_fee = (
        (terms.billing != USUAL_BILLING)
        & func.coalesce(*(terms[name] for name in FEE_FIELDS)).is_not(None)
        & terms.price_per_tonne.is_(None)
    )
    on_its_day = (
        select(is_all_in_fee)
        .where(terms.plan_id == Pickup.service_plan_id, terms.effective_from <= Pickup.rule_date)
        .order_by(terms.effective_from.desc())
        .limit(1)
    )
    pays_by_tonne = Pickup.customer_id.in_(select(CustomerFee.customer_id))
    return on_its_day.scalar_subquery().is_(True) & ~pays_by_tonne


def _unexplained_exemptions(to_date: date) -> Sequence[Service]:
    """Services that are about to be billed at 0%, and do not say why."""
    ever_exempt = Service.terms.any(ServiceTerms.vat_rate == 0)
    is_exempt = term_on("vat_rate", Charge.service_id, BILLING_DAY) == 0
    unbilled = select(Charge.id).where(
        Charge.service_id == Service.id, IS_OWED, to_date >= BILLING_DAY, is_exempt
    )
    candidates = db.session.scalars(
        select(Service.id).where(Service.vat_exemption.is_(None), ever_exempt)
    ).all()
    services = select(Service).where(Service.id.in_(candidates), unbilled.exists())
    return db.session.scalars(services.order_by(Service.name_key)).all()
