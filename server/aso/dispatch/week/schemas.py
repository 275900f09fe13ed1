from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.week.requests import SkipReason, WarningReason
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.models import JobStatus
from aso.foundation.web.fields import Choice, Day, Many, Reference, Text, Whole
from aso.foundation.web.plain_rows import ManyRows
from aso.foundation.web.schemas import Data, NameSchema, Schema, shown
from aso.work.plans.rule_schemas import RuleSchema
from aso.work.rounds.models import Weeks
from aso.work.rounds.schemas import MOST_PLANS


class WeekRequestSchema(Schema):
    date = Day(metadata={"description": "Any day of the week. By default the next whole one."})


class FiguresSchema(Schema):
    stop_count = fields.Integer()
    kg = fields.Integer()
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    shift_s = fields.Integer(allow_none=True)
    is_overfull = fields.Boolean()
    travel = Choice(TravelMode, allow_none=True)


class _LaneLabelSchema(Schema):
    weekday = fields.Integer()
    round_id = fields.Integer(allow_none=True)
    name = fields.String(allow_none=True)
    weeks = Choice(Weeks, allow_none=True)
    vehicle = shown(NameSchema, allow_none=True)
    driver_id = fields.Integer(allow_none=True)
    driver_name = fields.String(allow_none=True)


class WeekLaneSchema(_LaneLabelSchema):
    """A round's day, a driver's plans that are in no round, or with neither those of nobody."""

    date = Day()
    figures = shown(FiguresSchema)
    service_plan_ids = fields.List(fields.Integer())


class WeekPlanSchema(Schema):
    id = fields.Integer()
    name = fields.String(metadata={"description": "Of its place."})
    city = fields.String(allow_none=True)
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    customer = fields.String()
    service_id = fields.Integer()
    service = fields.String()


class MovedPickupSchema(Schema):
    service_plan_id = fields.Integer()
    rule_date = Day()
    date = Day()


class WeekSchema(Schema):
    from_date = Day()
    number = fields.Integer()
    weeks = Choice(Weeks)
    lanes = shown(WeekLaneSchema, many=True)
    vehicles = shown(NameSchema, many=True)
    plans = ManyRows(WeekPlanSchema)
    moved = shown(MovedPickupSchema, many=True)


class ChosenStopSchema(Schema):
    service_plan_id = Whole(required=True)
    weekday = Whole(1, 7, required=True)


class StopsMoveSchema(Schema):
    """Name a `roundId` or a `weekday`. With `vehicleId`, the stops make a new round that day.

    With `toDate`, only their pickups of the seven days from `fromDate` move, and to that day.
    """

    stops = Many(fields.Nested(ChosenStopSchema), least=1, most=MOST_PLANS, required=True)
    from_date = Day(required=True)
    to_date = Day(allow_none=True)
    round_id = Reference("rounds")
    weekday = Whole(1, 7, allow_none=True)
    weeks = Choice(Weeks, allow_none=True, metadata={"description": "For fortnightly plans."})
    vehicle_id = Reference("vehicles")
    name = Text(metadata={"description": "Of the new round."})

    @validates_schema
    def has_one_target(self, data: Data, **_: Any) -> None:
        if data.get("vehicle_id") and (data.get("round_id") or data.get("to_date")):
            raise ValidationError("invalid", "vehicleId")
        if not any(data.get(name) for name in ("round_id", "weekday", "to_date")):
            raise ValidationError("required", "weekday")


class GapSchema(Schema):
    from_date = Day()
    to_date = Day()
    days = fields.Integer()
    usual_days = fields.Integer()
    is_lasting = fields.Boolean()


class _OfPlanSchema(Schema):
    service_plan_id = fields.Integer(attribute="contract.id")
    name = fields.String(attribute="contract.name")
    customer = fields.String(attribute="contract.customer")
    service = fields.String(attribute="contract.service")


class MovedPlanSchema(_OfPlanSchema):
    customer_id = fields.Integer(attribute="contract.customer_id")
    old_rules = shown(RuleSchema, many=True)
    rules = shown(RuleSchema, many=True)
    starts_on = Day(allow_none=True, metadata={"description": "When its new rules start."})
    old_date = Day(allow_none=True, metadata={"description": "Of a pickup that moves once."})
    date = Day(allow_none=True, metadata={"description": "Of its first pickup on a new day."})
    gap = shown(GapSchema, allow_none=True)


class UnreachableSchema(Schema):
    id = fields.Integer()
    name = fields.String()
    phone = fields.String(allow_none=True)
    street = fields.String(allow_none=True)
    city = fields.String(allow_none=True)


class ConsequencesSchema(Schema):
    moved = shown(MovedPlanSchema, many=True)
    mailed_count = fields.Integer(attribute="audience.mailed_count")
    unreachable = shown(UnreachableSchema, many=True, attribute="audience.unreachable")


class StopRemarkSchema(_OfPlanSchema):
    reason = Choice([*SkipReason, *WarningReason])


class LaneChangeSchema(_LaneLabelSchema):
    before = shown(FiguresSchema)
    after = shown(FiguresSchema)


class LaneComparisonSchema(Schema):
    lanes = shown(LaneChangeSchema, many=True)
    added_distance_m = fields.Integer()
    added_duration_s = fields.Integer()


class MoveOutcomeSchema(Schema):
    moved_count = fields.Integer()
    consequences = shown(ConsequencesSchema)
    skipped = shown(StopRemarkSchema, many=True)
    warnings = shown(StopRemarkSchema, many=True)
    comparison = shown(LaneComparisonSchema, allow_none=True)


class ProposalChoiceSchema(Schema):
    job_id = Reference("jobs", {"kind": "design_week", "status": JobStatus.DONE}, required=True)
    proposal = Whole(0, 100, allow_none=True)


class AppliedWeekSchema(Schema):
    from_date = Day()
    round_count = fields.Integer()
    moved_count = fields.Integer(metadata={"description": "Plans that got other days."})
    mailed_count = fields.Integer()
    unreachable = shown(UnreachableSchema, many=True)


class ApplyWeekJobSchema(JobSchema):
    result = shown(AppliedWeekSchema, allow_none=True)
