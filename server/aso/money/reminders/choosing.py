"""Which step a customer's overdue invoices have come to, or why they get no reminder today."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from aso.money.reminders.models import Step


class Hold(StrEnum):
    EXEMPT = "exempt"
    # A payment that nobody has matched yet may be theirs.
    PAYMENT_WAITS = "paymentWaits"
    NO_ADDRESS = "noAddress"
    # Their last reminder has not left yet.
    UNDER_WAY = "underWay"
    TOO_SOON = "tooSoon"
    TOO_SMALL = "tooSmall"
    ALL_SENT = "allSent"


@dataclass(kw_only=True)
class Overdue:
    """An invoice that is past due."""

    id: int
    number: str
    variable_symbol: str
    due_date: dt.date
    total: Decimal
    left: Decimal
    # The last step that it has had, and when.
    step: int = 0
    reminded_on: dt.date | None = None


def next_steps(
    invoices: Sequence[Overdue], steps: Sequence[Step], today: dt.date
) -> dict[int, int] | Hold:
    """By invoice, for those whose next step has come. None skips a step, however old it is."""
    unfinished = [invoice for invoice in invoices if invoice.step < len(steps)]
    if not unfinished:
        return Hold.ALL_SENT
    ripe = [invoice for invoice in unfinished if _is_ripe(invoice, steps, today)]
    if not ripe:
        return Hold.TOO_SOON
    amount = sum(invoice.left for invoice in invoices)
    worth_it = [invoice for invoice in ripe if amount >= steps[invoice.step].least_amount]
    return {invoice.id: invoice.step + 1 for invoice in worth_it} or Hold.TOO_SMALL


def _is_ripe(invoice: Overdue, steps: Sequence[Step], today: dt.date) -> bool:
    days = steps[invoice.step].days_past_due
    if (today - invoice.due_date).days < days:
        return False
    if invoice.reminded_on is None:
        return True
    # After a late step, the next one keeps the distance that the office set between them.
    return (today - invoice.reminded_on).days >= days - steps[invoice.step - 1].days_past_due
