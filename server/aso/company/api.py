from marshmallow import ValidationError, fields
from stdnum import iban
from stdnum.cz import dic

from aso.company.models import Company, the_company
from aso.core.database import db
from aso.core.models import set_fields
from aso.web.api import Api, endpoint
from aso.web.fields import Text, Whole
from aso.web.resource import check_version
from aso.web.schemas import AddressSchema, Data, RecordSchema


class CheckedIco(Text):
    def clean(self, text: str) -> str:
        ico = text.replace(" ", "").zfill(8)
        if not (len(ico) == 8 and ico.isascii() and ico.isdecimal() and dic.calc_check_digit_legal(ico[:7]) == ico[7]):
            raise ValidationError("ico")
        return ico


class Iban(Text):
    def clean(self, text: str) -> str:
        if not (text.isascii() and iban.is_valid(text)):
            raise ValidationError("iban")
        return str(iban.compact(text))


class CompanySchema(RecordSchema, AddressSchema):
    name = Text()
    ico = CheckedIco(20)
    dic = Text(20)
    iban = Iban(50)
    is_vat_payer = fields.Boolean()
    due_days = Whole(0, 365)
    invoice_prefix = Text(10)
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
        set_fields(company, data)
        return company
