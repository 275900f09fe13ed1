import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aso.foundation.core.columns import OneOf
from aso.foundation.core.database import db
from aso.foundation.core.documents import JsonOf
from aso.foundation.core.models import Base, Entity
from aso.foundation.mail.faults import MailError
from aso.money.invoices.contents import Party
from aso.records.customers.models import OfCustomer

_ONLY_ID = 1


class Tone(StrEnum):
    FRIENDLY = "friendly"
    FIRM = "firm"
    FINAL = "final"


class Channel(StrEnum):
    MAIL = "mail"
    LETTER = "letter"


class ReminderStatus(StrEnum):
    # For the mail server, or to be printed.
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"
    # Money came before it left.
    WITHDRAWN = "withdrawn"


# Only these take an invoice to its next step.
COUNTED = (ReminderStatus.WAITING, ReminderStatus.SENT)


@dataclass(frozen=True, kw_only=True)
class Step:
    days_past_due: int
    tone: Tone
    # Of all that the reminder asks for.
    least_amount: Decimal
    # By language, the office's own words in place of the tone's.
    texts: dict[str, str] = field(default_factory=dict)


class ReminderPolicy(Entity):
    """The only row appears with its first edit."""

    __tablename__ = "reminder_policy"

    steps: Mapped[list[Step]] = mapped_column(JsonOf(list[Step]))
    # The least days between two reminders to one customer.
    pause_days: Mapped[int]


def the_policy() -> ReminderPolicy:
    return db.session.get(ReminderPolicy, _ONLY_ID) or ReminderPolicy(
        id=_ONLY_ID,
        version=1,
        pause_days=7,
        steps=[
            Step(days_past_due=7, tone=Tone.FRIENDLY, least_amount=Decimal(50)),
            Step(days_past_due=21, tone=Tone.FIRM, least_amount=Decimal(50)),
            Step(days_past_due=45, tone=Tone.FINAL, least_amount=Decimal(200)),
        ],
    )


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What a reminder asks for one invoice."""

    invoice_id: int
    number: str
    variable_symbol: str
    due_date: dt.date
    total: Decimal
    left: Decimal
    # The step that this reminder takes it to. None if it is only named beside the others.
    step: int | None


@dataclass(frozen=True, kw_only=True)
class Letter:
    """A reminder's own copy of all that it says, on paper or in a mail."""

    subject: str
    text: str
    hauler: Party
    iban: str
    customer: Party
    # Those due first come first.
    claims: list[Claim]
    logo_id: int | None = None
    contacts: list[str] = field(default_factory=list)

    @property
    def amount(self) -> Decimal:
        return sum((claim.left for claim in self.claims), Decimal(0))

    @property
    def variable_symbol(self) -> str:
        """What a payment has beyond its symbol's invoice goes to those that are due next."""
        return self.claims[0].variable_symbol


class Reminder(OfCustomer, Entity):
    __tablename__ = "reminders"

    date: Mapped[dt.date] = mapped_column(index=True)
    # From 1.
    step: Mapped[int]
    amount: Mapped[Decimal]
    channel: Mapped[Channel] = mapped_column(OneOf(Channel))
    # Parted by commas. A letter has none.
    recipients: Mapped[str | None]
    status: Mapped[ReminderStatus] = mapped_column(OneOf(ReminderStatus), index=True)
    # When the mail server took it, or it was printed.
    sent_on: Mapped[dt.date | None]
    error_code: Mapped[MailError | None] = mapped_column(OneOf(MailError))
    letter: Mapped[Letter] = mapped_column(JsonOf(Letter))


class RemindedInvoice(Base):
    """A reminder's claims once more, to find it by its invoices."""

    __tablename__ = "reminded_invoices"

    reminder_id: Mapped[int] = mapped_column(
        ForeignKey("reminders.id", ondelete="CASCADE"), primary_key=True
    )
    invoice_id: Mapped[int] = mapped_column(ForeignKey("invoices.id"), primary_key=True, index=True)
    step: Mapped[int | None]
