from marshmallow import fields

from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web.fields import Amount, Choice, Day, Money, Reference, Text, Whole
from aso.foundation.web.schemas import RecordSchema, Schema, shown
from aso.records.customers.schemas import WorkSchema
from aso.records.services.schemas import SkipRatesSchema
from aso.work.pickups.models import HAULS, PickupState, SkipAction
from aso.work.pickups.schemas import SKIP_NUMBER_LENGTH
from aso.work.skips.models import HireState


class JobSummarySchema(Schema):
    id = fields.Integer()
    skip_action = Choice(SkipAction)
    date = Day()
    state = Choice(PickupState)


class SkipHireSchema(WorkSchema, SkipRatesSchema):
    date = Day(required=True, metadata={"description": "Of the delivery."})
    skip_number = Text(SKIP_NUMBER_LENGTH)
    note = Text(2000)
    price = Money(metadata={"description": "For a haul. Its rates override offers and the list."})
    distance_km = Amount(
        MAX_QUANTITY,
        allow_none=True,
        metadata={"description": "What each job is charged for: from the yard and back."},
    )
    earned = Money(
        dump_only=True, allow_none=False, metadata={"description": "Its charges, without VAT."}
    )
    unpriced_count = fields.Integer(dump_only=True)
    state = Choice(HireState, dump_only=True)
    pickup_id = fields.Integer(dump_only=True, metadata={"description": "The delivery."})
    delivered_on = Day(dump_only=True, allow_none=True)
    removed_on = Day(dump_only=True, allow_none=True)
    standing_since = Day(
        dump_only=True,
        allow_none=True,
        metadata={"description": "The day of the last finished job, while the skip is on site."},
    )
    days_standing = fields.Integer(dump_only=True, allow_none=True)
    is_standing_too_long = fields.Boolean(dump_only=True)
    next_job = shown(JobSummarySchema, allow_none=True)


class NewJobSchema(Schema):
    action = Choice(HAULS, required=True)
    date = Day(required=True)
    note = Text(2000)


class OrderedJobSchema(Schema):
    pickup_id = fields.Integer()


class SkipStockSchema(RecordSchema):
    container_litres = Whole(1, 100_000, required=True)
    owned = Whole(0, 100_000, required=True)
    on_site = fields.Integer(dump_only=True)
    ordered = fields.Integer(dump_only=True)


class AvailabilityRequestSchema(Schema):
    service_id = Reference("services", required=True)
    date = Day(required=True)


class AvailabilitySchema(Schema):
    """Null where no stock of that size is kept. A customer is not given the counts."""

    is_free = fields.Boolean(allow_none=True)
    owned = fields.Integer(allow_none=True)
    free = fields.Integer(allow_none=True)
