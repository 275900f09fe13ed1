"""Invoices in one zip for the accountant, with a spreadsheet that sums them up."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

from aso.foundation.jobs.running import Run, job_kind
from aso.foundation.web.exporting import money_cell
from aso.foundation.web.spreadsheets import Cell, write_xlsx
from aso.money.invoices.contents import VatRate, plain
from aso.money.invoices.files import each_invoice, files_of
from aso.money.invoices.models import Invoice

_HEADER = (
    "Číslo",
    "Opravuje",
    "Odběratel",
    "IČO",
    "DIČ",
    "Vystaveno",
    "Plnění",
    "Splatnost",
    "Variabilní symbol",
    "Základ",
    "DPH",
    "Celkem",
)


@dataclass(frozen=True)
class _SummaryRow:
    number: str
    # Under `_HEADER`.
    cells: list[Cell]
    rates: dict[Decimal, VatRate]


@job_kind
def pack_invoices(run: Run) -> dict[str, int]:
    rows = []
    with tempfile.TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for invoice in each_invoice(run, run.arguments["ids"]):
                for attachment in files_of(invoice):
                    archive.writestr(attachment.name, attachment.content)
                rows.append(_summary_row(invoice))
            archive.writestr("souhrn.xlsx", _summary(rows))
        return {"count": len(rows)} | run.leave_file("faktury.zip", file)


def _summary_row(invoice: Invoice) -> _SummaryRow:
    cells: list[Cell] = [
        invoice.number,
        invoice.corrected.number if invoice.corrected else None,
        invoice.buyer.name,
        invoice.buyer.ico,
        invoice.buyer.dic,
        invoice.issue_date,
        invoice.supply_date,
        invoice.due_date,
        invoice.variable_symbol,
        invoice.net,
        invoice.vat,
        invoice.total,
    ]
    rates = {rate.rate: rate for rate in invoice.rates}
    return _SummaryRow(number=invoice.number or "", cells=cells, rates=rates)


def _summary(rows: Sequence[_SummaryRow]) -> bytes:
    """It has two more columns for each rate of VAT that any of the invoices uses."""
    rates = sorted({rate for row in rows for rate in row.rates})
    header = list(_HEADER)
    for rate in rates:
        header += [f"Základ {plain(rate)} %", f"DPH {plain(rate)} %"]
    in_order = sorted(rows, key=lambda row: row.number)
    with tempfile.TemporaryFile() as file:
        write_xlsx(file, header, [row.cells + _rate_cells(row, rates) for row in in_order])
        file.seek(0)
        return file.read()


def _rate_cells(row: _SummaryRow, rates: Sequence[Decimal]) -> list[Cell]:
    cells: list[Cell] = []
    for rate in rates:
        sums = row.rates.get(rate)
        if sums:
            cells += [money_cell(sums.net), money_cell(sums.vat)]
        else:
            cells += [None, None]
    return cells
