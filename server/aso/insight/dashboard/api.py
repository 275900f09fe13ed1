from marshmallow import fields

from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Choice, Moment
from aso.foundation.web.schemas import Schema, shown
from aso.insight.dashboard.backup_warning import BackupTrouble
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


class DashboardApi(Api):
    resource_name = "dashboard"

    @endpoint("GET", gives=DashboardSchema)
    def read(self) -> Dashboard:
        return dashboard(self.actor)
