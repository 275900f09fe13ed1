from marshmallow import fields

from aso.foundation.web.fields import Choice, Day, Money
from aso.foundation.web.schemas import Schema, shown
from aso.money.debts.account_statement import LineKind


class _AgesSchema(Schema):
    not_due = Money(allow_none=False)
    past_due = Money(allow_none=False)
    up_to_30 = Money(allow_none=False)
    up_to_60 = Money(allow_none=False)
    up_to_90 = Money(allow_none=False)
    over_90 = Money(allow_none=False)


class DebtorSchema(_AgesSchema):
    id = fields.Integer(metadata={"description": "The customer's."})
    name = fields.String(data_key="customerName")
    ico = fields.String(allow_none=True)
    email = fields.String(allow_none=True)
    phone = fields.String(allow_none=True)
    is_active = fields.Boolean()
    is_reminder_exempt = fields.Boolean()
    balance = Money(allow_none=False, metadata={"description": "Negative if they have credit."})
    overdue_since = Day(allow_none=True)
    reminder_id = fields.Integer(allow_none=True)
    reminded_on = Day(allow_none=True)
    reminder_step = fields.Integer(allow_none=True)


class DebtTotalSchema(_AgesSchema):
    customer_count = fields.Integer()
    past_due_count = fields.Integer(metadata={"description": "Of customers."})
    owed = Money(allow_none=False)
    credit = Money(allow_none=False, metadata={"description": "What is owed to customers."})


class AccountPeriodSchema(Schema):
    from_date = Day(metadata={"description": "By default, the start of the year of toDate."})
    to_date = Day(metadata={"description": "Today by default, and at the latest."})


class AccountLineSchema(Schema):
    date = Day()
    kind = Choice(LineKind)
    reference = fields.String(allow_none=True)
    due_date = Day(allow_none=True)
    amount = Money(allow_none=False)
    balance = Money(allow_none=False)


class AccountStatementSchema(Schema):
    from_date = Day()
    to_date = Day()
    opening_balance = Money(allow_none=False)
    lines = shown(AccountLineSchema, many=True)
    closing_balance = Money(allow_none=False)
