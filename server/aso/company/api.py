from marshmallow import ValidationError, fields
from sqlalchemy import select
from stdnum import iban

from aso.company.models import Company, the_company
from aso.company.numbers import as_dic, is_ico
from aso.core import clock
from aso.core.database import db
from aso.core.models import set_fields, table
from aso.core.problems import forbidden, invalid
from aso.web.api import Api, endpoint
from aso.web.fields import Choice, Text, Whole
from aso.web.resource import check_version
from aso.web.schemas import AddressSchema, Data, RecordSchema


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


class CompanySchema(RecordSchema, AddressSchema):
    name = Text()
    ico = CheckedIco(20)
    dic = CheckedDic(20)
    iban = Iban(50)
    is_vat_payer = fields.Boolean()
    totp_required_for = Choice(["nobody", "admins", "everyone"])
    due_days = Whole(0, 365)
    invoice_prefix = Text(16)
    next_invoice_number = Whole(1, 999_999)


class CompanyApi(Api):
    resource_name = "company"

    @endpoint("GET", gives=CompanySchema)
    def read(self) -> Company:
        return the_company()

    @endpoint("PUT", takes=CompanySchema, gives=CompanySchema)
    def update(self, data: Data) -> Company:
        company = the_company()
        db.session.add(company)
        db.session.flush()
        check_version(company, data)
        if self.actor.is_program and data.get("totp_required_for") not in (None, company.totp_required_for):
            raise forbidden("An API token cannot change who needs login codes.")
        if (number := data.pop("next_invoice_number", company.next_invoice_number)) != company.next_invoice_number:
            year, invoices = clock.today().year, table("invoices").c
            if db.session.scalar(select(invoices.id).where(invoices.year == year).limit(1)):
                raise invalid("nextInvoiceNumber", "seriesStarted")
            company.numbering_year, company.next_sequence = year, number
        set_fields(company, data)
        return company
