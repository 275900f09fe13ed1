import io
from collections.abc import Sequence
from datetime import date

from flask import Response, send_file
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Permission
from aso.foundation.core.database import batches, db
from aso.foundation.core.problems import conflict, invalid, invoiced
from aso.foundation.core.settings import settings
from aso.foundation.jobs.api import JobSchema
from aso.foundation.jobs.models import Job
from aso.foundation.jobs.running import start_job
from aso.foundation.web.api import Own, endpoint
from aso.foundation.web.exporting import Wording, by_record
from aso.foundation.web.fields import AnyDay, Choice
from aso.foundation.web.listing import Condition, Filter, flag, parse_filter, period_filters
from aso.foundation.web.resource import IdsSchema, Resource, SelectionSchema, check_version
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell
from aso.money.invoices import crediting, issuing, schemas
from aso.money.invoices.closing import Closing, closing_up_to
from aso.money.invoices.delivery import file_name, pack_invoices, send_invoices
from aso.money.invoices.drafting import draft_invoices, refresh_outdated_drafts
from aso.money.invoices.editing import edit_draft
from aso.money.invoices.isdoc import render_isdoc
from aso.money.invoices.models import Invoice, InvoiceStatus
from aso.money.invoices.pdf import render_pdf
from aso.money.invoices.queries import has_status, is_of_closing, is_supplied_or_corrects

MOST_IN_A_ZIP = 5000


def _send_error(invoice: Invoice, wording: Wording) -> Cell:
    """It is stored in English, so a screen's export says only whether there is one."""
    return (
        wording.cell("sendError", bool(invoice.send_error))
        if wording.labels
        else invoice.send_error
    )


