from sqlalchemy import select

from aso.foundation.core.events import publish
from aso.foundation.core.models import table
from aso.foundation.core.problems import invalid
from aso.foundation.web.fields import Whole
from aso.foundation.web.listing import Condition, Filter, flag
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.places.events import PlaceActivationChanged, PlaceAdded, PlacesMoved
from aso.records.places.models import Place
from aso.records.places.schemas import PickupPlaceSchema


def _is_linked_to(customer_id: int) -> Condition:
    links = table("customer_places").c
    return Place.id.in_(select(links.pickup_place_id).where(links.customer_id == customer_id))


class PlaceApi(Resource[Place]):
    resource_name = "pickupPlaces"
    model = Place
    schema = PickupPlaceSchema
    activation_event = PlaceActivationChanged
    records_in_a_step = 300
    default_sort = ("name", "ASC")
    filters = {"isLocated": flag(lambda: Place.lat.is_not(None))}
    office_filters = {"customerId": Filter(Whole(), _is_linked_to)}

    def add(self, values: Data) -> Place:
        customer_id = values.pop("customer_id", None)
        place = super().add(values)
        if customer_id:
            publish(PlaceAdded(self.actor, place, customer_id))
        return place

    def change(self, record: Place, values: Data) -> None:
        if values.pop("customer_id", None):
            raise invalid("customerId", "fixed")
        old_position = (record.lat, record.lon)
        super().change(record, values)
        if (record.lat, record.lon) != old_position:
            publish(PlacesMoved(self.actor, [record.id]))

    def check(self, record: Place) -> None:
        if (record.lat is None) != (record.lon is None):
            raise invalid("lat" if record.lat is None else "lon", "required")
