"""Mailing invoices to customers."""

from collections.abc import Sequence
from typing import TypedDict

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db, transaction
from aso.foundation.core.phrases import Phrase
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.mail.actions import Attachment, queue_mail
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.models import Mail, MailStatus
from aso.money.invoices import phrases as words
from aso.money.invoices.files import each_invoice, files_of
from aso.money.invoices.models import Invoice
from aso.records.accounts.models import User
from aso.records.customers.models import Customer

# A mail is filed under this and its invoice's id.
ABOUT_INVOICE = "invoice:"


class Unsent(TypedDict):
    id: int
    customerName: str
    code: str


class SendingResult(TypedDict):
    ids: list[int]
    refused: list[Unsent]


@job_kind
def send_invoices(run: Run) -> SendingResult:
    """A second attempt goes on where the first one stopped, so that nobody is mailed twice."""
    result: SendingResult = run.earlier_result or SendingResult(ids=[], refused=[])
    seen = set(result["ids"]) | {unsent["id"] for unsent in result["refused"]}
    left = [id for id in run.arguments["ids"] if id not in seen]
    for invoice in each_invoice(run, left):
        recipients = recipients_of([invoice.customer])[invoice.customer_id]
        # Rendering is slow, so it comes before the turn to write.
        files = files_of(invoice) if recipients else []
        with transaction():
            if recipients:
                _queue_mails(invoice, recipients, files)
                result["ids"].append(invoice.id)
            else:
                name = invoice.customer.name
                result["refused"].append(
                    Unsent(id=invoice.id, customerName=name, code="NO_ADDRESS")
                )
            run.commit_to(result)
    return result


def note_delivery(event: MailSettled) -> None:
    mail = event.mail
    if not mail.about or not mail.about.startswith(ABOUT_INVOICE):
        return
    invoice = db.session.get_one(Invoice, int(mail.about.removeprefix(ABOUT_INVOICE)))
    invoice.send_error = mail.error
    if not mail.error:
        invoice.sent_at = clock.now()


def recipients_of(customers: Sequence[Customer]) -> dict[int, list[str]]:
    """By customer, their contact address, or else their logins."""
    addresses = {each.id: [each.email] if each.email else [] for each in customers}
    for batch in batches([each.id for each in customers if not each.email]):
        logins = select(User.customer_id, User.email).where(
            User.customer_id.in_(batch), User.is_active, User.password.is_not(None)
        )
        for login in db.session.execute(logins.order_by(User.id)):
            addresses[login.customer_id].append(login.email)
    return addresses


def _wording_for(invoice: Invoice) -> Phrase:
    if not invoice.left_to_pay:
        return words.ATTACHED_SETTLED
    return words.ATTACHED if invoice.left_to_pay == invoice.total else words.ATTACHED_IN_PART


def _queue_mails(invoice: Invoice, recipients: Sequence[str], files: list[Attachment]) -> None:
    language = words.language_of(invoice)
    text = language.say(
        _wording_for(invoice),
        left=language.money(invoice.left_to_pay),
        number=invoice.number,
        total=language.money(invoice.total),
        due=language.day(invoice.due_date or invoice.supply_date),
    )
    about = f"{ABOUT_INVOICE}{invoice.id}"
    waiting = select(Mail.recipient).filter_by(about=about, status=MailStatus.WAITING)
    for recipient in set(recipients) - set(db.session.scalars(waiting)):
        queue_mail(recipient, words.title_of(invoice), [text], files, about)
