from dataclasses import dataclass

from marshmallow import ValidationError, fields, validate

from aso.foundation.web.fields import (
    Choice,
    Day,
    Email,
    Many,
    Money,
    Price,
    Reference,
    Text,
    Whole,
    references,
)
from aso.foundation.web.schemas import AddressSchema, NameSchema, RecordSchema, Schema, shown
from aso.records.accounts.schemas import PersonSchema
from aso.records.customers.models import InvoiceDetail, VatTreatment
from aso.records.places.schemas import PlaceSummarySchema
from aso.records.services.schemas import ServiceSummarySchema, SkipRatesSchema


class Ico(Text):
    """A Czech IČO keeps its leading zeros. Other countries' numbers are taken as typed."""

    def clean(self, text: str) -> str:
        digits = "".join(text.split())
        if not digits.isascii():
            raise ValidationError("invalid")
        return digits.zfill(8) if digits.isdecimal() else text


class CustomerNameSchema(Schema):
    id = fields.Integer()
    name = fields.String(data_key="customerName")


class NewCustomerSchema(AddressSchema):
    """What a caller is asked for."""

    name = Text(required=True, data_key="customerName")
    ico = Ico(20)
    dic = Text(20)
    country = Text(2, allow_none=False, validate=validate.Regexp("[A-Z]{2}", error="country"))
    email = Email()
    phone = Text(40)


class CustomerSchema(RecordSchema, NewCustomerSchema):
    customer_id = fields.Function(
        lambda customer: customer.id, dump_only=True, metadata={"type": "integer"}
    )
    pickup_places = shown(NameSchema, many=True)
    due_days = Whole(0, 365, allow_none=True)
    order_number = Text(32)
    invoice_detail = Choice(InvoiceDetail)
    vat_treatment = Choice(VatTreatment, allow_none=True)
    note = Text(2000)
    external_id = Text()
    balance = Money(
        dump_only=True,
        allow_none=False,
        metadata={"description": "What they owe, negative if they have credit."},
    )
    is_reminder_exempt = fields.Boolean(metadata={"description": "They get no payment reminders."})
    overdue_since = Day(dump_only=True, allow_none=True)
    is_active = fields.Boolean()
    merged_into_id = Reference("customers", dump_only=True, allow_none=True)
    add_user_model = fields.Nested(PersonSchema, load_only=True, allow_none=True)
    link_place_ids = references("places", load_only=True)
    unlink_place_ids = Many(Whole(), load_only=True)
    invite_url = fields.String(dump_only=True)


class NewCustomerUserSchema(Schema):
    customer_id = Reference("customers", required=True)
    add_user_model = fields.Nested(PersonSchema, required=True)


@dataclass(frozen=True)
class NewCustomerUser:
    customer_id: int
    # The name and the e-mail.
    add_user_model: dict[str, str]


class OfCustomerSchema(RecordSchema):
    customer_id = Reference("customers", required=True)
    customer = shown(CustomerNameSchema)


class _AtPlaceSchema(Schema):
    pickup_place_id = Reference("places", required=True)
    pickup_place = shown(PlaceSummarySchema)


class _OfServiceSchema(Schema):
    service_id = Reference("services", required=True)
    service = shown(ServiceSummarySchema)


class WorkSchema(OfCustomerSchema, _AtPlaceSchema, _OfServiceSchema):
    pass


class CustomerPlaceSchema(OfCustomerSchema, _AtPlaceSchema):
    icp = Text(20)
    contact_phone = Text(40)


class LinkKeySchema(Schema):
    customer_id = Whole(required=True)
    pickup_place_id = Whole(required=True)


@dataclass(frozen=True)
class LinkKey:
    customer_id: int
    pickup_place_id: int


class OfferSchema(OfCustomerSchema, _OfServiceSchema, SkipRatesSchema):
    price = Price(metadata={"description": "Required, unless it sets another rate of a skip."})
    effective_from = Day(
        load_only=True,
        allow_none=True,
        metadata={
            "description": "Earlier days keep their price, and the answer is a new offer from "
            "this day on."
        },
    )
    valid_from = Day(allow_none=True)
    valid_to = Day(allow_none=True)
