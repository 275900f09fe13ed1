from collections.abc import Sequence

from marshmallow import fields

from aso.foundation.core.money import MAX_QUANTITY
from aso.foundation.web.api import endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.fields import Choice, Day, Text, Whole
from aso.foundation.web.listing import period_filters
from aso.foundation.web.schemas import Schema
from aso.records.customers.schemas import WorkSchema
from aso.work.pickups.bin_exceptions import NotedException, exceptions_of, note_exception
from aso.work.pickups.models import BinException, FailureReason


class HouseNumber(Text):
    """Such as "12", "12a" or "Polní 7". Spaces and the case of a letter make no other house."""

    def clean(self, text: str) -> str:
        words = text.split()
        return " ".join(word.lower() if word[0].isdigit() else word for word in words)


class NotedExceptionSchema(Schema):
    pickup_id = Whole(required=True)
    house = HouseNumber(40, required=True)
    reason = Choice(FailureReason, required=True)
    bins = Whole(
        0,
        int(MAX_QUANTITY),
        load_default=1,
        metadata={"description": "How many were left there. 0 takes the exception back."},
    )


class BinExceptionSchema(WorkSchema):
    date = Day()
    pickup_id = fields.Integer()
    house = fields.String()
    reason = Choice(FailureReason)
    bins = fields.Integer()


class BinExceptionApi(Collection[BinException]):
    resource_name = "binExceptions"
    model = BinException
    schema = BinExceptionSchema
    default_sort = ("date", "DESC")
    searched_relations = ("customer", "pickup_place")
    searched_columns = ("house",)
    filters = period_filters(BinException.date)

    @endpoint("POST", "/note", takes=NotedExceptionSchema, gives=NotedExceptionSchema, many=True)
    def note(self, data: NotedException) -> Sequence[BinException]:
        """Sets how many bins were left at a house for a reason. Gives all of the pickup's."""
        note_exception(self.actor, data)
        return exceptions_of([data.pickup_id])
