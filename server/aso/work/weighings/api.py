from dataclasses import dataclass, replace
from decimal import Decimal

from marshmallow import fields
from sqlalchemy import ColumnElement, func, select

from aso.foundation.core.models import table
from aso.foundation.core.money import MAX_WEIGHT_KG
from aso.foundation.core.problems import invalid
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.exporting import by_record
from aso.foundation.web.fields import (
    Amount,
    Day,
    Reference,
    Text,
    TimeOfDay,
    Verbatim,
    Whole,
    references,
)
from aso.foundation.web.listing import Filter, flag, period_filters
from aso.foundation.web.resource import Resource, require_version
from aso.foundation.web.schemas import Data, NameSchema, RecordSchema, Schema, shown
from aso.records.accounts.schemas import UserNameSchema, driver_reference
from aso.records.fleet.models import DepotKind
from aso.records.services.queries import bare
from aso.records.services.schemas import WasteCodeText
from aso.work.weighings.actions import WeighingEdit, record_weighing, settle_after_removal
from aso.work.weighings.fixed_shares import fix_share
from aso.work.weighings.models import Weighing, is_duplicate

# Its second half adds nothing but an index.
_UNWEIGHED = Weighing.net_kg.is_(None) & Weighing.is_shared_out.is_(False)
_UNKNOWN_TO_A_DRIVER = {"description": "A driver who unloads without knowing it sends null."}


class ShareSchema(Schema):
    pickup_id = fields.Integer()
    kg = Amount(MAX_WEIGHT_KG)
    is_estimated = fields.Boolean()
    fixed_kg = Amount(MAX_WEIGHT_KG, allow_none=True)


class FixedShareSchema(Schema):
    pickup_id = Whole(required=True)
    kg = Amount(
        MAX_WEIGHT_KG,
        required=True,
        allow_none=True,
        metadata={"description": "Null lets the share be worked out again."},
    )
    version = Whole()


@dataclass(frozen=True)
class FixedShare:
    pickup_id: int
    kg: Decimal | None
    version: int | None = None


def _covers(pickup_id: int) -> ColumnElement[bool]:
    share = table("weighing_shares").c
    return Weighing.id.in_(select(share.weighing_id).where(share.pickup_id == pickup_id))


class WeighingSchema(RecordSchema):
    date = Day(required=True)
    time = TimeOfDay()
    depot_id = Reference("depots", {"kind": DepotKind.DISPOSAL}, required=True)
    depot = shown(NameSchema)
    waste_code = WasteCodeText(required=True, allow_none=True, metadata=_UNKNOWN_TO_A_DRIVER)
    net_kg = Amount(
        MAX_WEIGHT_KG, positive=True, required=True, allow_none=True, metadata=_UNKNOWN_TO_A_DRIVER
    )
    number = Text(40)
    driver_id = driver_reference()
    driver = shown(UserNameSchema, allow_none=True)
    pickup_ids = references(
        "pickups", most=5000, metadata={"description": "By default, those of that load and code."}
    )
    is_chosen = fields.Boolean(
        metadata={"description": "Its pickups were set by hand. False lets it find them again."}
    )
    duplicate_id = fields.Integer(
        dump_only=True,
        allow_none=True,
        metadata={"description": "Another ticket that seems to be for the same load."},
    )
    shares = shown(ShareSchema, many=True)


class WeighingApi(Resource[Weighing]):
    resource_name = "weighings"
    model = Weighing
    schema = WeighingSchema
    default_sort = ("date", "DESC")
    searched_relations = ("depot", "driver")
    filters = {
        **period_filters(Weighing.date),
        "wasteCode": Filter(
            Verbatim(),
            lambda codes: func.rtrim(Weighing.waste_code, "*").in_(map(bare, codes)),
            True,
        ),
        "pickupId": Filter(Whole(), _covers),
        "hasPickups": flag(lambda: Weighing.is_shared_out | _UNWEIGHED & Weighing.shares.any()),
        "isUnweighed": flag(lambda: _UNWEIGHED),
    }
    export_columns = {
        "pickupCount": by_record("pickupIds", lambda ticket, _: len(ticket.shares)),
        "isDuplicate": by_record(
            "duplicateId",
            lambda ticket, words: words.cell("isDuplicate", bool(ticket.duplicate_id)),
        ),
    }
    office_filters = {"isDuplicate": flag(is_duplicate)}

    @endpoint("POST", "/<int:id>/share", takes=FixedShareSchema, gives=Own)
    def fix_share(self, id: int, data: FixedShare) -> Weighing:
        """Sets one pickup's share. The others share the rest."""
        ticket = self.find(id)
        require_version(ticket, data.version)
        fix_share(ticket, data.pickup_id, data.kg)
        return ticket

    def add(self, values: Data) -> Weighing:
        edit = WeighingEdit(**values)
        if self.actor.is_driver:
            edit = replace(edit, driver_id=self.actor.id)
        elif edit.waste_code is None:
            # The office enters a ticket from its paper, which has both figures.
            raise invalid("wasteCode", "required")
        elif edit.net_kg is None:
            raise invalid("netKg", "required")
        weighing = Weighing()
        record_weighing(weighing, edit)
        return weighing

    def change(self, record: Weighing, values: Data) -> None:
        edit = WeighingEdit(**values)
        # A figure that is missing may stay so, but one that is there cannot be cleared.
        if edit.waste_code is None and record.waste_code is not None:
            raise invalid("wasteCode", "required")
        if edit.net_kg is None and record.net_kg is not None:
            raise invalid("netKg", "required")
        record_weighing(record, edit)

    def remove(self, record: Weighing) -> None:
        super().remove(record)
        settle_after_removal(record)
