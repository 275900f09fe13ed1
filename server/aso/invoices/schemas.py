from typing import Any

from marshmallow import fields

from aso.billing.models import CHARGE_KINDS
from aso.customers.schemas import CustomerNameSchema
from aso.invoices.models import KINDS, STATUSES
from aso.web.fields import Choice, Day, Many, Moment, Money, Text, Whole
from aso.web.resource import SelectionSchema
from aso.web.schemas import AddressSchema, RecordSchema, Schema, shown


class StoredNumber(fields.Float):
    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return float(value) if "." in value else int(value)


class PartySchema(AddressSchema):
    name = fields.String(allow_none=True)
    ico = fields.String(allow_none=True)
    dic = fields.String(allow_none=True)
    country = fields.String()


class SellerSchema(PartySchema):
    iban = fields.String(allow_none=True)
    is_vat_payer = fields.Boolean()


class InvoiceLineSchema(Schema):
    place = fields.String(allow_none=True)
    description = fields.String()
    kind = Choice(CHARGE_KINDS)
    quantity = StoredNumber()
    unit = fields.String(allow_none=True)
    unit_price = fields.String()
    vat_rate = StoredNumber()
    net = fields.String()
    dates = fields.List(fields.String())


class VatRateSchema(Schema):
    rate = StoredNumber()
    net = fields.String()
    vat = fields.String()
    total = fields.String()


class InvoiceSchema(RecordSchema):
    number = fields.String(dump_only=True, allow_none=True)
    kind = Choice(KINDS, dump_only=True)
    status = Choice(STATUSES, dump_only=True)
    customer_id = fields.Integer(dump_only=True)
    customer = shown(CustomerNameSchema)
    issue_date = Day(allow_none=True, metadata={"description": "On a draft, null means the day of issuing."})
    supply_date = Day()
    due_date = Day(allow_none=True)
    note = Text(1000)
    variable_symbol = fields.String(dump_only=True, allow_none=True)
    net = Money(dump_only=True, allow_none=False)
    vat = Money(dump_only=True, allow_none=False)
    total = Money(dump_only=True, allow_none=False)
    credited_total = Money(dump_only=True, allow_none=False)
    corrected_id = fields.Integer(dump_only=True, allow_none=True)
    sent_at = Moment(dump_only=True, allow_none=True)
    send_error = fields.String(dump_only=True, allow_none=True)
    paid_on = Day(dump_only=True, allow_none=True)
    seller = shown(SellerSchema)
    buyer = shown(PartySchema)
    lines = shown(InvoiceLineSchema, many=True)
    rates = shown(VatRateSchema, many=True)


class ClosingRequestSchema(Schema):
    to_date = Day(required=True)


class RunRequestSchema(ClosingRequestSchema):
    customer_ids = Many(Whole(), load_default=list)


class StandingSchema(Schema):
    customer = shown(CustomerNameSchema)
    net = Money(allow_none=False)
    open_count = fields.Integer()
    review_count = fields.Integer()
    unpriced_count = fields.Integer()
    missing = fields.List(fields.String(), metadata={"description": "Billing details that are missing or wrong."})
    is_ready = fields.Boolean()


class ClosingSchema(Schema):
    company_missing = fields.List(fields.String())
    customers = shown(StandingSchema, many=True)


class IssueRequestSchema(Schema):
    version = Whole()


class CreditRequestSchema(Schema):
    reason = Text(1000, required=True)
    charges = Choice(["rebill", "waive"], required=True)
    charge_ids = Many(Whole(), load_default=list, metadata={"description": "If empty, all that are left."})


class PaymentSchema(SelectionSchema):
    paid_on = Day(allow_none=True, metadata={"description": "Today by default. Null takes a payment back."})
