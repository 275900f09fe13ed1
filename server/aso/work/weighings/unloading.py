"""What a driver's page needs in order to take a ticket without signal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from marshmallow import fields
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.scope import unscoped
from aso.foundation.web.schemas import NameSchema, Schema, shown
from aso.records.fleet.models import Depot
from aso.work.weighings.coverage import covered_ids
from aso.work.weighings.models import DriversDay, Weighing, is_of_shift_on


class SiteSchema(NameSchema):
    lat = fields.Float()
    lon = fields.Float()
    service_ids = fields.List(fields.Integer())


class UsedNumberSchema(Schema):
    depot_id = fields.Integer()
    waste_code = fields.String(allow_none=True)
    number = fields.String()


class UnloadingSchema(Schema):
    """Where a driver can unload, which of the day's pickups have been unloaded, and the day's
    ticket numbers.
    """

    sites = shown(SiteSchema, many=True)
    weighed_ids = fields.List(fields.Integer())
    used_numbers = shown(UsedNumberSchema, many=True)


@dataclass(frozen=True)
class UsedNumber:
    depot_id: int
    waste_code: str | None
    number: str


@dataclass(frozen=True)
class Unloading:
    sites: Sequence[Depot]
    weighed_ids: list[int]
    used_numbers: list[UsedNumber]


@unscoped()
def unloading_of(driver_id: int, day: date, sites: Sequence[Depot]) -> Unloading:
    # Every driver's, since no two tickets of a site may share a number.
    numbers = (
        select(Weighing.depot_id, Weighing.waste_code, Weighing.number)
        .where(is_of_shift_on(day), Weighing.number.is_not(None))
        .order_by(Weighing.id)
    )
    return Unloading(
        sites=sites,
        weighed_ids=covered_ids(DriversDay(day, driver_id)),
        used_numbers=[UsedNumber(**row) for row in db.session.execute(numbers).mappings()],
    )
