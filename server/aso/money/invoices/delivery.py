"""Invoices on their way out: by mail to customers, and in one zip to the accountant."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.database import db, transaction
from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.mail.actions import Attachment, queue_mail
from aso.foundation.mail.events import MailSettled
from aso.foundation.mail.models import Mail, MailStatus
from aso.foundation.web.schemas import Data
from aso.foundation.web.spreadsheets import Cell, write_xlsx
from aso.money.invoices import phrases as words
from aso.money.invoices.isdoc import render_isdoc
from aso.money.invoices.models import Invoice
from aso.money.invoices.pdf import render_pdf
from aso.records.accounts.models import User

_ABOUT = "invoice:"
_SUMMARY = (
    "Číslo",
    "Opravuje",
    "Odběratel",
    "IČO",
    "DIČ",
    "Vystaveno",
    "Plnění",
    "Splatnost",
    "Variabilní symbol",
)


def file_name(invoice: Invoice, extension: str) -> str:
    return f"{re.sub('[^A-Za-z0-9-]', '_', invoice.number or f'draft-{invoice.id}')}.{extension}"


def files_of(invoice: Invoice) -> list[Attachment]:
    return [
        Attachment(file_name(invoice, "pdf"), "pdf", render_pdf(invoice)),
        Attachment(file_name(invoice, "isdoc"), "xml", render_isdoc(invoice)),
    ]


@job_kind
def send_invoices(run: Run) -> Data:
    """To the customer's contact address, or else to their logins."""
    result = run.earlier_result or {"ids": [], "refused": []}
    seen = {*result["ids"], *(each["id"] for each in result["refused"])}
    for invoice in _each(run, [id for id in run.arguments["ids"] if id not in seen]):
        customer, language = invoice.customer, words.language_of(invoice)
        logins = select(User.email).where(
            User.customer_id == customer.id, User.is_active, User.password.is_not(None)
        )
        recipients = [customer.email] if customer.email else db.session.scalars(logins).all()
        files = files_of(invoice) if recipients else []
        with transaction():
            due = language.day(invoice.due_date or invoice.supply_date)
            text = language.say(
                words.ATTACHED, number=invoice.number, total=language.money(invoice.total), due=due
            )
            about = f"{_ABOUT}{invoice.id}"
            waiting = set(
                db.session.scalars(
                    select(Mail.recipient).filter_by(about=about, status=MailStatus.WAITING)
                )
            )
            for recipient in set(recipients) - waiting:
                queue_mail(recipient, words.title_of(invoice), [text], files, about)
            refusal = {"id": invoice.id, "customerName": customer.name, "code": "NO_ADDRESS"}
            result = result | (
                {"ids": [*result["ids"], invoice.id]}
                if recipients
                else {"refused": [*result["refused"], refusal]}
            )
            run.commit_to(result)
    return result


@job_kind
def pack_invoices(run: Run) -> Data:
    rows = []
    with tempfile.TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for invoice in _each(run, run.arguments["ids"]):
                for each in files_of(invoice):
                    archive.writestr(each.name, each.content)
                rows.append(
                    (_summary_of(invoice), {Decimal(rate["rate"]): rate for rate in invoice.rates})
                )
            with tempfile.TemporaryFile() as summary:
                write_xlsx(summary, *_summary_table(rows))
                summary.seek(0)
                archive.writestr("souhrn.xlsx", summary.read())
        file.seek(0)
        return {"count": len(rows)} | run.leave_file("faktury.zip", file.read())


def _each(run: Run, ids: Sequence[int]) -> Iterator[Invoice]:
    for number, id in enumerate(ids):
        if number % 10 == 0:
            run.report(number / len(ids))
        yield db.session.get_one(Invoice, id)


def _summary_of(invoice: Invoice) -> list[Cell]:
    buyer = [invoice.buyer[name] for name in ("name", "ico", "dic")]
    days = [invoice.issue_date, invoice.supply_date, invoice.due_date]
    corrects = invoice.corrected.number if invoice.corrected else None
    return [
        invoice.number,
        corrects,
        *buyer,
        *days,
        invoice.variable_symbol,
        invoice.net,
        invoice.vat,
        invoice.total,
    ]


def _summary_table(
    rows: Sequence[tuple[list[Cell], dict[Decimal, Data]]],
) -> tuple[list[str], list[list[Cell]]]:
    rates = sorted({rate for _, own in rows for rate in own})
    parts = [
        (rate, name, label) for rate in rates for name, label in (("net", "Základ"), ("vat", "DPH"))
    ]
    header = [
        *_SUMMARY,
        "Základ",
        "DPH",
        "Celkem",
        *(f"{label} {rate} %" for rate, _, label in parts),
    ]
    return header, [
        [*cells, *(Decimal(own[rate][name]) if rate in own else None for rate, name, _ in parts)]
        for cells, own in sorted(rows, key=lambda row: str(row[0][0]))
    ]


def note_delivery(event: MailSettled) -> None:
    mail = event.mail
    if mail.about and mail.about.startswith(_ABOUT):
        invoice = db.session.get_one(Invoice, int(mail.about.removeprefix(_ABOUT)))
        invoice.sent_at, invoice.send_error = (
            invoice.sent_at if mail.error else clock.now(),
            mail.error,
        )