class InvoiceApi(Resource[Invoice]):
    resource_name = "invoices"
    model = Invoice
    schema = schemas.InvoiceSchema
    exclude_route_methods = {"create"}
    default_sort = ("id", "DESC")
    export_columns = {"sendError": by_record("sendError", _send_error)}
    searched_relations = ("customer",)
    filters = {
        **period_filters(Invoice.supply_date),
        "status": Filter(Choice(InvoiceStatus), has_status, any_of=True),
    }
    office_filters = {
        "closing": Filter(AnyDay(), is_of_closing),
        "isSent": flag(lambda: Invoice.sent_at.is_not(None)),
    }

    @endpoint("GET", "/closing", takes=schemas.ClosingRequestSchema, gives=schemas.ClosingSchema)
    def closing(self, data: Data) -> Closing:
        """What is unbilled up to a date, and what would make an invoice wrong."""
        return closing_up_to(data["to_date"])

    @endpoint("POST", "/run", takes=schemas.RunRequestSchema, gives=JobSchema, status=202)
    def run(self, data: Data) -> Job:
        """Drafts an invoice a month for each customer who is ready or named, and credit notes that
        are due.
        """
        return start_job(
            self.actor, draft_invoices, data | {"to_date": data["to_date"].isoformat()}
        )

    @endpoint("POST", "/<int:id>/issue", takes=schemas.IssueRequestSchema, gives=Own)
    def issue(self, id: int, data: Data) -> Invoice:
        invoice = self.find(id)
        seen_version = data.get("version")
        check_version(invoice, data)
        issuing.issue(invoice, seen_version)
        return invoice

    @endpoint(
        "POST",
        "/numbers",
        takes=schemas.IssueManySchema,
        gives=schemas.ProspectSchema,
        many=True,
        slow=True,
    )
    def numbers(self, data: Data) -> Sequence[issuing.Prospect]:
        """The number that each draft would get if these were issued now, or why it would be
        refused.
        """
        ids = self._among(data, Invoice.number.is_(None))
        refresh_outdated_drafts()
        return issuing.prospects_of(ids, _issue_date_in(data))

    @endpoint("POST", "/issue", takes=schemas.IssueManySchema, gives=JobSchema, status=202)
    def issue_many(self, data: Data) -> Job:
        """The job's result names the drafts that were issued and those that could not be, also if
        it is cancelled.
        """
        day = _issue_date_in(data)
        ids = issuing.in_order_of_issue(self._among(data, Invoice.number.is_(None)), day)
        return start_job(
            self.actor, issuing.issue_invoices, {"ids": ids, "issue_date": day and day.isoformat()}
        )

    @endpoint("POST", "/<int:id>/credit", takes=schemas.CreditRequestSchema, gives=Own, status=201)
    def credit(self, id: int, data: Data) -> Invoice:
        """Issues a credit note, and gives that."""
        return crediting.credit(
            self.find(id),
            reason=data["reason"],
            rebill=data["charges"] == "rebill",
            charge_ids=data["charge_ids"],
            arose_on=data.get("supply_date"),
        )

    @endpoint("POST", "/pay", takes=schemas.PaymentSchema, gives=IdsSchema)
    def pay(self, data: Data) -> Data:
        """Drafts, and invoices that are paid already, are left alone."""
        day = data.get("paid_on", clock.today())
        if day and day > clock.today():
            raise invalid("paidOn", "inTheFuture")
        ids = self._among(
            data, Invoice.number.is_not(None) & (Invoice.paid_on.is_(None) == (day is not None))
        )
        for invoices in self.in_batches(ids):
            for invoice in invoices:
                if (
                    day
                    and invoice.issue_date
                    and day < min(invoice.issue_date, invoice.supply_date)
                ):
                    raise invalid("paidOn", "beforeStart")
                invoice.paid_on = day
        return {"ids": ids}

    @endpoint("POST", "/send", takes=SelectionSchema, gives=JobSchema, status=202)
    def send(self, data: Data) -> Job:
        """Mails PDF and ISDOC. An invoice counts as sent once the mail server has taken it."""
        if settings().mail_server is None:
            raise conflict("NO_MAIL_SERVER", "ASO_SMTP_URL names no mail server.")
        return start_job(self.actor, send_invoices, {"ids": self._to_deliver(data)})

    @endpoint("POST", "/archive", takes=SelectionSchema, gives=JobSchema, status=202)
    def archive(self, data: Data) -> Job:
        """Packs each issued one's PDF and ISDOC with a summary.

        `jobs/{id}/file` then gives the zip.
        """
        if len(ids := self._to_deliver(data)) > MOST_IN_A_ZIP:
            raise invalid("ids", "tooMany")
        return start_job(self.actor, pack_invoices, {"ids": ids})

    @endpoint("GET", "/<int:id>/pdf")
    def pdf(self, id: int) -> Response:
        invoice = self.find(id)
        return _download(render_pdf(invoice), file_name(invoice, "pdf"), "application/pdf")

    @endpoint("GET", "/<int:id>/isdoc")
    def isdoc(self, id: int) -> Response:
        invoice = self.find(id)
        if invoice.number is None:
            raise conflict("NOT_ISSUED", "A draft has no ISDOC.")
        return _download(render_isdoc(invoice), file_name(invoice, "isdoc"), "application/xml")

    def before_reading(self, ids: Data) -> None:
        if not self.actor.can(Permission.SEE_OFFICE):
            return
        if "id" not in ids:
            refresh_outdated_drafts()
        elif customer_id := db.session.scalar(
            select(Invoice.customer_id).filter_by(id=ids["id"], number=None)
        ):
            refresh_outdated_drafts(customer_id)

    def change(self, record: Invoice, values: Data) -> None:
        if record.number is None:
            edit_draft(record, values)
        elif any(getattr(record, name) != value for name, value in values.items()):
            raise invoiced()

    def remove(self, record: Invoice) -> None:
        if record.number:
            raise invoiced()
        super().remove(record)

    def matches_words(self, words: str) -> Condition:
        return super().matches_words(words) | Invoice.number.icontains(
            words.strip(), autoescape=True
        )

    def _to_deliver(self, selection: Data) -> Sequence[int]:
        """A period's invoices go out together with the credit notes that correct them."""
        if "filter" not in selection:
            return self._among(selection, Invoice.number.is_not(None))
        others = dict(selection["filter"])
        given = {name: others.pop(name) for name in ("fromDate", "toDate") if name in others}
        period = parse_filter(given, self.filters)
        is_of_period = is_supplied_or_corrects(
            period.get("fromDate", date.min), period.get("toDate", date.max)
        )
        return self._among({"filter": others}, Invoice.number.is_not(None) & is_of_period)

    def _among(self, selection: Data, condition: Condition) -> Sequence[int]:
        return [
            id
            for batch in batches(self.selected_ids(selection), 10_000)
            for id in db.session.scalars(
                select(Invoice.id).where(Invoice.id.in_(batch), condition).order_by(Invoice.id)
            )
        ]


def _issue_date_in(data: Data) -> date | None:
    day: date | None = data.get("issue_date")
    if day and day > clock.today():
        raise invalid("issueDate", "inTheFuture")
    return day


def _download(content: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)
