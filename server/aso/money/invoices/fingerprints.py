"""Telling cheaply whether a draft is out of date.

A fingerprint sums up the ids and versions of all that a customer's drafts are made from. So no
change needs to announce itself, and none can be forgotten.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select, update

from aso.foundation.company.models import the_company
from aso.foundation.core.database import db
from aso.money.charges.models import Charge
from aso.money.charges.queries import is_billable
from aso.money.invoices.models import Invoice
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service


@dataclass(frozen=True)
class _Fingerprints:
    draft_id: int
    customer_id: int
    stored: str | None
    present: str


def outdated_customers(only_customer_id: int | None) -> list[int]:
    is_chosen: ColumnElement[bool] = Invoice.number.is_(None)
    if only_customer_id is not None:
        is_chosen &= Invoice.customer_id == only_customer_id
    drafts = _fingerprints(is_chosen)
    return sorted({draft.customer_id for draft in drafts if draft.stored != draft.present})


def store_fingerprints(customer_ids: Sequence[int]) -> None:
    """Call it once these customers' drafts are up to date."""
    drafts = _fingerprints(Invoice.number.is_(None) & Invoice.customer_id.in_(customer_ids))
    rows = [{"id": draft.draft_id, "fingerprint": draft.present} for draft in drafts]
    if rows:
        db.session.execute(update(Invoice), rows)


def _fingerprints(is_chosen: ColumnElement[bool]) -> list[_Fingerprints]:
    drafts = db.session.execute(
        select(Invoice.id, Invoice.customer_id, Invoice.fingerprint, Customer.version)
        .join(Invoice.customer)
        .where(is_chosen)
    ).all()
    if not drafts:
        return []
    of_charges = _sums_of_charges(is_chosen)
    company = the_company()
    found = []
    for draft_id, customer_id, stored, customer_version in drafts:
        figures = [company.version, customer_version, *of_charges.get(customer_id, [])]
        present = " ".join(map(str, figures))
        found.append(
            _Fingerprints(
                draft_id=draft_id, customer_id=customer_id, stored=stored, present=present
            )
        )
    return found


def _sums_of_charges(is_chosen: ColumnElement[bool]) -> dict[int, Sequence[object]]:
    """By customer, of the charges that the chosen drafts could take."""
    reach = (
        select(
            Invoice.customer_id,
            func.min(Invoice.period_from).label("first_day"),
            func.max(Invoice.closed_through).label("last_day"),
        )
        .where(is_chosen)
        .group_by(Invoice.customer_id)
        .subquery()
    )
    is_reached = Charge.date.between(reach.c.first_day, reach.c.last_day)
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
        .join(reach, reach.c.customer_id == Charge.customer_id)
        .join(Place, Place.id == Charge.pickup_place_id)
        .join(Service, Service.id == Charge.service_id)
        .where(is_billable(), is_reached | is_refund)
        .group_by(Charge.customer_id)
    )
    return {customer_id: figures for customer_id, *figures in db.session.execute(sums)}
