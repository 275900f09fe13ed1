from marshmallow import fields

from aso.foundation.web.fields import Moment, Text
from aso.foundation.web.resource import Resource
from aso.foundation.web.schemas import Data, RecordSchema, shown
from aso.records.accounts.schemas import UserNameSchema
from aso.records.feedback.models import BugReport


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
    searched_columns = ("description",)

    def add(self, values: Data) -> BugReport:
        return super().add(values | {"author_id": self.actor.id})
