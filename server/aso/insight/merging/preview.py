"""What merging two customers would do. It changes nothing."""

from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import SelectBase, func, intersect, select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.insight.merging.actions import require_mergeable
from aso.insight.merging.tables import Merge
from aso.insight.merging.terms import overlapping_offers, terms_of
from aso.records.customers.models import Customer, CustomerPlace
from aso.records.villages.models import CustomerFee, Population
from aso.work.plans.models import Plan


@dataclass(frozen=True, kw_only=True)
class Counts:
    places: int
    plans: int
    orders: int
    skips: int
    offers: int
    logins: int
    invoices: int
    payments: int
    notes: int


@dataclass(frozen=True, kw_only=True)
class Preview:
    moved: Counts
    balance: Decimal
    shared_places: int
    doubled_plans: int
    overlapping_offers: list[str]
    has_other_ico: bool
    has_village_terms: bool


def preview_merge(emptied: Customer, kept: Customer) -> Preview:
    require_mergeable(emptied, kept)
    offers = overlapping_offers(Merge(emptied.id, kept.id))
    return Preview(
        moved=_counts_of(emptied.id),
        balance=emptied.balance + kept.balance,
        shared_places=_in_both(_linked_places(emptied.id), _linked_places(kept.id)),
        doubled_plans=_in_both(_running_plans(emptied.id), _running_plans(kept.id)),
        overlapping_offers=sorted({offer.service.name for offer in offers}),
        has_other_ico=bool(emptied.ico and kept.ico and emptied.ico != kept.ico),
        has_village_terms=_has_village_terms(emptied.id) or _has_village_terms(kept.id),
    )


def _counts_of(customer_id: int) -> Counts:
    def count(name: str) -> int:
        theirs = select(func.count()).where(table(name).c.customer_id == customer_id)
        return db.session.scalars(theirs).one()

    return Counts(
        places=count("customer_places"),
        plans=count("plans"),
        orders=count("usings"),
        skips=count("skip_hires"),
        offers=count("offers"),
        logins=count("ab_user"),
        invoices=count("invoices"),
        payments=count("payments"),
        notes=count("customer_notes"),
    )


def _linked_places(customer_id: int) -> SelectBase:
    return select(CustomerPlace.pickup_place_id).filter_by(customer_id=customer_id)


def _running_plans(customer_id: int) -> SelectBase:
    return select(Plan.pickup_place_id, Plan.service_id).where(
        Plan.customer_id == customer_id, Plan.valid_to.is_(None) | (Plan.valid_to >= clock.today())
    )


def _in_both(one: SelectBase, other: SelectBase) -> int:
    both = intersect(one, other).subquery()
    return db.session.scalars(select(func.count()).select_from(both)).one()


def _has_village_terms(customer_id: int) -> bool:
    return bool(terms_of(Population, customer_id) or terms_of(CustomerFee, customer_id))
