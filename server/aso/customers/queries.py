from sqlalchemy import ColumnElement, exists, select

from aso.core.database import db
from aso.core.models import Record
from aso.core.problems import invalid
from aso.core.scope import unscoped
from aso.customers.models import Customer, CustomerPlace, Work
from aso.places.models import Place
from aso.services.models import Service


def is_served(work: type[Work]) -> ColumnElement[bool]:
    """Whether the customer, the place, their link and the service are all active."""
    return (
        exists().where(Customer.id == work.customer_id, Customer.is_active)
        & exists().where(Place.id == work.pickup_place_id, Place.is_active)
        & exists().where(Service.id == work.service_id, Service.is_active)
        & exists().where(*_same_link(work.customer_id, work.pickup_place_id))
    )


def depends_on(work: type[Work], record: Record) -> ColumnElement[bool] | None:
    match record:
        case Customer():
            return work.customer_id == record.id
        case Place():
            return work.pickup_place_id == record.id
        case Service():
            return work.service_id == record.id
        case CustomerPlace():
            return (work.customer_id == record.customer_id) & (work.pickup_place_id == record.pickup_place_id)
    return None


@unscoped()
def find_link(customer_id: int, pickup_place_id: int) -> CustomerPlace | None:
    return db.session.scalar(select(CustomerPlace).where(*_same_link(customer_id, pickup_place_id)))


def require_link(customer_id: int, pickup_place_id: int) -> None:
    if find_link(customer_id, pickup_place_id) is None:
        raise invalid("pickupPlaceId", "notLinked")


def _same_link(customer_id: object, place_id: object) -> list[ColumnElement[bool]]:
    return [CustomerPlace.customer_id == customer_id, CustomerPlace.pickup_place_id == place_id]
