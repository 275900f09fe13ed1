"""Sending the reminders that someone has seen in the preview, and printing those on paper."""

import io
from collections.abc import Sequence
from typing import TypedDict

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import batches, db, transaction
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.mail.actions import Attachment, queue_mail
from aso.money.payments.bank.suggestions import likely_payer_ids
from aso.money.reminders.delivery import ABOUT_REMINDER, outdated_among
from aso.money.reminders.models import Channel, RemindedInvoice, Reminder, ReminderStatus
from aso.money.reminders.pdf import render_letter, render_letters
from aso.money.reminders.proposing import Proposal, preview_of
from aso.money.reminders.wording import paragraphs_of

_SENT_AT_ONCE = 20
MOST_PRINTED = 500


class Outcome(TypedDict):
    mailCount: int
    letterCount: int
    # The customers who paid, were reminded or otherwise changed since the preview.
    changedIds: list[int]


@job_kind
def send_reminders(run: Run) -> Outcome:
    """A second attempt goes on where the first one stopped."""
    outcome: Outcome = run.earlier_result or Outcome(mailCount=0, letterCount=0, changedIds=[])
    seen: dict[int, str] = dict(run.arguments["fingerprints"])
    done = outcome["mailCount"] + outcome["letterCount"] + len(outcome["changedIds"])
    for ids in batches(list(seen)[done:], _SENT_AT_ONCE):
        run.report(done / len(seen))
        # These two are slow, so they come before the turn to write. A payment that joins the queue
        # meanwhile stops the reminder as it leaves.
        payer_ids = likely_payer_ids()
        files = {
            proposal.customer_id: render_letter(proposal.letter, clock.today())
            for proposal in _as_seen(ids, seen, payer_ids)
            if proposal.recipients
        }
        with transaction():
            left = set(ids)
            for proposal in _as_seen(ids, seen, payer_ids):
                if proposal.recipients and proposal.customer_id not in files:
                    continue
                reminder = record_reminder(proposal)
                if proposal.recipients:
                    _queue_mails(reminder, proposal.recipients, files[proposal.customer_id])
                outcome["mailCount" if proposal.recipients else "letterCount"] += 1
                left.remove(proposal.customer_id)
            outcome["changedIds"] = [*outcome["changedIds"], *sorted(left)]
            run.record(dict(outcome))
        done += len(ids)
    return outcome


def record_reminder(proposal: Proposal) -> Reminder:
    reminder = Reminder(
        customer_id=proposal.customer_id,
        date=clock.today(),
        step=proposal.step,
        amount=proposal.letter.amount,
        channel=proposal.channel,
        recipients=", ".join(proposal.recipients) or None,
        status=ReminderStatus.WAITING,
        letter=proposal.letter,
    )
    db.session.add(reminder)
    db.session.flush()
    db.session.add_all(
        RemindedInvoice(reminder_id=reminder.id, invoice_id=claim.invoice_id, step=claim.step)
        for claim in proposal.letter.claims
    )
    return reminder


@job_kind
def print_letters(run: Run) -> dict[str, int]:
    """Leaves one PDF of the letters that wait. They count as sent only once it is stored."""
    if run.earlier_result:
        return dict(run.earlier_result)
    is_wanted = Reminder.status == ReminderStatus.WAITING
    if run.arguments["repeats_today"]:
        is_wanted |= Reminder.sent_on == clock.today()
    letters = select(Reminder).where(Reminder.channel == Channel.LETTER, is_wanted)
    # Those that wait come first, so that printing again gets through any number of them.
    in_order = letters.order_by(Reminder.sent_on.is_not(None), Reminder.id)
    reminders = db.session.scalars(in_order.limit(MOST_PRINTED)).all()
    ids = [reminder.id for reminder in reminders]
    outdated = outdated_among(reminders)
    pages = [(each.letter, each.date) for each in reminders if each.id not in outdated]

    result = {"count": len(pages), "withdrawnCount": len(outdated)}
    if pages:
        result |= run.leave_file("reminders.pdf", io.BytesIO(render_letters(pages)))
    with transaction():
        waiting = select(Reminder).filter_by(status=ReminderStatus.WAITING)
        for reminder in db.session.scalars(waiting.where(Reminder.id.in_(ids))):
            if reminder.id in outdated:
                reminder.status = ReminderStatus.WITHDRAWN
            else:
                reminder.status, reminder.sent_on = ReminderStatus.SENT, clock.today()
        run.commit_to(result)
    return result


def _as_seen(
    customer_ids: Sequence[int], fingerprints: dict[int, str], payer_ids: set[int]
) -> list[Proposal]:
    proposals = preview_of(customer_ids, payer_ids).proposals
    return [each for each in proposals if each.fingerprint == fingerprints[each.customer_id]]


def _queue_mails(reminder: Reminder, recipients: Sequence[str], pdf: bytes) -> None:
    letter = reminder.letter
    files = [Attachment(f"{letter.subject} {reminder.date}.pdf", "pdf", pdf)]
    about = f"{ABOUT_REMINDER}{reminder.id}"
    for recipient in recipients:
        queue_mail(recipient, letter.subject, paragraphs_of(letter, Channel.MAIL), files, about)
