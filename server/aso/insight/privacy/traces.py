"""What belongs, or once belonged, to a customer."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.records.accounts.models import User
from aso.records.audit.models import AuditAction, AuditEntry
from aso.records.customers.models import Customer
from aso.records.places.models import Place

_AT_PLACES = ("customer_places", "plans", "usings")


def history_of(customer_id: int) -> Sequence[AuditEntry]:
    entries = select(AuditEntry).filter_by(table_name="customers", record_id=customer_id)
    return db.session.scalars(entries.order_by(AuditEntry.id)).all()


def addresses_of(customer: Customer, users: Sequence[User]) -> set[str]:
    """The e-mail addresses that the customer and their logins have or had, less those that are
    another's now.
    """
    user_ids = [user.id for user in users]
    of_users = select(AuditEntry).where(
        AuditEntry.table_name == "ab_user", AuditEntry.record_id.in_(user_ids)
    )
    addresses = {customer.email, *(user.email for user in users)}
    for entry in (*history_of(customer.id), *db.session.scalars(of_users)):
        addresses.update(entry.changes.get("email", ()))
    theirs = {address for address in addresses if address}

    of_other_users = select(User.email).where(User.email.in_(theirs), User.id.not_in(user_ids))
    of_other_customers = select(Customer.email).where(
        Customer.email.in_(theirs), Customer.id != customer.id
    )
    return theirs - set(db.session.scalars(of_other_users.union(of_other_customers)))


def places_of(customer_id: int) -> Sequence[Place]:
    used = [
        select(table(name).c.pickup_place_id).filter_by(customer_id=customer_id)
        for name in _AT_PLACES
    ]
    unlinked = [
        id
        for entry in history_of(customer_id)
        for id in entry.changes.get("pickup_places", ())
        if id
    ]
    return db.session.scalars(
        select(Place).where(Place.id.in_(used[0].union(*used[1:])) | Place.id.in_(unlinked))
    ).all()


def unshared_places_of(customer_id: int) -> list[Place]:
    used = [
        select(table(name).c.pickup_place_id).where(table(name).c.customer_id != customer_id)
        for name in _AT_PLACES
    ]
    of_others = set(db.session.scalars(used[0].union(*used[1:])))
    return [place for place in places_of(customer_id) if place.id not in of_others]


def former_link_ids(customer_id: int) -> list[int]:
    deleted = db.session.scalars(
        select(AuditEntry).filter_by(table_name="customer_places", action=AuditAction.DELETED)
    )
    return [entry.record_id for entry in deleted if customer_id in entry.changes["customer_id"]]
