from datetime import date

from marshmallow import fields

from aso.dispatch.board.timeline_schemas import LastReportSchema
from aso.dispatch.routes.round_routes import follow_rounds
from aso.foundation.core import clock
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Choice, Day, Moment, Money
from aso.foundation.web.schemas import Schema, shown
from aso.insight.dashboard.backup_warning import BackupTrouble
from aso.insight.dashboard.fleet import FleetOfDay, fleet_of_day, next_working_day
from aso.insight.dashboard.month import Month, month_so_far
from aso.insight.dashboard.queries import Dashboard, dashboard


class AttentionSchema(Schema):
    unassigned = fields.Integer(
        metadata={"description": "Today's planned pickups without a driver."}
    )
    express = fields.Integer(
        metadata={"description": "Express pickups without a driver, of any date."}
    )
    overdue = fields.Integer()
    failed = fields.Integer(metadata={"description": "In the last seven days."})
    to_review = fields.Integer()
    unlocated = fields.Integer()
    unpriced = fields.Integer()


class SetupStepsSchema(Schema):
    company = fields.Boolean()
    yard = fields.Boolean()
    drivers = fields.Boolean()
    plans = fields.Boolean()
    prices = fields.Boolean()
    map = fields.Boolean()
    vehicle = fields.Boolean()
    route = fields.Boolean()


class DriverProgressSchema(Schema):
    driver_id = fields.Integer()
    fullname = fields.String()
    planned = fields.Integer()
    done = fields.Integer()
    failed = fields.Integer()


class BackupWarningSchema(Schema):
    trouble = Choice(BackupTrouble)
    last_made_at = Moment(allow_none=True)


class DashboardSchema(Schema):
    attention = shown(AttentionSchema)
    setup = shown(SetupStepsSchema)
    drivers = shown(DriverProgressSchema, many=True)
    backup_warning = shown(BackupWarningSchema, allow_none=True)


class TruckOfDaySchema(DriverProgressSchema):
    vehicle_id = fields.Integer(allow_none=True)
    vehicle_name = fields.String(allow_none=True)
    lat = fields.Float(allow_none=True)
    lon = fields.Float(allow_none=True)
    last_report = shown(LastReportSchema, allow_none=True)
    stops_ahead = fields.List(fields.List(fields.Float()))
    has_route = fields.Boolean(metadata={"description": "One that is not stale."})
    is_absent = fields.Boolean()
    is_silent = fields.Boolean()
    delay_s = fields.Integer()
    overtime_s = fields.Integer()
    missed_windows = fields.Integer()


class FleetOfDaySchema(Schema):
    date = Day()
    pickup_count = fields.Integer()
    unassigned = fields.Integer()
    trucks = shown(TruckOfDaySchema, many=True)


class StretchSchema(Schema):
    from_date = Day()
    to_date = Day()
    cost = Money(allow_none=False)
    tonnes = fields.Float()
    owed = Money(allow_none=False, metadata={"description": "At its end, with VAT."})


class MonthSchema(Schema):
    this = shown(StretchSchema)
    last = shown(StretchSchema)
    past_due = Money(allow_none=False)


class DashboardApi(Api):
    resource_name = "dashboard"

    @endpoint("GET", gives=DashboardSchema)
    def read(self) -> Dashboard:
        return dashboard(self.actor)

    @endpoint("GET", "/today", gives=FleetOfDaySchema)
    def today(self) -> FleetOfDay:
        """Each truck that has work today: how far it has got, where it is, and how late."""
        return self._fleet_on(clock.today())

    @endpoint("GET", "/next", gives=FleetOfDaySchema)
    def next_day(self) -> FleetOfDay:
        """The same for the next day that has any work."""
        return self._fleet_on(next_working_day())

    @endpoint("GET", "/month", gives=MonthSchema)
    def month(self) -> Month:
        """This month up to today, and the last one up to the same day."""
        return month_so_far(self.actor)

    def _fleet_on(self, day: date) -> FleetOfDay:
        follow_rounds(self.actor, day)
        return fleet_of_day(day)
