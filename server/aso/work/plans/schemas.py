from typing import Any

from marshmallow import EXCLUDE, ValidationError, fields, post_load, pre_load, validates_schema

from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Day,
    Many,
    Money,
    Price,
    Text,
    Whole,
    references,
)
from aso.foundation.web.schemas import BoundedPeriodSchema, Data, RecordSchema, Schema, shown
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.records.customers.schemas import WorkSchema
from aso.work.plans.billing import Billing
from aso.work.plans.holiday_closures import HolidayChoice
from aso.work.plans.models import TERM_FIELDS, Party, Plan
from aso.work.plans.moves import Lapse
from aso.work.plans.recurrence import IrregularityCode
from aso.work.plans.rule_schemas import PauseSchema, RuleSchema

# A program that was written for the first release sends no others.
_TERMS_OF_ANY_CLIENT = {"rules", "quantity", "price", "monthly_fee"}


class _TermFields(Schema):
    rules = Many(fields.Nested(RuleSchema), most=20)
    quantity = Amount(MAX_QUANTITY, positive=True)
    price = Price()
    monthly_fee = Money(metadata={"description": "Setting one of the three fees ends the others."})
    quarterly_fee = Money()
    yearly_fee = Money()
    price_per_inhabitant = Money(metadata={"description": "For a year."})
    price_per_tonne = Money()
    billing = Choice(
        Billing, metadata={"description": "When the fee and the price per inhabitant are invoiced."}
    )


class TermsSchema(_TermFields):
    effective_from = Day()


class TermsChangeSchema(_TermFields):
    effective_from = Day(allow_none=True)
    version = Whole()


class ServicePlanSchema(WorkSchema, _TermFields):
    """`rules`, `quantity` and the prices are the latest terms, which may be scheduled ones."""

    effective_from = Day(load_only=True, allow_none=True)
    fill_past = fields.Boolean(load_only=True)
    terms = shown(TermsSchema, many=True)
    current_terms = shown(TermsSchema)
    next_terms = shown(TermsSchema, allow_none=True)
    stopped_by = Choice(Party, dump_only=True, allow_none=True)
    valid_from = Day()
    valid_to = Day(allow_none=True)
    bill_from = Day(allow_none=True)
    is_ended = fields.Boolean(dump_only=True)
    pauses = Many(fields.Nested(PauseSchema), most=200)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    weekday_drivers = fields.Dict(keys=Choice("1234567"), values=driver_reference(allow_none=False))
    is_day_fixed = fields.Boolean()
    note = Text(2000)
    external_id = Text()

    @pre_load
    def read_null_as_empty(self, data: Any, **_: Any) -> Any:
        if data.get("weekdayDrivers", {}) is None:
            return data | {"weekdayDrivers": {}}
        return data

    @post_load(pass_original=True)
    def mark_whole_record(self, data: Data, body: Data, **_: Any) -> Data:
        """A record that was read and sent back has all its terms, changed or not."""
        has_all_terms = data.keys() >= _TERMS_OF_ANY_CLIENT and not data.get("effective_from")
        if "terms" in body or has_all_terms:
            return data | {"is_whole_record": True}
        return data

    def get_attribute(self, obj: Plan, attr: str, default: Any) -> Any:
        return getattr(obj.latest if attr in TERM_FIELDS else obj, attr, default)


class _PreviewFields(BoundedPeriodSchema):
    """Other fields of a plan may be sent along, and change nothing."""

    class Meta:
        unknown = EXCLUDE

    longest_days = 3660

    valid_from = Day(allow_none=True)
    valid_to = Day(allow_none=True)
    pauses = Many(fields.Nested(PauseSchema), most=200, allow_none=True)


class PreviewRequestSchema(_PreviewFields):
    rules = Many(fields.Nested(RuleSchema), most=20, required=True)
    service_id = Whole(allow_none=True)
    pickup_place_id = Whole(allow_none=True)


class EditPreviewRequestSchema(_PreviewFields):
    rules = Many(fields.Nested(RuleSchema), most=20)
    effective_from = Day(allow_none=True)
    edited_change = Day(
        metadata={"description": "The day of the change that `rules` and `effectiveFrom` edit."}
    )
    dropped_change = Day(metadata={"description": "The day of a change to leave out."})


class WarningSchema(Schema):
    code = Choice(IrregularityCode)
    first = Day(data_key="from")
    to = Day()


class PreviewSchema(Schema):
    dates = fields.List(Day())
    warnings = fields.List(fields.Nested(WarningSchema))


class LapsedMoveSchema(Schema):
    pickup_id = fields.Integer()
    date = Day()
    rule_date = Day(metadata={"description": "The date that it stands for."})
    reason = Choice(Lapse)


class EditPreviewSchema(PreviewSchema):
    lapsed_moves = shown(LapsedMoveSchema, many=True)


class SlideSchema(Schema):
    date = Day(required=True)
    note = Text(2000)


class HolidayDecisionSchema(SlideSchema):
    choice = Choice(HolidayChoice, required=True)
    moved_to = Day(load_default=None)

    @validates_schema
    def moves_to_another_day(self, data: Data, **_: Any) -> None:
        if data["choice"] == HolidayChoice.MOVE and data["moved_to"] in (None, data["date"]):
            raise ValidationError("sameDate" if data["moved_to"] else "required", "movedTo")


class ClosureSchema(RecordSchema):
    slide_of = Day(dump_only=True, allow_none=True)
    date = Day(required=True)
    moved_to = Day(allow_none=True)
    service_ids = references("services")
    pickup_place_ids = references("places")
    note = Text(2000)
