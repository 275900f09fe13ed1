from typing import Any

from marshmallow import ValidationError, fields
from stdnum import iban

from aso.foundation.company.models import Company, the_company
from aso.foundation.company.numbers import as_dic, is_ico
from aso.foundation.company.series import next_numbers, set_next_numbers
from aso.foundation.company.vat import set_vat_payer
from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import forbidden
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.fields import EARLIEST_YEAR, LATEST_YEAR, Choice, Day, Text, Whole
from aso.foundation.web.resource import check_version
from aso.foundation.web.schemas import AddressSchema, Data, RecordSchema, Schema, instance_of, shown
from aso.foundation.web.writable import writable_part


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
        if attr == "vat_switches":
            return [
                {"effective_from": day, "is_vat_payer": obj.pays_vat_on(day)}
                for day in obj.vat_switch_days
            ]
        return getattr(obj, attr, default)


class CompanyApi(Api):
    resource_name = "company"

    @endpoint("GET", gives=CompanySchema)
    def read(self) -> Company:
        return the_company()

    def parse(self, schema: type[Schema], body: Data) -> Data:
        fields = instance_of(schema)
        return super().parse(
            schema, writable_part(self.resource_name, fields, body, fields.dump(the_company()))
        )

    @endpoint("PUT", takes=CompanySchema, gives=CompanySchema)
    def update(self, data: Data) -> Company:
        company = the_company()
        db.session.add(company)
        db.session.flush()
        check_version(company, data)
        if self.actor.is_program and data.get("totp_required_for") not in (
            None,
            company.totp_required_for,
        ):
            raise forbidden("An API token cannot change who needs login codes.")
        with db.session.no_autoflush:
            _change(company, data)
        return company


def _change(company: Company, values: Data) -> None:
    this_year = clock.today().year
    shown_number = next_numbers(company)[this_year]
    set_next_numbers(company, values.pop("next_invoice_numbers", {}), "nextInvoiceNumbers")
    # A whole record says this year's number twice, and the one that was edited counts.
    if (number := values.pop("next_invoice_number", shown_number)) != shown_number:
        set_next_numbers(company, {this_year: number}, "nextInvoiceNumber")
    set_vat_payer(
        company,
        values.pop("is_vat_payer", company.is_vat_payer),
        values.pop("effective_from", None),
    )
    set_fields(company, values)
