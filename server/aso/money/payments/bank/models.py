import datetime as dt
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.columns import OneOf
from aso.foundation.core.models import FRESH_IDS, Base
from aso.money.payments.bank.statement import Format


class Outcome(StrEnum):
    """What loading made of an item."""

    MATCHED = "matched"
    UNMATCHED = "unmatched"
    # It is a payment or a refund that the office had recorded.
    ALREADY_RECORDED = "alreadyRecorded"
    # It went out, to nobody who looks like a customer.
    OUTGOING = "outgoing"
    # It took back an earlier item, which is `REVERSED` from then on.
    REVERSAL = "reversal"
    REVERSED = "reversed"


class BankItem(Base):
    """An item of a loaded statement. It is kept so that no later file brings it again."""

    __tablename__ = "bank_items"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    # Of the job that stored it, which must know its own work when it is tried again.
    load_key: Mapped[str]
    format: Mapped[Format] = mapped_column(OneOf(Format))
    own_account: Mapped[str]
    # These are as in `statement.Item`.
    date: Mapped[dt.date] = mapped_column(index=True)
    other_date: Mapped[dt.date]
    amount: Mapped[Decimal]
    variable_symbol: Mapped[str | None]
    account: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str | None]
    message: Mapped[str | None]
    reference: Mapped[str | None]
    is_reversal: Mapped[bool]

    outcome: Mapped[Outcome] = mapped_column(OneOf(Outcome))
    payment_id: Mapped[int | None] = mapped_column(ForeignKey("payments.id"), unique=True)
    # What the office had recorded for this money, and then reversed in its favour.
    replaced_ids: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
