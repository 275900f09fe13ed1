from marshmallow import fields

from aso.foundation.web.fields import Choice, Day, Reference, Text, Whole, references
from aso.foundation.web.schemas import NameSchema, RecordSchema, shown
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.work.rounds.models import Weeks

# As many as a day may have stops.
MOST_PLANS = 4000


class RoundSchema(RecordSchema):
    """It shows the latest lineup, which holds from `latestFrom` and may be a scheduled one."""

    name = Text(required=True)
    weekday = Whole(1, 7, required=True)
    weeks = Choice(Weeks)
    vehicle_id = Reference("vehicles")
    vehicle = shown(NameSchema, allow_none=True)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    service_plan_ids = references("plans", most=MOST_PLANS)
    effective_from = Day(
        load_only=True,
        allow_none=True,
        metadata={"description": "When a change starts: today, or `latestFrom` if that is later."},
    )
    takes_plans = fields.Boolean(
        load_only=True,
        metadata={"description": "Its plans leave other rounds of the same dates, and are no 422."},
    )
    latest_from = Day(dump_only=True)
    valid_from = Day(dump_only=True)
    valid_to = Day(dump_only=True, allow_none=True)
    is_ended = fields.Boolean(dump_only=True)
