"""How far the large changes are, for the screens of all the office."""

from collections.abc import Sequence

from marshmallow import fields

from aso.foundation.steps.waiting import Underway, changes_underway
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.schemas import Schema


class LargeChangeSchema(Schema):
    key = fields.String()
    action = fields.String(
        allow_none=True, metadata={"description": "The call that started it: servicePlans.bulk."}
    )
    author_id = fields.Integer(allow_none=True)
    progress = fields.Float(metadata={"description": "From 0 to 1."})


class LargeChangeApi(Api):
    resource_name = "largeChanges"

    @endpoint("GET", gives=LargeChangeSchema, many=True)
    def underway(self) -> Sequence[Underway]:
        """Those that are accepted and not yet finished, oldest first."""
        return changes_underway()
