from collections.abc import Sequence

from marshmallow import fields

from aso.foundation.steps.kinds import InSteps
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import Moment
from aso.foundation.web.schemas import Data, Schema, shown
from aso.records.accounts.schemas import UserNameSchema
from aso.work.imports.models import ImportRun
from aso.work.imports.undoing import Undone, recent_runs, undo_import


class ImportRunSchema(Schema):
    id = fields.Integer()
    file_name = fields.String()
    at = Moment()
    author = shown(UserNameSchema, allow_none=True)
    created = fields.Dict(keys=fields.String(), values=fields.Integer())
    updated = fields.Dict(keys=fields.String(), values=fields.Integer())
    is_undone = fields.Boolean()


class UndoneImportSchema(Schema):
    removed = fields.Integer()
    restored = fields.Integer()
    kept = fields.Integer(
        dump_default=0,
        metadata={"description": "Records that someone began to work on during the undo."},
    )


def _with_count_of_kept(answer: Data) -> Data:
    return answer | {"kept": len(answer.get("skipped", ()))}


class ImportRunApi(Api):
    resource_name = "importRuns"

    @endpoint("GET", gives=ImportRunSchema, many=True)
    def recent(self) -> Sequence[ImportRun]:
        """The imports of the last 30 days that made or changed anything, newest first."""
        return recent_runs(self.actor)

    @endpoint(
        "POST",
        "/<int:id>/undo",
        gives=UndoneImportSchema,
        slow=True,
        after_steps=_with_count_of_kept,
    )
    def undo(self, id: int) -> Undone | InSteps:
        """Deletes what it made, and puts back what it changed.

        It is a 409, whose code says why, once someone has worked on any of that.
        """
        return undo_import(self.actor, id)
