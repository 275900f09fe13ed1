from marshmallow import fields, validate

from aso.dispatch.roads.travel import OFF_MAP, UNLOCATED, UNREACHABLE, TravelMode
from aso.dispatch.routes.current import NOT_CARRIED
from aso.dispatch.routes.day import LATE, OVERLOADED
from aso.dispatch.routes.directions import STOPS_PER_LEG
from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.jobs.api import JobSchema
from aso.foundation.web.fields import (
    Amount,
    Choice,
    Day,
    Many,
    Moment,
    Reference,
    Verbatim,
    Whole,
    references,
)
from aso.foundation.web.schemas import Schema, shown
from aso.planner.model import NO_ROOM, NO_SITE, NO_VEHICLE, OUT_OF_HOURS, TOO_BIG
from aso.records.accounts.schemas import driver_reference
from aso.records.customers.schemas import CustomerNameSchema
from aso.records.places.schemas import PlaceSummarySchema
from aso.work.pickups.models import FailureReason, PickupState
from aso.work.pickups.schemas import HeldReportSchema, ServiceOnItsDate
from aso.work.weighings.unloading import UnloadingSchema


class RouteRequestSchema(Schema):
    date = Day()
    driver_id = Whole(allow_none=True)


class DirectionsRequestSchema(RouteRequestSchema):
    provider = Choice(STOPS_PER_LEG, load_default="google")


class StopPlaceSchema(PlaceSummarySchema):
    access_note = fields.String(allow_none=True)


class StopPickupSchema(Schema):
    id = fields.Integer()
    state = Choice(PickupState)
    reason = Choice(FailureReason, allow_none=True)
    quantity = Amount(MAX_QUANTITY)
    reported_quantity = Amount(MAX_QUANTITY, allow_none=True)
    weight_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    is_express = fields.Boolean()
    note = fields.String(allow_none=True)
    customer = shown(CustomerNameSchema)
    service = ServiceOnItsDate()


class ProposedStopSchema(Schema):
    kind = Choice(["yard", "pickup", "disposal"])
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    pickup_place_id = fields.Integer(allow_none=True)
    depot_id = fields.Integer(allow_none=True)
    pickup_ids = fields.List(fields.Integer())
    eta = Moment(allow_none=True)
    break_s = fields.Integer(
        dump_default=0, metadata={"description": "A break before setting off for this stop."}
    )
    fault = Choice(
        [NOT_CARRIED, LATE, OVERLOADED, UNLOCATED, OFF_MAP, UNREACHABLE],
        allow_none=True,
        dump_default=None,
    )


class StopSchema(ProposedStopSchema):
    id = fields.Integer(
        metadata={
            "description": "Lasts while the visit is on the route. Negative if it is not stored."
        }
    )
    pickup_place = shown(StopPlaceSchema, allow_none=True)
    pickups = shown(StopPickupSchema, many=True)
    phones = fields.List(
        fields.String(), metadata={"description": "Of these pickups' customers at this place."}
    )


class _RouteFields(Schema):
    driver_id = fields.Integer()
    vehicle_id = fields.Integer(allow_none=True)
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    travel = Choice([TravelMode.ROAD, TravelMode.STRAIGHT])


class RouteSchema(_RouteFields):
    date = Day()
    is_ordered_by_hand = fields.Boolean()
    is_stale = fields.Boolean()
    stops = shown(StopSchema, many=True)
    unrouted = shown(
        StopSchema, many=True, metadata={"description": "The driver's work that `stops` lacks."}
    )
    printed_at = Moment(allow_none=True)
    printed_pickup_ids = fields.List(
        fields.Integer(), metadata={"description": "What the last printed sheet held."}
    )


class LegSchema(Schema):
    url = fields.String()
    pickup_ids = fields.List(fields.Integer())


class DirectionsSchema(Schema):
    url = fields.String(allow_none=True)
    is_stale = fields.Boolean()
    legs = shown(LegSchema, many=True)


class DriversDaySchema(Schema):
    route = shown(RouteSchema)
    directions = shown(DirectionsSchema)
    unloading = shown(UnloadingSchema)
    held_reports = shown(HeldReportSchema, many=True)


class GenerationRequestSchema(RouteRequestSchema):
    keep_order = fields.Boolean(
        load_default=True,
        metadata={"description": "With false, an admin has the order searched anew."},
    )


class LineSchema(Schema):
    travel = Choice([TravelMode.ROAD, TravelMode.STRAIGHT])
    points = fields.List(fields.Tuple([fields.Float(), fields.Float()]))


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


class ProposedRouteSchema(_RouteFields):
    date = Day(dump_only=True)
    stops = fields.List(fields.Nested(ProposedStopSchema))


class UnassignedSchema(Schema):
    pickup_id = fields.Integer()
    name = fields.String()
    reason = Choice(
        [NO_VEHICLE, NO_SITE, TOO_BIG, OUT_OF_HOURS, NO_ROOM, UNLOCATED, OFF_MAP, UNREACHABLE]
    )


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
    travel = Choice([TravelMode.ROAD, TravelMode.STRAIGHT])
    before = shown(DayTotalsSchema)
    defaults = shown(UsedDefaultsSchema, many=True)
    basis = fields.Dict(
        metadata={"description": "What the plan took to be true, which applying checks."}
    )


class PlanJobSchema(JobSchema):
    result = shown(ProposalSchema, allow_none=True)


class UndoableSchema(Schema):
    undo_key = Verbatim(
        100,
        load_default=None,
        metadata={"description": "Any new name, by which board/undo undoes it."},
    )


class ApplyRequestSchema(UndoableSchema):
    job_id = Reference("jobs", {"kind": "plan_routes", "status": "done"}, required=True)
