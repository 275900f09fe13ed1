import io
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from flask import Response, g, send_file
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Permission
from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import conflict, invalid, invoiced
from aso.foundation.core.settings import settings
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.file_making import download
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import start_job
from aso.foundation.steps.kinds import InSteps, stepped
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.downloads import file_response
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.fields import AnyDay, Choice
from aso.foundation.web.listing import (
    Condition,
    Filter,
    flag,
    parse_filter,
    period_filters,
    requested_filter,
)
from aso.foundation.web.resource import Ids, IdsSchema, Resource, Selection, SelectionSchema
from aso.foundation.web.schemas import BoundedPeriodSchema, Data
from aso.foundation.web.spreadsheets import Cell
from aso.money.charges.skips.chores import charge_rent
from aso.money.invoices import crediting, issuing, issuing_many, schemas
from aso.money.invoices.ageing import Age, InvoiceTotal, is_of_age, total_of
from aso.money.invoices.archive import pack_invoices
from aso.money.invoices.closing import Closing, closing_up_to
from aso.money.invoices.delivery import send_invoices
from aso.money.invoices.drafting import (
    draft_invoices,
    refresh_drafts_unless_busy,
    refresh_outdated_drafts,
)
from aso.money.invoices.editing import InvoiceChange, edit_invoice, mark_paid
from aso.money.invoices.files import file_name, write_isdoc
from aso.money.invoices.kept_pdfs import kept_pdf, write_pdf
from aso.money.invoices.models import Invoice, InvoiceBody, InvoiceKind
from aso.money.invoices.outcomes import issued_by
from aso.money.invoices.pohoda import write_pohoda
from aso.money.invoices.queries import is_of_closing, is_supplied_or_corrects
from aso.money.invoices.working_out import start_reading_between_changes

MOST_IN_A_ZIP = 5000


def _send_error(invoice: Invoice, wording: Wording) -> Cell:
    """It is stored in English, so a screen's export says only whether there is one."""
    if wording.labels:
        return wording.cell("sendError", bool(invoice.send_error))
    return invoice.send_error


