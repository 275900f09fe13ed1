"""Telling cheaply whether a draft is out of date.

A fingerprint sums up the ids and versions of all that a customer's drafts are made from. So no
change needs to announce itself, and none can be forgotten.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Protocol

from sqlalchemy import func, select

from aso.foundation.company.models import the_company
from aso.foundation.core.database import batches, db
from aso.money.charges.models import Charge
from aso.money.charges.queries import BILLING_DAY, is_billable
from aso.money.invoices.models import Invoice
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service


class _Draft(Protocol):
    @property
    def customer_id(self) -> int: ...
    @property
    def period_from(self) -> date: ...
    @property
    def closed_through(self) -> date: ...


def outdated_customers(among: Sequence[int] | None = None) -> list[int]:
    stored = select(
        Invoice.customer_id, Invoice.period_from, Invoice.closed_through, Invoice.fingerprint
    ).where(Invoice.number.is_(None))
    if among is not None:
        stored = stored.where(Invoice.customer_id.in_(among))
    drafts = db.session.execute(stored).all()
    present = fingerprints_of(drafts)
    return sorted(
        {draft.customer_id for draft in drafts if draft.fingerprint != present[draft.customer_id]}
    )


def fingerprints_of(drafts: Iterable[_Draft]) -> dict[int, str]:
    """By customer. It needs all the drafts of each."""
    found = {}
    for (first_day, last_day), customer_ids in _by_reach(drafts).items():
        company = the_company()
        for batch in batches(customer_ids, 10_000):
            of_charges = _sums_of_charges(batch, first_day, last_day)
            customers = select(Customer.id, Customer.version).where(Customer.id.in_(batch))
            for id, version in db.session.execute(customers):
                figures = [company.version, version, *of_charges.get(id, [])]
                found[id] = " ".join(map(str, figures))
    return found


def _by_reach(drafts: Iterable[_Draft]) -> dict[tuple[date, date], list[int]]:
    """Customers, by the first and the last day that their drafts could take charges from."""
    days: dict[int, list[date]] = defaultdict(list)
    for draft in drafts:
        days[draft.customer_id] += [draft.period_from, draft.closed_through]
    found: dict[tuple[date, date], list[int]] = defaultdict(list)
    for customer_id, own_days in days.items():
        found[min(own_days), max(own_days)].append(customer_id)
    return found


def _sums_of_charges(
    customer_ids: Sequence[int], first_day: date, last_day: date
) -> dict[int, Sequence[object]]:
    is_reached = BILLING_DAY.between(first_day, last_day)
    is_refund = Charge.corrects_id.is_not(None)
    sums = (
        select(
            Charge.customer_id,
            func.count(Charge.id),
            func.sum(Charge.id),
            func.sum(Charge.amount),
            func.sum(Charge.version),
            func.sum(Place.version),
            func.sum(Service.version),
        )
        .join(Place, Place.id == Charge.pickup_place_id)
        .join(Service, Service.id == Charge.service_id)
        .where(Charge.customer_id.in_(customer_ids), is_billable(), is_reached | is_refund)
        .group_by(Charge.customer_id)
    )
    return {customer_id: figures for customer_id, *figures in db.session.execute(sums)}
