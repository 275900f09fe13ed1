from marshmallow import fields

from aso.dispatch.board.workload import Precision
from aso.dispatch.routes.models import StopKind
from aso.foundation.web.fields import Choice, Day, Moment, Whole
from aso.foundation.web.plain_rows import ManyRows
from aso.foundation.web.schemas import BoundedPeriodSchema, NameSchema, Schema, shown


class TimelineVisitSchema(Schema):
    stop_id = fields.Integer()
    kind = Choice(StopKind)
    name = fields.String(allow_none=True, metadata={"description": "Not a pickup's."})
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    eta = Moment(metadata={"description": "The arrival if it is ahead, and else the departure."})
    stay_s = fields.Integer()
    break_s = fields.Integer(metadata={"description": "A break before setting off for this stop."})
    late_s = fields.Integer(metadata={"description": "How long after closing the truck comes."})
    is_ahead = fields.Boolean()


class LastReportSchema(Schema):
    at = Moment()
    name = fields.String()
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)


class TimelineSchema(Schema):
    visits = ManyRows(TimelineVisitSchema)
    shift_from = Moment(allow_none=True)
    shift_to = Moment(allow_none=True)
    ends_at = Moment(allow_none=True)
    unrouted_s = fields.Integer(metadata={"description": "Work at stops that the route lacks."})
    delay_s = fields.Integer(metadata={"description": "At the route's end. Negative if early."})
    overtime_s = fields.Integer(metadata={"description": "Past the shift, with unrouted work."})
    is_silent = fields.Boolean(metadata={"description": "A report is 20 minutes overdue."})
    last_report = shown(LastReportSchema, allow_none=True)


class WorkloadRequestSchema(BoundedPeriodSchema):
    longest_days = 14

    driver_id = Whole(allow_none=True)


class TruckWorkloadSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    vehicle = shown(NameSchema, allow_none=True)
    duration_s = fields.Integer()
    precision = Choice(
        Precision, metadata={"description": "With `atLeast`, no driving is counted."}
    )


class DayWorkloadSchema(Schema):
    date = Day()
    trucks = shown(TruckWorkloadSchema, many=True)
    unassigned_s = fields.Integer(metadata={"description": "Work at stops without a driver."})
