"""What a driver's page needs in order to take a ticket without signal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from marshmallow import fields
from sqlalchemy import select

from aso.core.database import db
from aso.core.scope import unscoped
from aso.fleet.models import Depot
from aso.web.schemas import NameSchema, Schema, shown
from aso.weighings.models import Weighing


class SiteSchema(NameSchema):
    lat = fields.Float()
    lon = fields.Float()
    service_ids = fields.List(fields.Integer())


class UsedNumberSchema(Schema):
    depot_id = fields.Integer()
    waste_code = fields.String(allow_none=True)
    number = fields.String()


class UnloadingSchema(Schema):
    """Where a driver can unload, which of the day's pickups have been unloaded, and the day's ticket numbers."""

    sites = shown(SiteSchema, many=True)
    weighed_ids = fields.List(fields.Integer())
    used_numbers = shown(UsedNumberSchema, many=True)


@dataclass(frozen=True)
class Unloading:
    sites: Sequence[Depot]
    weighed_ids: list[int]
    used_numbers: list[Weighing]


@unscoped()
def unloading_of(driver_id: int, day: date, sites: Sequence[Depot]) -> Unloading:
    tickets = db.session.scalars(select(Weighing).filter_by(date=day).order_by(Weighing.id)).all()
    return Unloading(
        sites=sites,
        weighed_ids=[id for ticket in tickets if ticket.driver_id == driver_id for id in ticket.pickup_ids],
        used_numbers=[ticket for ticket in tickets if ticket.number],
    )
