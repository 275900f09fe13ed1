"""What belongs, or once belonged, to a customer."""

from collections.abc import Sequence

from sqlalchemy import select

from aso.audit.models import DELETED, AuditEntry
from aso.core.database import db
from aso.core.models import table
from aso.places.models import Place

_AT_PLACES = ("customer_places", "plans", "usings")


def history_of(customer_id: int) -> Sequence[AuditEntry]:
    entries = select(AuditEntry).filter_by(table_name="customers", record_id=customer_id)
    return db.session.scalars(entries.order_by(AuditEntry.id)).all()


def places_of(customer_id: int) -> Sequence[Place]:
    used = [select(table(name).c.pickup_place_id).filter_by(customer_id=customer_id) for name in _AT_PLACES]
    unlinked = [id for entry in history_of(customer_id) for id in entry.changes.get("pickup_places", ()) if id]
    return db.session.scalars(
        select(Place).where(Place.id.in_(used[0].union(*used[1:])) | Place.id.in_(unlinked))
    ).all()


def unshared_places_of(customer_id: int) -> list[Place]:
    used = [
        select(table(name).c.pickup_place_id).where(table(name).c.customer_id != customer_id) for name in _AT_PLACES
    ]
    of_others = set(db.session.scalars(used[0].union(*used[1:])))
    return [place for place in places_of(customer_id) if place.id not in of_others]


def former_link_ids(customer_id: int) -> list[int]:
    deleted = db.session.scalars(select(AuditEntry).filter_by(table_name="customer_places", action=DELETED))
    return [entry.record_id for entry in deleted if customer_id in entry.changes["customer_id"]]
