from flask import Response
from sqlalchemy import select

from aso.foundation.core.database import db
from aso.foundation.core.problems import invalid
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.exporting import export_rows
from aso.foundation.web.resource import Resource
from aso.insight.margins import schemas
from aso.insight.margins.estimating import Margin, margins
from aso.insight.margins.models import DisposalPrice, VehicleCost
from aso.records.services.queries import bare


class MarginApi(Api):
    resource_name = "margins"

    @endpoint("GET", takes=schemas.MarginRequestSchema, gives=schemas.MarginSchema, many=True)
    def read(self, data: schemas.MarginRequest) -> list[Margin]:
        """An estimate of what the work earned, without VAT, the lowest first."""
        return margins(data, data.group_by)

    @endpoint("GET", "/export", takes=schemas.MarginExportRequestSchema)
    def export(self, data: schemas.MarginExportRequest) -> Response:
        schema = schemas.MarginSchema(exclude=["id"])
        return export_rows("margins", data.format, schema, margins(data, data.group_by))


class DisposalPriceApi(Resource[DisposalPrice]):
    resource_name = "disposalPrices"
    model = DisposalPrice
    schema = schemas.DisposalPriceSchema
    default_sort = ("validFrom", "DESC")
    searched_relations = ("depot",)

    def check(self, record: DisposalPrice) -> None:
        same_day = select(DisposalPrice.waste_code).where(
            DisposalPrice.id != record.id,
            DisposalPrice.depot_id == record.depot_id,
            DisposalPrice.valid_from == record.valid_from,
        )
        if bare(record.waste_code) in map(bare, db.session.scalars(same_day)):
            raise invalid("validFrom", "repeatedDate")


class VehicleCostApi(Resource[VehicleCost]):
    resource_name = "vehicleCosts"
    model = VehicleCost
    schema = schemas.VehicleCostSchema
    default_sort = ("validFrom", "DESC")
    searched_relations = ("vehicle",)

    def check(self, record: VehicleCost) -> None:
        same_day = select(VehicleCost.id).where(
            VehicleCost.id != record.id,
            VehicleCost.vehicle_id == record.vehicle_id,
            VehicleCost.valid_from == record.valid_from,
        )
        if db.session.scalar(same_day):
            raise invalid("validFrom", "repeatedDate")
