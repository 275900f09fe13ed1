from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.events import publish
from aso.foundation.core.problems import invalid
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, require_order
from aso.records.fleet.actions import announce_absence, record_absence
from aso.records.fleet.events import DepotChanged
from aso.records.fleet.models import Absence, Depot, DepotKind, Vehicle
from aso.records.fleet.schemas import AbsenceSchema, DepotSchema, VehicleSchema


class DepotApi(Resource[Depot]):
    resource_name = "depots"
    model = Depot
    schema = DepotSchema
    activation_event = DepotChanged
    default_sort = ("name", "ASC")

    def change(self, record: Depot, values: Data) -> None:
        position = record.lat, record.lon
        super().change(record, values)
        if (record.lat, record.lon) != position:
            publish(DepotChanged(self.actor, record))

    def check(self, record: Depot) -> None:
        require_order(record, "open_from", "open_to")
        if record.kind != DepotKind.YARD and db.session.scalar(
            select(Vehicle.id).where(Vehicle.yard_id == record.id)
        ):
            raise invalid("kind", "yardInUse")


class VehicleApi(Resource[Vehicle]):
    resource_name = "vehicles"
    model = Vehicle
    schema = VehicleSchema
    default_sort = ("name", "ASC")

    def check(self, record: Vehicle) -> None:
        require_order(record, "shift_from", "shift_to")


class AbsenceApi(Resource[Absence]):
    """An absent driver's pickups lose their driver, and get them back if the absence goes."""

    resource_name = "absences"
    model = Absence
    schema = AbsenceSchema
    default_sort = ("fromDate", "ASC")
    fixed_fields = ("driver_id",)
    searched_relations = ("driver",)

    def add(self, values: Data) -> Absence:
        return record_absence(self.actor, values)

    def change(self, record: Absence, values: Data) -> None:
        super().change(record, values)
        announce_absence(self.actor, record)

    def remove(self, record: Absence) -> None:
        super().remove(record)
        announce_absence(self.actor, record)

    def check(self, record: Absence) -> None:
        require_order(record, "from_date", "to_date")
