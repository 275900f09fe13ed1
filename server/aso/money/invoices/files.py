"""An invoice as files: a PDF for people, and ISDOC for accounting programs."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from aso.foundation.core.database import db
from aso.foundation.jobs.file_making import file_kind
from aso.foundation.jobs.running import Run
from aso.foundation.mail.actions import Attachment
from aso.money.invoices.isdoc import render_isdoc
from aso.money.invoices.kept_pdfs import pdf_of
from aso.money.invoices.models import Invoice


def file_name(invoice: Invoice, extension: str) -> str:
    name = invoice.number or f"draft-{invoice.id}"
    safe_name = re.sub("[^A-Za-z0-9-]", "_", name)
    return f"{safe_name}.{extension}"


def files_of(invoice: Invoice) -> list[Attachment]:
    return [
        Attachment(file_name(invoice, "pdf"), "pdf", pdf_of(invoice)),
        Attachment(file_name(invoice, "isdoc"), "xml", render_isdoc(invoice)),
    ]


@file_kind
def write_isdoc(file: IO[bytes], invoice_id: int) -> None:
    file.write(render_isdoc(db.session.get_one(Invoice, invoice_id)))


def each_invoice(run: Run, ids: Sequence[int]) -> Iterator[Invoice]:
    """For a job that renders them one by one. It reports the job's progress on the way."""
    for done, id in enumerate(ids):
        if done % 10 == 0:
            run.report(done / len(ids))
        yield db.session.get_one(Invoice, id)
