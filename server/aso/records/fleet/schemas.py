"""What the API takes and shows. A field has its model's name here, and is camelCase in JSON.

Filters, exports, OpenAPI and the UI's types all follow from these.
"""

from marshmallow import fields

from aso.foundation.core.money import MAX_WEIGHT_KG
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Coordinate,
    Day,
    Reference,
    Text,
    TimeOfDay,
    Whole,
    references,
)
from aso.foundation.web.schemas import NameSchema, RecordSchema, shown
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.records.fleet.models import DepotKind

MOST_SKIP_SLOTS = 4
MOST_EMPTY_SKIP_SLOTS = 20


class VehicleSchema(RecordSchema):
    name = Text(required=True)
    service_ids = references("services", required=True, least=1)
    # A write names a related record by its id, which must be that of such a row.
    yard_id = Reference("depots", {"kind": DepotKind.YARD}, required=True)
    # An answer shows it too, so that screens need not look up its name.
    yard = shown(NameSchema)
    capacity_kg = Amount(MAX_WEIGHT_KG, positive=True, allow_none=True)
    capacity_litres = Amount(1_000_000, positive=True, allow_none=True)
    compaction = Amount(100, positive=True)
    skip_slots = Whole(1, MOST_SKIP_SLOTS, allow_none=True)
    empty_skip_slots = Whole(1, MOST_EMPTY_SKIP_SLOTS, allow_none=True)
    shift_from = TimeOfDay()
    shift_to = TimeOfDay()
    break_minutes = Whole(0, 1440, allow_none=True)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    is_active = fields.Boolean()


class DepotSchema(RecordSchema):
    name = Text(required=True)
    kind = Choice(DepotKind, required=True)
    lat = Coordinate(90, required=True)
    lon = Coordinate(180, required=True)
    open_from = TimeOfDay()
    open_to = TimeOfDay()
    unload_minutes = Whole(0, 1440, allow_none=True)
    service_ids = references("services")
    icz = Text(20)
    is_active = fields.Boolean()


class AbsenceSchema(RecordSchema):
    driver_id = driver_reference(required=True)
    driver = shown(UserNameSchema)
    from_date = Day(required=True)
    to_date = Day(required=True)
    stand_in_id = driver_reference()
    stand_in = shown(UserNameSchema, allow_none=True)
    note = Text(2000)
