from marshmallow import fields

from aso.dispatch.roads.travel import TravelMode
from aso.dispatch.routes.models import StopFault, StopKind
from aso.dispatch.routes.navigation import Provider
from aso.foundation.core.money import MAX_QUANTITY, MAX_WEIGHT_KG
from aso.foundation.web.fields import Amount, Choice, Day, Moment, Whole
from aso.foundation.web.schemas import Schema, shown
from aso.records.customers.schemas import CustomerNameSchema
from aso.records.places.schemas import PlaceSummarySchema
from aso.work.pickups.bin_exception_api import NotedExceptionSchema
from aso.work.pickups.models import FailureReason, PickupState, SkipAction
from aso.work.pickups.schemas import HeldReportSchema, ServiceOnItsDate
from aso.work.weighings.unloading import UnloadingSchema


class RouteRequestSchema(Schema):
    date = Day()
    driver_id = Whole(allow_none=True)


class DirectionsRequestSchema(RouteRequestSchema):
    provider = Choice(Provider, load_default=Provider.GOOGLE)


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
    skip_hire_id = fields.Integer(allow_none=True)
    skip_action = Choice(SkipAction, allow_none=True)
    skip_number = fields.String(
        allow_none=True, metadata={"description": "Of the skip that this job brings."}
    )
    number_on_site = fields.String(
        allow_none=True, metadata={"description": "Of the skip that its hire has there now."}
    )


class PartSchema(Schema):
    """In units of the stop's one pickup, such as 300 of 800 bins after the first 500."""

    before = fields.Integer()
    units = fields.Integer()
    whole = fields.Integer()


class SkipMovesSchema(Schema):
    """The sizes, in litres, of the skips that a stop puts on the truck and takes off it."""

    loaded = fields.List(fields.Integer())
    unloaded = fields.List(fields.Integer())
    pickup_ids = fields.List(fields.Integer(), metadata={"description": "The jobs it is for."})


class ProposedStopSchema(Schema):
    kind = Choice(StopKind)
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    pickup_place_id = fields.Integer(allow_none=True)
    depot_id = fields.Integer(allow_none=True)
    pickup_ids = fields.List(fields.Integer())
    part = fields.Nested(
        PartSchema,
        allow_none=True,
        dump_default=None,
        metadata={"description": "Null unless its pickup takes several loads."},
    )
    skips = fields.Nested(SkipMovesSchema, allow_none=True, dump_default=None)
    eta = Moment(allow_none=True)
    break_s = fields.Integer(
        dump_default=0, metadata={"description": "A break before setting off for this stop."}
    )
    drive_s = fields.Integer(
        allow_none=True,
        dump_default=None,
        metadata={"description": "The drive from the stop before it, as planned."},
    )
    fault = Choice(StopFault, allow_none=True, dump_default=None)
    far_from_road_m = fields.Integer(
        allow_none=True,
        dump_default=None,
        metadata={"description": "How far off the truck's road is, if over 100 m."},
    )


class StopSchema(ProposedStopSchema):
    id = fields.Integer(
        metadata={
            "description": "Lasts while the visit is on the route. Negative if it is not stored."
        }
    )
    planned_eta = Moment(
        allow_none=True,
        metadata={"description": "As the route was made. `eta` follows the day's reports."},
    )
    collected_units = fields.Integer(
        metadata={"description": "What has been ticked off of a pickup that takes several loads."}
    )
    pickup_place = shown(StopPlaceSchema, allow_none=True)
    pickups = shown(StopPickupSchema, many=True)
    phones = fields.List(
        fields.String(), metadata={"description": "Of these pickups' customers at this place."}
    )


class RouteSummarySchema(Schema):
    driver_id = fields.Integer()
    vehicle_id = fields.Integer(allow_none=True)
    distance_m = fields.Integer()
    duration_s = fields.Integer()
    travel = Choice(TravelMode)


class RouteSchema(RouteSummarySchema):
    date = Day()
    vehicle_name = fields.String(allow_none=True)
    round_names = fields.List(fields.String())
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


class ArrivalSchema(Schema):
    """Both are null when no time can be given."""

    earliest = Moment(allow_none=True)
    latest = Moment(allow_none=True)


class LegSchema(Schema):
    url = fields.String()
    pickup_ids = fields.List(fields.Integer())


class DirectionsSchema(Schema):
    url = fields.String(allow_none=True)
    is_stale = fields.Boolean()
    legs = shown(LegSchema, many=True)


class LinkTemplatesSchema(Schema):
    """Fill in {address}, {latLon}, {lonLat} and {fromLonLat}, URL-encoded."""

    to_address = fields.String()
    to_point = fields.String()
    between_points = fields.String()


class NavigationSchema(Schema):
    """Each app's links to a single stop."""

    google = shown(LinkTemplatesSchema)
    mapy = shown(LinkTemplatesSchema)
    waze = shown(LinkTemplatesSchema)


class DriversDaySchema(Schema):
    route = shown(RouteSchema)
    lasts_until = Moment(
        metadata={"description": "When the next day takes over: midnight, or after a night shift."}
    )
    directions = shown(DirectionsSchema)
    navigation = shown(NavigationSchema)
    unloading = shown(UnloadingSchema)
    held_reports = shown(HeldReportSchema, many=True)
    exceptions = shown(NotedExceptionSchema, many=True)


class GenerationRequestSchema(RouteRequestSchema):
    keep_order = fields.Boolean(
        load_default=True,
        metadata={
            "description": "With false, an admin drops the order: for that of the round if it was "
            "set by hand or planned, and otherwise for a search."
        },
    )


class CollectedSchema(Schema):
    pickup_id = Whole(required=True)
    collected_units = Whole(
        0, 1_000_000, required=True, metadata={"description": "In all its loads so far."}
    )
    at = Moment(allow_none=True)


class LineSchema(Schema):
    travel = Choice(TravelMode)
    points = fields.List(fields.Tuple([fields.Float(), fields.Float()]))
