from marshmallow import fields, validate

from aso.dispatch.board.schemas import UndoableSchema
from aso.dispatch.roads.travel import PointFault, TravelMode
from aso.dispatch.routes.schemas import ProposedStopSchema, RouteSummarySchema
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.models import JobStatus
from aso.foundation.web.fields import Choice, Day, Many, Reference, Whole, references
from aso.foundation.web.schemas import Schema, shown
from aso.planner.model import LeftReason
from aso.records.accounts.schemas import driver_reference


class CrewSchema(Schema):
    driver_id = driver_reference(required=True)
    vehicle_id = Reference("vehicles", required=True)
    service_ids = references("services")


class PlanRequestSchema(Schema):
    date = Day(required=True)
    crews = Many(fields.Nested(CrewSchema), most=200)
    pickup_ids = Many(Whole())
    seconds = fields.Float(load_default=10, validate=validate.Range(0.1, 300, error="invalid"))
    balance = fields.Boolean(load_default=True)
    move_minutes = Whole(0, 600, allow_none=True)
    seed = Whole(0, 1_000_000)
    steps = Whole(1, 20_000_000, allow_none=True)


class ProposedRouteSchema(RouteSummarySchema):
    date = Day(dump_only=True)
    stops = fields.List(fields.Nested(ProposedStopSchema))


class UnassignedSchema(Schema):
    pickup_id = fields.Integer()
    name = fields.String()
    reason = Choice([*LeftReason, *PointFault])


class DayTotalsSchema(Schema):
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    pickup_count = fields.Integer()


class UsedDefaultsSchema(Schema):
    service_id = fields.Integer()
    name = fields.String()
    litres = fields.Float(allow_none=True, dump_default=None)
    kg = fields.Float(allow_none=True, dump_default=None)
    minutes = fields.Float(allow_none=True, dump_default=None)


class ProposalSchema(Schema):
    date = Day()
    routes = shown(ProposedRouteSchema, many=True)
    unassigned = shown(UnassignedSchema, many=True)
    travel = Choice(TravelMode)
    before = shown(DayTotalsSchema)
    defaults = shown(UsedDefaultsSchema, many=True)
    basis = fields.Dict(
        metadata={"description": "What the plan took to be true, which applying checks."}
    )


class PlanJobSchema(JobSchema):
    result = shown(ProposalSchema, allow_none=True)


class ApplyRequestSchema(UndoableSchema):
    job_id = Reference("jobs", {"kind": "plan_routes", "status": JobStatus.DONE}, required=True)
