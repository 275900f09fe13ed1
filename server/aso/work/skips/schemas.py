from marshmallow import fields

from aso.foundation.web.fields import Choice, Day, Text, Whole
from aso.foundation.web.schemas import RecordSchema, Schema, shown
from aso.records.customers.schemas import WorkSchema
from aso.work.pickups.models import HAULS, PickupState, SkipAction
from aso.work.pickups.schemas import SKIP_NUMBER_LENGTH
from aso.work.skips.models import HireState


class JobSummarySchema(Schema):
    id = fields.Integer()
    skip_action = Choice(SkipAction)
    date = Day()
    state = Choice(PickupState)


class SkipHireSchema(WorkSchema):
    date = Day(required=True, metadata={"description": "Of the delivery."})
    skip_number = Text(SKIP_NUMBER_LENGTH)
    note = Text(2000)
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
