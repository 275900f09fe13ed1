"""What belongs, or once belonged, to a customer."""

from collections.abc import Sequence

from sqlalchemy import select, union

from aso.foundation.core.database import batches, db
from aso.foundation.core.models import table
from aso.records.accounts.models import User
from aso.records.audit.models import AuditAction, AuditEntry
from aso.records.customers.models import Customer
from aso.records.places.models import Place

_AT_PLACES = ("customer_places", "plans", "usings")


def history_of(customer_id: int) -> Sequence[AuditEntry]:
    entries = select(AuditEntry).filter_by(table_name="customers", record_id=customer_id)
    return db.session.scalars(entries.order_by(AuditEntry.id)).all()


def merged_into(customer_id: int) -> Sequence[Customer]:
    return db.session.scalars(select(Customer).filter_by(merged_into_id=customer_id)).all()


def addresses_of(customer: Customer, users: Sequence[User]) -> set[str]:
    """The e-mail addresses that the customer and their logins have or had, unless now another's."""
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
    """Also those that were unlinked before any work, which only the history remembers."""
    used = []
    for name in _AT_PLACES:
        rows = table(name).c
        used.append(select(rows.pickup_place_id).where(rows.customer_id == customer_id))
    in_history = []
    for entry in history_of(customer_id):
        in_history += [id for id in entry.changes.get("pickup_places", ()) if id]
    places = select(Place).where(Place.id.in_(union(*used)) | Place.id.in_(in_history))
    return db.session.scalars(places).all()


def unshared_places_of(customer_id: int) -> list[Place]:
    places = places_of(customer_id)
    shared: set[int] = set()
    for ids in batches([place.id for place in places]):
        shared |= shared_among(ids, customer_id)
    return [place for place in places if place.id not in shared]


def shared_among(place_ids: Sequence[int], customer_id: int) -> set[int]:
    """Those that a customer other than this one has or had."""
    used_by_others = []
    for name in _AT_PLACES:
        rows = table(name).c
        of_others = rows.pickup_place_id.in_(place_ids) & (rows.customer_id != customer_id)
        used_by_others.append(select(rows.pickup_place_id).where(of_others))
    return set(db.session.scalars(union(*used_by_others)))


def former_link_ids(customer_id: int) -> list[int]:
    deleted = db.session.scalars(
        select(AuditEntry).filter_by(table_name="customer_places", action=AuditAction.DELETED)
    )
    return [entry.record_id for entry in deleted if customer_id in entry.changes["customer_id"]]