class InvoiceApi(Resource[Invoice]):
    resource_name = "invoices"
    model = Invoice
    schema = schemas.InvoiceSchema
    exclude_route_methods = {"create"}
    default_sort = ("id", "DESC")
    export_columns = {"sendError": by_record("sendError", _send_error)}
    searched_relations = ("customer",)
    filters = period_filters(Invoice.supply_date) | {
        "isOpen": flag(lambda: Invoice.balance > 0),
        "age": Filter(Choice(Age), is_of_age),
    }
    office_filters = {
        "closing": Filter(AnyDay(), is_of_closing),
        "isSent": flag(lambda: Invoice.sent_at.is_not(None)),
    }

    @endpoint("GET", "/total", gives=schemas.InvoiceTotalSchema)
    def total(self) -> InvoiceTotal:
        """What all that match the list's filters come to. Credit notes count against it."""
        return total_of(self.conditions(requested_filter()))

    @endpoint("GET", "/closing", takes=schemas.ClosingRequestSchema, gives=schemas.ClosingSchema)
    def closing(self, data: schemas.ClosingRequest) -> Closing:
        """What is unbilled up to a date, and what would make an invoice wrong."""
        charge_rent()
        start_reading_between_changes()
        return closing_up_to(data.to_date)

    @endpoint("POST", "/run", takes=schemas.RunRequestSchema, gives=JobSchema, status=202)
    def run(self, data: schemas.RunRequest) -> Job:
        """Drafts an invoice a month for each customer who is ready or named, and credit notes that
        are due.
        """
        arguments = {"to_date": data.to_date.isoformat(), "customer_ids": data.customer_ids}
        return start_job(self.actor, draft_invoices, arguments)

    @endpoint(
        "POST",
        "/<int:id>/issue",
        takes=schemas.IssueRequestSchema,
        gives=Own,
        slow=True,
        after_steps=issued_by,
    )
    def issue(self, id: int, data: schemas.IssueRequest) -> Invoice | InSteps:
        return issuing.issue(self.actor, self.find(id), data.version)

    @endpoint(
        "POST",
        "/numbers",
        takes=schemas.IssueManySchema,
        gives=schemas.ProspectSchema,
        many=True,
        slow=True,
    )
    def numbers(self, data: schemas.IssueMany) -> Sequence[issuing_many.Prospect]:
        """The number that each draft would get if these were issued now, or why it would be
        refused.
        """
        ids = self._among(data, Invoice.number.is_(None))
        refresh_outdated_drafts()
        _refuse_future(data.issue_date, "issueDate")
        return issuing_many.prospects_of(ids, data.issue_date)

    @endpoint("POST", "/issue", takes=schemas.IssueManySchema, gives=JobSchema, status=202)
    def issue_many(self, data: schemas.IssueMany) -> Job:
        """The job's result names the drafts that were issued and those that could not be, also if
        it is cancelled.
        """
        _refuse_future(data.issue_date, "issueDate")
        draft_ids = self._among(data, Invoice.number.is_(None))
        arguments = {
            "ids": issuing_many.in_order_of_issue(draft_ids, data.issue_date),
            "issue_date": data.issue_date.isoformat() if data.issue_date else None,
        }
        return start_job(self.actor, issuing_many.issue_invoices, arguments)

    @endpoint(
        "POST",
        "/<int:id>/credit",
        takes=schemas.CreditRequestSchema,
        gives=Own,
        status=201,
        slow=True,
        after_steps=issued_by,
    )
    def credit(self, id: int, data: crediting.CreditRequest) -> Invoice | InSteps:
        """Issues a credit note, and gives that."""
        return crediting.credit(self.actor, self.find(id), data)

    @endpoint("POST", "/pay", takes=schemas.PayRequestSchema, gives=IdsSchema, slow=True)
    def pay(self, data: schemas.PayRequest) -> Ids | InSteps:
        """Records a payment of what is left of each invoice, and a refund for a credit note whose
        customer has credit. Drafts, and invoices that are paid already, are left alone.
        """
        _refuse_future(data.paid_on, "paidOn")
        ids = self._among(data, _would_change_by_paying(data.paid_on))
        if pay_invoices.is_large(ids):
            pay_invoices.rehearse(self.actor, ids, data.paid_on)
        return pay_invoices.answer(self.actor, ids, data.paid_on)

    @endpoint("POST", "/send", takes=SelectionSchema, gives=JobSchema, status=202)
    def send(self, data: Selection) -> Job:
        """Mails PDF and ISDOC. An invoice counts as sent once the mail server has taken it."""
        if settings().mail_server is None:
            raise conflict("NO_MAIL_SERVER", "ASO_SMTP_URL names no mail server.")
        return start_job(self.actor, send_invoices, {"ids": self._to_deliver(data)})

    @endpoint("POST", "/archive", takes=SelectionSchema, gives=JobSchema, status=202)
    def archive(self, data: Selection) -> Job:
        """Packs each issued one's PDF and ISDOC with a summary.

        `jobs/{id}/file` then gives the zip.
        """
        ids = self._to_deliver(data)
        if len(ids) > MOST_IN_A_ZIP:
            raise invalid("ids", "tooMany")
        return start_job(self.actor, pack_invoices, {"ids": ids})

    @endpoint("GET", "/pohoda", takes=BoundedPeriodSchema)
    def pohoda(self, data: schemas.Period) -> Response:
        """Pohoda's XML of the issued documents whose supply date is in the period."""
        first, last = data.from_date, data.to_date
        issued = select(Invoice.id).where(
            Invoice.number.is_not(None), Invoice.supply_date.between(first, last)
        )
        ids = db.session.scalars(issued.order_by(Invoice.year, Invoice.sequence)).all()
        if not ids:
            raise conflict("NO_DOCUMENTS", "No issued document has its supply date in this period.")
        write = partial(write_pohoda, ids=ids, first=first, last=last)
        return file_response(f"pohoda-{first}-{last}.xml", write, "application/xml")

    @endpoint("GET", "/<int:id>/pdf")
    def pdf(self, id: int) -> Response:
        invoice = self.find(id)
        name = file_name(invoice, "pdf")
        if content := kept_pdf(invoice):
            return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
        return download(write_pdf, id, name)

    @endpoint("GET", "/<int:id>/isdoc")
    def isdoc(self, id: int) -> Response:
        invoice = self.find(id)
        if invoice.number is None:
            raise conflict("NOT_ISSUED", "A draft has no ISDOC.")
        return download(write_isdoc, id, file_name(invoice, "isdoc"), "application/xml")

    def before_reading(self, ids: Data) -> None:
        if not self.actor.can(Permission.SEE_OFFICE) or g.action == "invoices.closing":
            return
        if g.action in ("invoices.list", "invoices.total"):
            refresh_drafts_unless_busy()
        elif "id" not in ids:
            refresh_outdated_drafts()
        else:
            of_draft = select(Invoice.customer_id).filter_by(id=ids["id"], number=None)
            if customer_id := db.session.scalar(of_draft):
                refresh_outdated_drafts(customer_id)

    def loaders(self) -> Sequence[Any]:
        body: Any = Invoice.body
        if g.get("action") == "invoices.list":
            # There a long invoice has null in place of its megabytes of lines.
            body = body.and_(InvoiceBody.line_count <= schemas.MOST_LINES_LISTED)
        return [*super().loaders(), selectinload(body)]

    def change(self, record: Invoice, values: Data) -> None:
        edit_invoice(record, InvoiceChange(**values))

    def remove(self, record: Invoice) -> None:
        if record.number or issuing.count_held_by(record.id):
            raise invoiced()
        super().remove(record)

    def matches_words(self, words: str) -> Condition:
        in_number = Invoice.number.icontains(words.strip(), autoescape=True)
        return super().matches_words(words) | in_number

    def _to_deliver(self, selection: Selection) -> Sequence[int]:
        """A period's invoices go out together with the credit notes that correct them."""
        is_issued = Invoice.number.is_not(None)
        if selection.filter is None:
            return self._among(selection, is_issued)
        others = dict(selection.filter)
        dates: Data = {name: others.pop(name) for name in ("fromDate", "toDate") if name in others}
        period = parse_filter(dates, self.filters)
        is_of_period = is_supplied_or_corrects(
            period.get("fromDate", date.min), period.get("toDate", date.max)
        )
        return self._among(Selection(filter=others), is_issued & is_of_period)

    def _among(self, selection: Selection, condition: Condition) -> Sequence[int]:
        """The selected invoices that meet the condition."""
        ids: list[int] = []
        for batch in batches(self.selected_ids(selection), 10_000):
            matches = select(Invoice.id).where(Invoice.id.in_(batch), condition)
            ids += db.session.scalars(matches.order_by(Invoice.id))
        return ids


@stepped(size=200, queue="invoices")
def pay_invoices(_: Actor, ids: Sequence[int], paid_on: date | None) -> Ids:
    chosen = select(Invoice).where(Invoice.id.in_(ids), _would_change_by_paying(paid_on))
    invoices = db.session.scalars(chosen.order_by(Invoice.id)).all()
    return Ids(mark_paid(invoices, paid_on))


def _would_change_by_paying(paid_on: date | None) -> Condition:
    if paid_on is None:
        return Invoice.number.is_not(None)
    is_open_note = (Invoice.kind == InvoiceKind.CREDIT_NOTE) & Invoice.paid_on.is_(None)
    return Invoice.number.is_not(None) & ((Invoice.balance > 0) | is_open_note)


def _refuse_future(day: date | None, field: str) -> None:
    if day and day > clock.today():
        raise invalid(field, "inTheFuture")
