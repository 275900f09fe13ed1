from marshmallow import fields, validate

from aso.foundation.web.fields import Choice, Day, Many, Money, Whole
from aso.foundation.web.schemas import Schema, shown
from aso.money.payments.bank.models import Outcome
from aso.money.payments.bank.payers import Reason
from aso.money.payments.bank.queries import Pile
from aso.money.payments.schemas import MOST_ALLOCATIONS
from aso.records.customers.schemas import CustomerNameSchema


class BankItemSchema(Schema):
    date = Day()
    amount = Money(allow_none=False, metadata={"description": "Negative if it went out."})
    variable_symbol = fields.String(allow_none=True)
    account = fields.String(allow_none=True)
    name = fields.String(allow_none=True)
    message = fields.String(allow_none=True)
    is_reversal = fields.Boolean()


class LoadedItemSchema(BankItemSchema):
    outcome = Choice(Outcome)


class SuggestedInvoiceSchema(Schema):
    id = fields.Integer()
    number = fields.String()
    balance = Money(allow_none=False)


class RecordedPaymentSchema(Schema):
    id = fields.Integer()
    date = Day()
    amount = Money(allow_none=False)


class PayerSuggestionSchema(Schema):
    customer = shown(CustomerNameSchema, allow_none=True)
    reasons = fields.List(Choice(Reason))
    invoices = shown(SuggestedInvoiceSchema, many=True)
    recorded = shown(RecordedPaymentSchema, many=True)


class QueueEntrySchema(BankItemSchema):
    payment_id = fields.Integer(allow_none=True)
    item_id = fields.Integer(allow_none=True)
    suggestions = shown(PayerSuggestionSchema, many=True)


class BankQueueSchema(Schema):
    total = fields.Integer()
    entries = shown(QueueEntrySchema, many=True)


class QueueQuerySchema(Schema):
    pile = Choice(Pile, load_default=Pile.WAITING)
    first = Whole(load_default=0, allow_none=False, validate=validate.Range(0, error="tooSmall"))


class WaitingCountSchema(Schema):
    count = fields.Integer()


class MatchSchema(Schema):
    customer_id = Whole(allow_none=True)
    invoice_ids = Many(Whole(), most=MOST_ALLOCATIONS)
    recorded_ids = Many(
        Whole(),
        most=MOST_ALLOCATIONS,
        metadata={"description": "Payments that stand for the same money. They are reversed."},
    )
