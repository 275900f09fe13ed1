from typing import Any

from marshmallow import fields

from aso.foundation.web.fields import Choice, Day, Many, Moment, Money, Text, Whole
from aso.foundation.web.resource import SelectionSchema
from aso.foundation.web.schemas import AddressSchema, NameSchema, RecordSchema, Schema, shown
from aso.money.charges.models import ChargeKind
from aso.money.invoices.models import InvoiceKind, InvoiceStatus
from aso.records.customers.schemas import CustomerNameSchema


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
    register_entry = fields.String(allow_none=True, dump_default=None)
    is_vat_payer = fields.Boolean()


class CoverageSchema(Schema):
    first = fields.String(data_key="from")
    last = fields.String(data_key="to")
    days = fields.Integer()
    month_days = fields.Integer()


class InvoiceLineSchema(Schema):
    place = fields.String(allow_none=True)
    description = fields.String()
    kind = Choice(ChargeKind)
    quantity = StoredNumber()
    unit = fields.String(allow_none=True)
    unit_price = fields.String()
    vat_rate = StoredNumber()
    net = fields.String()
    dates = fields.List(fields.String())
    vat_exemption = fields.String(allow_none=True, dump_default=None)
    coverage = shown(CoverageSchema, allow_none=True, dump_default=None)
    is_difference = fields.Boolean(dump_default=False)


class VatRateSchema(Schema):
    rate = StoredNumber()
    net = fields.String()
    vat = fields.String()
    total = fields.String()


class InvoiceSchema(RecordSchema):
    number = fields.String(dump_only=True, allow_none=True)
    kind = Choice(InvoiceKind, dump_only=True)
    status = Choice(InvoiceStatus, dump_only=True)
    customer_id = fields.Integer(dump_only=True)
    customer = shown(CustomerNameSchema)
    issue_date = Day(
        allow_none=True, metadata={"description": "On a draft, null means the day of issuing."}
    )
    supply_date = Day(
        metadata={"description": "On a credit note, the day on which its reason arose."}
    )
    period_from = Day(dump_only=True)
    period_to = Day(dump_only=True)
    has_vat = fields.Boolean(dump_only=True)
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
    owed_back = Money(allow_none=False)
    waiting_discount = Money(
        allow_none=False, metadata={"description": "With nothing in its month to come off."}
    )
    open_count = fields.Integer()
    review_count = fields.Integer()
    unpriced_count = fields.Integer()
    missing = fields.List(
        fields.String(), metadata={"description": "Billing details that are missing or wrong."}
    )
    is_ready = fields.Boolean()


class DeadlineSchema(Schema):
    month = Day()
    issue_by = Day()


class ClosingSchema(Schema):
    company_missing = fields.List(fields.String())
    lacks_register_entry = fields.Boolean()
    deadlines = shown(DeadlineSchema, many=True)
    unexplained_exemptions = shown(NameSchema, many=True)
    customers = shown(StandingSchema, many=True)


class IssueRequestSchema(Schema):
    version = Whole()


class IssueManySchema(SelectionSchema):
    issue_date = Day(
        allow_none=True, metadata={"description": "For all of them, in place of each draft's own."}
    )


class ProspectSchema(Schema):
    id = fields.Integer()
    customer_name = fields.String()
    issue_date = Day()
    number = fields.String(allow_none=True)
    code = fields.String(allow_none=True, metadata={"description": "Why it would be refused."})
    errors = fields.Dict(keys=fields.String(), values=fields.String(), allow_none=True)


class CreditRequestSchema(Schema):
    supply_date = Day(
        allow_none=True,
        metadata={"description": "The day on which the reason arose. Today by default."},
    )
    reason = Text(1000, required=True)
    charges = Choice(["rebill", "waive"], required=True)
    charge_ids = Many(
        Whole(), load_default=list, metadata={"description": "If empty, all that are left."}
    )


class PaymentSchema(SelectionSchema):
    paid_on = Day(
        allow_none=True, metadata={"description": "Today by default. Null takes a payment back."}
    )
