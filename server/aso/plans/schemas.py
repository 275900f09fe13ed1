from typing import Any

from marshmallow import EXCLUDE, fields, pre_load

from aso.accounts.schemas import UserNameSchema, driver_reference
from aso.core.money import MAX_QUANTITY
from aso.customers.schemas import WorkSchema
from aso.plans.models import TERM_FIELDS, Plan
from aso.plans.rule_schemas import PauseSchema, RuleSchema
from aso.web.fields import Amount, Choice, Day, Many, Money, Text, Whole, references
from aso.web.schemas import BoundedPeriodSchema, RecordSchema, Schema, shown


class _TermFields(Schema):
    rules = Many(fields.Nested(RuleSchema), most=20)
    quantity = Amount(MAX_QUANTITY, positive=True)
    price = Money()
    monthly_fee = Money()


class TermsSchema(_TermFields):
    effective_from = Day()


class ServicePlanSchema(WorkSchema, _TermFields):
    effective_from = Day(load_only=True, allow_none=True)
    fill_past = fields.Boolean(load_only=True)
    terms = shown(TermsSchema, many=True)
    valid_from = Day()
    valid_to = Day(allow_none=True)
    bill_from = Day(allow_none=True)
    is_ended = fields.Boolean(dump_only=True)
    pauses = Many(fields.Nested(PauseSchema), most=200)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    weekday_drivers = fields.Dict(keys=Choice("1234567"), values=driver_reference(allow_none=False))
    note = Text(2000)
    external_id = Text()

    @pre_load
    def read_null_as_empty(self, data: Any, **_: Any) -> Any:
        return data | {"weekdayDrivers": {}} if data.get("weekdayDrivers", {}) is None else data

    def get_attribute(self, obj: Plan, attr: str, default: Any) -> Any:
        return getattr(obj.latest if attr in TERM_FIELDS else obj, attr, default)


class PreviewRequestSchema(BoundedPeriodSchema):
    """Other fields of a plan may be sent along, and change nothing."""

    class Meta:
        unknown = EXCLUDE

    longest_days = 3660

    rules = Many(fields.Nested(RuleSchema), most=20, required=True)
    valid_from = Day(allow_none=True)
    valid_to = Day(allow_none=True)
    pauses = Many(fields.Nested(PauseSchema), most=200, allow_none=True)
    service_id = Whole(allow_none=True)
    pickup_place_id = Whole(allow_none=True)


class WarningSchema(Schema):
    code = Choice(["week53Gap"])
    first = Day(data_key="from")
    to = Day()


class PreviewSchema(Schema):
    dates = fields.List(Day())
    warnings = fields.List(fields.Nested(WarningSchema))


class SlideSchema(Schema):
    date = Day(required=True)
    note = Text(2000)


class ClosureSchema(RecordSchema):
    date = Day(required=True)
    moved_to = Day(allow_none=True)
    service_ids = references("services")
    pickup_place_ids = references("places")
    note = Text(2000)
