from marshmallow import fields, validate

from aso.dispatch.roads.travel import PointFault, TravelMode
from aso.foundation.jobs.api import JobSchema
from aso.foundation.web.fields import Amount, Choice, Coordinate, Day, Reference, references
from aso.foundation.web.schemas import Schema, shown
from aso.planner.model import LeftReason
from aso.work.plans.rule_schemas import RuleSchema
from aso.work.rounds.models import Weeks


class DesignRequestSchema(Schema):
    from_date = Day(required=True)
    service_ids = references("services")
    move_days = fields.Boolean(load_default=False)
    seconds = fields.Float(load_default=30, validate=validate.Range(0.1, 600, error="invalid"))


class WeekTotalsSchema(Schema):
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    truck_count = fields.Integer(metadata={"description": "On the busiest day."})


class DesignedRoundSchema(Schema):
    id = fields.Integer(allow_none=True, metadata={"description": "Null for a new round."})
    name = fields.String()
    weekday = fields.Integer(attribute="lineup.weekday")
    weeks = Choice(Weeks, attribute="lineup.weeks")
    vehicle_id = fields.Integer(attribute="lineup.vehicle_id")
    driver_id = fields.Integer(attribute="lineup.driver_id", allow_none=True)
    service_plan_ids = fields.List(fields.Integer(), attribute="lineup.service_plan_ids")


class DayMoveSchema(Schema):
    service_plan_id = fields.Integer()
    rules = shown(RuleSchema, many=True)


class UnplacedSchema(Schema):
    service_plan_id = fields.Integer()
    name = fields.String()
    reason = Choice([*LeftReason, *PointFault])


class WeekProposalSchema(Schema):
    after = shown(WeekTotalsSchema)
    rounds = shown(DesignedRoundSchema, many=True)
    ended_round_ids = fields.List(fields.Integer())
    changes = shown(DayMoveSchema, many=True)
    unplaced = shown(UnplacedSchema, many=True)
    moved_customer_count = fields.Integer()


class DesignSchema(WeekProposalSchema):
    """It repeats the recommended proposal. The others run from the fewest moves to the most."""

    from_date = Day()
    before = shown(WeekTotalsSchema)
    proposals = shown(WeekProposalSchema, many=True)
    recommended = fields.Integer()
    travel = Choice(TravelMode)
    basis = fields.Dict(
        metadata={"description": "What the design took to be true, which applying checks."}
    )


class DesignJobSchema(JobSchema):
    result = shown(DesignSchema, allow_none=True)


class RoundSuggestionRequestSchema(Schema):
    lat = Coordinate(90, required=True)
    lon = Coordinate(180, required=True)
    service_id = Reference("services", required=True)
    quantity = Amount(1_000_000, positive=True)


class RoundSuggestionSchema(Schema):
    round_id = fields.Integer()
    name = fields.String()
    weekday = fields.Integer()
    weeks = Choice(Weeks)
    added_minutes = fields.Integer()
    is_overfull = fields.Boolean()
