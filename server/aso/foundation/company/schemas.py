from typing import Any

from marshmallow import ValidationError, fields
from stdnum import iban

from aso.foundation.company.logos import logo_url
from aso.foundation.company.models import Company
from aso.foundation.company.numbers import as_dic, is_ico
from aso.foundation.company.series import next_numbers
from aso.foundation.core import clock
from aso.foundation.web.fields import EARLIEST_YEAR, LATEST_YEAR, Choice, Day, Email, Text, Whole
from aso.foundation.web.schemas import AddressSchema, RecordSchema, Schema, shown


class CheckedIco(Text):
    def clean(self, text: str) -> str:
        ico = text.replace(" ", "").zfill(8)
        if not is_ico(ico):
            raise ValidationError("ico")
        return ico


class CheckedDic(Text):
    def clean(self, text: str) -> str:
        if (dic := as_dic(text)) is None:
            raise ValidationError("dic")
        return dic


class Iban(Text):
    def clean(self, text: str) -> str:
        if not (text.isascii() and iban.is_valid(text)):
            raise ValidationError("iban")
        return str(iban.compact(text))


class VatSwitchSchema(Schema):
    effective_from = Day()
    is_vat_payer = fields.Boolean()


class CompanySchema(RecordSchema, AddressSchema):
    name = Text()
    ico = CheckedIco(20)
    dic = CheckedDic(20)
    email = Email()
    phone = Text(40)
    website = Text(100)
    logo = fields.String(
        allow_none=True, metadata={"description": "A PNG, JPEG or WebP image as a data URL."}
    )
    iban = Iban(50)
    register_entry = Text(
        300, metadata={"description": "Its entry in the commercial register, as invoices print it."}
    )
    is_vat_payer = fields.Boolean()
    effective_from = Day(
        load_only=True, allow_none=True, metadata={"description": "When `isVatPayer` starts."}
    )
    vat_switches = shown(VatSwitchSchema, many=True)
    totp_required_for = Choice(["nobody", "admins", "everyone"])
    photo_days = Whole(
        30,
        3650,
        allow_none=True,
        metadata={"description": "Photos are deleted this long after their report. Null: never."},
    )
    due_days = Whole(0, 365)
    invoice_prefix = Text(16)
    next_invoice_number = Whole(1, 999_999, metadata={"description": "Of this year."})
    next_invoice_numbers = fields.Dict(
        keys=Whole(EARLIEST_YEAR, LATEST_YEAR), values=Whole(1, 999_999)
    )

    def get_attribute(self, obj: Company, attr: str, default: Any) -> Any:
        if attr == "next_invoice_numbers":
            return next_numbers(obj)
        if attr == "next_invoice_number":
            return next_numbers(obj)[clock.today().year]
        if attr == "logo":
            return logo_url(obj)
        if attr == "vat_switches":
            return [
                {"effective_from": day, "is_vat_payer": obj.pays_vat_on(day)}
                for day in obj.vat_switch_days
            ]
        return getattr(obj, attr, default)
