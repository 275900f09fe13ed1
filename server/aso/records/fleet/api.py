"""The REST calls. `Resource` gives each class its list, filters, writes, bulk changes and export.

A class is served once it is in `APIS` of `aso/app.py`, to those whom `aso/rights.py` names.
"""

from aso.foundation.core.events import publish
from aso.foundation.core.problems import invalid
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data
from aso.records.fleet import actions
from aso.records.fleet.events import DepotChanged
from aso.records.fleet.models import Absence, Depot, DepotKind, Vehicle
from aso.records.fleet.queries import has_vehicles
from aso.records.fleet.schemas import AbsenceSchema, DepotSchema, VehicleSchema


class VehicleApi(Resource[Vehicle]):
    # Its path under /api, and its line of rights.
    resource_name = "vehicles"
    model = Vehicle
    schema = VehicleSchema
    default_sort = ("name", "ASC")

    def check(self, record: Vehicle) -> None:
        # A skip that it has tipped is still on the truck.
        if record.empty_skip_slots and record.empty_skip_slots < (record.skip_slots or 1):
            raise invalid("emptySkipSlots", "fewerThanFull")


class DepotApi(Resource[Depot]):
    resource_name = "depots"
    model = Depot
    schema = DepotSchema
    default_sort = ("name", "ASC")
    activation_event = DepotChanged

    def change(self, record: Depot, values: Data) -> None:
        old_position = (record.lat, record.lon)
        super().change(record, values)
        if (record.lat, record.lon) != old_position:
            publish(DepotChanged(self.actor, record))

    def check(self, record: Depot) -> None:
        # The schema checks each field alone. This sees the whole record, new or changed.
        if record.kind != DepotKind.YARD and has_vehicles(record):
            # The field's name in the API, and a key that the UI translates.
            raise invalid("kind", "yardInUse")


class AbsenceApi(Resource[Absence]):
    """An absent driver's pickups go to the stand-in or to nobody, and return if it is deleted."""

    resource_name = "absences"
    model = Absence
    schema = AbsenceSchema
    default_sort = ("fromDate", "ASC")
    fixed_fields = ("driver_id",)
    searched_relations = ("driver",)

    # `values` is what the schema loaded, by the model's names. Here it becomes a dataclass.
    def add(self, values: Data) -> Absence:
        return actions.record_absence(self.actor, actions.NewAbsence(**values))

    def change(self, record: Absence, values: Data) -> None:
        actions.change_absence(self.actor, record, actions.AbsenceChange(**values))

    def remove(self, record: Absence) -> None:
        actions.remove_absence(self.actor, record)
