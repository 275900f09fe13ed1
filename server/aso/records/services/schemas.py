import re
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields, validates

from aso.foundation.core.money import MAX_WEIGHT_KG
from aso.foundation.web.fields import Amount, Choice, Day, Many, Money, Price, Text, Whole
from aso.foundation.web.schemas import Data, NameSchema, RecordSchema, Schema, shown
from aso.records.services.actions import TermsChange
from aso.records.services.models import BillBy, WeightFrom


class WasteCodeText(Text):
    def clean(self, text: str) -> str:
        code = "".join(text.split())
        if not re.fullmatch(r"[0-9]{6}([0-9]{2})?\*?", code):
            raise ValidationError("wasteCode")
        return code


class ListPriceSchema(Schema):
    valid_from = Day(required=True)
    price = Price(required=True)


class ServiceSummarySchema(NameSchema):
    unit = fields.String(allow_none=True)
    bill_by = Choice(BillBy)
    weight_from = Choice(WeightFrom)
    waste_code = fields.String(allow_none=True)


class SkipRatesSchema(Schema):
    delivery_price = Money()
    price_per_km = Money()
    price_per_tonne = Money()
    included_kg = Amount(
        MAX_WEIGHT_KG, allow_none=True, metadata={"description": "In each haul of a full skip."}
    )
    rent_per_day = Money()
    free_days = Whole(0, 3650, allow_none=True)


class _TermFields(SkipRatesSchema):
    bill_by = Choice(BillBy)
    weight_from = Choice(
        WeightFrom, metadata={"description": "When billed by weight. Prices stay per kilogram."}
    )
    vat_rate = Amount(100)
    express_surcharge = Money()
    waste_code = WasteCodeText()


class ServiceTermsSchema(_TermFields):
    effective_from = Day(allow_none=True, metadata={"description": "Null on the first terms."})


class ServiceTermsChangeSchema(ServiceTermsSchema):
    version = Whole()


@dataclass(frozen=True, kw_only=True)
class TermsChangeRequest(TermsChange):
    version: int | None = None


class ServiceSchema(RecordSchema, _TermFields):
    name = Text(required=True)
    prices = Many(fields.Nested(ListPriceSchema), most=500)
    price = Money(dump_only=True)
    effective_from = Day(
        load_only=True,
        allow_none=True,
        metadata={"description": "When changed terms start. Today by default."},
    )
    terms = shown(ServiceTermsSchema, many=True)
    unit = Text(20)
    vat_exemption = Text(
        metadata={"description": "Why it is free of VAT. Invoices print it while its rate is 0."}
    )
    # As long as Pohoda takes them.
    posting_code = Text(19)
    cost_centre = Text(19)
    container_litres = Whole(1, 100_000, allow_none=True)
    typical_kg = Amount(MAX_WEIGHT_KG, allow_none=True)
    minutes = Amount(1440, allow_none=True)
    needs_pickup = fields.Boolean()
    is_orderable = fields.Boolean()
    is_skip = fields.Boolean()
    standing_days = Whole(
        1, 3650, metadata={"description": "A skip with no job for longer stands too long."}
    )
    is_active = fields.Boolean()

    @validates("prices")
    def has_one_price_a_day(self, prices: list[Data], **_: Any) -> None:
        days = [entry["valid_from"] for entry in prices if "valid_from" in entry]
        if len(set(days)) < len(days):
            raise ValidationError("repeatedDate")
