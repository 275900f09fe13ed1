"""An invoice's PDF is made once for what it says, and kept."""

import hashlib
from datetime import timedelta
from importlib.metadata import version
from typing import IO

from sqlalchemy import Text, cast, select

from aso.foundation.core.database import db
from aso.foundation.core.file_cache import FileCache
from aso.foundation.core.problems import not_found
from aso.foundation.jobs.file_making import file_kind
from aso.money.invoices.models import Invoice
from aso.money.invoices.pdf import render_pdf

_OF_ISSUED = FileCache("invoices", most_bytes=200_000_000, kept_for=timedelta(days=400))
# Only briefly, since anonymising a customer deletes their drafts.
_OF_DRAFTS = FileCache("drafts", most_bytes=50_000_000, kept_for=timedelta(minutes=5))
# Any other column may be printed, and so a change to it makes another PDF.
_NEVER_PRINTED = {"version", "sent_at", "send_error", "paid_on", "credited_total"}
_RELEASE = version("aso")


def kept_pdf(invoice: Invoice) -> bytes | None:
    return _cache_of(invoice).get(_key_of(invoice))


def pdf_of(invoice: Invoice) -> bytes:
    return _cache_of(invoice).get_or_make(_key_of(invoice), lambda: render_pdf(invoice))


@file_kind
def write_pdf(file: IO[bytes], invoice_id: int) -> None:
    invoice = db.session.get(Invoice, invoice_id)
    if invoice is None:
        raise not_found()
    file.write(pdf_of(invoice))


def forget_old_pdfs() -> None:
    _OF_ISSUED.trim()
    _OF_DRAFTS.trim()


def _cache_of(invoice: Invoice) -> FileCache:
    return _OF_ISSUED if invoice.number else _OF_DRAFTS


def _key_of(invoice: Invoice) -> str:
    """From what is stored, which spares unpacking thousands of lines."""
    printed = [
        cast(column, Text) for column in Invoice.__table__.c if column.name not in _NEVER_PRINTED
    ]
    row = db.session.execute(select(*printed).where(Invoice.__table__.c.id == invoice.id)).one()
    return hashlib.sha256(repr((_RELEASE, *row)).encode() + invoice.body.lines.content).hexdigest()
