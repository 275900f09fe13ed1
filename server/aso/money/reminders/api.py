import io

from flask import Response, send_file
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.foundation.core.problems import not_found
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.file_making import download
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import start_job
from aso.foundation.web.api import endpoint
from aso.foundation.web.collection import Collection
from aso.foundation.web.exporting import Wording, by_record, value_of
from aso.foundation.web.fields import Whole
from aso.foundation.web.listing import Condition, Filter, period_filters
from aso.foundation.web.resource import check_version
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.money.reminders import schemas
from aso.money.reminders.models import RemindedInvoice, Reminder, ReminderPolicy, the_policy
from aso.money.reminders.pdf import render_letter, write_reminder
from aso.money.reminders.proposing import Preview, Proposal, preview_of
from aso.money.reminders.sending import print_letters, send_reminders
from aso.money.reminders.wording import paragraphs_of
from aso.records.audit.api import SingleWithHistory


def _names(invoice_id: int) -> Condition:
    return Reminder.id.in_(select(RemindedInvoice.reminder_id).filter_by(invoice_id=invoice_id))


def _invoice_numbers(reminder: object, _: Wording) -> Cell:
    return ", ".join(claim.number for claim in value_of(reminder, "letter").claims)


class ReminderApi(Collection[Reminder]):
    resource_name = "reminders"
    model = Reminder
    schema = schemas.ReminderSchema
    default_sort = ("id", "DESC")
    searched_relations = ("customer",)
    export_columns = {"letter": by_record("letter", _invoice_numbers)}
    filters = period_filters(Reminder.date) | {"invoiceId": Filter(Whole(), _names)}

    @endpoint("GET", "/preview", gives=schemas.ReminderPreviewSchema)
    def preview(self) -> Preview:
        """Who would get what now, and why the others who are overdue would get nothing."""
        return preview_of()

    @endpoint("GET", "/preview/<int:id>", gives=schemas.ReminderMailSchema)
    def preview_mail(self, id: int) -> Data:
        """By the customer's id."""
        proposal = _proposal_for(id)
        paragraphs = paragraphs_of(proposal.letter, proposal.channel)
        return {"subject": proposal.letter.subject, "paragraphs": paragraphs}

    @endpoint("GET", "/preview/<int:id>/pdf")
    def preview_pdf(self, id: int) -> Response:
        """By the customer's id."""
        content = io.BytesIO(render_letter(_proposal_for(id).letter, clock.today()))
        return send_file(content, as_attachment=True, download_name="reminder.pdf")

    @endpoint("POST", "/send", takes=schemas.SendRemindersSchema, gives=JobSchema, status=202)
    def send(self, data: schemas.SendReminders) -> Job:
        """Sends those of the preview's proposals that are still exactly as it showed them.

        The job's result is `{mailCount, letterCount, changedIds}`. Letters wait to be printed.
        """
        fingerprints = [[each.customer_id, each.fingerprint] for each in data.proposals]
        return start_job(self.actor, send_reminders, {"fingerprints": fingerprints})

    @endpoint("POST", "/print", takes=schemas.PrintRemindersSchema, gives=JobSchema, status=202)
    def print_waiting(self, data: Data) -> Job:
        """`jobs/{id}/file` then gives one PDF of up to 500 letters, if any is still true."""
        return start_job(self.actor, print_letters, data)

    @endpoint("GET", "/<int:id>/pdf")
    def pdf(self, id: int) -> Response:
        return download(write_reminder, self.find(id).id, f"reminder-{id}.pdf")


def _proposal_for(customer_id: int) -> Proposal:
    for proposal in preview_of([customer_id]).proposals:
        return proposal
    raise not_found()


class ReminderPolicyApi(SingleWithHistory):
    resource_name = "reminderPolicy"
    model = ReminderPolicy
    schema = schemas.ReminderPolicySchema

    @endpoint("GET", gives=schemas.ReminderPolicySchema)
    def read(self) -> ReminderPolicy:
        return the_policy()

    @endpoint("PUT", takes=schemas.ReminderPolicySchema, gives=schemas.ReminderPolicySchema)
    def update(self, data: Data) -> ReminderPolicy:
        policy = the_policy()
        check_version(policy, data)
        db.session.add(policy)
        # Stored first as it was, so that even the first edit raises its version.
        db.session.flush()
        set_fields(policy, data)
        return policy
