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
from aso.work.weighings.coverage import covered_ids, last_weighed
from aso.work.weighings.loads import loaded_among
from aso.work.weighings.models import DriversDay, Share, Weighing, is_of_shift_on
from aso.work.weighings.part_loads import loads_taken_of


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


def _unloaded_ids(day: DriversDay) -> list[int]:
    """A pickup of several loads is on the truck again with each."""
    ids = list(dict.fromkeys(covered_ids(day)))
    in_loads = loads_taken_of(ids).keys()
    if not in_loads:
        return ids
    holders = select(Weighing).join(Weighing.shares).where(Share.pickup_id.in_(in_loads))
    weighed_at = last_weighed(db.session.scalars(holders))
    aboard = {load.id for load in loaded_among(in_loads) if load.at > weighed_at[load.id]}
    return [id for id in ids if id not in aboard]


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
        weighed_ids=_unloaded_ids(DriversDay(day, driver_id)),
        used_numbers=[UsedNumber(**row) for row in db.session.execute(numbers).mappings()],
    )
