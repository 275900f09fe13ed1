from decimal import Decimal
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from aso.foundation.web.fields import Choice, Day, Many, Money, Text, Whole
from aso.foundation.web.schemas import Data, RecordSchema, Schema, shown
from aso.money.invoices.numbering import SYMBOL_DIGITS
from aso.money.payments.models import Method, Origin, PaymentKind, Wish
from aso.records.customers.schemas import CustomerNameSchema

MOST_ALLOCATIONS = 500


class Paid(Money):
    """A sum that changes hands, in crowns and haléře."""

    most_decimals = 2
    highest = Decimal(1_000_000_000)

    def __init__(self, **kwargs: Any) -> None:
        positive = validate.Range(min=Decimal(0), min_inclusive=False, error="tooSmall")
        super().__init__(required=True, validate=positive, **kwargs)


class Symbol(Text):
    def clean(self, text: str) -> str:
        digits = "".join(text.split())
        if not (digits.isascii() and digits.isdecimal()):
            raise ValidationError("digits")
        return digits


class AllocationSchema(Schema):
    invoice_id = Whole(required=True)
    number = fields.String(dump_only=True)
    amount = Paid()

    @post_load
    def as_wish(self, data: Data, **_: Any) -> Wish:
        return Wish(**data)


class PaymentSchema(RecordSchema):
    kind = Choice(PaymentKind)
    date = Day(required=True)
    amount = Paid(metadata={"description": "Cash is rounded to crowns."})
    rounding = Money(
        dump_only=True,
        allow_none=False,
        metadata={"description": "What the account counts beyond an amount of cash."},
    )
    method = Choice(Method, allow_none=True)
    origin = Choice(Origin, dump_only=True)
    variable_symbol = Symbol(SYMBOL_DIGITS)
    # No `Reference`, since a customer who has been deactivated may still pay.
    customer_id = Whole(allow_none=True, metadata={"description": "Null until it is matched."})
    customer = shown(CustomerNameSchema, allow_none=True)
    allocations = Many(
        fields.Nested(AllocationSchema),
        most=MOST_ALLOCATIONS,
        metadata={"description": "What it is meant for, and in an answer what it settles."},
    )
    effect = Money(
        dump_only=True, allow_none=False, metadata={"description": "On its customer's balance."}
    )
    note = Text(1000)
    reversed_on = Day(dump_only=True, allow_none=True)
    receipt_number = fields.String(dump_only=True, allow_none=True)
