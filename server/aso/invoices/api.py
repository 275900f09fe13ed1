import io
from collections.abc import Sequence

from flask import Response, send_file
from sqlalchemy import select

from aso.core import clock
from aso.core.database import batches, db
from aso.core.problems import conflict, invalid, invoiced
from aso.core.settings import settings
from aso.invoices import issuing, schemas
from aso.invoices.delivery import file_name, pack_invoices, send_invoices
from aso.invoices.drafting import draft_invoices
from aso.invoices.isdoc import render_isdoc
from aso.invoices.models import STATUSES, Invoice
from aso.invoices.pdf import render_pdf
from aso.invoices.queries import has_status, missing_of_company, standing_of_customers
from aso.jobs.api import JobSchema
from aso.jobs.models import Job
from aso.jobs.running import start_job
from aso.web.api import Own, endpoint
from aso.web.fields import Choice
from aso.web.listing import Condition, Filter, period_filters
from aso.web.resource import IdsSchema, Resource, SelectionSchema, check_version
from aso.web.schemas import Data, require_order

MOST_IN_A_ZIP = 5000


class InvoiceApi(Resource[Invoice]):
    resource_name = "invoices"
    model = Invoice
    schema = schemas.InvoiceSchema
    exclude_route_methods = {"create"}
    default_sort = ("id", "DESC")
    searched_relations = ("customer",)
    filters = {**period_filters(Invoice.supply_date), "status": Filter(Choice(STATUSES), has_status, any_of=True)}

    @endpoint("GET", "/closing", takes=schemas.ClosingRequestSchema, gives=schemas.ClosingSchema)
    def closing(self, data: Data) -> Data:
        """What is unbilled up to a date, and what would make an invoice wrong."""
        return {"company_missing": missing_of_company(), "customers": standing_of_customers(data["to_date"])}

    @endpoint("POST", "/run", takes=schemas.RunRequestSchema, gives=JobSchema, status=202)
    def run(self, data: Data) -> Job:
        """Drafts an invoice for each customer who is ready, or for those named."""
        return start_job(self.actor, draft_invoices, data | {"to_date": data["to_date"].isoformat()})

    @endpoint("POST", "/<int:id>/issue", takes=schemas.IssueRequestSchema, gives=Own)
    def issue(self, id: int, data: Data) -> Invoice:
        invoice = self.find(id)
        check_version(invoice, data)
        issuing.issue(invoice)
        return invoice

    @endpoint("POST", "/issue", takes=SelectionSchema, gives=JobSchema, status=202)
    def issue_many(self, data: Data) -> Job:
        """The job's result names the drafts that could not be issued."""
        return start_job(self.actor, issuing.issue_invoices, {"ids": self._among(data, Invoice.number.is_(None))})

    @endpoint("POST", "/<int:id>/credit", takes=schemas.CreditRequestSchema, gives=Own, status=201)
    def credit(self, id: int, data: Data) -> Invoice:
        """Issues a credit note, and gives that."""
        return issuing.credit(self.find(id), data["reason"], data["charges"] == "rebill", data["charge_ids"])

    @endpoint("POST", "/pay", takes=schemas.PaymentSchema, gives=IdsSchema)
    def pay(self, data: Data) -> Data:
        """Drafts, and invoices that are paid already, are left alone."""
        day = data.get("paid_on", clock.today())
        if day and day > clock.today():
            raise invalid("paidOn", "inTheFuture")
        ids = self._among(data, Invoice.number.is_not(None) & (Invoice.paid_on.is_(None) == (day is not None)))
        for invoices in self.in_batches(ids):
            for invoice in invoices:
                if day and invoice.issue_date and day < min(invoice.issue_date, invoice.supply_date):
                    raise invalid("paidOn", "beforeStart")
                invoice.paid_on = day
        return {"ids": ids}

    @endpoint("POST", "/send", takes=SelectionSchema, gives=JobSchema, status=202)
    def send(self, data: Data) -> Job:
        """Mails PDF and ISDOC. An invoice counts as sent once the mail server has taken it."""
        if settings().mail_server is None:
            raise conflict("NO_MAIL_SERVER", "ASO_SMTP_URL names no mail server.")
        return start_job(self.actor, send_invoices, {"ids": self._among(data, Invoice.number.is_not(None))})

    @endpoint("POST", "/archive", takes=SelectionSchema, gives=JobSchema, status=202)
    def archive(self, data: Data) -> Job:
        """Packs each issued one's PDF and ISDOC with a summary. `jobs/{id}/file` then gives the zip."""
        if len(ids := self._among(data, Invoice.number.is_not(None))) > MOST_IN_A_ZIP:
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

    def change(self, record: Invoice, values: Data) -> None:
        if record.number and any(getattr(record, name) != value for name, value in values.items()):
            raise invoiced()
        super().change(record, values)

    def check(self, record: Invoice) -> None:
        require_order(record, "issue_date", "due_date")
        for name, day in (("issueDate", record.issue_date), ("supplyDate", record.supply_date)):
            if day and day > clock.today():
                raise invalid(name, "inTheFuture")

    def remove(self, record: Invoice) -> None:
        if record.number:
            raise invoiced()
        super().remove(record)

    def matches_words(self, words: str) -> Condition:
        return super().matches_words(words) | Invoice.number.icontains(words.strip(), autoescape=True)

    def _among(self, selection: Data, condition: Condition) -> Sequence[int]:
        return [
            id
            for batch in batches(self.selected_ids(selection), 10_000)
            for id in db.session.scalars(
                select(Invoice.id).where(Invoice.id.in_(batch), condition).order_by(Invoice.id)
            )
        ]


def _download(content: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)
