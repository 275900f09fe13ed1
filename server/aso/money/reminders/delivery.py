"""What becomes of a reminder between its making and its leaving."""

from collections.abc import Sequence
from decimal import Decimal

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.faults import MailError
from aso.foundation.mail.models import Mail, MailStatus
from aso.money.invoices.models import Invoice
from aso.money.payments.bank.suggestions import likely_payer_ids
from aso.money.reminders.models import Reminder, ReminderStatus

# A mail is filed under this and its reminder's id.
ABOUT_REMINDER = "reminder:"


def outdated_among(reminders: Sequence[Reminder]) -> set[int]:
    """Those that ask for what is now paid or likely paid, or whose customer is now exempt."""
    invoice_ids = [claim.invoice_id for each in reminders for claim in each.letter.claims]
    payer_ids = likely_payer_ids()
    left: dict[int, Decimal] = {}
    for batch in batches(invoice_ids):
        balances = select(Invoice.id, Invoice.balance).where(Invoice.id.in_(batch))
        left |= {id: balance or Decimal(0) for id, balance in db.session.execute(balances)}
    outdated = set()
    for reminder in reminders:
        asks_too_much = any(left[claim.invoice_id] < claim.left for claim in reminder.letter.claims)
        if (
            asks_too_much
            or reminder.customer_id in payer_ids
            or reminder.customer.is_reminder_exempt
        ):
            outdated.add(reminder.id)
    return outdated


def is_mail_outdated(about: str | None) -> bool:
    reminder = _reminder_of(about)
    return reminder is not None and bool(outdated_among([reminder]))


def note_delivery(event: MailSettled) -> None:
    """Of several recipients, one who gets it is enough."""
    mail = event.mail
    reminder = _reminder_of(mail.about)
    if reminder is None or reminder.status == ReminderStatus.SENT:
        return
    reminder.error_code = mail.error_code
    if mail.status == MailStatus.SENT:
        reminder.status, reminder.sent_on = ReminderStatus.SENT, clock.today()
    elif _is_any_waiting(mail):
        return
    elif mail.error_code == MailError.EXPIRED:
        reminder.status, reminder.error_code = ReminderStatus.WITHDRAWN, None
    else:
        reminder.status = ReminderStatus.FAILED


def _is_any_waiting(mail: Mail) -> bool:
    waiting = select(Mail.id).filter_by(status=MailStatus.WAITING, about=mail.about)
    return db.session.scalar(waiting.limit(1)) is not None


def _reminder_of(about: str | None) -> Reminder | None:
    if not about or not about.startswith(ABOUT_REMINDER):
        return None
    return db.session.get(Reminder, int(about.removeprefix(ABOUT_REMINDER)))
