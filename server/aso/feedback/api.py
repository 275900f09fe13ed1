from marshmallow import fields

from aso.accounts.schemas import UserNameSchema
from aso.feedback.models import BugReport
from aso.web.fields import Moment, Text
from aso.web.resource import Resource
from aso.web.schemas import Data, RecordSchema, shown


class BugReportSchema(RecordSchema):
    description = Text(5000, required=True)
    page = Text(2000)
    is_resolved = fields.Boolean()
    created_at = Moment(dump_only=True)
    author = shown(UserNameSchema)


class BugReportApi(Resource[BugReport]):
    resource_name = "bugReports"
    model = BugReport
    schema = BugReportSchema
    default_sort = ("id", "DESC")
    searched_notes = ("description",)

    def add(self, values: Data) -> BugReport:
        return super().add(values | {"author_id": self.actor.id})
