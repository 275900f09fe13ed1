from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists, false, or_, select, tuple_

from aso.foundation.core.database import db
from aso.foundation.core.models import Record
from aso.foundation.core.problems import invalid
from aso.foundation.core.scope import unscoped
from aso.records.customers.models import Customer, CustomerPlace, Work
from aso.records.places.models import Place
from aso.records.services.models import Service


def is_served(work: type[Work]) -> ColumnElement[bool]:
    """Whether the customer, the place, their link and the service are all active."""
    return (
        exists().where(Customer.id == work.customer_id, Customer.is_active)
        & exists().where(Place.id == work.pickup_place_id, Place.is_active)
        & exists().where(Service.id == work.service_id, Service.is_active)
        & exists().where(*same_link(work.customer_id, work.pickup_place_id))
    )


def depends_on(work: type[Work], records: Sequence[Record]) -> ColumnElement[bool]:
    """Whether the work is for one of these customers, places, services or links."""
    columns = {Customer: work.customer_id, Place: work.pickup_place_id, Service: work.service_id}
    conditions = []
    for kind, column in columns.items():
        ids = [record.id for record in records if isinstance(record, kind)]
        if ids:
            conditions.append(column.in_(ids))
    links = [record for record in records if isinstance(record, CustomerPlace)]
    if links:
        pairs = [(link.customer_id, link.pickup_place_id) for link in links]
        conditions.append(tuple_(work.customer_id, work.pickup_place_id).in_(pairs))
    return or_(false(), *conditions)


@unscoped()
def find_link(customer_id: int, pickup_place_id: int) -> CustomerPlace | None:
    return db.session.scalar(select(CustomerPlace).where(*same_link(customer_id, pickup_place_id)))


def require_link(customer_id: int, pickup_place_id: int) -> None:
    if find_link(customer_id, pickup_place_id) is None:
        raise invalid("pickupPlaceId", "notLinked")


def same_link(customer_id: object, place_id: object) -> list[ColumnElement[bool]]:
    return [CustomerPlace.customer_id == customer_id, CustomerPlace.pickup_place_id == place_id]
