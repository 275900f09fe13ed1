from marshmallow import fields

from aso.accounts.schemas import UserNameSchema, driver_reference
from aso.core.actor import DRIVER
from aso.core.money import MAX_WEIGHT_KG
from aso.fleet.models import DISPOSAL
from aso.services.schemas import WasteCodeText
from aso.web.fields import Amount, Day, Reference, Text, TimeOfDay, references
from aso.web.listing import flag, period_filters
from aso.web.resource import Resource
from aso.web.schemas import Data, NameSchema, RecordSchema, Schema, shown
from aso.weighings.actions import record_weighing, settle_day
from aso.weighings.models import Weighing


class ShareSchema(Schema):
    pickup_id = fields.Integer()
    kg = Amount(MAX_WEIGHT_KG)
    is_estimated = fields.Boolean()


class WeighingSchema(RecordSchema):
    date = Day(required=True)
    time = TimeOfDay()
    depot_id = Reference("depots", {"kind": DISPOSAL}, required=True)
    depot = shown(NameSchema)
    waste_code = WasteCodeText(required=True)
    net_kg = Amount(MAX_WEIGHT_KG, positive=True, required=True)
    number = Text(40)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    pickup_ids = references("pickups", most=5000, metadata={"description": "If empty, those of that load and code."})
    shares = shown(ShareSchema, many=True)


class WeighingApi(Resource[Weighing]):
    resource_name = "weighings"
    model = Weighing
    schema = WeighingSchema
    default_sort = ("date", "DESC")
    searched_relations = ("depot", "driver")
    filters = {**period_filters(Weighing.date), "hasPickups": flag(Weighing.shares.any)}

    def add(self, values: Data) -> Weighing:
        weighing = Weighing()
        record_weighing(weighing, values | ({"driver_id": self.actor.id} if self.actor.role == DRIVER else {}))
        return weighing

    def change(self, record: Weighing, values: Data) -> None:
        record_weighing(record, values)

    def remove(self, record: Weighing) -> None:
        super().remove(record)
        settle_day(record.date, record.driver_id)
