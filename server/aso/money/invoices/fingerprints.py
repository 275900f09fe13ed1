"""Telling cheaply whether a draft is out of date.

A fingerprint sums up the ids and versions of all that a customer's drafts are made from. So no
change needs to announce itself, and none can be forgotten.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from aso.foundation.company.models import the_company
from aso.foundation.core.database import db
from aso.money.charges.models import Charge
from aso.money.charges.queries import is_billable
from aso.money.invoices.models import Invoice
from aso.records.customers.models import Customer
from aso.records.places.models import Place
from aso.records.services.models import Service


class Fingerprints(NamedTuple):
    id: int
    customer_id: int
    stored: str | None
    present: str


def outdated_customers(only_customer_id: int | None) -> list[int]:
    drafts = fingerprints_of(None if only_customer_id is None else [only_customer_id])
    return sorted({draft.customer_id for draft in drafts if draft.stored != draft.present})


def fingerprints_of(customer_ids: Sequence[int] | None) -> list[Fingerprints]:
    """Of these customers' drafts, or of all drafts."""
    chosen = [
        Invoice.number.is_(None),
        *([] if customer_ids is None else [Invoice.customer_id.in_(customer_ids)]),
    ]
    stored = select(Invoice.id, Invoice.customer_id, Invoice.fingerprint, Customer.version).join(
        Invoice.customer
    )
    drafts = db.session.execute(stored.where(*chosen)).all()
    if not drafts:
        return []
    days = (
        func.min(Invoice.period_from).label("first_day"),
        func.max(Invoice.closed_through).label("last_day"),
    )
    reach = (
        select(Invoice.customer_id, *days).where(*chosen).group_by(Invoice.customer_id).subquery()
    )
    sums = (
        select(
            Charge.customer_id, func.count(Charge.id), func.sum(Charge.id), func.sum(Charge.amount)
        )
        .add_columns(func.sum(Charge.version), func.sum(Place.version), func.sum(Service.version))
        .join(reach, reach.c.customer_id == Charge.customer_id)
        .join(Place, Place.id == Charge.pickup_place_id)
        .join(Service, Service.id == Charge.service_id)
        .where(
            is_billable(),
            Charge.date.between(reach.c.first_day, reach.c.last_day)
            | Charge.corrects_id.is_not(None),
        )
        .group_by(Charge.customer_id)
    )
    of_charges = {customer_id: figures for customer_id, *figures in db.session.execute(sums)}
    company = the_company()
    return [
        Fingerprints(
            id=draft.id,
            customer_id=draft.customer_id,
            stored=draft.fingerprint,
            present=" ".join(
                map(str, [company.version, draft.version, *of_charges.get(draft.customer_id, [])])
            ),
        )
        for draft in drafts
    ]
