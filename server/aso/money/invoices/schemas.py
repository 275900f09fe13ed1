from dataclasses import dataclass, field
from datetime import date
from typing import Any

from marshmallow import fields

from aso.foundation.core import clock
from aso.foundation.core.money import format_money
from aso.foundation.web.fields import Choice, Day, Many, Moment, Money, Text, Whole
from aso.foundation.web.resource import Selection, SelectionSchema
from aso.foundation.web.schemas import AddressSchema, NameSchema, RecordSchema, Schema, shown
from aso.money.charges.models import ChargeKind
from aso.money.invoices.crediting import CreditedCharges
from aso.money.invoices.models import InvoiceKind, InvoiceStatus
from aso.records.customers.schemas import CustomerNameSchema
from aso.work.plans.billing import Billing

MOST_LINES_LISTED = 50


class Figure(fields.Float):
    """A quantity or a rate. A whole one is shown without decimals."""

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return float(value) if value % 1 else int(value)


class MoneyText(fields.String):
    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> str:
        return format_money(value)


class TextLines(fields.List[str]):
    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> list[Any] | None:
        return None if value is None else list(value.splitlines())


class PartySchema(AddressSchema):
    name = fields.String(allow_none=True)
    ico = fields.String(allow_none=True)
    dic = fields.String(allow_none=True)
    country = fields.String()


class SellerSchema(PartySchema):
    iban = fields.String(allow_none=True)
    register_entry = fields.String(allow_none=True)
    is_vat_payer = fields.Boolean()
    email = fields.String(allow_none=True)
    phone = fields.String(allow_none=True)
    website = fields.String(allow_none=True)


class CoverageSchema(Schema):
    first = fields.String(data_key="from")
    last = fields.String(data_key="to")
    days = fields.Integer()
    month_days = fields.Integer()


class InvoiceLineSchema(Schema):
    place = fields.String(allow_none=True)
    description = fields.String()
    kind = Choice(ChargeKind)
    quantity = Figure()
    unit = fields.String(allow_none=True)
    unit_price = MoneyText()
    vat_rate = Figure()
    net = MoneyText()
    dates = fields.List(fields.String())
    vat_exemption = fields.String(allow_none=True)
    coverage = shown(CoverageSchema, allow_none=True)
    billing = Choice(
        Billing, allow_none=True, metadata={"description": "Of a fee that is billed by periods."}
    )
    is_difference = fields.Boolean()
    tickets = TextLines(
        fields.String(),
        allow_none=True,
        metadata={"description": "The numbers of its weighings. Null if it is not billed by them."},
    )


class PackedLines(fields.Nested):
    """It converts each distinct value once, since marshmallow would take seconds for a city."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(InvoiceLineSchema, many=True, dump_only=True, **kwargs)

    def get_value(self, obj: Any, attr: str, accessor: Any = None, default: Any = None) -> Any:
        return obj.body.lines if obj.body else None

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        if value is None:
            return None
        parts = self.schema.dump_fields
        rows = value.rows(lambda name, stored: parts[name].serialize(name, {name: stored}))
        keys = [(part.data_key, name) for name, part in parts.items()]
        return [{key: row[name] for key, name in keys} for row in rows]


class VatRateSchema(Schema):
    rate = Figure()
    net = MoneyText()
    vat = MoneyText()
    total = MoneyText()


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
    order_number = Text(32, metadata={"description": "On a draft, null means the customer's."})
    variable_symbol = fields.String(dump_only=True, allow_none=True)
    net = Money(dump_only=True, allow_none=False)
    vat = Money(dump_only=True, allow_none=False)
    total = Money(dump_only=True, allow_none=False)
    credited_total = Money(dump_only=True, allow_none=False)
    balance = Money(
        dump_only=True,
        metadata={"description": "What is left to pay, negative if overpaid. Null on a draft."},
    )
    corrected_id = fields.Integer(dump_only=True, allow_none=True)
    sent_at = Moment(dump_only=True, allow_none=True)
    send_error = fields.String(dump_only=True, allow_none=True)
    paid_on = Day(dump_only=True, allow_none=True)
    seller = shown(SellerSchema)
    buyer = shown(PartySchema)
    lines = PackedLines(
        allow_none=True,
        metadata={"description": f"In a list, null if there are over {MOST_LINES_LISTED}."},
    )
    rates = shown(VatRateSchema, many=True)


class InvoiceTotalSchema(Schema):
    count = fields.Integer()
    draft_count = fields.Integer()
    net = Money(allow_none=False)
    total = Money(allow_none=False)
    left_to_pay = Money(allow_none=False)
    past_due = Money(allow_none=False)


class ClosingRequestSchema(Schema):
    to_date = Day(required=True)


@dataclass(frozen=True)
class ClosingRequest:
    to_date: date


@dataclass(frozen=True)
class Period:
    from_date: date
    to_date: date


class RunRequestSchema(ClosingRequestSchema):
    customer_ids = Many(Whole(), load_default=list)


@dataclass(frozen=True)
class RunRequest:
    to_date: date
    customer_ids: list[int]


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
    unweighed_count = fields.Integer(
        metadata={"description": "Those of the unpriced that wait for a ticket."}
    )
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


@dataclass(frozen=True)
class IssueRequest:
    version: int | None = None


class IssueManySchema(SelectionSchema):
    issue_date = Day(
        allow_none=True, metadata={"description": "For all of them, in place of each draft's own."}
    )


@dataclass(frozen=True)
class IssueMany(Selection):
    issue_date: date | None = None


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
    charges = Choice(CreditedCharges, required=True)
    charge_ids = Many(
        Whole(), load_default=list, metadata={"description": "If empty, all that are left."}
    )


class PayRequestSchema(SelectionSchema):
    paid_on = Day(
        allow_none=True,
        metadata={
            "description": "Today by default. Null reverses the payments that this call made."
        },
    )


@dataclass(frozen=True)
class PayRequest(Selection):
    paid_on: date | None = field(default_factory=lambda: clock.today())
