from dataclasses import dataclass

from marshmallow import fields

from aso.foundation.company.schemas import CheckedIco
from aso.foundation.core.database import db
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import AnyDay
from aso.foundation.web.schemas import AddressSchema, Schema
from aso.records.customers.ares import Business, look_up


class AresRequestSchema(Schema):
    ico = CheckedIco(20, required=True)


@dataclass(frozen=True)
class AresRequest:
    ico: str


class BusinessSchema(AddressSchema):
    ico = fields.String()
    name = fields.String()
    dic = fields.String(allow_none=True)
    country = fields.String()
    ended_on = AnyDay(allow_none=True)


class AresApi(Api):
    resource_name = "ares"

    @endpoint("GET", takes=AresRequestSchema, gives=BusinessSchema)
    def read(self, data: AresRequest) -> Business:
        """What the state's register says of a Czech business. It stores nothing."""
        # The wait must not hold a connection.
        db.session.rollback()
        return look_up(data.ico)
